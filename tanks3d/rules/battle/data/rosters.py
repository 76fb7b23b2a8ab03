"""Which enemies each of the original's 35 stages sends."""

from typing import Final

from tanks3d.rules.level import CLASSIC_KINDS, Level

_GROUPS: Final = (
    "18b 2f", "2a 4f 14b", "14b 4f 2a", "10p 5f 2b 3a", "5p 2a 8b 5f",
    "7p 2f 9b 2a", "3b 4f 6p 7b", "7p 2a 4f 7b", "6b 4f 7p 3a", "12b 2f 4p 2a",
    "5f 6a 4p 5f", "8p 6f 6a", "8p 8f 4a", "10p 4f 6a", "2b 10f 8a",
    "16b 2f 2a", "2a 2f 8p 8b", "4a 2b 6p 8f", "4f 8a 4b 4p", "8f 2b 2p 8a",
    "8p 2f 6b 4a", "8f 6b 2p 4a", "6a 4p 10f", "4p 2a 4f 10b", "2p 8f 10a",
    "6f 6a 4b 4p", "2p 8a 8f 2b", "2f 1a 15b 2p", "10p 4f 6a", "4b 8f 4p 4a",
    "3p 8f 6a 3p", "8a 6b 2p 4f", "4f 8a 4p 4f", "4p 10f 6a", "4p 6f 10a",
)  # fmt: skip
"""By stage. "18b 2f" is eighteen basic tanks, and then two fast ones."""
HARDEST_STAGE: Final = len(_GROUPS)
_KIND_BY_INITIAL: Final = {kind[0]: kind for kind in CLASSIC_KINDS}


def classic_roster(stage_number: int) -> tuple[str, ...]:
    roster: list[str] = []
    for group in _GROUPS[min(stage_number, HARDEST_STAGE) - 1].split():
        count = int(group[:-1])
        roster += [_KIND_BY_INITIAL[group[-1]]] * count
    return tuple(roster)


def roster_of(level: Level, stage_number: int) -> tuple[str, ...]:
    return level.roster or classic_roster(stage_number)
