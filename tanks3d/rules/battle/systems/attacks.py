"""What enemies do besides firing. Each attack is announced, made, and paid for with a rest."""

from collections.abc import Callable
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import (
    CHARGE,
    DRIVE,
    LIVE,
    SPENT,
    WIND_UP,
    Blow,
    Enemy,
    Peril,
    Player,
    square,
)
from tanks3d.rules.battle.data.catalogue import Attack
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.routes import SOLID
from tanks3d.rules.battle.ground.terrain import HIDES, STOPS_TANKS
from tanks3d.rules.battle.systems import hazards, ramming, shells
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, UP, Facing
from tanks3d.rules.level import CELL, HALF_TILE, TILE

MINE: Final = 8
BOMB: Final = 28
"""Sides, in pixels."""
GUNS: Final = 13
"""An enemy's own, and those of a volley."""
_ARMING_TICKS: Final = 40
_FALLING_TICKS: Final = 80
CHARGE_SPEED: Final = 3
_BOSS_REST: Final = 150
_PATIENCE: Final = 240
"""Ticks for which a boss tries to line a player up, before it attacks all the same."""


def _warning(world: World, ticks: int) -> int:
    return ticks * world.rules.difficulty.warning_percent // 100


def quarry(world: World, enemy: Enemy) -> Player | None:
    x, y = enemy.centre
    live = [player for player in world.players if player.phase is LIVE]
    return min(live, key=lambda p: abs(p.centre[0] - x) + abs(p.centre[1] - y), default=None)


def _bearing(enemy: Enemy, player: Player) -> tuple[Facing, int, int]:
    """The way to the player, how far that way, and how far to one side."""
    across, down = (a - b for a, b in zip(player.centre, enemy.centre, strict=True))
    if abs(across) > abs(down):
        return RIGHT if across > 0 else LEFT, abs(across), abs(down)
    return DOWN if down > 0 else UP, abs(down), abs(across)


def _is_lined_up(world: World, enemy: Enemy, player: Player) -> bool:
    way, distance, aside = _bearing(enemy, player)
    half = enemy.size // 2
    return aside <= half and ramming.run_up(world, enemy, way) >= distance - half - HALF_TILE


def _lay_mine(world: World, enemy: Enemy) -> None:
    if not HIDES[world.terrain.at(*enemy.centre)]:  # a mine must be there to be seen
        world.lay(Peril.MINE, enemy, square(*enemy.centre, MINE), _ARMING_TICKS)


def _near(world: World, player: Player, cells: int) -> tuple[int, int]:
    x, y = (at + CELL * (world.dice.roll(2 * cells + 1) - cells) for at in player.centre)
    right, bottom = (world.level.width - 1) * CELL, (world.level.height - 1) * CELL
    return min(max(x & -CELL, CELL), right), min(max(y & -CELL, CELL), bottom)


def _throw_mines(world: World, enemy: Enemy) -> None:
    for player in world.company:
        for _ in range(3 + 2 * enemy.boss_phase if player.phase is LIVE else 0):
            x, y = _near(world, player, 7)
            ground = world.terrain.at(x, y)
            if not STOPS_TANKS[ground] and not HIDES[ground]:
                world.lay(Peril.MINE, enemy, square(x, y, MINE), _warning(world, _FALLING_TICKS))


def _lob(world: World, enemy: Enemy) -> None:
    if player := quarry(world, enemy):
        world.lay(Peril.BOMB, enemy, square(*player.centre, BOMB), _warning(world, _FALLING_TICKS))


def _barrage(world: World, enemy: Enemy) -> None:
    for player in world.company:
        for count in range(3 + 2 * enemy.boss_phase if player.phase is LIVE else 0):
            x, y = _near(world, player, 6) if count else player.centre
            ticks = _warning(world, _FALLING_TICKS) + 10 * count
            world.lay(Peril.BOMB, enemy, square(x, y, BOMB), ticks)


def volley_spread(enemy: Enemy) -> int:
    """Pixels between the three guns on each side."""
    return enemy.size // 2 - 4


def _volley(world: World, enemy: Enemy) -> None:
    speed, spread = world.rules.enemies[enemy.kind].shell_speed, volley_spread(enemy)
    for gun in range(1, GUNS):
        if enemy.guns[gun] <= world.tick:
            shells.fire(world, enemy, gun, speed, gun & 3, (gun % 3 - 1) * spread)


