"""Packs as release 0.2.0 tangled them. `data/tangled-0.2.0` was written by that release:

- "My levels" was renamed to "Renamed", and a new "My levels" took the same key.
- "New pack" was deleted, and another made.
- "Gift" was replaced by an import.
- "Laps" has one stage, which was won on two laps.

Each pack was played once, and has that game's score, medals and save.
"""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tanks3d.levels.collection import boards, folders, library, pack_keys
from tanks3d.levels.collection.pack_folder import PackFolder
from tanks3d.levels.collection.upgrade import upgrade_records
from tanks3d.match import saves
from tanks3d.storage import mods
from tanks3d.storage.records import Feat, Records
from tanks3d.storage.shelves import SAVES
from tests.storage.test_pack_keys import TWO, homes_that_a_kill_could_leave, shown, won
from tests.support import DATA

RIGHT = {
    "Renamed": won(100),
    "My levels": won(200),
    "Deleted": won(300),
    "New pack": won(900),
    "Replaced": won(1000),
    "Gift": won(1100),
    "Laps": ([9100], {1: 1200}),
}


@pytest.fixture
def tangled(user_folders):
    return shutil.copytree(DATA / "tangled-0.2.0", user_folders)


def all_shown():
    """With the deleted pack and the replaced one brought back by hand."""
    (folders.deleted_folder() / "New pack").rename(folders.library_folder() / "Deleted")
    (folders.replaced_folder() / "Gift").rename(folders.library_folder() / "Replaced")
    return {name: shown(name) for name in RIGHT}


def test_each_pack_gets_its_own_scores_medals_and_save(tangled):
    upgrade_records()
    assert all_shown() == RIGHT
    games = [saves.game_as_saved(path) for path in SAVES.latest_first()]
    scores = {pack_keys.folder_of(game.pack.key).name: game.stage.scores[0] for game in games}
    assert scores == {name: points for name, ([points], _) in RIGHT.items()}


def test_its_second_lap_wins_nothing_for_a_stage_that_it_added_later(tangled):
    PackFolder(tangled / "packs/Laps").add(TWO)
    upgrade_records()
    assert shown("Laps") == RIGHT["Laps"]


def test_the_upgrade_is_done_once(tangled):
    upgrade_records()
    files = {path: path.read_bytes() for path in tangled.rglob("*") if path.is_file()}
    upgrade_records()
    assert {path: path.read_bytes() for path in files} == files
    edited = (tangled / "packs/Gift/0001.txt").read_text().replace("enemies:", "par: 5\nenemies:")
    (tangled / "packs/Gift/0001.txt").write_text(edited.replace("level 1", "level 2"))
    assert shown("Gift") == ([1100], {})


def test_an_upgrade_that_is_killed_at_any_step_is_finished_by_the_next(tangled, monkeypatch):
    write = Records._write

    def as_a_step(records, *statements):
        (tangled / "step").touch()
        (tangled / "step").rename(tangled / "step")
        write(records, *statements)

    with monkeypatch.context() as patch, homes_that_a_kill_could_leave(patch, tangled) as homes:
        patch.setattr(Records, "_write", as_a_step)
        upgrade_records()
    assert len(homes) > 15
    for home in homes:
        monkeypatch.setenv("TANKS3D_HOME", str(home))
        upgrade_records()
        assert all_shown() == RIGHT, home.name


def test_two_copies_can_upgrade_at_once(tangled):
    script = "from tanks3d.levels.collection import upgrade; input(); upgrade.upgrade_records()"
    command = [sys.executable, "-c", script]
    copies = [subprocess.Popen(command, stdin=subprocess.PIPE) for _ in range(2)]
    for copy in copies:
        copy.stdin.write(b"\n")
        copy.stdin.close()
    assert [copy.wait(60) for copy in copies] == [0, 0]
    assert all_shown() == RIGHT


def test_a_pack_in_a_mod_that_was_off_during_the_upgrade_keeps_its_medals(tangled):
    (mods.folder() / "extra/packs").mkdir(parents=True)
    (tangled / "packs/Laps").rename(mods.folder() / "extra/packs/Laps")
    upgrade_records()
    mods.switch_on(["extra"], [], pytest.fail)
    assert shown("Laps") == RIGHT["Laps"]


def test_wins_by_number_stay_with_their_stages_when_those_are_moved(user_folders):
    shutil.copytree(DATA / "released/0.1.1/home", user_folders)
    with closing(sqlite3.connect(user_folders / "records.sqlite")) as database, database:
        database.execute("INSERT INTO cleared VALUES ('battle/classic/pack:weekend', 1, 500)")
        database.execute("INSERT INTO cleared VALUES ('battle/classic/campaign', 37, 500)")
    upgrade_records()
    pack = PackFolder(library.find_pack("Weekend"))
    pack.shift(pack.files[0].path, 1)
    assert list(shown("Weekend")[1]) == [2]
    assert set(Records(pytest.fail).clears("battle/classic/campaign")) == {1, 2, 3, "2/lap 2"}


def test_a_best_time_on_levels_outside_the_library_is_still_shown_in_play(tmp_path):
    pack = library.resolve(str(shutil.copytree(DATA / "tangled-0.2.0/packs/Laps", tmp_path / "x")))
    board = boards.board_name("battle", "classic", pack.key)
    records = Records(pytest.fail)
    records.add_clear(board, "#93b53d6ec1849619", Feat(1241))  # the key that 0.2.0 gave it
    assert boards.best_win(records, board, pack, 1) == Feat(1241)
