"""The folders of saves, replays and drafts, each of which lists its files latest first."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from tanks3d.storage.files import data_folder, write_atomically

_COARSEST_FILE_TIME: Final = 2
"""Seconds. That is how finely the FAT file system dates a file."""
_LONGEST_NAME: Final = 80


def _modified(path: Path) -> float:
    with suppress(OSError):
        return os.path.getmtime(path)
    return 0


class Shelf(NamedTuple):
    """A folder, among the player's data, of files of one kind."""

    name: str
    suffix: str

    @property
    def folder(self) -> Path:
        return data_folder() / self.name

    def latest_first(self) -> list[Path]:
        """Its files, without those that were set aside as damaged."""
        paths = self.folder.glob(f"*{self.suffix}")
        sound = [path for path in paths if ".damaged" not in path.name]
        return sorted(sound, key=_modified, reverse=True)

    def place_for(self, name: str) -> Path:
        """The path for a name. The name may come from a file, so only plain letters are kept."""
        plain_name = re.sub(r"[^a-z0-9-]", "", name)[:_LONGEST_NAME]
        return self.folder / f"{plain_name}{self.suffix}"

    def write(self, path: Path, data: bytes) -> None:
        """Write a file, and date it after all the others even if the clock has been set back."""
        others = [other for other in self.latest_first() if other != path]
        latest = _modified(others[0]) if others else 0
        modified_at = max(time.time(), latest + _COARSEST_FILE_TIME)
        write_atomically(path, data, modified_at)


SAVES: Final = Shelf("saves", ".t3r")
RECENT: Final = Shelf("replays/recent", ".t3r")
KEPT: Final = Shelf("replays/kept", ".t3r")
DRAFTS: Final = Shelf("drafts", ".txt")
