"""Scores and medals stay with their own pack and stage, whatever is done to the folders."""

import os
import shutil
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path

import pytest

from tanks3d.errors import UserError
from tanks3d.levels.collection import boards, folders, library, pack_keys, packs, sharing
from tanks3d.levels.collection.pack_folder import PackFolder
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.ours import native
from tanks3d.match.modes import DASH
from tanks3d.rules.level import Level
from tanks3d.storage import mods
from tanks3d.storage.presets import read_preset
from tanks3d.storage.records import Feat, Records, Score
from tests.support import WALLED, tanks3d

ONE, TWO, THREE = (replace(WALLED, name=n, roster=("fast",) * len(n)) for n in ("A", "Bb", "Ccc"))


def add(name, *levels):
    return library.add_pack(Pack("", "", levels), name)


def board_of(pack):
    return boards.board_name("battle", "classic", pack.key)


def win(name, points, stage=1):
    pack = library.resolve(name)
    records = Records(pytest.fail)
    records.add_score(board_of(pack), Score(points, stage, 1, f"game {points}"))
    records.add_clear(board_of(pack), boards.stage_key(pack, stage), Feat(100, 7, points))


def shown(name):
    """A pack's high scores, and the points of each stage that is won."""
    pack = library.resolve(name)
    records = Records(pytest.fail)
    scores = [score.points for score in records.best_scores(board_of(pack))]
    feats = boards.feats(records, board_of(pack), pack)
    return scores, {number: feat.points for number, feat in feats.items()}


NOTHING = ([], {})


def won(points):
    return [points], {1: points}


def drop_in(folder, level=ONE):
    folder.mkdir(parents=True)
    (folder / "1.txt").write_text(native.write(level))
    return folder


@contextmanager
def homes_that_a_kill_could_leave(monkeypatch, home):
    """Copies the player's folder before each rename, which is how every change takes effect."""
    copies = []

    def copying_first(rename):
        def patched(path, target):
            copy = home.with_name(f"killed {len(copies)}")
            copies.append(shutil.copytree(home, copy, ignore=shutil.ignore_patterns("*.lock")))
            return rename(path, target)

        return patched

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", copying_first(Path.rename))
        patch.setattr(Path, "replace", copying_first(Path.replace))
        yield copies


@pytest.fixture
def read_only(monkeypatch):
    """Folders in which nothing can be written. Permissions would not stop root, or Windows."""
    names = []
    make_folder = Path.mkdir

    def patched(path, *arguments, **options):
        if path.parent.name in names:
            raise PermissionError(13, "Permission denied")
        make_folder(path, *arguments, **options)

    monkeypatch.setattr(Path, "mkdir", patched)
    return names


def test_a_new_my_levels_shares_nothing_with_the_renamed_one():
    PackFolder(library.own_pack()).add(ONE)
    win("My levels", 100)
    library.rename_pack(library.own_pack(), "Mine")
    PackFolder(library.own_pack()).add(ONE)
    assert (shown("Mine"), shown("My levels")) == (won(100), NOTHING)
    for name in ("Mine", "My levels"):
        assert pack_keys.folder_of(library.resolve(name).key).name == name


def test_a_deleted_pack_takes_its_scores_along_and_brings_them_back():
    old = add("New pack", ONE)
    win("New pack", 100)
    bring_back = library.delete_pack(old)
    add("New pack", ONE)
    assert shown("New pack") == NOTHING
    win("New pack", 200)
    assert bring_back().name == "New pack 2"
    assert (shown("New pack 2"), shown("New pack")) == (won(100), won(200))


def test_by_hand_a_renamed_pack_keeps_its_scores_and_a_copy_or_a_namesake_has_none():
    folder = add("Pack", ONE)
    win("Pack", 100)
    shutil.copytree(folder, folder.with_name("A copy"))
    assert (shown("A copy"), shown("Pack")) == (NOTHING, won(100))
    win("A copy", 200)
    folder.rename(folder.with_name("Moved"))
    drop_in(folder)
    assert (shown("Pack"), shown("Moved"), shown("A copy")) == (NOTHING, won(100), won(200))


