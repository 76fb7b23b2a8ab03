"""The HUD's gauges: bars with a label, for a boss, a base or the progress of a goal."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import ARMY, BOSS_PHASES, SPENT, Base
from tanks3d.rules.battle.stage import Stage
from tanks3d.text import tr
from tanks3d.ui.scenes.kinds import kind_title
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.palette import Tint

_MOST_NOTCHES: Final = 12


class Gauge(NamedTuple):
    label: str
    share: float
    tint: Tint
    notches: int = 1
    remark: str = ""


def hits_gauge(label: str, hits: int, most: int, tint: Tint, remark: str = "") -> Gauge:
    """It has a notch for each hit, unless they would be too small to count."""
    notches = most if most <= _MOST_NOTCHES else 1
    return Gauge(label, hits / most, tint, notches, remark)


def base_gauge(stage: Stage, base: Base, label: str, tint: Tint) -> Gauge:
    if not base.whole:
        return hits_gauge(label, 0, base.most_hits, tint)
    remark = tr("SAFE") if stage.tick < base.safe_until else ""
    return hits_gauge(label, base.hits, base.most_hits, tint, remark)


def boss_gauges(stage: Stage) -> Iterator[Gauge]:
    for boss in stage.enemies:
        if boss.is_heavy and boss.holds_ground:
            label = kind_title(boss.kind).upper()
            share = boss.hits / boss.most_hits
            if boss.mind is SPENT:
                yield Gauge(label, share, palette.GOLD, BOSS_PHASES, tr("STRIKE NOW"))
            else:
                yield Gauge(label, share, palette.DANGER, BOSS_PHASES)


def base_gauges(stage: Stage) -> Iterator[Gauge]:
    """The enemies' base, and the players' own if it takes more than one hit."""
    for base in sorted(stage.bases, key=lambda base: base.team):
        if base.team == ARMY:
            yield base_gauge(stage, base, tr("THEIR BASE"), palette.DANGER)
        elif base.most_hits > 1:
            yield base_gauge(stage, base, tr("YOUR BASE"), palette.GOOD)
