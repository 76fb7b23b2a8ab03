"""Changing one of the player's packs. Each step is a rename or an atomic write, so none can lose
a stage, and what is deleted is only moved to `packs/.deleted`."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tanks3d.errors import UserError
from tanks3d.levels.collection import boards, bundles, library, packs
from tanks3d.levels.ours import native
from tanks3d.levels.ours.checks import MAX_LEVELS
from tanks3d.rules.level import Level
from tanks3d.storage.files import file_name_for, move, unused_path, write_atomically
from tanks3d.storage.records import Records
from tanks3d.storage.source import Source
from tanks3d.text import grouped, tr

Undo = Callable[[], object]


class Entry(NamedTuple):
    path: Path
    levels: tuple[Level, ...]
    """One, unless the file was put there by hand."""
    fault: str = ""

    @classmethod
    def read(cls, path: Path) -> "Entry":
        try:
            return cls(path, tuple(library.read_file(path)))
        except UserError as error:
            return cls(path, (), str(error))

    @property
    def name(self) -> str:
        return self.levels[0].name if self.levels else self.path.name

    @property
    def level(self) -> Level:
        if len(self.levels) != 1:
            several = tr("{path} holds several stages; import it to edit them", path=self.path)
            raise UserError(self.fault or several)
        return self.levels[0]


def put_in_bin(path: Path) -> Callable[[], Path]:
    """Returns what brings it back."""
    binned = move(path, unused_path(library.bin_folder(), path.stem, path.suffix))
    return lambda: move(binned, unused_path(path.parent, path.stem, path.suffix))


class PackFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.reload()
        if self.entries:
            levels = [level for entry in self.entries for level in entry.levels]
            boards.pin_wins(
                Records(lambda fault: None), packs.Pack("", library.key_of(folder), levels)
            )

    def reload(self) -> None:
        files = (path for path in self.folder.glob("*") if bundles.could_be_level(path.name))
        ordered = sorted(filter(os.path.isfile, files), key=bundles.natural_order)
        self.entries = [Entry.read(path) for path in ordered[:MAX_LEVELS]]

    @property
    def rules(self) -> Source | None:
        with suppress(UserError):
            return Source.from_file(self.folder / packs.RULES_FILE)
        return None

    def set_rules(self, text: bytes | None) -> None:
        if self.rules:
            put_in_bin(self.folder / packs.RULES_FILE)
        if text:
            write_atomically(self.folder / packs.RULES_FILE, text)

    def number_of(self, path: Path | None) -> int:
        """As a stage. One that is not there would come last."""
        paths = [entry.path for entry in self.entries]
        before = self.entries[: paths.index(path)] if path in paths else self.entries
        return 1 + sum(len(entry.levels) for entry in before)

    def add(self, level: Level) -> Path:
        if self.number_of(None) > MAX_LEVELS:
            raise UserError(tr("A pack holds at most {most} stages.", most=grouped(MAX_LEVELS)))
        if not all(re.match(r"\d", entry.path.name) for entry in self.entries):
            self._renumber()
        last = re.match(r"\d{1,18}", self.entries[-1].path.name) if self.entries else None
        path = self._place(int(last[0]) + 1 if last else 1, level.name, ".txt")
        write_atomically(path, native.write(level).encode())
        self.entries.append(Entry(path, (level,)))
        return path

    def replace(self, path: Path, level: Level) -> None:
        write_atomically(path, native.write(level).encode())
        self.entries = [Entry(path, (level,)) if e.path == path else e for e in self.entries]

    def swap(self, first: int, second: int) -> None:
        self.entries[first], self.entries[second] = self.entries[second], self.entries[first]
        self._renumber()

    def delete(self, index: int) -> Undo:
        entry = self.entries[index]
        restore = put_in_bin(entry.path)
        del self.entries[index]

        def undo() -> None:
            self.entries.insert(index, entry._replace(path=restore()))
            self._renumber()

        return undo

    def _place(self, number: int, name: str, suffix: str) -> Path:
        return unused_path(self.folder, f"{number:03} {file_name_for(name)}", suffix)

    def _renumber(self) -> None:
        for index, entry in enumerate(self.entries):
            if not re.match(rf"0*{index + 1}(?!\d)", entry.path.name):
                title = entry.name if entry.levels else entry.path.stem
                place = self._place(index + 1, title, entry.path.suffix)
                self.entries[index] = entry._replace(path=move(entry.path, place))
