from collections import deque
from contextlib import suppress
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import msgspec
import pytest

from tanks3d.levels.collection import packs
from tanks3d.match.digest import digest
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, MODES
from tanks3d.match.runner import Runner
from tanks3d.match.snapshot import Snapshot, restore_packed
from tanks3d.rules.game import Setup
from tanks3d.storage.presets import read_preset
from tanks3d.storage.recordings.model import unpack
from tests.soak import go_on, random_game
from tests.support import plain_data


def hunted(_dice, _mode):
    """Its enemies follow routes, which are part of the state."""
    preset = read_preset("arcade")
    preset = preset.changed("battle", ai=replace(preset.values.battle.ai, hunt_percent=100))
    runner = Runner(Game(BATTLE, packs.campaign(), Setup(35, seed=1), preset, bots=[0]))
    runner.skip(600)
    return runner


CASES = {**{name: (random_game, mode) for name, mode in MODES.items()}, "hunt": (hunted, BATTLE)}


@pytest.mark.parametrize("case", CASES)
def test_going_back_a_few_ticks_on_every_tick_changes_nothing(case):
    make, mode = CASES[case]
    runner, twin = make(Random(5), mode), make(Random(5), mode)
    past, campaign = deque(maxlen=6), twin.game.campaign
    runner.listeners = [SimpleNamespace(on_tick=lambda commands, _: past[-1].append(commands))]
    for _ in range(450):
        past.append([Snapshot.of(campaign)])
        events = runner.step()
        past[0][0].restore(campaign)
        replayed = [campaign.stage.step(commands) for _, commands in past]
        assert replayed[-1] == events
    assert plain_data(campaign.stage.snapshot()) == plain_data(runner.game.stage.snapshot())
    assert case != "hunt" or campaign.stage.surveys


@pytest.mark.parametrize("case", CASES)
def test_a_packed_snapshot_brings_a_fresh_game_to_the_same_future(case):
    make, mode = CASES[case]
    runner, fresh = make(Random(6), mode), make(Random(6), mode).game.campaign
    for _ in range(1000):
        go_on(runner)
        runner.step()
    restore_packed(fresh, Snapshot.of(runner.game.campaign).packed())
    for stage in (fresh.stage, runner.game.stage):
        for tick in range(300):
            stage.step([tick // 20 % 32] * runner.game.setup.players)
    assert digest(fresh.stage.facts()) == digest(runner.game.stage.facts())


def repacked(game, change):
    import zlib

    table = msgspec.msgpack.decode(unpack(Snapshot.of(game.campaign).packed()))
    change(table)
    return zlib.compress(msgspec.msgpack.encode(table))


def test_a_snapshot_survives_fields_that_come_and_go():
    game = hunted(None, None).game

    def as_another_release_wrote_it(table):
        for tank in table["stage"]["state"]["enemies"]:
            del tank["team"], tank["size"]
            tank["mood"] = "calm"

    before = digest(game.stage.facts())
    restore_packed(game.campaign, repacked(game, as_another_release_wrote_it))
    assert digest(game.stage.facts()) == before


def tamper(dice, value):
    """Change one thing, anywhere in it."""
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key = dice.choice([key for key in keys if key != "dice" or dice.random() < 0.1] or [None])
    if key is None:
        return
    if isinstance(value[key], dict | list) and dice.random() < 0.95:
        tamper(dice, value[key])
    elif type(value[key]) is int:
        value[key] = dice.choice([-1, 0, 5, 255, value[key] + 3, 1 << 62, -(1 << 62)])
    else:
        value[key] = dice.choice([None, "", "live", "aim", [], b"", not value[key]])


@pytest.mark.parametrize("case", CASES)
def test_a_tampered_snapshot_is_refused_or_can_be_played(case):
    (make, mode), dice, accepted = CASES[case], Random(2), 0
    game = (runner := make(Random(7), mode)).game
    runner.skip(500)
    sound = Snapshot.of(game.campaign)
    for _ in range(150):
        sound.restore(game.campaign)
        data, refused = repacked(game, lambda table: tamper(dice, table["stage"])), True
        with suppress(ValueError, msgspec.MsgspecError):
            restore_packed(game.campaign, data)
            refused = False
        accepted += not refused
        for tick in range(0 if refused else 40):
            game.stage.step([tick] * game.setup.players)
    assert 10 < accepted < 140
