"""The layout that all our level files share: a first line, `key: value` lines, and a `map:`."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Final, TypeVar

from tanks3d.errors import excerpt
from tanks3d.levels.ours.rows import Line, filled_lines
from tanks3d.rules.level import SYMBOLS
from tanks3d.storage.source import Source
from tanks3d.text import tr

_FIRST_LINE: Final = re.compile(
    rb"""
    (?: \A (?:\xef\xbb\xbf)? | [\r\n] )    # the start of the file, or of a line after a title
    [ \t]* tanks3d [ \t]+ (?P<kind>[a-z]+) [ \t]+ (?P<version>\d{1,9}) [ \t]*
    (?= [\r\n] | \Z )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_HEAD: Final = 2000
"""The bytes within which the first line must come."""
_REFLECTORS_VERSION: Final = 3
Value = TypeVar("Value")


def kind_of(source: Source) -> str | None:
    """`level` for a file that starts with `tanks3d level 1`; None for anyone else's file."""
    found = _FIRST_LINE.search(source.data[:_HEAD])
    return found["kind"].decode().lower() if found else None


@dataclass(frozen=True, slots=True)
class Document:
    """One of our level files, cut into its entries and the rows of its map."""

    source: Source
    entries: dict[str, Line]
    """Each `key: value` line, by its key."""
    rows: list[Line]

    def value(self, key: str, parse: Callable[[str], Value], default: Value) -> Value:
        """An entry's value. `parse` refuses one by raising ValueError with the cause."""
        if key not in self.entries:
            return default
        line = self.entries[key]
        _, _, text = line.text.partition(":")
        try:
            return parse(text.strip())
        except ValueError as error:
            column = len(line.text) - len(text.lstrip()) + 1
            raise self.source.error(f"{key}: {error}", line.number, column) from error


def read_document(source: Source, newest_version: int, keys: Collection[str]) -> Document:
    """Cut up a file that `kind_of` has recognised, and that may have these keys."""
    first_line = _FIRST_LINE.search(source.data[:_HEAD])
    assert first_line, "callers ask `kind_of` first"
    first_line_number = len(source.data[: first_line.end()].splitlines())
    version = int(first_line["version"])
    source.check_version(version, newest_version, first_line_number)

    lines = [line for line in filled_lines(source) if line.number > first_line_number]
    entries: dict[str, Line] = {}
    for index, line in enumerate(lines):
        if _is_comment(line):
            continue
        written_key, colon, _ = line.text.partition(":")
        key = " ".join(written_key.lower().split())
        column = len(written_key) - len(written_key.lstrip()) + 1
        if not colon or key not in (*keys, "map"):
            cause = tr(
                "expected one of {keys} or map, then ':', not {key}",
                keys=", ".join(keys),
                key=excerpt(key),
            )
            raise source.error(cause, line.number, column)
        if key in entries:
            raise source.error(tr("{key} is given twice", key=key), line.number, column)
        entries[key] = line
        if key == "map":
            rows = [row for row in lines[index + 1 :] if _is_row(row, version)]
            if rows:
                return Document(source, entries, rows)
    raise source.error(tr("there is no 'map:' line with rows below it"))


def _is_comment(line: Line) -> bool:
    return line.text.lstrip().startswith("//")


def _is_row(line: Line, version: int) -> bool:
    """A row that begins with two reflectors looks like a comment, but holds only terrain."""
    if not _is_comment(line):
        return True
    after_slashes = line.text.strip()[len("//") :]
    is_terrain = bool(after_slashes) and set(after_slashes) <= set(SYMBOLS)
    return is_terrain and version >= _REFLECTORS_VERSION


def one_of(*choices: str) -> Callable[[str], str]:
    """A parser that takes only these words, in any letter case."""

    def parse(text: str) -> str:
        if text.lower() not in choices:
            cause = tr(
                "{text} is not one of {choices}",
                text=excerpt(text),
                choices=", ".join(filter(None, choices)),
            )
            raise ValueError(cause)
        return text.lower()

    return parse


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise ValueError(tr("{text} is not a whole number below a million", text=excerpt(text)))
    return int(text)
