import numpy as np
import pytest

from tanks3d.agents import planes
from tanks3d.agents.observer import Observer
from tanks3d.rules.battle.data.twists import TWISTS
from tanks3d.rules.buttons import LEFT
from tanks3d.rules.level import BRICK, TREES
from tests.rules.test_flag import round_of
from tests.support import WALLED, add_enemy, arena, block, play


def seen(stage, seat=0):
    return Observer(stage, seat).observe()


def cells_of(plane, value):
    return np.argwhere(plane == value).tolist()


def test_a_tank_is_in_the_cell_of_its_corner_with_its_facing_and_offset():
    stage = arena()
    add_enemy(stage, 43, 16, "armor", facing=LEFT)
    observation = seen(stage)
    assert cells_of(observation[planes.TANK], planes.OWN) == [[24, 8]]
    assert cells_of(observation[planes.TANK], planes.FOE) == [[2, 5]]
    about = observation[[planes.FACING, planes.OFFSET_X, planes.OFFSET_Y, planes.HITS], 2, 5]
    assert about.tolist() == [4, 3, 0, 4]


def test_each_of_two_players_sees_itself_and_a_friend():
    stage = arena(players=2)
    first, second = (seen(stage, seat)[planes.TANK] for seat in range(2))
    assert cells_of(first, planes.OWN) == cells_of(second, planes.FRIEND) == [[24, 8]]


@pytest.mark.parametrize(("x", "is_seen"), [(32, False), (44, True)])
def test_trees_hide_an_enemy_until_it_sticks_out(x, is_seen):
    stage = arena(WALLED.painted(block(2, 2, 4, 4), TREES))
    add_enemy(stage, x, 24)
    assert (seen(stage)[planes.TANK] == planes.FOE).any() == is_seen


@pytest.mark.parametrize(("y", "is_seen"), [(16, False), (150, True)])
def test_darkness_hides_an_enemy_beyond_the_lamps(y, is_seen):
    stage = arena()
    stage.twist = TWISTS["darkness"]
    add_enemy(stage, 64, y)
    assert (seen(stage)[planes.TANK] == planes.FOE).any() == is_seen


def test_each_rival_sees_whose_flag_is_whose():
    stage = round_of()
    first, second = (seen(stage, seat)[planes.FLAG] for seat in range(2))
    own = stage.flags[0]
    assert cells_of(first, planes.OWN_FLAG) == [[own.y // 8, own.x // 8]]
    assert cells_of(second, planes.FOES_FLAG) == [[own.y // 8, own.x // 8]]


def test_a_shot_shows_and_then_takes_the_near_half_of_a_brick():
    stage = arena(WALLED.painted(block(8, 16, 2, 2), BRICK))
    observer = Observer(stage, 0)
    assert observer.observe()[planes.BRICK, 17, 8] == 0b1111
    play(stage, 1, "F")
    assert len(cells_of(observer.observe()[planes.SHELL], planes.OWN)) == 1
    play(stage, 40)
    assert observer.observe()[planes.BRICK, 16:18, 8].tolist() == [0b1111, 0b0011]
