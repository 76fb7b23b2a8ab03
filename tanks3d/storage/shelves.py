"""The player's folders of like files, in the order of writing whatever the clock has done."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from tanks3d.storage.files import data_folder, write_atomically

_COARSEST_FILE_TIME: Final = 2
"""Seconds, on FAT."""


def _modified(path: Path) -> float:
    with suppress(OSError):
        return os.path.getmtime(path)
    return 0


class Shelf(NamedTuple):
    name: str
    suffix: str

    @property
    def folder(self) -> Path:
        return data_folder() / self.name

    def latest_first(self) -> list[Path]:
        paths = self.folder.glob(f"*{self.suffix}")
        return sorted((p for p in paths if ".damaged" not in p.name), key=_modified, reverse=True)

    def place_for(self, name: str) -> Path:
        return self.folder / f"{re.sub(r'[^a-z0-9-]', '', name)[:80]}{self.suffix}"

    def write(self, path: Path, data: bytes) -> None:
        """It is dated after all the others, even if the clock has been set back."""
        latest = max(
            (_modified(other) for other in self.latest_first() if other != path), default=0
        )
        write_atomically(path, data, max(time.time(), latest + _COARSEST_FILE_TIME))


SAVES: Final = Shelf("saves", ".t3r")
RECENT: Final = Shelf("replays/recent", ".t3r")
KEPT: Final = Shelf("replays/kept", ".t3r")
DRAFTS: Final = Shelf("drafts", ".txt")
