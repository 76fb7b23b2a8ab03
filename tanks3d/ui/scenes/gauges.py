"""The HUD's gauges: bars with a label, for a boss, a base or the progress of a goal."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from tanks3d.match.clock import seconds_left
from tanks3d.rules.battle.actors import ARMY, BOSS_PHASES, POSING, SPENT, Base, Enemy
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import flags
from tanks3d.rules.battle.systems.openings import is_shut, is_staggered
from tanks3d.rules.battle.world import Flag
from tanks3d.text import tr
from tanks3d.ui.scenes.kinds import kind_title
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.palette import Tint
from tanks3d.view.effects.blasts import GUARD

_MOST_NOTCHES: Final = 12
_CARRIERS_STEPS: Final = 20
"""A flag's gauge moves in steps, so that it does not repaint the HUD on every tick."""
_SHUT: Final = palette.tint(GUARD)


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


def _state_of(stage: Stage, boss: Enemy) -> tuple[Tint, str]:
    """The colour of a boss's gauge, and the words beside its name."""
    phase = tr("PHASE {number}", number=boss.boss_phase)
    if is_shut(stage, boss):
        return _SHUT, phase if boss.mind is POSING else tr("SHIELDED")
    if is_staggered(stage, boss):
        return palette.GOLD, tr("STAGGERED")
    if boss.mind is SPENT:
        return palette.GOLD, tr("STRIKE NOW")
    return palette.DANGER, phase


def flag_gauge(stage: Stage, flag: Flag, label: str, tint: Tint) -> Gauge:
    """It is full while the flag is at home, and runs down as a carrier nears their own stand."""
    if flag.lies:
        seconds = seconds_left(flag.returns_at - stage.tick)
        share = seconds / seconds_left(flags.LYING_TICKS)
        return Gauge(label, share, tint, remark=tr("DROPPED"))
    if flag.carrier is None:
        return Gauge(label, 1, tint)
    carrier = stage.players[flag.carrier]
    goal = flags.on_its_stand(stage, carrier.team)
    home = flags.on_its_stand(stage, flag.team)
    whole_way = max(abs(home.x - goal.x) + abs(home.y - goal.y), 1)
    steps_left = _CARRIERS_STEPS * flags.distance(carrier, goal) // whole_way
    return Gauge(label, steps_left / _CARRIERS_STEPS, tint, remark=tr("TAKEN"))


def boss_gauges(stage: Stage) -> Iterator[Gauge]:
    for boss in stage.enemies:
        if boss.is_heavy and boss.holds_ground:
            label = kind_title(boss.kind).upper()
            share = boss.hits / boss.most_hits
            tint, remark = _state_of(stage, boss)
            yield Gauge(label, share, tint, BOSS_PHASES, remark)


def base_gauges(stage: Stage) -> Iterator[Gauge]:
    """The enemies' base, and the players' own if it takes more than one hit."""
    for base in sorted(stage.bases, key=lambda base: base.team):
        if base.team == ARMY:
            yield base_gauge(stage, base, tr("THEIR BASE"), palette.DANGER)
        elif base.most_hits > 1:
            yield base_gauge(stage, base, tr("YOUR BASE"), palette.GOOD)
