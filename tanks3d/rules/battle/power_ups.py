"""The six power-ups: where they fall and what they do."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tanks3d.rules.battle.actors import ABSENT, LIVE, Player, PowerUp, pace
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.routes import Routes
from tanks3d.rules.battle.tables import BEAT
from tanks3d.rules.level import BRICK, CELL, EMPTY, STEEL, Spot, ring

if TYPE_CHECKING:
    from tanks3d.rules.battle.stage import Stage

_PICK_UP_RANGE: Final = 11
_FIRST_CELL: Final = 3
_CELLS_APART: Final = 6


def drop(stage: Stage) -> None:
    """Place a power-up on the original's lattice, at a point that some player can get to."""
    kinds = [kind for kind, odds in stage.rules.power_up_odds.items() for _ in range(odds)]
    if not kinds:
        return
    reach = _players_reach(stage)

    def out_of_range(spot: Spot) -> bool:
        return not any(
            _in_range(player, spot[0] * CELL, spot[1] * CELL) for player in stage.players
        )

    def reachable(spot: Spot) -> bool:
        return any((spot[0] + x, spot[1] + y) in reach for x in (0, -1, 1) for y in (0, -1, 1))

    lattice = [
        (column, row)
        for row in range(_FIRST_CELL, stage.level.height - 1, _CELLS_APART)
        for column in range(_FIRST_CELL, stage.level.width - 1, _CELLS_APART)
    ]
    spots = (
        [spot for spot in lattice if reachable(spot) and out_of_range(spot)]
        or list(filter(out_of_range, reach.spots()))
        or reach.spots()
    )
    column, row = stage.dice.pick(spots)
    stage.power_up = PowerUp(stage.dice.pick(kinds), column * CELL, row * CELL)
    _report(stage, Happening.POWER_UP_DROPPED, stage.power_up)


def _players_reach(stage: Stage) -> Routes:
    starts = [
        (player.x // CELL, player.y // CELL)
        if player.phase is not ABSENT
        else stage.level.player_spawns[player.slot]
        for player in [p for p in stage.players if p.career.lives] or stage.players
    ]
    return Routes(stage.terrain, starts)


def _in_range(player: Player, x: int, y: int) -> bool:
    return (
        abs(player.x - x) <= _PICK_UP_RANGE
        and abs(player.y - y) <= _PICK_UP_RANGE
        and player.phase is LIVE
    )


def collect(stage: Stage, power_up: PowerUp) -> None:
    for player in reversed(stage.players):
        if _in_range(player, power_up.x, power_up.y):
            stage.power_up = None
            points = stage.rules.power_up_points
            _report(stage, Happening.POWER_UP_TAKEN, power_up, player.slot, points)
            stage.award(player, points)
            _apply(stage, player, power_up.kind)
            return


def _report(stage: Stage, what: Happening, item: PowerUp, slot: int = -1, points: int = 0) -> None:
    stage.events.append(Event(what, item.x + 8, item.y + 8, slot, points=points, kind=item.kind))


def _apply(stage: Stage, player: Player, kind: str) -> None:
    rules, career = stage.rules, player.career
    match kind:
        case "helmet":
            player.shield = rules.helmet_beats
        case "clock":
            stage.freeze = rules.clock_beats
        case "shovel" if stage.base_whole:
            stage.shovel = rules.shovel_beats
            _build_wall(stage, STEEL)
        case "star":
            career.stars = min(career.stars + 1, len(rules.stars) - 1)
            player.pace = pace(rules.stars[career.stars].speed)
        case "grenade":
            for enemy in stage.enemies:
                if enemy.phase is LIVE:
                    enemy.pace = stage.slow_pace(enemy.slot)
                    stage.destroy(enemy)
        case "tank":
            career.lives += 1
            stage.report(Happening.EXTRA_LIFE, player)


def run_shovel(stage: Stage) -> None:
    """Call on every 16th tick while it lasts. Near the end the wall flips between its kinds."""
    stage.shovel -= stage.tick % BEAT == 0
    if stage.shovel <= stage.rules.shovel_warning_beats:
        _build_wall(stage, STEEL if stage.tick % 32 else BRICK)


def _build_wall(stage: Stage, kind: int) -> None:
    level = stage.level
    wall = filter(level.holds, ring(level.base, 1))
    stage.terrain.fill(ring(level.base, 2), EMPTY)
    stage.terrain.fill((cell for cell in wall if not stage.traffic.covers_cell(*cell)), kind)
    stage.report_at_base(Happening.WALL_BUILT)
