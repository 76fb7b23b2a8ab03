"""Nothing that a player has done is lost, whatever their clock, their disk or another copy does."""

import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

from tanks3d.errors import UserError
from tanks3d.levels.collection import library
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.ours import native
from tanks3d.match import saves
from tanks3d.match.game import Game
from tanks3d.match.keeper import AUTOSAVE_TICKS, Keeper
from tanks3d.match.modes import BATTLE
from tanks3d.match.playback import Playback
from tanks3d.match.runner import Runner
from tanks3d.rules.game import Setup
from tanks3d.rules.level import STEEL, ring
from tanks3d.storage import shelves
from tanks3d.storage.claims import InUse
from tanks3d.storage.recordings import replays
from tanks3d.storage.shelves import KEPT, RECENT, SAVES
from tests.support import OPEN, WALLED, tanks3d

SAFE = OPEN.painted([*ring(OPEN.base, 1), *ring((8, 24), 1)], STEEL)


class Sitting:
    """One copy of the program, with one game."""

    def __init__(self, game=None):
        self.game, self.faults = game or Game(BATTLE, Pack("Safe", "safe", (SAFE,)), Setup()), []
        self.keeper = Keeper(self.game, self.faults.append)
        self.runner = Runner(self.game, listeners=[self.game.history, self.keeper])

    def play(self, ticks):
        self.runner.skip(ticks)
        self.keeper.keep()
        return self


def saved_tick():
    return saves.game_as_saved(SAVES.latest_first()[0]).stage.tick


def test_a_game_is_saved_every_ten_seconds_without_being_asked():
    sitting = Sitting()
    sitting.runner.skip(AUTOSAVE_TICKS + 50)
    sitting.keeper._writer.shutdown()  # as a kill would find it a moment later
    assert saved_tick() == AUTOSAVE_TICKS == 600


def test_a_game_that_is_open_in_one_copy_is_not_continued_or_dropped_in_another():
    first = Sitting().play(201)
    done = tanks3d("play", "--continue")
    assert (done.returncode, "another window" in done.stderr) == (2, True)
    with pytest.raises(InUse):
        saves.drop(first.game.save_path)
    first.keeper.close()
    Sitting(saves.resume_latest(pytest.fail)).play(758).keeper.close()
    assert saved_tick() == 959


def test_a_copy_that_has_not_played_on_never_writes_its_older_game_back():
    first = Sitting().play(201)
    first.game.claim.release()  # as on a file system without locks
    Sitting(saves.resume_latest(pytest.fail)).play(758).keeper.close()
    first.keeper.close()
    assert (saved_tick(), Playback(*RECENT.latest_first()).length) == (959, 959)


def test_a_save_that_failed_is_written_once_there_is_room(user_folders):
    user_folders.mkdir()
    (user_folders / "saves").touch()
    sitting = Sitting().play(10).play(10)
    assert len(sitting.faults) == 1
    (user_folders / "saves").unlink()
    sitting.keeper.keep()
    assert saved_tick() == 20


def test_with_the_clock_set_back_the_latest_game_is_still_the_latest(monkeypatch):
    monkeypatch.setattr(replays, "MOST_RECENT", 3)
    for _ in range(3):
        Sitting().play(1).keeper.close()
    an_hour_ago = time.time() - 3600
    monkeypatch.setattr(shelves.time, "time", lambda: an_hour_ago)
    last = Sitting().play(7)
    last.keeper.close()
    assert saves.resume_latest(pytest.fail).id == last.game.id
    assert [path.stem for path in RECENT.latest_first()][::3] == [last.game.id]


def test_keeping_a_replay_hides_neither_it_nor_the_rest_of_its_game(monkeypatch):
    sitting = Sitting().play(100)
    kept = replays.keep(*RECENT.latest_first())
    assert replays.listed() == [kept] == [replays.keep(*RECENT.latest_first())]
    sitting.play(100)
    assert [Playback(path).length for path in replays.listed()] == [200, 100]
    monkeypatch.setattr(replays, "MOST_RECENT", 1)
    Sitting().play(1)
    assert (len(RECENT.latest_first()), KEPT.latest_first()) == (1, [kept])


def test_a_damaged_newest_save_does_not_block_the_one_before():
    older, newer = Sitting().play(5), Sitting().play(9)
    for sitting in (older, newer):
        sitting.keeper.close()
    newer.game.save_path.write_bytes(newer.game.save_path.read_bytes()[:-9])
    told = []
    assert saves.resume_latest(told.append).id == older.game.id
    assert "set aside" in told[0] and len(SAVES.latest_first()) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("end", ["SIGINT", "SIGHUP", "SIGTERM", "closed pipe"])
def test_record_holds_what_was_played_however_the_run_ends(tmp_path, end):
    command = ["simulate", "--practice", "--trace", "--ticks", "5000000", "--record", "a.t3r"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-m", "tanks3d", *command], cwd=tmp_path, **pipes
    ) as run:
        run.stdout.readline()
        if end.startswith("SIG"):
            run.send_signal(signal.Signals[end])
            run.stdout.read()
        run.stdout.close()
        assert run.stderr.read() == b""
    assert 0 < Playback(tmp_path / "a.t3r").length < 5_000_000


def test_a_place_that_cannot_be_recorded_to_is_refused_before_the_game(tmp_path):
    (tmp_path / "file").touch()
    done = tanks3d("simulate", "--record", tmp_path / "file" / "a.t3r", "--trace")
    assert (done.returncode, done.stdout, "Could not write" in done.stderr) == (2, "", True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", ["show >/dev/full", "show >&-", "--help >/dev/full"])
def test_output_that_cannot_be_written_gets_one_line(arguments):
    command = f"{shlex.quote(sys.executable)} -m tanks3d {arguments}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="its quoting differs")
@pytest.mark.parametrize("name", ["mine", "Tom's $HOME", "-x"])
def test_the_hint_after_an_import_plays_the_imported_pack(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    os.mkdir("mine")
    (tmp_path / "mine" / "1.txt").write_text(native.write(WALLED))
    hint = tanks3d("import", "mine", f"--name={name}").stdout.partition("tanks3d play ")[2]
    echoed = subprocess.check_output(f"printf %s {hint}", shell=True, text=True)
    assert not echoed.startswith("-")
    assert library.resolve(echoed).key == library.open_pack(library.find_pack(name)).key


def test_a_game_too_large_to_read_back_is_not_written_over_its_last_save(monkeypatch):
    sitting = Sitting().play(5)
    with monkeypatch.context() as patch:
        patch.setattr("tanks3d.storage.recordings.files.MOST_BYTES", 100)
        sitting.play(5)
    assert ("too large" in sitting.faults[0], saved_tick()) == (True, 5)


def test_with_nothing_to_continue_it_says_so():
    with pytest.raises(UserError, match="no unfinished game"):
        saves.resume_latest(pytest.fail)
