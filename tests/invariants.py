"""What must hold after every tick of any battle."""

from itertools import combinations

from tanks3d.rules.battle.actors import APPEARING, LIVE


def check_battle(stage):
    standing = [tank for tank in stage.tanks.values() if tank.phase in (LIVE, APPEARING)]
    for tank in standing:
        for x in (0, 8, 15):
            for y in (0, 8, 15):
                assert not stage.terrain.blocks_tank(tank.x + x, tank.y + y), "a tank is in a wall"
    for one, other in combinations(standing, 2):
        assert abs(one.x - other.x) >= 16 or abs(one.y - other.y) >= 16, "two tanks overlap"
    for shell in stage.shells:
        assert -4 <= shell.x <= stage.level.width * 8 + 4
        assert -4 <= shell.y <= stage.level.height * 8 + 4
