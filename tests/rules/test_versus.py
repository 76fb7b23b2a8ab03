from collections import Counter
from dataclasses import replace
from math import dist
from random import Random

import pytest

from tanks3d.bots.battle.senses import Senses
from tanks3d.errors import UserError
from tanks3d.levels.collection import packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game
from tanks3d.match.modes import VERSUS
from tanks3d.match.runner import Runner
from tanks3d.rules.battle.actors import ABSENT, APPEARING, EXPLODING, LIVE, Peril, PowerUp
from tanks3d.rules.battle.audit import audit
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, STEER
from tanks3d.rules.game import NEXT, Outcome, Setup
from tanks3d.rules.level import TREES, Level
from tanks3d.storage.presets import NamedPreset
from tests.support import block, play, play_until

ARENAS = packs.built_in("arenas", "Arenas")
FLIPPED_ACROSS = str.maketrans("<>/\\", "><\\/")
FLIPPED_DOWN = str.maketrans("^v/\\", "v^\\/")
FLAT = Level(
    "Flat",
    ("." * 30,) * 18,
    (0, 8),
    ((0, 0), (28, 16), (0, 16), (28, 0)),
    ((14, 8),),
    other_bases=((28, 8),),
    goal="versus",
)


def match(players=2, seed=0, level=FLAT, teams=(), **rules):
    setup = Setup(players=players, seed=seed, teams=teams)
    return Game(
        VERSUS, Pack("", "", (level,)), setup, NamedPreset().changed("versus", **rules)
    ).campaign


def placed(stage, *places):
    for player, (x, y, facing) in zip(stage.players, places, strict=False):
        stage.traffic.put(player, x, y)
        player.phase, player.facing, player.countdown = LIVE, facing, 0
    return stage


def face_to_face(**rules):
    """Out of each other's lane by a cell, so that their shells pass."""
    return placed(match(**rules).stage, (64, 32, RIGHT), (160, 40, LEFT))


def test_a_siege_is_won_by_three_hits_on_the_eagle():
    stage, hits = placed(match().stage, (160, 64, RIGHT)), []
    while stage.outcome is Outcome.UNFINISHED:
        hits += [e for e in play(stage, 1, "F") + play(stage, 9) if e.what is Happening.BASE_HIT]
    assert (stage.outcome, stage.winner, len(hits)) == (Outcome.WON, 1, 2)


def test_last_tanks_that_fall_together_draw():
    stage = face_to_face(goal="last tank", lives=1)
    play(stage, 1, "F", "F")
    play(stage, 30)
    assert (stage.outcome, stage.winner, stage.bases) == (Outcome.DRAWN, None, [])


def test_no_seat_wins_ties():
    takers = Counter()
    for seed in range(200):
        stage = placed(match(seed=seed).stage, (102, 64, RIGHT), (122, 64, LEFT))
        stage.power_up = PowerUp("star", 112, 64)
        takers[play(stage, 1)[0].slot] += 1
    assert 80 < takers[0] < 120


def test_a_tank_comes_back_shielded_at_the_place_that_is_not_being_watched():
    stage = placed(match().stage, (200, 128, RIGHT), (224, 128, DOWN))
    victim = stage.players[1]
    play(stage, 1, "F")
    assert play_until(stage, lambda: victim.phase is APPEARING) > 100
    play_until(stage, lambda: victim.phase is LIVE)
    assert (victim.x, victim.y, victim.shield, stage.players[0].career.kills) == (224, 0, 3, 1)


def test_power_ups_come_on_a_timer_and_act_on_the_other_side_only():
    stage = placed(match(4).stage, (0, 0, DOWN), (224, 128, DOWN), (0, 128, DOWN), (224, 0, DOWN))
    assert play_until(stage, lambda: stage.power_up) == 15 * 60 + 1
    assert stage.power_up.centre == (120, 72)
    for kind in ("clock", "grenade"):
        stage.power_up = PowerUp(kind, 0, 0)
        play(stage, 1)
    assert [bool(player.stun) for player in stage.players] == [False, True, False, True]
    play(stage, 56)
    assert [player.phase for player in stage.players] == [LIVE, EXPLODING, LIVE, EXPLODING]


@pytest.mark.parametrize("goal", ["siege", "last tank"])
def test_sudden_death_ends_a_stalemate(goal):
    stage = match(goal=goal, sudden_death_seconds=5).stage
    play(stage, 5 * 60 + 1)
    assert stage.sudden_death and {player.career.lives for player in stage.players} == {1}
    play_until(stage, lambda: any(hazard.kind is Peril.BOMB for hazard in stage.hazards))
    play_until(stage, lambda: stage.outcome is not Outcome.UNFINISHED, most=600)