def test_of_a_pack_both_copied_and_renamed_by_hand_the_original_keeps_the_scores():
    folder = add("Pack", ONE)
    win("Pack", 100)
    copy = shutil.copytree(folder, folder.with_name("A copy"))
    if os.path.getctime(copy / ".id") <= os.path.getctime(folder / ".id"):
        pytest.skip("here, as under Wine, a copy takes its source's time of creation")
    folder.rename(folder.with_name("Original"))
    assert (shown("A copy"), shown("Original")) == (NOTHING, won(100))


def test_a_read_only_pack_has_a_lasting_key_of_its_own(read_only):
    original = add("Pack", ONE)
    win("Pack", 100)
    read_only += ["Locked", "Locked copy", "Renamed"]
    locked = drop_in(original.with_name("Locked"))
    shutil.copytree(original, original.with_name("Locked copy"))
    win("Locked", 200)
    win("Locked copy", 300)
    renamed = library.rename_pack(locked, "Renamed")
    assert os.listdir(renamed) == ["1.txt"]
    assert [shown(name) for name in ("Pack", "Renamed", "Locked copy")] == [
        won(100),
        won(200),
        won(300),
    ]
    read_only.clear()
    assert shown("Renamed") == won(200)
    renamed.rename(renamed.with_name("By hand"))
    assert shown("By hand") == won(200)


@pytest.mark.parametrize("file", ["pack-keys.json", "packs/Pack/.id"])
def test_scores_outlive_a_damaged_register_or_label(user_folders, file):
    add("Pack", ONE)
    win("Pack", 100)
    (user_folders / file).write_text("{")
    assert shown("Pack") == won(100)
    assert b"{" in [path.read_bytes() for path in user_folders.rglob("*") if path.is_file()]


def test_a_label_cannot_make_a_pack_pass_for_the_campaign():
    add("Pack", ONE)
    folder = drop_in(folders.library_folder() / "Sly")
    (folder / ".id").write_text('{"version": 1, "key": "campaign"}')
    assert library.resolve("Sly").key.startswith("pack:")


def test_a_mods_pack_keeps_its_scores_in_the_mods_next_version_but_not_in_another_mod():
    add("Own", ONE)
    drop_in(mods.folder() / "first-1.0/packs/Bonus")
    drop_in(mods.folder() / "other/packs/Bonus")
    mods.switch_on(["first-1.0"], [], pytest.fail)
    win("Bonus", 100)
    mods.switch_on(["other"], [], pytest.fail)
    assert shown("Bonus") == NOTHING
    (mods.folder() / "first-1.0").rename(mods.folder() / "first-1.1")
    mods.switch_on(["first-1.1"], [], pytest.fail)
    assert shown("Bonus") == won(100)
    assert not list(mods.folder().rglob(".id"))


def test_an_exported_pack_comes_in_as_a_pack_of_its_own(tmp_path):
    add("Pack", ONE)
    win("Pack", 100)
    sharing.export_pack(library.resolve("Pack"), tmp_path / "pack.zip", None)
    library.add_pack(packs.read_pack(tmp_path / "pack.zip"), "Again")
    assert (shown("Again"), shown("Pack")) == (NOTHING, won(100))


def test_replacing_a_pack_says_what_became_of_its_scores(tmp_path):
    add("Pack", ONE, TWO)
    win("Pack", 100)
    source = drop_in(tmp_path / "Pack", replace(ONE, name="Renamed"))
    (source / "2.txt").write_text(native.write(TWO))
    assert "keeps its scores" in tanks3d("import", source, "--replace").stdout
    assert shown("Pack") == won(100)
    (source / "0.txt").write_text(native.write(THREE))
    old = folders.replaced_folder() / "Pack-2"
    assert str(old) in tanks3d("import", source, "--replace").stdout
    assert shown("Pack") == ([], {2: 100})
    old.rename(folders.library_folder() / "Old")
    assert shown("Old") == won(100)


def test_a_kill_at_any_step_of_replacing_leaves_the_old_pack_or_the_new(monkeypatch, user_folders):
    old = add("Pack", ONE)
    win("Pack", 100)
    with homes_that_a_kill_could_leave(monkeypatch, user_folders) as homes:
        library.replace_pack(old, Pack("", "", (TWO, ONE)), "Pack")
    outcomes = []
    for home in homes:
        monkeypatch.setenv("TANKS3D_HOME", str(home))
        assert [folder.name for folder in library.pack_folders()] == ["Pack"]
        outcomes.append((library.resolve("Pack").levels, shown("Pack")))
    assert outcomes[-1] == ((TWO, ONE), ([], {2: 100}))
    assert outcomes[:-1] == [((ONE,), won(100))] * (len(homes) - 1)


