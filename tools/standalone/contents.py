"""What goes into the stand-alone game, beyond what PyInstaller finds by following imports."""

import re
import sys
import tomllib
from importlib.metadata import distribution
from pathlib import Path
from typing import Final

ROOT: Final = Path(__file__).resolve().parents[2]
_PROJECT: Final = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
VERSION: Final[str] = _PROJECT["project"]["version"]
TITLE: Final = "Tanks 3D"
FOLDER: Final = f"{TITLE}.app" if sys.platform == "darwin" else TITLE
PROGRAM: Final = Path(FOLDER, "Contents/MacOS" if sys.platform == "darwin" else "", "tanks3d")

Files = list[tuple[str, str]]
"""Each with the folder that it goes to."""

UNUSED_MODULES: Final = [
    "tkinter", "readline", "curses", "setuptools", "pkg_resources",
    "direct.particles", "direct.tkpanels", "direct.tkwidgets",
    "panda3d.egg", "panda3d.ode", "panda3d.physics", "PIL._avif", "numpy.f2py", "numpy.testing",
    # Optional imports that a developer's environment would satisfy.
    "babel", "cffi", "hypothesis", "mypy", "pygments", "pytest", "rich",
]  # fmt: skip

_UNUSED_LIBRARIES: Final = re.compile(
    # Linux: the graphics driver is built for the system's own, and fails on older ones.
    r"(^|/)lib(stdc\+\+|gcc_s|z|expat|X[a-z1]+|xcb(-[a-z]+)?|bsd|md)\.so[.\d]*$"
    # macOS: named only by Panda3D's Intel half, and PyInstaller refuses it on Apple silicon.
    r"|libCg\.dylib$"
    # macOS: weakly linked decoders, of formats that the game does not play.
    r"|SDL2_mixer\.framework/(Versions/\w+/)?Frameworks"
)


def is_used(entry: tuple[str, str, str]) -> bool:
    """For a library or a link to one: where it goes, where it comes from, and its kind."""
    return not any(_UNUSED_LIBRARIES.search(path) for path in entry[:2])


def _installed(package: str, pattern: str) -> Files:
    files = [f for f in distribution(package).files or () if re.fullmatch(pattern, f.as_posix())]
    if not files:
        raise LookupError(f"{package} no longer has {pattern}")
    return [(str(file.locate()), str(file.parent)) for file in files]


def libraries() -> Files:
    """Those that are opened by name as the game runs."""
    return [
        *_installed("panda3d", r"panda3d/lib(pandagl|p3headlessgl)\.\w+"),
        *_installed("pysdl2-dll", r"sdl2dll/dll/(.*/A/)?(lib)?SDL2(_mixer)?(\.dll|-2\.0\.so)?"),
        *_installed("iroh", r"iroh/(lib)?iroh_ffi\.(dll|so|dylib)"),
    ]


def data() -> Files:
    """Our assets lie as they do in a wheel."""
    assets = _PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["sources"]
    inside = [path for path in (ROOT / "tanks3d").rglob("*.*") if not path.match("*.py*")]
    return [
        *((str(ROOT / folder), place) for folder, place in assets.items()),
        *((str(path), str(path.parent.relative_to(ROOT))) for path in inside),
        *_installed("ursina", r"ursina/(fonts|models_compressed)/[^/]+"),
        *_installed("ursina", r"ursina[^/]*-info/METADATA"),
        *_installed("panda3d", r"panda3d[^/]*-info/METADATA"),
    ]
