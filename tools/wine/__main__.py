"""Runs the README's commands and the download under Wine, as a user with a Cyrillic name.

python -m tools.wine       (as root on Debian, with debootstrap, micromamba, Xvfb, xdotool, openbox)
"""

import re
import shutil
import subprocess
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path, PureWindowsPath
from typing import Final

from tools.wine.computer import Computer, switched_on
from tools.wine.playing import play_a_stage

_ROOT: Final = Path(__file__).resolve().parents[2]
_STEPS: Final = ("play", "test", "download")
_PYTHONS: Final = ("3.11", "3.13")


def _install_python(computer: Computer, version: str) -> str:
    """Installs conda-forge's build for Windows, and returns the path that starts it."""
    folder = computer.home / f"Python{version}"
    if not folder.exists():
        command = ["micromamba", "create", "--yes", "--quiet", "--platform", "win-64"]
        command += ["--channel", "conda-forge", "--prefix", str(folder), f"python={version}"]
        subprocess.run(command, check=True)
        # Micromamba puts pip where Linux would want it, and Wine confuses that folder with Lib.
        shutil.rmtree(folder / "lib", ignore_errors=True)
        computer.install_c_library(folder / "ucrtbase.dll")
    return computer.windows_path(folder / "python.exe")


def _copy_project(computer: Computer, version: str) -> Path:
    """A fresh copy of the working tree, without what git ignores."""
    project = computer.home / f"Танки {version}"
    shutil.rmtree(project, ignore_errors=True)
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=_ROOT, encoding="utf-8").split("\0")
    for name in names:
        if (_ROOT / name).is_file():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(_ROOT / name, project / name)
    return project


def _readme_commands(python: str) -> list[str]:
    """The README's two lines for Windows: to play, and to test. Wine has no `py` launcher."""
    readme = (_ROOT / "README.md").read_text("utf-8")
    return [f"{python} {rest}" for rest in re.findall(r"^py (.*)$", readme, re.MULTILINE)]


def _try_the_download(computer: Computer, python: str, project: Path) -> None:
    install = r'.venv\Scripts\pip install -q -e ".[standalone]" -c requirements-dev.lock'
    computer.run(f"{python} -m venv .venv && {install}", project)
    # Conda keeps some of Python's libraries apart, where PyInstaller must be told to look.
    libraries = str(PureWindowsPath(python).with_name("Library") / "bin")
    computer.run(r".venv\Scripts\python -m tools.standalone", project, WINEPATH=libraries)

    downloads = computer.home / "Загрузки"
    shutil.rmtree(downloads, ignore_errors=True)
    shutil.unpack_archive(next(project.glob("dist/*.zip")), downloads)
    play_a_stage(computer, 'start /wait "" "Tanks 3D.exe"', downloads / "Tanks 3D", "download")


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("--steps", nargs="+", choices=_STEPS, default=_STEPS)
    parser.add_argument(
        "--pythons", nargs="+", default=_PYTHONS, help="the last builds the download"
    )
    parser.add_argument("--tests", default="", help="more arguments for pytest")
    parser.add_argument(
        "--folder",
        type=Path,
        default=Path.home() / ".cache/tanks3d-wine",
        help="where Wine and the pictures are kept",
    )
    options = parser.parse_args()

    with switched_on(options.folder.resolve()) as computer:
        for version in options.pythons:
            python = _install_python(computer, version)
            project = _copy_project(computer, version)
            to_play, to_test = _readme_commands(python)
            if "play" in options.steps:
                play_a_stage(computer, to_play, project, version)
                computer.run(r".venv\Scripts\tanks3d screenshot -o Снимок.png", project)
            if "test" in options.steps:
                computer.run(f"{to_test} {options.tests}", project)
        if "download" in options.steps:
            _try_the_download(computer, python, project)


main()
