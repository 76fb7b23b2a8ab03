"""A Windows computer made of Wine and a virtual screen, whose user has a Cyrillic name."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from PIL import ImageGrab

USER: Final = "Иван"
_SETTINGS: Final = {
    "USER": USER,
    "LANG": "ru_RU.UTF-8",  # so Windows speaks Russian, and its code page is 1251
    "WINEDEBUG": "-all",
    # No .NET or browser, which Wine would ask to download. Microsoft's C library, once it is there.
    "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=native,builtin",
    "BOX64_LOG": "0",
    "BOX64_NOBANNER": "1",
    "SDL_AUDIODRIVER": "dummy",
    "TANKS3D_NETWORK": "loopback",
}
_NOT_PASSED_ON: Final = (
    "CI",
    "LANGUAGE",
    "LC_ALL",
    "LC_CTYPE",
    "TANKS3D_HOME",
    "VIRTUAL_ENV",
    "PYTHONPATH",
)


class Computer:
    def __init__(self, folder: Path, display: str) -> None:
        self._folder = folder
        self._display = display
        self._drive = folder / "windows/drive_c"
        self.home = self._drive / "users" / USER
        self._environment = {
            name: value for name, value in os.environ.items() if name not in _NOT_PASSED_ON
        }
        self._environment |= _SETTINGS
        self._environment |= {"DISPLAY": display, "WINEPREFIX": str(folder / "windows")}

    def windows_path(self, path: Path) -> str:
        return "C:\\" + "\\".join(path.relative_to(self._drive).parts)

    def start(self, line: str, folder: Path, **variables: str) -> subprocess.Popen[bytes]:
        """Types a line into the Command Prompt, in that folder."""
        print(f"{self.windows_path(folder)}> {line}", flush=True)
        # As an argument, the line would have its quotes escaped.
        return self._enter(["wine", "cmd", "/c", "%LINE%"], folder, LINE=line, **variables)

    def run(self, line: str, folder: Path, **variables: str) -> None:
        if status := self.start(line, folder, **variables).wait():
            raise SystemExit(f"That ended with status {status}.")

    def xdotool(self, *words: str) -> str:
        """Works the keyboard or the windows, and returns what xdotool prints."""
        done = subprocess.run(["xdotool", *words], env=self._environment, stdout=subprocess.PIPE)
        return done.stdout.decode()

    def photograph(self, name: str) -> None:
        ImageGrab.grab(xdisplay=self._display).save(self._folder / f"{name}.png")

    def install_c_library(self, library: Path) -> None:
        """Replaces Wine's ucrtbase.dll, which lacks functions that numpy calls."""
        self.shut_down()
        shutil.copy(library, self._drive / "windows/system32")

    def boot(self) -> None:
        self._enter(["wine", "wineboot"], self._folder / "windows").wait()

    def shut_down(self) -> None:
        """Ends this Wine's programs, and no other's."""
        self._enter(["/usr/lib/wine/wineserver", "--kill"], self._folder / "windows").wait()
        self._enter(["/usr/lib/wine/wineserver", "--wait"], self._folder / "windows").wait()

    def _enter(self, command: list[str], folder: Path, **more: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [self._folder / "enter", *command],
            cwd=folder,
            env=self._environment | more,
            stdin=subprocess.DEVNULL,
        )


@contextmanager
def _virtual_screen() -> Iterator[str]:
    """Runs an X server with a window manager, and gives its display."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1024x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        display = f":{server.stdout.readline().strip()}"
        subprocess.Popen(["openbox"], env=os.environ | {"DISPLAY": display})  # ends with the server
        try:
            yield display
        finally:
            server.terminate()


@contextmanager
def switched_on(folder: Path) -> Iterator[Computer]:
    """The computer in that folder. The first use installs it."""
    (folder / "windows").mkdir(parents=True, exist_ok=True)
    if not (folder / "enter").exists():
        subprocess.run(["bash", Path(__file__).with_name("install_wine.sh"), folder], check=True)
    with _virtual_screen() as display:
        computer = Computer(folder, display)
        try:
            computer.boot()
            yield computer
        finally:
            computer.shut_down()
