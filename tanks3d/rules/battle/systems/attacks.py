"""What enemies do besides firing. Each attack is announced, made, and paid for with a rest."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import (
    CHARGE,
    DRIVE,
    LIVE,
    POSING,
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
from tanks3d.rules.battle.ground.terrain import HIDES, STOPS_TANKS
from tanks3d.rules.battle.systems import (
    beams,
    boss_phases,
    hazards,
    openings,
    ramming,
    shells,
    tremors,
)
from tanks3d.rules.battle.systems.blame import CHARGING
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import (
    FACINGS,
    NO_TURN,
    Facing,
    ahead_and_aside,
    horizontal_way,
    is_horizontal,
    main_way,
    vertical_way,
)
from tanks3d.rules.level import CELL, HALF_TILE

MINE: Final = 8
BOMB: Final = 28
"""The side of each, in pixels."""
CHARGE_SPEED: Final = 3
"""Pixels a tick."""
_VOLLEY_GUNS_A_SIDE: Final = 3
GUNS: Final = 1 + len(FACINGS) * _VOLLEY_GUNS_A_SIDE
"""An enemy's own gun, and those of a volley."""
_VOLLEY_INSET: Final = 4
"""Pixels from a tank's corner to the outer guns of a volley."""

_ARMING_TICKS: Final = 40
_FALLING_TICKS: Final = 80
_TICKS_BETWEEN_BOMBS: Final = 10
_BOSS_REST_TICKS: Final = 150
_PATIENCE_TICKS: Final = 240
"""How long a boss tries to line a player up, before it attacks all the same."""
_THROWN_AT_LEAST: Final = 3
_THROWN_PER_PHASE: Final = 2
_MINE_SCATTER: Final = 7
_BOMB_SCATTER: Final = 6
"""How many cells from a player each may land."""


def _warning(world: World, ticks: int) -> int:
    """A time that players get to react in, as the difficulty makes it."""
    return ticks * world.rules.difficulty.warning_percent // 100


def _offset(enemy: Enemy, player: Player) -> tuple[int, int]:
    return player.centre[0] - enemy.centre[0], player.centre[1] - enemy.centre[1]


def _nearest_player(world: World, enemy: Enemy) -> Player | None:
    def distance(player: Player) -> int:
        across, down = _offset(enemy, player)
        return abs(across) + abs(down)

    live = [player for player in world.players if player.phase is LIVE]
    return min(live, key=distance, default=None)


def _is_lined_up(world: World, enemy: Enemy, player: Player) -> bool:
    """Whether the enemy could drive straight into the player."""
    across, down = _offset(enemy, player)
    way = main_way(across, down)
    ahead, aside = ahead_and_aside(way, across, down)
    half = enemy.size // 2
    gap = ahead - half - HALF_TILE
    return abs(aside) <= half and ramming.run_up(world, enemy, way) >= gap


# The attacks


def _lay_mine(world: World, enemy: Enemy) -> None:
    if not HIDES[world.terrain.at(*enemy.centre)]:  # a mine must be there to be seen
        world.lay(Peril.MINE, enemy, square(*enemy.centre, MINE), _ARMING_TICKS)


def _scattered(world: World, centre: int, most_cells: int, field_cells: int) -> int:
    """A line of the grid near `centre`, along one axis, and not on the field's edge."""
    cell = centre // CELL + world.dice.roll(2 * most_cells + 1) - most_cells
    return CELL * min(max(cell, 1), field_cells - 1)


def _point_near(world: World, player: Player, most_cells: int) -> tuple[int, int]:
    x = _scattered(world, player.centre[0], most_cells, world.level.width)
    y = _scattered(world, player.centre[1], most_cells, world.level.height)
    return x, y


def _targets(world: World) -> list[Player]:
    return [player for player in world.seated_players if player.phase is LIVE]


def _number_thrown(enemy: Enemy) -> int:
    return _THROWN_AT_LEAST + _THROWN_PER_PHASE * enemy.boss_phase


