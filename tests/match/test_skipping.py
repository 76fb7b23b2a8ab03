"""A stage that cannot be played spoils nothing but itself."""

import json
from dataclasses import replace

import pytest

from tanks3d.errors import UserError
from tanks3d.levels.collection import library
from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, VERSUS
from tanks3d.match.playback import Playback
from tanks3d.match.recorder import as_replay, record
from tanks3d.match.runner import Runner
from tanks3d.rules.game import Opening, Outcome, Setup
from tanks3d.rules.level import STEEL, Level, ring
from tanks3d.storage.recordings.files import encode
from tanks3d.ui.editor.draft import blank_arena
from tests.support import tanks3d

SMALL = Level.usual("Good", ["." * 14] * 10)
GOOD = replace(SMALL.painted(ring(SMALL.base, 1), STEEL), roster=("basic",))
NO_BOSS = replace(GOOD, name="Lair", goal="boss")
NO_SUCH_ENEMY = replace(GOOD, name="Hive", roster=("wasp",))
PACK = Pack("Mixed", "", (GOOD, NO_BOSS, replace(GOOD, name="Third"), NO_SUCH_ENEMY))


def win(runner):
    for _ in range(3000):
        if not runner.game.stage.over:
            runner.step()
    assert runner.game.stage.outcome is Outcome.WON


def test_a_game_passes_over_them_on_every_lap_and_so_does_its_replay(tmp_path):
    game = Game(BATTLE, PACK, Setup(seed=3), bots=[0])
    runner = Runner(game, listeners=[game])
    played = []
    for _ in range(2):
        win(runner)
        played.append((game.campaign.number, game.campaign.on_last_level))
        runner.begin(game.onward())
        (tmp_path / "r.t3r").write_bytes(encode(as_replay(record(game)())))
        assert Playback(tmp_path / "r.t3r").game.campaign.number == game.campaign.number
    assert (played, game.campaign.number) == ([(1, False), (3, True)], 5)
    assert [note[:25] for note in game.skipping_notes()] == [
        "Stage 2 is skipped. Lair:",
        "Stage 4 is skipped. Hive:",
    ]


def test_a_game_cannot_start_on_one():
    with pytest.raises(UserError, match="Lair: its enemies must include a boss"):
        Game(BATTLE, PACK, Setup(stage=2))


def test_a_match_passes_over_such_an_arena():
    arena = blank_arena()
    pack = Pack("", "", (arena, replace(arena, roster=("wasp",)), arena))
    match = Game(VERSUS, pack, Setup(players=2)).campaign
    match.begin(Opening())
    assert match.number == 3


def test_export_import_and_show_each_name_it_and_go_on(tmp_path):
    library.add_pack(replace(PACK, levels=(*PACK.levels, blank_arena())), "Mixed")
    exported = tanks3d("export", "mixed", "-o", tmp_path / "m.zip")
    imported = tanks3d("import", tmp_path / "m.zip", "--name", "Again")
    for done in (exported, imported):
        assert "4 stages and 1 arena." in done.stdout
        assert done.stderr.startswith("tanks3d: Stage 2 cannot be played. Lair: its enemies")
    shown = tanks3d("show", "again", "--stage", 3, "--json")
    assert json.loads(shown.stdout)["name"] == "Third"
    assert "Stage 2 is skipped" in shown.stderr
