"""What must hold after every tick of any game."""

from itertools import combinations

from tanks3d.rules.battle.actors import APPEARING, LIVE
from tanks3d.rules.dash.course import SOLID, TANK_HEIGHT, TANK_WIDTH
from tanks3d.rules.level import WATER
from tanks3d.rules.ricochet.flight import HIGH, RADIUS, WIDE


def check_battle(stage):
    standing = [tank for tank in stage.tanks.values() if tank.phase in (LIVE, APPEARING)]
    for tank in standing:
        for x in (*range(0, tank.size, 8), tank.size - 1):
            for y in (*range(0, tank.size, 8), tank.size - 1):
                afloat = tank.floats and stage.terrain.at(tank.x + x, tank.y + y) == WATER
                assert afloat or not stage.terrain.blocks_tank(tank.x + x, tank.y + y), "in a wall"
    for one, other in combinations(standing, 2):
        gaps = one.x - other.x, one.y - other.y
        assert not all(-one.size < gap < other.size for gap in gaps), "two tanks overlap"
    for shell in stage.shells:
        assert -4 <= shell.x <= stage.level.width * 8 + 4
        assert -4 <= shell.y <= stage.level.height * 8 + 4


def check_ricochet(stage):
    for shell in stage.shells:
        for x in (shell.x - RADIUS, shell.x + RADIUS - 1):
            for y in (shell.y - RADIUS, shell.y + RADIUS - 1):
                assert 0 <= x < stage.blocks.width * WIDE and y >= 0, "a shell is out of the field"
                assert not stage.blocks.rows[y // HIGH][x // WIDE], "a shell is in a block"


def check_dash(stage):
    x, y = stage.body.x, stage.body.y
    assert not stage.level.touches(SOLID, x, y, TANK_WIDTH, TANK_HEIGHT), "the tank is in a block"
    assert not stage.body.grounded or stage.level.touches(SOLID, x, y - 1, TANK_WIDTH, 1)
