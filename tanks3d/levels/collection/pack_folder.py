"""Changing the stages of one of the player's packs.

Each step is a rename or an atomic write, so none can lose a stage, and what is deleted is only
moved to `packs/.deleted`. Each starts from the files as they are now, since the player may have
changed them in another program.
"""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from tanks3d.errors import UserError
from tanks3d.levels.collection import bundles, folders, pack_keys, packs
from tanks3d.levels.ours import native
from tanks3d.levels.ours.checks import MAX_LEVELS
from tanks3d.rules.level import Level
from tanks3d.storage.files import file_name_for, move, unused_path, write_atomically
from tanks3d.storage.source import Source
from tanks3d.text import grouped, tr

Undo = Callable[[], object]


def _stamp_of(path: Path) -> tuple[int, int]:
    """A file's time and size, which change when it does."""
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return 0, 0


class StageFile(NamedTuple):
    """One file of a pack, as it was when it was read."""

    path: Path
    stamp: tuple[int, int]
    levels: tuple[Level, ...]
    """One, unless the file was put there by hand."""
    fault: str = ""

    @classmethod
    def read(cls, path: Path) -> Self:
        stamp = _stamp_of(path)
        try:
            return cls(path, stamp, tuple(packs.read_pack(path).levels))
        except UserError as error:
            return cls(path, stamp, (), str(error))

    @property
    def name(self) -> str:
        return self.levels[0].name if self.levels else self.path.name

    @property
    def level(self) -> Level:
        """Its only level. A file that is broken, or holds several, is refused."""
        if self.fault:
            raise UserError(self.fault)
        if len(self.levels) > 1:
            cause = tr("{path} holds several stages; import it to edit them", path=self.path)
            raise UserError(cause)
        return self.levels[0]


def _put_in_bin(path: Path) -> Callable[[], Path]:
    """Delete a file. Returns the function that brings it back."""
    deleted = move(path, unused_path(folders.deleted_folder(), path.stem, path.suffix))
    return lambda: move(deleted, unused_path(path.parent, path.stem, path.suffix))


class PackFolder:
    """A pack that is open for changes. Its `files` are in playing order."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: list[StageFile] = []
        self.reload()

    def reload(self) -> None:
        """Catch up with the disk. Only the files that have changed are read again."""
        known = {file.path: file for file in self.files}
        paths = [
            path
            for path in self.folder.glob("*")
            if bundles.could_be_level(path.name) and os.path.isfile(path)
        ]
        self.files = []
        for path in sorted(paths, key=bundles.natural_order)[:MAX_LEVELS]:
            is_unchanged = path in known and known[path].stamp == _stamp_of(path)
            self.files.append(known[path] if is_unchanged else StageFile.read(path))

    @property
    def rules(self) -> Source | None:
        with suppress(UserError):
            return Source.from_file(self.folder / bundles.RULES_FILE)
        return None

    def set_rules(self, text: bytes | None) -> None:
        path = self.folder / bundles.RULES_FILE
        if os.path.lexists(path):
            _put_in_bin(path)
        if text:
            write_atomically(path, text)

    def number_of(self, path: Path | None) -> int:
        """The number of this file's stage. A file that is not in the pack would come last."""
        number = 1
        for file in self.files:
            if file.path == path:
                break
            number += len(file.levels)
        return number

    def add(self, level: Level) -> Path:
        """Store a level as the last stage."""
        if not os.path.lexists(self.folder):
            pack_keys.write_label(self.folder, pack_keys.new_key())
        self.reload()
        if self.number_of(None) > MAX_LEVELS:
            raise UserError(tr("A pack holds at most {most} stages.", most=grouped(MAX_LEVELS)))
        if any(_number_in(file.path) is None for file in self.files):
            self._renumber()
        last_number = max((_number_in(file.path) or 0 for file in self.files), default=0)
        path = self._free_path(last_number + 1, level.name, ".txt")
        self.write(path, level)
        return path

    def write(self, path: Path, level: Level) -> None:
        write_atomically(path, native.write(level).encode())
        self.files = [file for file in self.files if file.path != path]
        self.reload()

    def rename(self, path: Path, name: str) -> None:
        """Give a stage another name."""
        level = StageFile.read(path).level
        self.write(path, replace(level, name=name))

    def shift(self, path: Path, step: int) -> int:
        """Swap a stage with the one `step` places on, if there is one. Returns its new index."""
        index = self._index_of(path)
        other = index + step
        if not 0 <= other < len(self.files):
            return index
        self.files[index], self.files[other] = self.files[other], self.files[index]
        self._renumber()
        return other

    def delete(self, path: Path) -> Undo:
        """Delete a stage. Returns the function that brings it back to its place."""
        index = self._index_of(path)
        bring_back = _put_in_bin(path)
        del self.files[index]

        def undo() -> None:
            self.reload()
            self.files.insert(index, StageFile.read(bring_back()))
            self._renumber()

        return undo

    def _index_of(self, path: Path) -> int:
        self.reload()
        for index, file in enumerate(self.files):
            if file.path == path:
                return index
        raise UserError(tr("{relative} is not there", relative=path))

    def _free_path(self, number: int, name: str, suffix: str) -> Path:
        return unused_path(self.folder, f"{number:03} {file_name_for(name)}", suffix)

    def _renumber(self) -> None:
        """Rename the files so that they sort as they stand in `files`."""
        for index, file in enumerate(self.files):
            if _number_in(file.path) != index + 1:
                title = file.name if file.levels else file.path.stem
                target = self._free_path(index + 1, title, file.path.suffix)
                self.files[index] = file._replace(path=move(file.path, target))


def _number_in(path: Path) -> int | None:
    """The number that a file's name starts with, if any."""
    digits = re.match(r"[0-9]{1,18}", path.name)
    return int(digits[0]) if digits else None
