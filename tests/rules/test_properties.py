from dataclasses import replace
from itertools import islice
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from tanks3d.bench.crowded_battle import crowded, restless_driver
from tanks3d.rules.battle.actors import LIVE, Career
from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.battle.data.tables import CLASSIC
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import power_ups
from tanks3d.rules.level import BRICK, CLASSIC_KINDS, STEEL, Level
from tanks3d.storage.presets import read_preset
from tests.invariants import check_battle
from tests.support import OPEN, PEACEFUL, WALLED, arena, block, play

seeds = st.integers(0, 2**32)


ODD_KINDS = {
    "giant": EnemyKind(size=4, hits=3, behaviour="raider"),
    "stalker": EnemyKind(size=3, speed=11, behaviour="hunter"),
}
ODD_RULES = [
    replace(rules, enemies=rules.enemies | ODD_KINDS)
    for rules in (CLASSIC, read_preset("1990").values.battle)
]


def random_stage(seed):
    dice = Random(seed)
    width, height = dice.randint(6, 34), dice.randint(4, 34)
    rows = ["".join(dice.choices(".#@~%-", (14, 4, 1, 1, 1, 2), k=width)) for _ in range(height)]
    level = replace(
        Level.usual("", rows),
        roster=(*CLASSIC_KINDS, *dice.choices(list(ODD_KINDS))) * 40,
        spawn_interval=9,
    )
    careers = [Career(99, dice.randrange(4)) for _ in range(dice.randint(1, 4))]
    return Stage(level, careers, seed=seed, rules=dice.choice(ODD_RULES), endless=True)


def random_play(stage, seed, ticks):
    dice, commands = Random(seed), [0] * len(stage.players)
    for _ in range(ticks):
        if dice.random() < 0.2:
            seat = dice.randrange(len(commands))
            commands[seat] = dice.randrange(64)
        if dice.random() < 0.02:  # so that shovels and grenades really happen
            power_ups.drop(stage)
            player = dice.choice(stage.players)
            stage.power_up = replace(stage.power_up, x=player.x, y=player.y)
        yield stage.step(commands)


@settings(max_examples=30)
@given(seeds)
def test_no_tank_is_ever_inside_a_wall_or_another_tank(seed):
    stage = random_stage(seed)
    for _ in random_play(stage, seed, 2500):
        check_battle(stage)


@settings(max_examples=15)
@given(seeds)
def test_the_same_seed_and_inputs_give_the_same_game_and_another_seed_another(seed):
    def course(dice_seed):
        stage = Stage(WALLED, [Career(3)], seed=dice_seed)
        return [stage.checksum() for _ in random_play(stage, seed, 600)]

    assert course(seed) == course(seed) != course(seed + 1)


@settings(max_examples=10)
@given(seeds)
def test_in_a_crowd_no_tank_is_stuck_for_good(seed):
    stage = crowded(OPEN, 30, seed).stage
    stage.rules, places = PEACEFUL, {}
    for tick, command in enumerate(islice(restless_driver(seed), 3000)):
        stage.step([command & 15])
        if tick > 1500:
            for tank in stage.tanks.values():
                places.setdefault(tank.slot, set()).add((tank.x, tank.y))
    assert all(len(visited) > 8 for visited in places.values())


@given(
    st.sampled_from("URDL"), st.sampled_from((BRICK, STEEL)), st.integers(0, 3), st.integers(0, 7)
)
def test_no_shell_passes_a_wall_at_point_blank_range(way, kind, stars, delay):
    level = OPEN.painted(set(block(11, 11, 4, 4)) - set(block(12, 12, 2, 2)), kind)
    stage = arena(level, stars=stars)
    stage.traffic.put(stage.players[0], 96, 96)
    play(stage, 2 + delay, way)
    events = play(stage, 1, "F") + play(stage, 2)
    assert not stage.shells
    assert events[0].what is Happening.SHOT
    assert all(92 <= event.x < 116 and 92 <= event.y < 116 for event in events)


def test_four_hundred_tanks_share_the_largest_field():
    stage = crowded(Level.usual("", ["." * 256] * 256), 400, 1).stage
    play(stage, 100)
    check_battle(stage)
    assert [tank.phase for tank in stage.tanks.values()].count(LIVE) >= 399
    assert max(map(len, stage.traffic.near)) <= 9