def _mark_lane(world: World, enemy: Enemy) -> None:
    if length := ramming.run_up(world, enemy, enemy.facing):
        lane = ramming.ahead_of(enemy, enemy.facing, length)
        world.lay(Peril.LANE, enemy, lane, enemy.due - world.tick + length // CHARGE_SPEED + 1)


def _set_off(world: World, enemy: Enemy) -> None:
    enemy.mind = CHARGE


def _aim_beams(*turns: int) -> Callable[[World, Enemy], None]:
    def aim(world: World, enemy: Enemy) -> None:
        for way in ((enemy.facing + turn) & 3 for turn in turns):
            if length := ramming.run_up(world, enemy, way, TILE, SOLID):
                beam = ramming.ahead_of(enemy, way, length, TILE)
                world.lay(Peril.BEAM, enemy, beam, enemy.due - world.tick)

    return aim


class _Move(NamedTuple):
    wind_up: int
    make: Callable[[World, Enemy], None] = lambda world, enemy: None
    announce: Callable[[World, Enemy], None] = lambda world, enemy: None
    rest: int = 0
    needs_a_line: bool = False


_MOVES: Final[dict[Attack, _Move]] = {
    "mine": _Move(0, _lay_mine),
    "minefield": _Move(40, _throw_mines),
    "mortar": _Move(30, _lob, rest=30),
    "barrage": _Move(40, _barrage),
    "volley": _Move(60, _volley),
    "charge": _Move(50, _set_off, _mark_lane, rest=90, needs_a_line=True),
    "beam": _Move(65, announce=_aim_beams(0), needs_a_line=True),
    "cross": _Move(65, announce=_aim_beams(0, 1, 2, 3), needs_a_line=True),
}


def attack_of(world: World, enemy: Enemy) -> Attack:
    """The one that it is making, or will make next."""
    attacks = world.rules.enemies[enemy.kind].attacks
    return attacks[enemy.attacks_made % len(attacks)]


def way_to_line_up(world: World, enemy: Enemy) -> Facing | None:
    """While an attack is due that needs it to, it edges into a player's row or column."""
    due = world.tick >= enemy.due and world.rules.enemies[enemy.kind].attacks
    if not (due and _MOVES[attack_of(world, enemy)].needs_a_line):
        return None
    if not (player := quarry(world, enemy)):
        return None
    (x, y), (to_x, to_y) = enemy.centre, player.centre
    way, _, aside = _bearing(enemy, player)
    if aside > CELL:
        way = (DOWN if to_y > y else UP) if way & 1 else (RIGHT if to_x > x else LEFT)
    return way if ramming.run_up(world, enemy, way) else None


def run(world: World) -> None:
    for enemy in world.enemies:
        if enemy.phase is not LIVE:
            continue
        if enemy.mind is CHARGE:
            _rush(world, enemy)
        elif world.tick < enemy.due:
            pass
        elif enemy.mind is WIND_UP:
            _make(world, enemy)
        elif enemy.mind is SPENT:
            _recover(world, enemy)
        elif world.rules.enemies[enemy.kind].attacks and not world.freeze:
            _begin(world, enemy)


def _begin(world: World, enemy: Enemy) -> None:
    if (enemy.x | enemy.y) & 7 or not (player := quarry(world, enemy)):
        return
    move = _MOVES[name := attack_of(world, enemy)]
    if move.needs_a_line:
        impatient = world.rules.enemies[enemy.kind].boss and world.tick > enemy.due + _PATIENCE
        if not impatient and not _is_lined_up(world, enemy, player):
            return
        enemy.facing = _bearing(enemy, player)[0]
    enemy.mind, enemy.due = WIND_UP, world.tick + _warning(world, move.wind_up)
    if move.wind_up:
        world.report(Happening.WIND_UP, enemy, kind=name)
    move.announce(world, enemy)


def _make(world: World, enemy: Enemy) -> None:
    _MOVES[attack_of(world, enemy)].make(world, enemy)
    if enemy.mind is not CHARGE:
        _finish(world, enemy)


def _rush(world: World, enemy: Enemy) -> None:
    if all(ramming.push(world, enemy) for _ in range(CHARGE_SPEED)):
        return
    blow = Blow(*enemy.centre, enemy.slot, enemy.team, enemy.facing)
    hazards.hurt(world, ramming.ahead_of(enemy, enemy.facing, CELL // 2), blow)
    world.report(Happening.CRASHED, enemy)
    world.call_off(enemy)
    _finish(world, enemy)


def _finish(world: World, enemy: Enemy) -> None:
    kind = world.rules.enemies[enemy.kind]
    rest = _BOSS_REST if kind.boss else _MOVES[attack_of(world, enemy)].rest
    known = enemy.boss_phase if kind.boss and enemy.boss_phase < 3 else len(kind.attacks)
    enemy.attacks_made = (enemy.attacks_made + 1) % known
    enemy.mind, enemy.due = SPENT, world.tick + _warning(world, rest)
    if not rest:
        _recover(world, enemy)


def _recover(world: World, enemy: Enemy) -> None:
    kind = world.rules.enemies[enemy.kind]
    haste = 1 + enemy.boss_phase if kind.boss else 2
    enemy.mind, enemy.due = DRIVE, world.tick + kind.attack_ticks * 2 // haste
