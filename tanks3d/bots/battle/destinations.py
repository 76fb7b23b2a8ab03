"""The places that are worth driving to, each with a cost: the lower, the more it is wanted.

Costs are in cells of driving. They were tuned by playing our own campaign.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Final

from tanks3d.bots.battle.defence import Attack, Defence
from tanks3d.bots.battle.foes import Foe
from tanks3d.bots.battle.node_grid import BRICKS, OWN_WALL, SOLID, NodeGrid, barriers_of
from tanks3d.rules.battle.actors import BUSY, WAIT, Base, Player, Tank
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import (
    DOWN,
    DX,
    DY,
    FACINGS,
    LEFT,
    LEFT_TURN,
    RIGHT,
    UP,
    Facing,
    is_horizontal,
    opposite,
    turn_between,
    turned,
)
from tanks3d.rules.level import CELL, TILE, TILE_CELLS

# Which foes to go for
_MOST_TARGETS: Final = 5
_PER_TIME_LEFT: Final = 1.6
_OFF_FOR_A_BOSS: Final = 8
_LESS_PRESSING_BY: Final = 8
"""A foe that costs this much more than the first choice is not considered."""

# Where a foe will be
_SHOOTING_DISTANCE: Final = 4.5
_LEAST_DRIVE: Final = 2
_FOES_SPEED_PER_CELL: Final = 10
"""A foe this fast is taken to drive a cell for each of the player's, since foes also dawdle."""
_FARTHEST_FORESEEN: Final = 24

# Where to shoot from
_LONGEST_LINE: Final = 13
_ENDS_A_LINE: Final = SOLID | OWN_WALL
_POINT_BLANK: Final = 4
_PER_CELL_OF_RANGE: Final = 0.4
_PER_BRICK_IN_LINE: Final = 2.7
_OFF_LANE: Final = 3.0
_TOUCHING: Final = 1
_BY_ANGLE: Final = (0, 2.8, 1.75, 2.8)
"""Of the shot: head on, across, from behind, across. That is for a foe of the basic speed."""
_BASIC_SPEED: Final = 4
_AT_ARMOUR: Final = 16
_AT_THE_FOES_BASE: Final = 12

# Posts beside the base or the convoy
_AT_A_POST: Final = 14
_POST_DISTANCES: Final = (3, 4)
_POST_OFFSETS: Final = (-2, 0, 2)
_PER_CELL_OFF_CENTRE: Final = 0.5
_BESIDE_THE_CONVOY: Final = 4
_BEHIND_THE_CONVOY: Final = 6
_IN_THE_CONVOYS_ROAD: Final = 8
"""In a narrow pass there is no other place in front, and no way round to the back."""

# Power-ups
_UNDER_THE_CONVOY: Final = 4
"""A power-up this few cells from the convoy is left until the convoy has passed."""
_CALM_WITHOUT_FOES: Final = 40
_TICKS_PER_CELL: Final = 12
_PER_CELL_BACK: Final = 0.6
_DARING: Final = 7
"""How much later than is safe a power-up may bring the player back."""
_DARING_IF_CONTESTED: Final = 21


@dataclass(slots=True)
class Destination:
    node: int
    cost: float
    facing: Facing | None = None
    """Which way to face there, if it matters."""


def cells_between(tank: Tank, x: int, y: int) -> float:
    return (abs(x - tank.x) + abs(y - tank.y)) / CELL