def _throw_mines(world: World, enemy: Enemy) -> None:
    for player in _targets(world):
        for _ in range(_number_thrown(enemy)):
            x, y = _point_near(world, player, _MINE_SCATTER)
            ground = world.terrain.at(x, y)
            if not STOPS_TANKS[ground] and not HIDES[ground]:
                world.lay(Peril.MINE, enemy, square(x, y, MINE), _warning(world, _FALLING_TICKS))


def _lob(world: World, enemy: Enemy) -> None:
    player = _nearest_player(world, enemy)
    if player:
        world.lay(Peril.BOMB, enemy, square(*player.centre, BOMB), _warning(world, _FALLING_TICKS))


def _barrage(world: World, enemy: Enemy) -> None:
    """The first bomb is aimed at the player, and the rest fall around them one by one."""
    for player in _targets(world):
        for index in range(_number_thrown(enemy)):
            x, y = _point_near(world, player, _BOMB_SCATTER) if index else player.centre
            ticks = _warning(world, _FALLING_TICKS) + _TICKS_BETWEEN_BOMBS * index
            world.lay(Peril.BOMB, enemy, square(x, y, BOMB), ticks)


def volley_spread(enemy: Enemy) -> int:
    """Pixels between the three guns on each side."""
    return enemy.size // 2 - _VOLLEY_INSET


def _volley(world: World, enemy: Enemy) -> None:
    speed = world.kind_of(enemy).shell_speed
    for gun in range(1, GUNS):
        # Four and three share no factor, so the twelve guns have each turn with each position.
        turn = gun % len(FACINGS)
        position = gun % _VOLLEY_GUNS_A_SIDE - 1
        if enemy.guns[gun] <= world.tick:
            shells.fire(world, enemy, gun, speed, turn, position * volley_spread(enemy))


def _mark_lane(world: World, enemy: Enemy) -> None:
    length = ramming.run_up(world, enemy, enemy.facing)
    if length:
        lane = ramming.ahead_of(enemy, enemy.facing, length)
        until_it_arrives = enemy.due - world.tick + length // CHARGE_SPEED + 1
        world.lay(Peril.LANE, enemy, lane, until_it_arrives)


def _set_off(world: World, enemy: Enemy) -> None:
    enemy.mind = CHARGE


def _nothing(world: World, enemy: Enemy) -> None:
    pass


class _Move(NamedTuple):
    """How an attack is made. Times are in ticks."""

    wind_up: int
    announce: Callable[[World, Enemy], None] = _nothing
    """Called as the wind-up begins."""
    make: Callable[[World, Enemy], None] = _nothing
    """Called as it ends."""
    afterwards: Callable[[World, Enemy], None] = _nothing
    """Called once the enemy is spent."""
    rest: int = 0
    needs_a_line: bool = False
    """Whether it waits until a player is in the enemy's row or column."""


_MOVES: Final[dict[Attack, _Move]] = {
    "mine": _Move(wind_up=0, make=_lay_mine),
    "minefield": _Move(wind_up=40, make=_throw_mines),
    "mortar": _Move(wind_up=30, make=_lob, rest=30),
    "barrage": _Move(wind_up=40, make=_barrage),
    "volley": _Move(wind_up=60, make=_volley),
    "charge": _Move(wind_up=50, announce=_mark_lane, make=_set_off, rest=90, needs_a_line=True),
    "beam": _Move(wind_up=65, announce=partial(beams.aim, turns=(NO_TURN,)), needs_a_line=True),
    "cross": _Move(wind_up=65, announce=partial(beams.aim, turns=FACINGS), needs_a_line=True),
    "stomp": _Move(wind_up=80, announce=tremors.stomp),
    "burrow": _Move(
        wind_up=90, announce=tremors.dig_in, make=tremors.come_up, afterwards=tremors.shake_mines
    ),
    "avalanche": _Move(wind_up=90, announce=tremors.avalanche),
    "corona": _Move(wind_up=90, announce=tremors.corona),
}


# The course of an attack


def attack_of(world: World, enemy: Enemy) -> Attack:
    """The attack that an enemy is making, or will make next."""
    attacks = world.kind_of(enemy).attacks
    return attacks[enemy.attacks_made % len(attacks)]


