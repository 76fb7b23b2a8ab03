import json
import shutil
from dataclasses import replace

import pytest

from tanks3d.levels.collection import boards, library, pack_keys, packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.ours import native
from tanks3d.match.game import board_of
from tanks3d.match.modes import BATTLE
from tanks3d.storage.presets import NamedPreset
from tanks3d.storage.records import Feat
from tanks3d.view.themes import BY_NAME
from tests.support import OPEN, WALLED, tanks3d

ONE, TWO, THREE = (replace(WALLED, name=n, roster=("fast",) * len(n)) for n in ("A", "Bb", "Ccc"))


def names(pack):
    return [level.name for level in library.resolve(pack).levels]


@pytest.fixture
def trio(user):
    library.add_pack(Pack("", "", (ONE, TWO, THREE)), "Trio")
    user.choose("Levels", "My packs", "Trio")
    user.wait_for("StagesScreen")


def answer(user, text):
    user.type(text)
    user.tap("enter")


def test_stages_are_moved_renamed_copied_deleted_and_brought_back(user, trio):
    user.tap("arrow_right", "arrow_right")
    assert names("Trio") == ["Bb", "Ccc", "A"]
    user.choose("Ccc", "Rename")
    answer(user, "Dee")
    user.choose("Bb", "Make a copy", "Dee", "Delete")
    assert names("Trio") == ["Bb", "A", "Bb"]
    user.choose("Bring back Dee")
    assert names("Trio") == ["Bb", "Dee", "A", "Bb"]
    user.choose("Delete the pack")
    assert library.pack_folders() == []
    user.choose("Bring back Trio")
    assert len(names("Trio")) == 4


def test_stars_follow_their_stage_and_their_renamed_pack(user):
    duo = library.open_pack(library.add_pack(Pack("", "", (ONE, TWO)), "Duo"))
    board = board_of(BATTLE, NamedPreset(), duo.key)
    user.app.records.add_clear(board, boards.stage_key(duo, 1), Feat(500))
    user.choose("Levels", "My packs", "Duo")
    user.wait_for("StagesScreen")
    user.tap("arrow_right")
    user.choose("Rename the pack")
    answer(user, "Pair")
    pair = library.resolve("pair")
    assert boards.feats(user.app.records, board_of(BATTLE, NamedPreset(), pair.key), pair) == {
        2: Feat(500)
    }
    assert pack_keys.key_of(library.add_pack(Pack("", "", (ONE,)), "Duo")) != pair.key


def test_a_stage_is_edited_in_its_own_pack_and_tested_as_it_plays_there(user, trio):
    user.choose("Rules", "Tank 1990", "Ccc", "Edit")
    user.tap("t")
    game = user.screen.game
    assert (game.campaign.number, game.preset.name, len(game.stage.roster)) == (3, "1990", 3)
    assert user.app.scene.theme is BY_NAME["snow"]
    user.tap("t", "n")
    user.choose("Name")
    answer(user, "Renamed")
    user.choose("Carriers")
    answer(user, "1, 3")
    user.select("Seconds between enemies")
    user.tap("arrow_right", "arrow_right", "escape", "f2")
    saved = library.resolve("Trio").levels
    assert [level.name for level in saved] == ["A", "Bb", "Renamed"]
    assert (saved[2].carriers, saved[2].spawn_interval) == ((0, 2), 15)


def test_a_new_pack_is_made_exported_and_played_in_another_home(user, user_folders, tmp_path):
    user.choose("Levels", "My packs", "New pack…")
    answer(user, "Gift")
    user.wait_for("StagesScreen")
    user.choose("New stage")
    user.tap("space", "f2", "escape")
    user.choose("Leave the editor", "Copy a stage from…", "Campaign")
    user.tap("arrow_right", "enter")
    user.choose("Rules", "Arcade", "Export")
    gift = shutil.move(user_folders / "exports" / "Gift.zip", tmp_path)
    friend = {"TANKS3D_HOME": str(tmp_path / "friend")}
    assert tanks3d("import", gift, **friend).returncode == 0
    shown = json.loads(tanks3d("show", "gift", "--stage", 2, "--json", **friend).stdout)
    assert shown["terrain"] == list(packs.campaign().level(2).cells)
    runs = [
        tanks3d("simulate", "gift", *rules, **friend).stdout
        for rules in ([], ["--rules", "arcade"], ["--rules", "classic"])
    ]
    assert runs[0] == runs[1] != runs[2]


def test_export_writes_a_pack_whole_or_not_at_all(tmp_path):
    folder = library.add_pack(Pack("", "", (ONE, replace(TWO, carriers=(1,)))), "Duo")
    for _ in range(2):
        assert tanks3d("export", "duo", "-o", tmp_path / "d.zip").returncode == 0
    assert library.resolve(str(tmp_path / "d.zip")).levels == library.open_pack(folder).levels
    (tmp_path / "mine.zip").write_text("mine")
    assert tanks3d("export", "duo", "-o", tmp_path / "mine.zip").returncode == 2
    (folder / "0003.txt").write_text("tanks3d level 1")
    done = tanks3d("export", "duo", "-o", tmp_path / "e.zip")
    assert (done.returncode, "0003.txt" in done.stderr, (tmp_path / "e.zip").exists()) == (
        2,
        True,
        False,
    )


@pytest.mark.parametrize("choice", ["Rename", "Make a copy", "Edit"])
def test_a_stage_that_was_changed_on_disk_is_taken_as_it_is_now(user, trio, choice):
    changed = replace(ONE, cells=OPEN.cells)
    user.choose("A")
    (library.find_pack("Trio") / "0001.txt").write_text(native.write(changed))
    user.choose(choice)
    if choice == "Rename":
        answer(user, "New")
        assert library.resolve("Trio").level(1) == replace(changed, name="New")
    elif choice == "Edit":
        assert user.screen.draft.level == changed
    else:
        assert library.resolve("Trio").levels == (changed, TWO, THREE, changed)


@pytest.mark.parametrize("text", [None, "[battle", "[battle]\nlives = 0"])
def test_with_the_chosen_rules_gone_or_broken_every_mode_plays_classic(user, tmp_path, text):
    if text:
        (tmp_path / "mine.toml").write_text(text)
    user.app.change_settings(rules=str(tmp_path / "mine.toml"))
    user.relaunch()
    user.choose("Field guide")
    assert user.on == "FieldGuide"
    user.tap("escape")
    user.choose("Play")
    for _ in user.screen.cards:
        user.tap("arrow_right")
    [notice] = user.app.notices
    assert "mine.toml" in notice
    assert notice.endswith("The classic rules are used instead.")
    user.choose("Start")
    assert user.screen.game.preset == NamedPreset()


def test_classic_can_be_chosen_over_a_packs_own_rules_and_those_again(user, trio):
    user.choose("Rules", "Arcade", "Back", "Back", "Load levels", "Trio")
    user.wait_for("StageChoice")
    user.tap("escape")
    card = user.screen.card
    assert card.game().preset.name == "arcade"
    user.choose("Rules", "Classic")
    assert card.game().preset.name == "classic"
    user.choose("Rules", "The pack's own")
    assert card.game().preset.name == "arcade"
