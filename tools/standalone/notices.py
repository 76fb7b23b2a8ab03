"""The notices that other people's work asks for, gathered from what was really packed."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import Any

_PREFACE = """Tanks 3D is packed with the work of others, whose terms follow.

zeroconf, under the LGPL, lies unchanged as source files in a folder of that name, where you may
replace it. The source of each Python package is on the Python Package Index, under its name.

Panda3D is built with FreeType (portions copyright The FreeType Project), HarfBuzz, libjpeg (this
software is based in part on the work of the Independent JPEG Group), libpng, libtiff, zlib,
OpenEXR, libsquish, Eigen, Bullet, Ogg, Vorbis, Opus, OpenSSL and, on x86, NVIDIA's Cg runtime.
Python is built with OpenSSL, SQLite, libffi, Expat, bzip2, xz and zlib."""
_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def _texts(package: Distribution) -> Iterator[str]:
    for file in package.files or ():
        if file.name.endswith(".cyclonedx.json"):  # what a Rust library was built from
            parts = json.loads(file.read_text())["components"]
            yield "Built with:\n" + "\n".join(map(_credit, parts))
        elif _NOTICE.search(str(file)) and file.suffix not in (".py", ".pyc"):
            yield f"--- {file}\n{Path(str(file.locate())).read_text('utf-8', 'replace')}"


def _credit(part: dict[str, Any]) -> str:
    terms = (
        each.get("expression") or each["license"].get("id") for each in part.get("licenses", ())
    )
    facts = (part["name"], part.get("version"), part.get("author"), *terms)
    return ", ".join(filter(None, facts))


def _python() -> str:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(file for place in places for file in place.glob("LICENSE*")).read_text("utf-8")


def notices(packed: Iterable[str]) -> str:
    """For every package that one of these files comes from."""
    files = {Path(path) for path in packed}
    packages = {
        package.name: package
        for package in distributions()
        if package.name == "pyinstaller"  # its launcher
        or not files.isdisjoint(Path(str(file.locate())) for file in package.files or ())
    }
    packages.pop("tanks3d", None)
    sections = {f"Python {sys.version.split()[0]}": _python()}
    for name, package in sorted(packages.items()):
        terms = package.metadata.json.get("license_expression") or package.metadata.json.get(
            "license"
        )
        sections[f"{name} {package.version}"] = "\n\n".join(_texts(package)) or str(terms)
    rule = "=" * 100
    pages = (f"{rule}\n{title}\n{rule}\n{text}" for title, text in sections.items())
    return "\n\n".join((_PREFACE, *pages))
