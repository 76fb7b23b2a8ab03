import gzip
import json
import zlib
from array import array
from dataclasses import replace
from random import Random

import msgspec
import pytest

from tanks3d.errors import UserError
from tanks3d.levels.collection.packs import Pack
from tanks3d.match.digest import digest
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.match.playback import Diverged, Playback
from tanks3d.match.recorder import as_replay, bring_to_end, game_at_start, record
from tanks3d.match.runner import Runner
from tanks3d.match.saves import game_as_saved
from tanks3d.match.sources import Script
from tanks3d.rules.game import NEXT, RESTART, Setup
from tanks3d.storage.recordings.files import blaming, encode, read_recording
from tanks3d.storage.recordings.model import PART_TICKS, Part
from tests.storage.test_formats import mutated
from tests.support import DATA, WALLED, tanks3d

SHORT = replace(WALLED, roster=("basic",))
PACK = Pack(
    "Short",
    "path:/a/private/place",
    (SHORT, replace(SHORT, name="Two"), replace(SHORT, name="Three")),
)


def state_of(game):
    return digest(game.stage.facts())


@pytest.fixture(scope="module")
def played():
    """A game with a won stage and a restart in it, and its digest before each tick."""
    game, digests = Game(BATTLE, PACK, Setup(players=4, seed=3), bots=(1, 3)), []
    zigzag = Script(tick // 40 % 2 * 8 for tick in range(10**6))
    runner = Runner(game, {0: zigzag}, [game.history])

    def play(until):
        while not until():
            digests.append(state_of(game))
            runner.step()

    play(lambda: game.stage.over)
    runner.begin(NEXT)
    play(lambda: game.stage.tick == 90)
    runner.begin(RESTART)
    play(lambda: game.stage.tick == 120)
    return game, digests


@pytest.fixture
def path(played, tmp_path):
    (tmp_path / "game.t3r").write_bytes(encode(as_replay(record(played[0])())))
    return tmp_path / "game.t3r"


def test_seeking_anywhere_gives_exactly_the_recorded_state(played, path):
    playback, digests = Playback(path), played[1]
    assert len(playback.stage_starts) == 2
    for position in [0, *playback.stage_starts, *Random(0).sample(range(len(digests)), 20)]:
        playback.seek(position)
        assert state_of(playback.game) == digests[position]


def test_a_replay_holds_only_the_levels_played_and_no_path(path):
    assert [bool(level) for level in read_recording(path).levels] == [True, True, False]
    assert b"private" not in path.read_bytes()
    assert path.stat().st_size < 40_000


def test_a_save_comes_back_exact_without_being_played_again(played, tmp_path, monkeypatch):
    game = played[0]
    (tmp_path / "save").write_bytes(encode(record(game)()))
    monkeypatch.setattr(type(game.stage), "step", None)
    resumed = game_as_saved(tmp_path / "save")
    assert state_of(resumed) == state_of(game)
    assert (tuple(resumed.levels), resumed.board, resumed.bots) == (PACK.levels, game.board, [1, 3])


def test_a_continued_game_is_one_replay(played, tmp_path):
    (path := tmp_path / "save").write_bytes(encode(record(played[0])()))
    game = game_as_saved(path)
    Runner(game, listeners=[game.history]).skip(100)
    path.write_bytes(encode(record(game)()))
    assert Playback(path).length == len(played[1]) + 100


def test_verify_names_the_first_tick_that_differs(path):
    assert json.loads(tanks3d("replay", path, "--verify").stdout)["ticks"] == 120
    recording = read_recording(path)
    commands, checks = recording.parts[0].unpacked(4)
    commands[100] = (1, *commands[100][1:])
    recording.parts[0] = Part.of(
        None, [array("I", seat) for seat in zip(*commands, strict=True)], checks
    )
    path.write_bytes(encode(recording))
    done = tanks3d("replay", path, "--verify")
    assert (done.returncode, done.stdout) == (1, "")
    assert "at tick 100" in done.stderr
    with pytest.raises(Diverged):
        Playback(path)


def test_a_damaged_replay_is_refused_or_plays_as_recorded(played, path):
    whole, dice, refused = path.read_bytes(), Random(1), 0
    for attempt in range(120):
        body = mutated(whole[17:-4], dice)
        path.write_bytes(whole[:17] + body + (zlib.crc32(body).to_bytes(4) if attempt % 4 else b""))
        try:
            assert state_of(game_as_saved(path)) == state_of(Playback(path).game)
        except UserError as error:
            refused += "game.t3r" in str(error)
    assert refused > 80


def test_a_damaged_replay_of_version_1_is_refused_or_plays(path):
    whole, dice, refused = (DATA / "replays" / "dash.t3r").read_bytes(), Random(1), 0
    for _ in range(100):
        path.write_bytes(whole[:17] + gzip.compress(mutated(gzip.decompress(whole[17:]), dice)))
        try:
            Playback(path)
        except UserError as error:
            refused += "game.t3r" in str(error)
    assert refused > 60


def test_record_never_writes_over_another_kind_of_file(tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert tanks3d("simulate", "--record", tmp_path / "notes").returncode == 2
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.mark.parametrize(
    "name", ["classic-two-bots", "arcade", "onslaught", "expedition", "ricochet", "dash"]
)
def test_games_recorded_by_earlier_releases_still_play(name):
    assert Playback(DATA / "replays" / f"{name}.t3r").game.stage.outcome == "won"


@pytest.mark.parametrize("name", ["many-restarts", "padded-rules"])
def test_a_small_file_that_asks_for_endless_work_is_refused_by_a_limit(name):
    with pytest.raises(UserError, match="past a limit"):
        Playback(DATA / "replays" / f"{name}.t3r")


@pytest.mark.parametrize("field", ["levels", "parts", "snapshot"])
def test_a_packed_part_is_never_unpacked_past_its_limit(path, field):
    bomb, recording = zlib.compress(bytes(30 << 20)), read_recording(path)
    swollen = {"levels": [bomb] * 3, "parts": [Part(None, 10, bomb)], "snapshot": bomb}[field]
    path.write_bytes(encode(msgspec.structs.replace(recording, **{field: swollen})))
    with pytest.raises(UserError, match="past a limit"), blaming(path):
        swollen_recording = read_recording(path)
        bring_to_end(game_at_start(swollen_recording, path), swollen_recording)
        Playback(path)


def test_a_game_of_more_than_a_day_is_saved_and_continued(tmp_path):
    game = Game(BATTLE, PACK, Setup())
    for _ in range(PART_TICKS + 1):
        game.history.on_tick([0], 0)
    recording = record(game)()
    recording.parts = recording.parts[:1] * 12 * 30
    (tmp_path / "save").write_bytes(encode(recording))
    assert game_as_saved(tmp_path / "save").history.ticks == 30 * 3600 * 60


def test_a_pack_with_the_longest_rosters_is_saved_and_continued(tmp_path):
    level = replace(WALLED, roster=("basic", "armor") * 5000)
    game = Game(BATTLE, Pack("Long", "long", (level,)), Setup())
    recording = record(game)()
    recording.levels *= 1000
    (tmp_path / "save").write_bytes(encode(recording))
    assert game_as_saved(tmp_path / "save").levels[999] == level


def test_a_recording_keeps_its_own_catalogue_when_ours_grows(played, path, monkeypatch):
    from tanks3d.rules.battle.data import catalogue

    monkeypatch.setitem(catalogue.POWER_UPS, "mine", catalogue.PowerUpKind(("life",)))
    monkeypatch.setitem(catalogue.ENEMIES, "fifth", catalogue.EnemyKind())
    for file in (path, DATA / "replays" / "classic-two-bots.t3r"):
        assert "mine" not in Playback(file).game.preset.values.battle.power_ups