@pytest.mark.parametrize("failing", [1, 2, 3])
def test_a_replacement_that_fails_changes_nothing(monkeypatch, failing):
    old = add("Pack", ONE)
    win("Pack", 100)
    renames = []
    rename = Path.rename

    def unreliable(path, target):
        renames.append(path)
        if len(renames) == failing:
            raise PermissionError(13, "Permission denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", unreliable)
    with pytest.raises(UserError, match="Permission denied"):
        library.replace_pack(old, Pack("", "", (TWO,)), "Pack")
    assert (library.resolve("Pack").levels, shown("Pack")) == ((ONE,), won(100))


OTHER_VALUES = {
    "cells": ("%" + ONE.cells[0][1:], *ONE.cells[1:]),
    "base": (4, 4),
    "player_spawns": ((0, 24), (24, 24)),
    "enemy_spawns": ((4, 0),),
    "roster": ("armor",),
    "carriers": (0,),
    "missing_pieces": frozenset({(22, 46)}),
    "enemies_at_once": 9,
    "spawn_interval": 9,
    "other_bases": ((4, 4),),
    "goal": "hold out",
    "seconds": 9,
    "par": 9,
}
LATER_VALUES = {"act": 2, "later_maps": (ONE.cells,)}
"""Give each new field of a level a value here, or in `LOOKS` if it does not affect play."""
LOOKS = {"name": "Another", "theme": "snow"}


def test_a_stages_key_covers_all_that_affects_play_and_nothing_else():
    def key(**changes):
        return boards.content_keys([replace(ONE, **changes)])[0]

    of_play = OTHER_VALUES | LATER_VALUES
    assert {field.name for field in fields(Level)} == {*of_play, *LOOKS}
    keys = {key(**{name: value}) for name, value in of_play.items()}
    assert len(keys - {key()}) == len(of_play)
    assert key(**LOOKS) == key()
    course = DASH.levels(None).level(1)
    assert boards.content_keys([course]) != boards.content_keys([replace(course, par=999)])


def test_stage_keys_are_as_released():
    """Players' medals are stored under these. If one changes, mend the code and not the test."""
    assert boards.content_keys([ONE, replace(ONE, **OTHER_VALUES), ONE]) == [
        "stage:fe7ed067dcd444bc",
        "stage:91490b39d4dea568",
        "stage:fe7ed067dcd444bc/copy 2",
    ]


def test_a_stage_that_is_there_twice_is_won_twice():
    add("Pack", WALLED, TWO, WALLED)
    win("Pack", 100, stage=3)
    assert shown("Pack")[1] == {3: 100}


def test_a_second_lap_wins_nothing_for_a_stage_that_is_added_later():
    folder = add("Pack", ONE)
    win("Pack", 100, stage=2)
    PackFolder(folder).add(TWO)
    assert shown("Pack")[1] == {}
    assert boards.stage_key(packs.campaign(), len(packs.campaign().levels) + 1) == "1/lap 2"


def test_a_preset_that_calls_its_difficulty_hard_has_a_table_of_its_own(tmp_path):
    (tmp_path / "fake.toml").write_text('[battle.difficulty]\nname = "hard"\nlives = 4')
    fake = read_preset(str(tmp_path / "fake.toml"))
    real = read_preset("classic").at("hard")
    assert (real.key(("battle",)), real.difficulty) == ("classic+hard", "hard")
    assert fake.key(("battle",)) not in ("classic", "classic+hard")
    assert fake.difficulty == "normal"
    assert fake.at("hard").key(("battle",)) == "classic+hard"


def test_an_import_clears_away_what_a_killed_one_left_long_ago():
    old = folders.library_folder() / ".importing-old"
    running = folders.library_folder() / ".importing-running"
    for scratch in (old, running):
        (scratch / "pack").mkdir(parents=True)
    os.utime(old, (0, 0))
    add("Two", TWO)
    assert (old.exists(), running.exists()) == (False, True)
