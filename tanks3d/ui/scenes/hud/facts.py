"""All that a battle's HUD shows. It is repainted only when this changes."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import ARMY, Player
from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.stage import Stage
from tanks3d.storage.seats import Seat
from tanks3d.text import tr
from tanks3d.ui.names import colour_of, name_of
from tanks3d.ui.scenes.gauges import Gauge, base_gauges, boss_gauges
from tanks3d.ui.scenes.goals import GOAL_ROWS
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.palette import Tint

_QUEUE_SHOWN: Final = 20
_METER_STEPS: Final = 60
"""A timer moves in this many steps, so that it does not repaint the HUD on every tick."""
_MOST_LIVES_SHOWN: Final = 99
_MOST_ENEMIES_SHOWN: Final = 9999


class Card(NamedTuple):
    """What a player's card shows."""

    seat: int
    name: str
    colour: int
    playing: bool
    score: int
    standing: str
    """Their lives, or why they have none."""
    stars: int
    plates: int
    shield: float
    """The share that is left."""
    rounds: tuple[int, int] | None = None
    """In versus, the rounds won and the rounds needed."""


class Timer(NamedTuple):
    icon: str
    share: float
    tint: Tint


class Facts(NamedTuple):
    title: str
    name: str
    counter: tuple[str, str]
    """The goal in words, and its figure if it has one."""
    cards: tuple[Card, ...]
    gauges: tuple[Gauge, ...]
    timers: tuple[Timer, ...]
    queue: tuple[EnemyKind, ...] = ()
    best: int = 0
    twist: str = ""
    """Its name in the rules."""


def _share_left(stage: Stage, beats: int, full_beats: int) -> float:
    full_ticks = max(full_beats, beats, 1) * BEAT
    steps_left = stage.ticks_left(beats) * _METER_STEPS // full_ticks
    return steps_left / _METER_STEPS


def _standing_of(player: Player) -> str:
    if player.career.away:
        return tr("AWAY")
    if not player.career.lives:
        return tr("OUT")
    return f"×{min(player.career.lives, _MOST_LIVES_SHOWN)}"


def card_of(stage: Stage, player: Player, seats: Sequence[Seat]) -> Card:
    career = player.career
    return Card(
        seat=player.seat,
        name=name_of(player.seat, seats),
        colour=colour_of(player.seat, seats[player.seat]),
        playing=career.lives > 0 and not career.away,
        score=career.score,
        standing=_standing_of(player),
        stars=career.stars,
        plates=player.plates,
        shield=_share_left(stage, player.shield, stage.rules.helmet_beats),
    )


def _timer(stage: Stage, icon: str, beats: int, full_beats: int) -> Timer:
    is_ending = beats <= stage.rules.shovel_warning_beats
    tint = palette.DANGER if is_ending else palette.TEXT
    return Timer(icon, _share_left(stage, beats, full_beats), tint)


def _timers(stage: Stage) -> tuple[Timer, ...]:
    timers = []
    if stage.freeze:
        timers.append(_timer(stage, "clock", stage.freeze, stage.rules.clock_beats))
    shovel = max((base.shovel for base in stage.bases if base.team != ARMY), default=0)
    if shovel:
        timers.append(_timer(stage, "shovel", shovel, stage.rules.shovel_beats))
    return tuple(timers)


def _goal_in_words(stage: Stage, enemies_left: int) -> tuple[str, str]:
    """The enemies are counted only where the goal is to destroy them all."""
    goal = GOAL_ROWS[stage.goal.name]
    if not goal.is_familiar:
        return tr(goal.title), ""
    if enemies_left > _MOST_ENEMIES_SHOWN:
        return tr("ENEMIES"), f"{_MOST_ENEMIES_SHOWN}+"
    return tr("ENEMIES"), str(enemies_left)


def facts_of(stage: Stage, seats: Sequence[Seat], title: str, name: str, best: int) -> Facts:
    fighting = [enemy.kind for enemy in stage.enemies if enemy.holds_ground]
    waiting = stage.roster[stage.enemies_sent : stage.enemies_sent + _QUEUE_SHOWN]
    left = len(fighting) + len(stage.roster) - stage.enemies_sent
    goal = GOAL_ROWS[stage.goal.name]
    queue = [*fighting, *waiting][:_QUEUE_SHOWN] if goal.is_familiar else []
    return Facts(
        title,
        name,
        counter=_goal_in_words(stage, left),
        cards=tuple(card_of(stage, player, seats) for player in stage.players),
        gauges=(*boss_gauges(stage), *goal.gauges(stage), *base_gauges(stage)),
        timers=_timers(stage),
        queue=tuple(stage.rules.enemies[kind] for kind in queue),
        best=max(best, *stage.scores),
    )
