import json
from dataclasses import replace
from random import Random

import pytest

from tanks3d.errors import UserError
from tanks3d.match.digest import digest
from tanks3d.match.game import Game
from tanks3d.match.playback import Diverged, Playback, restore
from tanks3d.rules.game import Setup
from tanks3d.storage import recordings
from tanks3d.storage.levels.packs import Pack
from tanks3d.storage.recordings import read_recording, write_recording
from tanks3d.storage.records import Records
from tests.storage.test_formats import mutated
from tests.support import DATA, WALLED, tanks3d

SHORT = replace(WALLED, roster=("basic",))
PACK = Pack(
    "Short",
    "path:/a/private/place",
    (SHORT, replace(SHORT, name="Two"), replace(SHORT, name="Three")),
)


@pytest.fixture(scope="module")
def played():
    """A game with a won stage and a restart in it, and its digest before each tick."""
    game, digests = Game(PACK, Setup(players=2, seed=3), bots=(1,)), []

    def play(until):
        while not until():
            digests.append(digest(game.stage))
            game.step([len(digests) // 40 % 2 * 8])

    play(lambda: game.stage.over)
    game.next_stage()
    play(lambda: game.stage.tick == 90)
    game.restart_stage()
    play(lambda: game.stage.tick == 120)
    return game, digests


@pytest.fixture
def path(played, tmp_path):
    write_recording(tmp_path / "game.t3r", played[0].recording())
    return tmp_path / "game.t3r"


def test_seeking_anywhere_gives_exactly_the_recorded_state(played, path):
    playback, digests = Playback(path), played[1]
    assert len(playback.stage_starts) == 3
    for position in [*playback.stage_starts, *Random(0).sample(range(len(digests)), 20)]:
        playback.seek(position)
        assert digest(playback.campaign.stage) == digests[position]


def test_a_replay_holds_only_the_levels_played_and_no_path(path):
    recording = read_recording(path)
    assert ([bool(level) for level in recording.levels], recording.board) == (
        [True, True, False],
        "",
    )
    assert path.stat().st_size < 3000


def test_a_saved_game_comes_back_exact_with_the_levels_still_to_come(played):
    game = played[0]
    game.keep(Records(pytest.fail))
    resumed = restore(*recordings.shelved("saves"))
    assert digest(resumed.stage) == digest(game.stage)
    assert (resumed.pack.levels, resumed.board, resumed.bots) == (PACK.levels, game.board, [1])


def test_verify_names_the_first_tick_that_differs(path):
    assert json.loads(tanks3d("replay", path, "--verify").stdout)["ticks"] == 120
    recording = read_recording(path)
    assert recording.parts[0].runs[0][:2] in [(ticks, 0) for ticks in range(40)]
    ticks = [(1, *run[1:]) for run in recording.parts[0].runs for _ in range(run[0])]
    ticks[100] = (1, 1, ticks[100][2])
    recording.parts[0].runs = ticks
    write_recording(path, recording)
    done = tanks3d("replay", path, "--verify")
    assert (done.returncode, done.stdout) == (1, "")
    assert "at tick 100" in done.stderr
    with pytest.raises(Diverged):
        Playback(path)


def test_a_damaged_replay_is_refused_or_plays_as_recorded(played, path):
    import gzip

    whole, dice, refused = path.read_bytes(), Random(1), 0
    first_line, body = whole[:17], gzip.decompress(whole[17:])
    for attempt in range(150):
        path.write_bytes(
            first_line + gzip.compress(mutated(body, dice)) if attempt % 3 else mutated(whole, dice)
        )
        try:
            assert digest(restore(path).stage) == digest(played[0].stage)
        except UserError as error:
            refused += "game.t3r" in str(error)
    assert refused > 100


def test_only_the_latest_replays_stay_but_kept_ones_always_do():
    for number in range(recordings.MOST_RECENT + 3):
        game = Game(PACK, Setup(), bots=(0,))
        game.id = f"game-{number}"
        game.step(())
        game.keep(Records(pytest.fail))
        if not number:
            recordings.keep(*recordings.shelved("replays/recent"))
    assert len(recordings.shelved("replays/recent")) == recordings.MOST_RECENT
    assert [path.stem for path in recordings.shelved("replays/kept")] == ["game-0"]


def test_record_never_writes_over_another_kind_of_file(tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert tanks3d("simulate", "--record", tmp_path / "notes").returncode == 2
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.mark.parametrize("name", ["classic-two-bots", "arcade", "onslaught", "ricochet", "dash"])
def test_games_recorded_by_earlier_releases_still_play(name):
    assert restore(DATA / "replays" / f"{name}.t3r").stage.outcome != "unfinished"
