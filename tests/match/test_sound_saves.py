"""A sound save is never called damaged."""

import shutil
import zlib
from dataclasses import replace
from random import Random

import msgspec
import pytest

from tanks3d.levels.collection.packs import Pack
from tanks3d.match import saves
from tanks3d.match.digest import digest
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, MODES
from tanks3d.match.recorder import record
from tanks3d.match.runner import Runner
from tanks3d.match.snapshot import Snapshot, restore_packed
from tanks3d.rules.game import Setup
from tanks3d.storage.recordings.files import encode
from tanks3d.storage.recordings.model import Damaged, unpack
from tanks3d.storage.shelves import SAVES
from tests.soak import Masher, go_on, random_game
from tests.support import DATA, WALLED

SET_ASIDE_BY_0_2_0 = DATA / "sound-save.damaged.t3r"


def with_one_spawn(dice, mode):
    """Every kind queues at one place, so that a slot waits long between two tanks."""
    game = random_game(dice, mode).game
    kinds = [name for name in game.preset.values.battle.enemies if name != "convoy"]
    level = replace(
        WALLED,
        enemy_spawns=(dice.choice([(12, 14), (0, 0), (9, 22)]),),
        player_spawns=((12, 18), (16, 24)),
        roster=tuple(dice.choice(["ram", "basic", dice.choice(kinds)]) for _ in range(60)),
        spawn_interval=0,
    )
    players = dice.randint(2, 4)
    setup = Setup(players=players, stars=3, seed=dice.randrange(1000))
    game = Game(mode, Pack("", "", (level,)), setup, game.preset, bots=range(1, players))
    return Runner(game, {0: Masher(dice)})


def refusal(make, mode, seed, ticks):
    """The first tick of a random game at which its own state is refused, if there is one."""
    runner = make(Random(seed), mode)
    campaign = runner.game.campaign
    other_copy = make(Random(seed), mode).game.campaign
    for tick in range(ticks):
        go_on(runner)
        runner.step()
        if tick % 3 == 0 and not campaign.stage.accepts(campaign.stage.snapshot()):
            return tick
        if tick % 200 == 0:
            restore_packed(other_copy, Snapshot.of(campaign).packed())
    return None


@pytest.mark.parametrize("mode", MODES)
def test_every_state_that_a_game_reaches_is_accepted(mode):
    assert refusal(random_game, MODES[mode], seed=3, ticks=900) is None


@pytest.mark.parametrize("mode", ["battle", "expedition"])
@pytest.mark.parametrize("seed", [0, 1])
def test_every_state_is_accepted_where_all_kinds_share_one_spawn(mode, seed):
    assert refusal(with_one_spawn, MODES[mode], seed, ticks=1200) is None


def put_among_the_saves(source, name):
    SAVES.folder.mkdir(parents=True)
    return shutil.copy(source, SAVES.folder / name)


def test_the_save_of_a_ram_killed_in_mid_charge_continues_without_being_replayed():
    replayed = []
    path = put_among_the_saves(SET_ASIDE_BY_0_2_0, "game.t3r")
    game = saves.resume(path, lambda done, total: replayed.append(done))
    assert game.stage.tick > 0
    assert not replayed
    game.claim.release()


def test_a_save_that_was_set_aside_wrongly_comes_back_by_itself(user):
    path = put_among_the_saves(SET_ASIDE_BY_0_2_0, "game.damaged.t3r")
    user.relaunch()
    assert user.screen.items()[0].label == "Continue"
    assert not path.exists()
    assert [save.read_bytes() for save in SAVES.latest_first()] == [SET_ASIDE_BY_0_2_0.read_bytes()]


def save_with_a_refused_snapshot(**changes):
    game = Game(BATTLE, Pack("Walled", "walled", (WALLED,)), Setup())
    Runner(game, {0: Masher(Random(1))}, [game.history]).skip(300)
    recording = record(game)()
    snapshot = msgspec.msgpack.decode(unpack(recording.snapshot))
    snapshot["stage"]["state"]["next_place"] = 99
    packed = zlib.compress(msgspec.msgpack.encode(snapshot))
    SAVES.write(
        game.save_path, encode(msgspec.structs.replace(recording, snapshot=packed, **changes))
    )
    return game


def test_a_save_whose_snapshot_is_refused_is_played_from_its_commands():
    played = save_with_a_refused_snapshot()
    game = saves.resume_latest(print)
    assert digest(game.stage.facts()) == digest(played.stage.facts())
    assert game.history.ticks == 300
    game.claim.release()


def test_a_save_that_fails_both_ways_is_set_aside_and_stays_there():
    path = save_with_a_refused_snapshot(seed=7).save_path
    with pytest.raises(Damaged, match="differs from the recording"):
        saves.resume(path)
    set_aside = list(SAVES.folder.glob("*.t3r"))
    saves.bring_back_sound_saves()
    assert list(SAVES.folder.glob("*.t3r")) == set_aside
    assert [each.name.endswith(".damaged.t3r") for each in set_aside] == [True]