class Destinations:
    def __init__(self, stage: Stage, seat: int, grid: NodeGrid, defence: Defence) -> None:
        self._stage = stage
        self._seat = seat
        self._grid = grid
        self._defence = defence

    @property
    def _player(self) -> Player:
        return self._stage.players[self._seat]

    def to_shoot_foes(self, attacks: Sequence[Attack]) -> Iterator[Destination]:
        """Places from which to shoot the few foes that are most pressing."""

        def urgency(attack: Attack) -> float:
            cost = _PER_TIME_LEFT * attack.time_left
            return cost - _OFF_FOR_A_BOSS if attack.foe.is_boss else cost

        def effort(attack: Attack) -> float:
            return urgency(attack) + cells_between(self._player, attack.foe.x, attack.foe.y)

        pressing = sorted(attacks, key=effort)[:_MOST_TARGETS]
        for attack in pressing:
            if urgency(attack) <= effort(pressing[0]) + _LESS_PRESSING_BY:
                yield from self._around_foe(attack.foe, urgency(attack))

    def _around_foe(self, foe: Foe, urgency: float) -> Iterator[Destination]:
        distance = cells_between(self._player, foe.x, foe.y)
        target, heading = self._foreseen(foe, max(distance - _SHOOTING_DISTANCE, _LEAST_DRIVE))
        for side in FACINGS:
            cost = _BY_ANGLE[turn_between(heading, side)] * foe.speed / _BASIC_SPEED
            if opposite(side) in foe.deflects:
                cost += _AT_ARMOUR
            yield from self._in_line_with(target, side, urgency + cost, foe.size // CELL)

    def to_shoot_base(self, base: Base) -> Iterator[Destination]:
        can_soon_be_hit = base.whole and base.safe_until < self._stage.tick + BEAT
        if can_soon_be_hit:
            for side in FACINGS:
                target = self._grid.node_at(base.spot)
                yield from self._in_line_with(target, side, _AT_THE_FOES_BASE, TILE_CELLS)

    def _in_line_with(
        self, target: int, side: Facing, cost_at_best: float, nearest: int
    ) -> list[Destination]:
        """The places on that side of the target, `nearest` cells away or more, that can hit it."""
        flags = self._grid.flags
        step = self._grid.steps[side]
        barriers = barriers_of(self._player)
        facing = opposite(side)
        is_a_base = flags[target] & SOLID
        aside = self._grid.steps[turned(side, LEFT_TURN)]
        places = []
        for lane in (0,) if is_a_base else (0, -1, 1):
            start = target + lane * aside
            if lane and flags[start] & SOLID:
                continue
            cost = cost_at_best + _OFF_LANE * abs(lane)
            for cells in range(TILE_CELLS if is_a_base else 1, _LONGEST_LINE):
                node = start + cells * step
                there = flags[node] if 0 <= node < len(flags) else SOLID
                if there & _ENDS_A_LINE:
                    break
                extra = _PER_BRICK_IN_LINE if there & BRICKS else 0
                if cells > _POINT_BLANK:
                    extra += _PER_CELL_OF_RANGE
                cost += extra
                if cells >= nearest and not there & barriers:
                    total = cost + _TOUCHING if cells == nearest else cost
                    places.append(Destination(node, total, facing))
        return places

    def _foreseen(self, foe: Foe, players_cells: float) -> tuple[int, Facing]:
        """Where a foe will be, and facing how, once the player has driven so far.

        It is taken to drive straight on, and at a wall to turn towards the base if it is hunting.
        """
        grid = self._grid
        bulk = (foe.size - TILE) // 2
        node = grid.node(foe.x + bulk, foe.y + bulk)
        way = foe.facing
        is_lurking = foe.mind is WAIT and self._stage.has_rivals
        if self._stage.freeze or bulk or foe.mind in BUSY or is_lurking:
            return node, way
        cells = int(players_cells * foe.speed / _FOES_SPEED_PER_CELL)
        for _ in range(min(cells, _FARTHEST_FORESEEN)):
            if not grid.is_open(node + grid.steps[way]):
                way = self._turn_towards_base(node, way)
                if not foe.hunting or not grid.is_open(node + grid.steps[way]):
                    break
            node += grid.steps[way]
        return node, way

    def _turn_towards_base(self, node: int, way: Facing) -> Facing:
        column, row = self._grid.spot(node)
        base_column, base_row = self._stage.level.base
        if is_horizontal(way):
            return DOWN if row < base_row else UP
        return RIGHT if column < base_column else LEFT

    def posts(self) -> Iterator[Destination]:
        """Places beside the convoy or the base, facing outwards."""
        ward = self._defence.ward
        if ward is None:
            return
        allies = self._stage.allies
        convoys_way = allies[0].facing if allies else None
        barriers = barriers_of(self._player) | OWN_WALL
        for way, aside, cells in product(FACINGS, _POST_OFFSETS, _POST_DISTANCES):
            column = ward[0] // CELL + cells * DX[way] + aside * DY[way]
            row = ward[1] // CELL + cells * DY[way] + aside * DX[way]
            is_in_the_road = way == convoys_way and not aside
            would_block = is_in_the_road and cells < max(_POST_DISTANCES)
            if would_block or not self._stage.level.holds((column, row)):
                continue
            node = self._grid.node_at((column, row))
            if not self._grid.flags[node] & barriers:
                yield Destination(node, _AT_A_POST + _drawback(way, aside, convoys_way), way)

    def to_pick_up(self, attacks: Sequence[Attack]) -> Iterator[Destination]:
        """The places from which the power-up is taken, if the base can be left for so long."""
        stage = self._stage
        item = stage.power_up
        if item is None:
            return
        if any(cells_between(ally, item.x, item.y) <= _UNDER_THE_CONVOY for ally in stage.allies):
            return  # pushing towards it would hold the convoy where it is
        calm_for = min((attack.time_left for attack in attacks), default=_CALM_WITHOUT_FOES)
        calm_for += stage.ticks_left(stage.freeze) / _TICKS_PER_CELL
        is_contested = stage.rules.power_ups[item.kind].enemy_effects
        daring = _DARING_IF_CONTESTED if is_contested else _DARING
        there = cells_between(self._player, item.x, item.y)
        back = _PER_CELL_BACK * self._defence.cells_from_ward(item.x, item.y)
        if there + back < calm_for + daring:
            for across, down in product((-CELL, 0, CELL), repeat=2):
                yield Destination(self._grid.node(item.x + across, item.y + down), cost=0)


def _drawback(way: Facing, aside: int, convoys_way: Facing | None) -> float:
    """A post at a base is best in line with it, and one at the convoy is best in front."""
    if convoys_way is None:
        return abs(aside) * _PER_CELL_OFF_CENTRE
    if way == convoys_way:
        return 0 if aside else _IN_THE_CONVOYS_ROAD
    return _BEHIND_THE_CONVOY if way == opposite(convoys_way) else _BESIDE_THE_CONVOY
