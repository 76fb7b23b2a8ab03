"""One row for each goal: what the interface says of it, and its gauges on the HUD."""

from collections.abc import Callable, Iterable, Iterator
from typing import Final, NamedTuple

from tanks3d.match.clock import clock_time, seconds_left
from tanks3d.rules.battle.goals.hold_out import is_besieged
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import convoy
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.text import phrase, tr
from tanks3d.ui.scenes.gauges import Gauge, hits_gauge
from tanks3d.ui.toolkit import palette


def _no_gauges(stage: Stage) -> Iterable[Gauge]:
    return ()


def _clock_gauge(stage: Stage) -> Iterator[Gauge]:
    seconds = seconds_left(stage.goal.ticks_on_the_clock(stage))
    share = seconds / stage.level.seconds
    time = clock_time(seconds * TICKS_PER_SECOND)
    if seconds and is_besieged(stage):
        yield Gauge(tr("CLOCK STOPPED"), share, palette.DANGER, remark=time)
    else:
        yield Gauge(tr("HOLD OUT"), share, palette.GOLD, remark=time)


def _convoy_gauges(stage: Stage) -> Iterator[Gauge]:
    for ally in stage.allies:
        yield Gauge(tr("THE ROAD"), convoy.progress(stage), palette.GOLD)
        yield hits_gauge(tr("CONVOY"), ally.hits, ally.most_hits, palette.GOOD)


class GoalRow(NamedTuple):
    title: str
    about: str
    gauges: Callable[[Stage], Iterable[Gauge]] = _no_gauges
    """Besides those of bosses and bases, which any stage has."""
    untouched: str = phrase("The wall never hit")
    """What the Untouched medal asks for."""
    fallen: str = phrase("The base has fallen")
    """Why the game is over, when it is not for want of lives."""
    is_familiar: bool = False
    """Whether players know it from the original, so that it needs no hint and no room for one."""


GOAL_ROWS: Final = {
    "defend": GoalRow(
        phrase("Defend the base"),
        phrase("Destroy every enemy before they destroy your base."),
        is_familiar=True,
    ),
    "hold out": GoalRow(
        phrase("Hold out"),
        phrase("Each kill takes a second off the clock. It stops while an enemy is at the base."),
        gauges=_clock_gauge,
    ),
    "escort": GoalRow(
        phrase("Escort the convoy"),
        phrase("The convoy drives only while you are near it."),
        gauges=_convoy_gauges,
        untouched=phrase("The convoy never hit"),
        fallen=phrase("The convoy is lost"),
    ),
    "assault": GoalRow(
        phrase("Destroy their base"),
        phrase("After each hit, their base is safe behind steel for a moment."),
    ),
    "boss": GoalRow(
        phrase("Defeat the boss"),
        phrase("Keep off the marked ground. Each attack drops its shield: strike then."),
        untouched=phrase("Never hit"),
    ),
    "versus": GoalRow(
        phrase("Siege"),
        phrase(
            "Three hits bring their eagle down. After each, it is safe behind steel for a moment."
        ),
    ),
    "last tank": GoalRow(
        phrase("Last tank"),
        phrase("Each for themselves. The last with a tank left wins the round."),
    ),
    "flag": GoalRow(
        phrase("Capture the flag"),
        phrase("Bring their flag to yours, which must be at home. Trees do not hide a carrier."),
    ),
}
"""By the goal's name."""


def goal_title(name: str) -> str:
    return tr(GOAL_ROWS[name].title)
