"""Build, try and pack the stand-alone game for this system:  python -m tools.standalone"""

import os
import platform
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import PyInstaller.__main__

from tools.standalone import self_check
from tools.standalone.contents import FOLDER, PROGRAM, VERSION

MOST_MEGABYTES = 100
_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def try_out(program: Path, scratch: Path, draws: bool) -> None:
    """Runs the built game, since a library that was left out shows only when it is asked for."""
    commands = [
        self_check.OPTION,
        "simulate --bot --ticks 300 --record a.t3r",
        "replay a.t3r --verify",
    ]
    if draws:
        commands.append("screenshot -o a.png")
    home = os.environ | {"TANKS3D_HOME": str(scratch / "home")}
    for command in commands:
        words = [str(program), *command.split()]
        subprocess.run(words, cwd=scratch, env=home, stdout=subprocess.DEVNULL, check=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("dist"))
    parser.add_argument("--no-opengl", action="store_true", help="do not try drawing with it")
    options = parser.parse_args()
    name = f"tanks3d-{VERSION}-{_SYSTEM}-{platform.machine().lower()}"
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        recipe = Path(__file__).with_name("tanks3d.spec")
        places = ["--distpath", str(scratch), "--workpath", str(scratch / "work")]
        PyInstaller.__main__.run([str(recipe), *places, "--log-level", "WARN"])
        try_out(scratch / PROGRAM, scratch, not options.no_opengl)
        kind = "zip" if sys.platform == "win32" else "gztar"  # tar keeps links and permissions
        archive = shutil.make_archive(str(options.folder.absolute() / name), kind, scratch, FOLDER)
    megabytes = Path(archive).stat().st_size / 1e6
    print(f"{archive}: {megabytes:.0f} MB")
    if megabytes >= MOST_MEGABYTES:
        sys.exit(f"That is over the limit of {MOST_MEGABYTES} MB.")


main()
