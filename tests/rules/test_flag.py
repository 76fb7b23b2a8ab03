"""Capture the flag."""

from dataclasses import replace

from tanks3d.levels.collection import packs
from tanks3d.match.game import Game
from tanks3d.match.modes import VERSUS
from tanks3d.match.runner import Runner
from tanks3d.rules.battle.actors import LIVE
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.systems import flags
from tanks3d.rules.battle.world import Flag
from tanks3d.rules.game import Outcome, Setup
from tanks3d.rules.level import CELL
from tanks3d.storage.presets import NamedPreset
from tests.rules.test_versus import FLAT

FLAG_RULES = NamedPreset().changed("versus", goal="flag")


def round_of(players=2, seed=0):
    """A round on open ground, with every tank on the field and standing still."""
    pack = packs.Pack("Test", "test", (FLAT,))
    stage = Game(VERSUS, pack, Setup(players=players, seed=seed), FLAG_RULES).stage
    while any(player.phase is not LIVE for player in stage.players):
        wait(stage, 1)
    return stage


def wait(stage, ticks):
    """Returns what has happened meanwhile."""
    idle = [0] * len(stage.players)
    return [event.what for _ in range(ticks) for event in stage.step(idle)]


def put(stage, seat, x, y):
    stage.players[seat].x = x
    stage.players[seat].y = y


def visit(stage, seat, flag):
    put(stage, seat, flag.x, flag.y)
    return wait(stage, 1)


def test_a_flag_that_is_brought_home_wins_the_round_and_slows_its_carrier():
    stage = round_of()
    assert visit(stage, 0, stage.flags[0]) == []
    assert visit(stage, 0, stage.flags[1]) == [Happening.FLAG_TAKEN]
    wait(stage, 1)
    assert sum(stage.players[0].pace) == sum(stage.players[1].pace) - 1
    assert visit(stage, 0, stage.flags[0]) == [Happening.FLAG_CAPTURED]
    assert (stage.outcome, stage.winner) == (Outcome.WON, 1)


def test_nobody_scores_until_their_own_flag_is_back():
    stage = round_of()
    first, second = stage.flags
    visit(stage, 0, second)
    visit(stage, 1, first)
    put(stage, 1, 10 * CELL, 10 * CELL)
    visit(stage, 0, first)
    assert stage.outcome is Outcome.UNFINISHED
    stage.destroy(stage.players[1])
    assert Happening.FLAG_DROPPED in wait(stage, 1)
    assert visit(stage, 0, stage.flags[0]) == [Happening.FLAG_RETURNED]
    visit(stage, 0, first)
    assert stage.winner == 1


def test_a_flag_that_is_left_lying_goes_home_by_itself():
    stage = round_of()
    visit(stage, 0, stage.flags[1])
    put(stage, 0, 10 * CELL, 10 * CELL)
    wait(stage, 1)
    stage.destroy(stage.players[0])
    wait(stage, flags.LYING_TICKS)
    assert stage.flags[1].lies
    assert Happening.FLAG_RETURNED in wait(stage, 1)


def test_a_flag_that_two_reach_together_goes_to_either():
    taken = []
    for seed in range(40):
        stage = round_of(seed=seed)
        stage.flags[1] = Flag(2, 80, 80, returns_at=999)
        put(stage, 0, 72, 80)
        put(stage, 1, 88, 80)
        taken.append(Happening.FLAG_TAKEN in wait(stage, 1))
    assert 12 <= taken.count(True) <= 28


def test_a_snapshot_with_an_impossible_flag_is_refused():
    stage = round_of()
    for wrong in ({"carrier": 0}, {"carrier": 3}, {"x": -1}, {"team": 2}):
        snapshot = stage.snapshot()
        assert stage.accepts(snapshot)
        snapshot.state.flags[0] = replace(stage.flags[0], **wrong)
        assert not stage.accepts(snapshot)


def test_one_bot_defends_and_its_partner_attacks_and_then_they_chase_and_escort():
    stage = round_of(players=4)
    goal = stage.goal
    defender, thief, attacker, _ = stage.players
    own, theirs = stage.flags
    visit(stage, 0, own)
    assert goal.place_to_reach(stage, attacker) == (theirs.x // CELL, theirs.y // CELL)
    assert goal.place_to_reach(stage, defender) is None
    assert goal.place_to_clear(stage, defender) == (own.x // CELL, own.y // CELL)
    stage.flags[1] = Flag(2, 80, 40, carrier=attacker.seat)
    assert goal.place_to_clear(stage, defender) == (10, 5)
    stage.flags[0] = Flag(1, 40, 80, carrier=thief.seat)
    assert goal.place_to_clear(stage, defender) == (5, 10)


def test_bots_capture_a_flag_in_a_real_arena():
    game = Game(VERSUS, packs.built_in("arenas", "Arenas"), Setup(players=2), FLAG_RULES, bots={0})
    Runner(game).skip(3000)
    assert flags.captor(game.stage).seat == 0
