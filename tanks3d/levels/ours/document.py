"""The frame of our own level files: a first line, `key: value` lines, then `map:` and its rows."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Final, TypeVar

from tanks3d.errors import excerpt
from tanks3d.levels.ours.rows import Line, filled_lines
from tanks3d.storage.source import Source
from tanks3d.text import tr

_FIRST_LINE: Final = re.compile(
    rb"(?:\A(?:\xef\xbb\xbf)?|[\r\n])[ \t]*tanks3d[ \t]+([a-z]+)[ \t]+(\d{1,9})[ \t]*(?=[\r\n]|\Z)",
    re.IGNORECASE,
)
T = TypeVar("T")


def kind_of(source: Source) -> str | None:
    """`level` for a file that starts with `tanks3d level 1`; None for anyone else's file."""
    found = _FIRST_LINE.search(source.data[:2000])
    return found[1].decode().lower() if found else None


@dataclass(frozen=True, slots=True)
class Document:
    source: Source
    entries: dict[str, Line]
    rows: list[Line]

    def value(self, key: str, parse: Callable[[str], T], default: T) -> T:
        """`parse` refuses a value by raising ValueError with the cause."""
        if key not in self.entries:
            return default
        line = self.entries[key]
        text = line.text.partition(":")[2]
        try:
            return parse(text.strip())
        except ValueError as error:
            column = len(line.text) - len(text.lstrip()) + 1
            raise self.source.error(f"{key}: {error}", line.number, column) from error


def read_document(source: Source, version: int, keys: Collection[str]) -> Document:
    found = _FIRST_LINE.search(source.data[:2000])
    assert found, "callers ask `kind_of` first"
    first = len(source.data[: found.end()].splitlines())
    source.check_version(int(found[2]), version, first)
    lines = [line for line in filled_lines(source) if line.number > first]
    lines = [line for line in lines if not line.text.lstrip().startswith("//")]
    entries: dict[str, Line] = {}
    for index, line in enumerate(lines):
        written, colon, _ = line.text.partition(":")
        key, column = " ".join(written.lower().split()), len(written) - len(written.lstrip()) + 1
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
        if key == "map" and lines[index + 1 :]:
            return Document(source, entries, lines[index + 1 :])
    raise source.error(tr("there is no 'map:' line with rows below it"))


def one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(
                tr(
                    "{text} is not one of {choices}",
                    text=excerpt(text),
                    choices=", ".join(filter(None, choices)),
                )
            )
        return text.lower()

    return parse


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise ValueError(tr("{text} is not a whole number below a million", text=excerpt(text)))
    return int(text)
