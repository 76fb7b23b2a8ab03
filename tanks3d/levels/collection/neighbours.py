"""Reading the text files around somebody else's levels, for the names of their symbols.

A remake keeps its levels in one folder and says what they mean in another, so this looks through
the whole project that they are part of. It reads only source code and notes, within limits.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.collection import bundles
from tanks3d.levels.collection.bundles import Opener
from tanks3d.storage.source import Source

_WORTH_READING: Final = re.compile(
    r"(?i)^readme$|^(?!\.).*\.(md|txt|ini|cfg|c|h|cc|cpp|hpp|cs|java|kt|py|js|jsx|mjs|ts|tsx"
    r"|html|lua|gd|go|rs|rb|swift|dart|pas|qml)$"
)
_NOT_THE_GAME: Final = re.compile(
    r"(?i)\..*|__.*|node_modules|library|packages|vendor|external|third.?party|venv|tests?"
)
_MARKS_A_PROJECT: Final = re.compile(
    r"(?i)\.git(ignore|attributes)?|package\.json|cmakelists\.txt|makefile|pom\.xml|build\.gradle"
    r"|cargo\.toml|requirements\.txt|project\.godot|.*\.(sln|pro)"
)
_ENDINGS_OF_DOWNLOADS: Final = ("-master", "-main")
"""How GitHub names the folder in a project's zip."""
_MENTIONS_TERRAIN: Final = re.compile(r"(?i)brick|wall|water|steel|砖|磚|墙|кирпич|ladrillo|tijolo")
_FARTHEST_UP: Final = 6
_MOST_ENTRIES: Final = 5000
_MOST_FILES: Final = 400
_LARGEST_FILE: Final = 300_000
_MOST_CHARACTERS: Final = 1_500_000


def texts_around(path: Path) -> Iterator[str]:
    """The texts that mention terrain, in and around a file, folder or zip; the nearest first."""
    room = _MOST_CHARACTERS
    for file in islice(_files_around(Path(os.path.realpath(path))), _MOST_FILES):
        with suppress(UserError):
            # A hint needs no exact text, so one in an old code page still gives its English.
            text = file().data[:_LARGEST_FILE].decode(errors="replace")
            if _MENTIONS_TERRAIN.search(text):
                room -= len(text)
                if room < 0:
                    return
                yield text.replace("\r", "")


def _files_around(path: Path) -> Iterator[Opener]:
    with suppress(UserError):
        if not os.path.isdir(path) and bundles.is_zip(Source.from_file(path)):
            by_depth = bundles.zip_by_depth(Source.from_file(path), _is_worth_reading)
            yield from chain.from_iterable(by_depth)
            return
    folder = path if os.path.isdir(path) else path.parent
    project = _project_of(folder)
    files = _files_in(project, deep=True) if project else _files_in(folder, deep=False)
    for file in sorted(files, key=partial(_distance, folder)):
        yield partial(Source.from_file, file, _LARGEST_FILE)


def _is_worth_reading(name: str) -> bool:
    return bool(_WORTH_READING.search(name))


def _project_of(folder: Path) -> Path | None:
    """The nearest folder, from this one up, that holds a program. The player's home is none."""
    home = Path(os.path.expanduser("~"))
    for candidate in islice([folder, *folder.parents], _FARTHEST_UP + 1):
        if home.is_relative_to(candidate) or candidate.parent == candidate:
            break
        is_marked = any(_MARKS_A_PROJECT.fullmatch(entry.name) for entry in _entries_of(candidate))
        if is_marked or candidate.name.endswith(_ENDINGS_OF_DOWNLOADS):
            return candidate
    return None


def _files_in(top: Path, deep: bool) -> list[Path]:
    files = []
    folders = [top]
    entries_seen = 0
    while folders and entries_seen < _MOST_ENTRIES:
        for entry in _entries_of(folders.pop(0)):
            entries_seen += 1
            is_searched = deep and not _NOT_THE_GAME.fullmatch(entry.name)
            if entry.is_file(follow_symlinks=False) and _is_worth_reading(entry.name):
                files.append(Path(entry))
            elif is_searched and entry.is_dir(follow_symlinks=False):
                folders.append(Path(entry))
    return files


def _entries_of(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as listing:
            return list(islice(listing, _MOST_ENTRIES))
    except OSError:
        return []


def _distance(folder: Path, file: Path) -> tuple[int, Path]:
    """How many steps up and down lead from the folder to the file. Its name settles a tie."""
    return len(Path(os.path.relpath(file, folder)).parts), file
