"""A roster of enemies as text, such as `6 basic, 2 fast`."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import Final

from tanks3d.errors import excerpt
from tanks3d.levels.ours.checks import MAX_ROSTER
from tanks3d.levels.ours.document import one_of
from tanks3d.text import grouped, tr

_GROUP: Final = re.compile(
    r"""
    (?P<count>\d{1,18})? \ ?
    (?: x\b | x(?=basic|fast|power|armou?r) | \* )? \ ?    # a sign for "times"
    (?P<kind>[a-z][a-z0-9_]{0,29})
    """,
    re.VERBOSE,
)


class TooManyEnemies(ValueError):
    def __init__(self) -> None:
        super().__init__(tr("more than {most} enemies", most=grouped(MAX_ROSTER)))


def parse_roster(text: str, kinds: Collection[str] = ()) -> tuple[str, ...]:
    """Each enemy's kind, in order. With no `kinds`, any name will do: the rules check it later."""
    roster: list[str] = []
    for group in filter(str.strip, re.split("[,;]", text.lower())):
        found = _GROUP.fullmatch(" ".join(group.split()))
        if not found:
            cause = tr(
                "{text} should be a count and a kind, such as 4 fast", text=excerpt(group.strip())
            )
            raise ValueError(cause)
        count = int(found["count"] or 1)
        kind = "armor" if found["kind"] == "armour" else found["kind"]
        if kinds and count:
            kind = one_of(*kinds)(kind)
        if len(roster) + count > MAX_ROSTER:
            raise TooManyEnemies
        roster += [kind] * count
    return tuple(roster)


def describe_roster(roster: Iterable[str]) -> str:
    return ", ".join(f"{len(list(group))} {kind}" for kind, group in groupby(roster))
