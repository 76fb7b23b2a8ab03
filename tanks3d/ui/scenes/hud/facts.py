"""All that a battle's HUD shows. It is repainted only when this changes."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from tanks3d.match.clock import clock_time, seconds_left
from tanks3d.rules.battle.actors import ARMY, SPENT, Base, Player
from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import convoy, goals
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.level import HOLD_OUT
from tanks3d.storage.seats import Seat
from tanks3d.text import tr
from tanks3d.ui.names import colour_of, name_of
from tanks3d.ui.scenes.kinds import kind_title
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.palette import Tint

_QUEUE_SHOWN: Final = 20
_METER_STEPS: Final = 60
_MOST_NOTCHES: Final = 12


class Card(NamedTuple):
    """A player's."""

    seat: int
    name: str
    colour: int
    playing: bool
    score: int
    standing: str
    stars: int
    plates: int
    shield: float
    """The share that is left."""
    rounds: tuple[int, int] | None = None
    """Won, and needed."""


class Gauge(NamedTuple):
    label: str
    share: float
    tint: Tint
    notches: int = 1
    remark: str = ""


class Timer(NamedTuple):
    icon: str
    share: float
    tint: Tint


class Facts(NamedTuple):
    title: str
    name: str
    counter: tuple[str, str]
    """A label and its figure."""
    cards: tuple[Card, ...]
    gauges: tuple[Gauge, ...]
    timers: tuple[Timer, ...]
    queue: tuple[EnemyKind, ...] = ()
    best: int = 0


def _share_left(stage: Stage, beats: int, full: int) -> float:
    return stage.ticks_left(beats) * _METER_STEPS // (max(full, beats, 1) * BEAT) / _METER_STEPS


def card_of(stage: Stage, player: Player, seats: Sequence[Seat]) -> Card:
    career, seat = player.career, player.seat
    out = tr("AWAY") if career.away else tr("OUT")
    playing = bool(career.lives) and not career.away
    return Card(
        seat,
        name_of(seat, seats),
        colour_of(seat, seats[seat]),
        playing,
        career.score,
        f"×{min(career.lives, 99)}" if playing else out,
        career.stars,
        player.plates,
        _share_left(stage, player.shield, stage.rules.helmet_beats),
    )


def _hits_left(label: str, hits: int, most: int, tint: Tint, remark: str = "") -> Gauge:
    return Gauge(label, hits / most, tint, most if most <= _MOST_NOTCHES else 1, remark)


def base_gauge(stage: Stage, base: Base, label: str, tint: Tint) -> Gauge:
    safe = base.whole and stage.tick < base.safe_until
    remark = tr("SAFE") if safe else ""
    return _hits_left(label, base.hits * base.whole, base.most_hits, tint, remark)


def _gauges(stage: Stage) -> Iterator[Gauge]:
    for boss in stage.enemies:
        if boss.most_hits and boss.holds_ground:
            spent, share = boss.mind is SPENT, boss.hits / boss.most_hits
            tint, remark = (palette.GOLD, tr("STRIKE NOW")) if spent else (palette.DANGER, "")
            yield Gauge(kind_title(boss.kind).upper(), share, tint, 3, remark)
    if stage.level.goal == HOLD_OUT:
        seconds = seconds_left(goals.ticks_to_hold(stage))
        stopped = seconds and goals.is_besieged(stage)
        yield Gauge(
            tr("CLOCK STOPPED") if stopped else tr("HOLD OUT"),
            seconds / stage.level.seconds,
            palette.DANGER if stopped else palette.GOLD,
            remark=clock_time(seconds * TICKS_PER_SECOND),
        )
    for ally in stage.allies:
        yield Gauge(tr("THE ROAD"), convoy.progress(stage), palette.GOLD)
        yield _hits_left(tr("CONVOY"), max(ally.hits, 0), ally.most_hits, palette.GOOD)
    for base in sorted(stage.bases, key=lambda base: base.team):
        if base.team == ARMY:
            yield base_gauge(stage, base, tr("THEIR BASE"), palette.DANGER)
        elif base.most_hits > 1:
            yield base_gauge(stage, base, tr("YOUR BASE"), palette.GOOD)


def _timers(stage: Stage) -> tuple[Timer, ...]:
    rules = stage.rules
    shovel = max((base.shovel for base in stage.bases if base.team != ARMY), default=0)
    running = ("clock", stage.freeze, rules.clock_beats), ("shovel", shovel, rules.shovel_beats)
    return tuple(
        Timer(
            icon,
            _share_left(stage, beats, full),
            palette.TEXT if beats > rules.shovel_warning_beats else palette.DANGER,
        )
        for icon, beats, full in running
        if beats
    )


def facts_of(stage: Stage, seats: Sequence[Seat], title: str, name: str, best: int) -> Facts:
    fighting = [enemy.kind for enemy in stage.enemies if enemy.holds_ground]
    waiting = stage.roster[stage.enemies_sent : stage.enemies_sent + _QUEUE_SHOWN]
    left = len(fighting) + len(stage.roster) - stage.enemies_sent
    return Facts(
        title,
        name,
        (tr("ENEMIES"), str(left) if left < 10_000 else "9999+"),
        tuple(card_of(stage, player, seats) for player in stage.players),
        tuple(_gauges(stage)),
        _timers(stage),
        tuple(stage.rules.enemies[kind] for kind in (*fighting, *waiting)[:_QUEUE_SHOWN]),
        max(best, *(player.career.score for player in stage.players)),
    )