def test_the_first_to_three_wins_the_match_and_then_comes_a_rematch():
    campaign, champions = match(), []
    for loser in (0, 1, 1, 0, 1, 0):
        campaign.stage.bases[loser].whole = False
        play(campaign.stage, 1)
        champions.append((campaign.round, campaign.champion))
        campaign.begin(NEXT)
    assert champions == [(1, None), (2, None), (3, None), (4, None), (5, 1), (1, None)]


def test_uneven_teams_start_on_their_own_sides_and_the_lone_tank_gets_stars():
    players = match(4, teams=(2, 2, 1, 2)).stage.players
    assert [player.x > 112 for player in players] == [True, True, False, True]
    assert [player.career.stars for player in players] == [1, 1, 3, 1]
    assert ABSENT not in {player.phase for player in players}


def test_the_bot_sees_late_and_not_under_trees():
    stage = placed(
        match(level=FLAT.painted(block(18, 0, 6, 8), TREES)).stage, (0, 0, DOWN), (200, 16, LEFT)
    )
    senses = Senses(stage, 0, 15)
    for _ in range(60):
        sight = senses.look()
        play(stage, 1, "", "L")
    assert stage.players[1].x < 160 < 180 < sight.foes[0].x
    play(stage, 1, "", "F")
    assert [bool(senses.look().shells) for _ in range(16)] == [False] * 15 + [True]


def test_the_arenas_are_mirrored_both_ways_and_all_sides_can_be_reached():
    assert len({arena.cells for arena in ARENAS.levels}) >= 10
    for arena in ARENAS.levels:
        upside_down = tuple(row.translate(FLIPPED_DOWN) for row in arena.cells[::-1])
        back_to_front = tuple(row[::-1].translate(FLIPPED_ACROSS) for row in arena.cells)
        assert arena.cells == upside_down == back_to_front
        assert not audit(arena), arena.name


def test_hard_bots_beat_an_idle_player_in_every_arena():
    for number in range(1, len(ARENAS.levels) + 1):
        game = Game(VERSUS, ARENAS, Setup(number, 2), NamedPreset().at("hard"), [number % 2])
        Runner(game).skip(80 * 60)
        assert game.stage.winner == number % 2 + 1, game.stage.level.name


@pytest.mark.parametrize(
    ("pack", "setup", "cause"),
    [
        (ARENAS, Setup(), "needs 2 players or more"),
        (ARENAS, Setup(players=2, teams=(1, 1)), "two teams"),
        (packs.campaign(), Setup(players=2), "needs an arena"),
    ],
)
def test_what_versus_cannot_take_is_refused_with_the_cause(pack, setup, cause):
    with pytest.raises(UserError, match=cause):
        Game(VERSUS, pack, setup)


@pytest.mark.parametrize("seed", range(5))
def test_tanks_that_are_steered_as_each_others_opposite_stay_opposite(seed):
    stage, dice = match(power_up_seconds=999).stage, Random(seed)
    first, second = stage.players
    for _ in range(60):
        way = dice.randrange(4)
        for _ in range(dice.randint(1, 12)):
            stage.step([STEER[way], STEER[way ^ 2]])
        assert (first.x + second.x, first.y + second.y) == (28 * 8, 16 * 8)
        assert first.facing == second.facing ^ 2


def test_each_of_four_bots_sets_off():
    game = Game(VERSUS, Pack("", "", (FLAT,)), Setup(players=4), bots=range(4))
    starts = [player.centre for player in game.stage.players]
    Runner(game).skip(110)
    assert all(dist(p.centre, at) > 16 for p, at in zip(game.stage.players, starts, strict=True))


def test_a_preset_s_power_tank_does_not_change_how_the_bot_sees_a_rival():
    def course(**changes):
        preset = NamedPreset()
        enemies = preset.values.battle.enemies
        power = replace(enemies["power"], **changes)
        preset = preset.changed("battle", enemies=enemies | {"power": power})
        runner = Runner(Game(VERSUS, ARENAS, Setup(players=2, seed=1), preset, bots=[0, 1]))
        return [runner.game.stage.checksum() for _ in runner.until_decided(900)]

    assert course(shell_speed=1, armour=("front", "sides", "rear")) == course()
