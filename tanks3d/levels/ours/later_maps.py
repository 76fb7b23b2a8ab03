"""The maps for a boss's later phases, which follow the level's own under `phase 2:` and so on."""

import re
from collections.abc import Sequence
from typing import Final

from tanks3d.levels.ours.rows import Line, read_rows
from tanks3d.rules.level import MOST_LATER_MAPS, SYMBOLS, Level
from tanks3d.storage.source import Source
from tanks3d.text import tr

_HEADING: Final = re.compile(r"\s*phase\s*(?P<phase>[0-9]{1,6})\s*:\s*", re.IGNORECASE)
_FIRST_LATER_PHASE: Final = 2


def read_maps(source: Source, lines: Sequence[Line]) -> list[list[str]]:
    """The rows of each map in the lines below `map:`. The level's own comes first."""
    headings: list[Line] = []
    sections: list[list[Line]] = [[]]
    for line in lines:
        heading = _HEADING.fullmatch(line.text)
        if not heading:
            sections[-1].append(line)
            continue
        is_next = int(heading["phase"]) == _FIRST_LATER_PHASE + len(headings)
        if not is_next or len(headings) == MOST_LATER_MAPS or not sections[0]:
            cause = tr("after the map comes phase 2, then phase 3, and no more")
            raise source.error(cause, line.number, 1)
        headings.append(line)
        sections.append([])

    first = read_rows(source, sections[0], SYMBOLS)
    maps = [first]
    for line, section in zip(headings, sections[1:], strict=True):
        rows = read_rows(source, section, SYMBOLS) if section else []
        if len(rows) != len(first) or len(rows[0]) != len(first[0]):
            raise source.error(tr("a phase must be the same size as the map"), line.number, 1)
        maps.append(rows)
    return maps


def write_later_maps(level: Level) -> list[str]:
    lines = []
    for phase, rows in enumerate(level.later_maps, _FIRST_LATER_PHASE):
        lines += ["", f"phase {phase}:", *rows]
    return lines