def way_to_line_up(world: World, enemy: Enemy) -> Facing | None:
    """The way into a player's row or column, while an attack is due that needs one."""
    if world.tick < enemy.due or not world.kind_of(enemy).attacks:
        return None
    player = _nearest_player(world, enemy)
    if player is None or not _MOVES[attack_of(world, enemy)].needs_a_line:
        return None
    across, down = _offset(enemy, player)
    way = main_way(across, down)
    is_out_of_line = min(abs(across), abs(down)) > CELL
    if is_out_of_line:
        way = vertical_way(down) if is_horizontal(way) else horizontal_way(across)
    return way if ramming.run_up(world, enemy, way) else None


def run(world: World) -> None:
    for enemy in world.enemies:
        if enemy.phase is not LIVE:
            continue
        if enemy.mind is CHARGE:
            _rush(world, enemy)
        elif enemy.mind is POSING:
            boss_phases.pose(world, enemy)
        elif world.tick < enemy.due:
            continue
        elif enemy.mind is WIND_UP:
            _make(world, enemy)
        elif enemy.mind is SPENT:
            _recover(world, enemy)
        elif world.kind_of(enemy).attacks and enemy.is_on_grid and not _is_frozen(world, enemy):
            _begin(world, enemy)


def _is_frozen(world: World, enemy: Enemy) -> bool:
    """A clock does not hold a boss that is shut, since it must attack before it opens again."""
    return world.freeze > 0 and not openings.is_shut(world, enemy)


def _begin(world: World, enemy: Enemy) -> None:
    player = _nearest_player(world, enemy)
    if player is None:
        return
    attack = attack_of(world, enemy)
    move = _MOVES[attack]
    if move.needs_a_line:
        impatient = world.kind_of(enemy).boss and world.tick > enemy.due + _PATIENCE_TICKS
        if not impatient and not _is_lined_up(world, enemy, player):
            return
        enemy.facing = main_way(*_offset(enemy, player))
    enemy.mind = WIND_UP
    enemy.due = world.tick + _warning(world, move.wind_up)
    if move.wind_up:
        world.report(Happening.WIND_UP, enemy, kind=attack)
    move.announce(world, enemy)


def _make(world: World, enemy: Enemy) -> None:
    move = _MOVES[attack_of(world, enemy)]
    move.make(world, enemy)
    if enemy.mind is not CHARGE:
        _finish(world, enemy)
        move.afterwards(world, enemy)


def _rush(world: World, enemy: Enemy) -> None:
    for _ in range(CHARGE_SPEED):
        if not ramming.push(world, enemy):
            _crash(world, enemy)
            return


def _crash(world: World, enemy: Enemy) -> None:
    blow = Blow(*enemy.centre, enemy.slot, enemy.team, enemy.facing, means=CHARGING)
    hazards.hurt(world, ramming.ahead_of(enemy, enemy.facing, CELL // 2), blow)
    world.report(Happening.CRASHED, enemy)
    world.call_off(enemy)
    _finish(world, enemy)


def _finish(world: World, enemy: Enemy) -> None:
    kind = world.kind_of(enemy)
    rest = _BOSS_REST_TICKS if kind.boss else _MOVES[attack_of(world, enemy)].rest
    attacks_known = len(kind.attacks)
    if kind.boss:
        attacks_known = boss_phases.attacks_known(world, enemy, enemy.boss_phase)
    if kind.boss and kind.openings:
        openings.open_up(world, enemy)
        enemy.can_stagger = True
    enemy.attacks_made = (enemy.attacks_made + 1) % attacks_known
    enemy.mind = SPENT
    enemy.due = world.tick + _warning(world, rest)
    if not rest:
        _recover(world, enemy)


def _recover(world: World, enemy: Enemy) -> None:
    kind = world.kind_of(enemy)
    pause = kind.attack_ticks
    if kind.boss:  # the whole of it in the first phase, then two thirds, and then half
        pause = pause * 2 // (1 + enemy.boss_phase)
    enemy.mind = DRIVE
    enemy.due = world.tick + pause
