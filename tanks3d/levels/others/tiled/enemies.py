"""Reading a map's properties that say which enemies come, and how."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Final, NamedTuple

from tanks3d.errors import excerpt
from tanks3d.levels.others.forks import not_read
from tanks3d.levels.ours.checks import MAX_ROSTER
from tanks3d.levels.ours.rosters import TooManyEnemies
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.level import CLASSIC_KINDS, Level
from tanks3d.storage.source import Source
from tanks3d.text import tr

_COUNT: Final = re.compile(r"[0-9]{1,18}")


class Enemies(NamedTuple):
    add_to: Callable[[Level], Level]
    notes: list[str]


def read_enemies(source: Source, facts: Mapping[str, str]) -> Enemies:
    """A property whose value has another form is passed over, with a note."""
    notes = []

    def value(name: str, parse: Callable[[str], Any]) -> Any:
        try:
            return parse(facts[name]) if name in facts else None
        except (ValueError, ArithmeticError):
            cause = tr("{name} cannot be {text}", name=name, text=excerpt(facts[name]))
            notes.append(not_read(name, cause))
            return None

    roster: list[str] = []
    for kind in CLASSIC_KINDS:
        count = value(f"enemy_{kind}", _count) or 0
        if len(roster) + count > MAX_ROSTER:
            raise source.error_at(f"enemy_{kind}", str(TooManyEnemies()))
        roster += [kind] * count
    changes = {"roster": tuple(roster), "spawn_interval": value("spawn_interval", _ticks)}
    carriers = value("powerup_carriers", _positions)
    if carriers is not None:
        changes["carriers"] = carriers
    return Enemies(lambda level: replace(level, **changes), notes)


def _count(text: str) -> int:
    if not _COUNT.fullmatch(text):
        raise ValueError(text)
    return int(text)


def _ticks(seconds: str) -> int | None:
    return round(float(seconds) * TICKS_PER_SECOND) if seconds else None


def _positions(text: str) -> tuple[int, ...]:
    return tuple(map(_count, text.replace(",", " ").split()))
