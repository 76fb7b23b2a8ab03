from tanks3d.levels.collection import library
from tanks3d.levels.collection.drafts import DraftFile
from tanks3d.storage.shelves import DRAFTS
from tests.storage.test_text_levels import NUMBERS, ORCHARD
from tests.support import WALLED


def draw_steel(user):
    user.tap("2", "space")
    return user.screen.draft.level


def test_a_drawn_level_is_test_played_saved_and_found_after_a_restart(user):
    user.choose("Levels", "Level editor")
    drawn = draw_steel(user)
    user.tap("t")
    assert user.screen.game.stage.level == drawn
    user.tap("t", "n")
    user.choose("Name")
    user.type("<b>Ма/ё")
    user.tap("enter", "escape", "f2")
    user.relaunch()
    user.choose("Levels", "Load levels", "My levels")
    user.wait_for("StageChoice")
    user.tap("enter")
    level = user.screen.game.stage.level
    assert (level.name, level.cells) == ("<b>Ма/ё", drawn.cells)
    assert "@@" in drawn.cells[12]


def test_the_editor_asks_before_discarding_and_before_overwriting(user):
    user.choose("Levels", "Level editor")
    first = draw_steel(user)
    user.tap("f2", "escape")
    user.choose("New level")
    user.tap("3", "space", "f2")
    assert user.screen.title == "Overwrite?"
    user.tap("enter", "escape")
    user.choose("Leave the editor")
    assert user.screen.title == "Unsaved work"
    user.choose("Discard the changes")
    assert library.resolve("My levels").levels == (first,)
    assert (user.on, next(iter(DRAFTS.latest_first()), None)) == ("LevelsMenu", None)


def test_a_draft_is_recovered_after_a_crash(user):
    user.choose("Levels", "Level editor")
    drawn = draw_steel(user)
    user.wait(12, fps=10)
    user.screen.files._draft_file.close()  # as if killed: the lock goes, and no screen tidies up
    user.app.screens.clear()
    user.relaunch()
    user.choose("Levels", "Level editor", "Recover it")
    assert (user.screen.draft.level, user.screen.draft.unsaved) == (drawn, True)


def test_the_mouse_paints_the_tile_under_it(user):
    user.choose("Levels", "Level editor")
    user.tap("c", "3")
    user.wait(10, fps=10)
    user.point(640 + 96, 360 - 96)
    user.tap("mouse1")
    assert user.screen.draft.level.cells[8][16:18] == "~~"


def test_importing_asks_for_a_legend_and_before_replacing(user, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "numbers.map").write_text(NUMBERS)
    for outcome in ("StageChoice", "Question"):
        user.app.back_to_first_screen()
        user.choose("Levels", "Load levels", "Import from a file…", "numbers.map")
        user.wait_for("LegendScreen")
        user.choose("Read 1 stage")
        user.wait_for("TextPrompt")
        user.tap("enter")
        user.wait_for(outcome)
    assert library.resolve("numbers").level(1).cells == ORCHARD.cells


def test_a_broken_file_is_named_in_the_window_and_the_game_goes_on(user, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.txt").write_text("\n".join(ORCHARD.cells).replace("#", "", 1))
    user.choose("Levels", "Load levels", "Import from a file…", "bad.txt")
    user.wait_for("Browser")
    assert "bad.txt:3:25: this row has 25 cells" in next(iter(user.app.notices))


def test_unsaved_work_is_dropped_only_once_another_level_is_chosen(user):
    user.choose("Levels", "Level editor")
    drawn = draw_steel(user)
    draft = user.screen.draft
    user.tap("escape")
    user.choose("Open…", "Campaign")
    assert (user.on, draft.level) == ("StageChoice", drawn)
    user.tap("enter")
    user.choose("Discard the changes")
    assert (user.on, draft.level.name) == ("EditorScreen", "First Contact")


def test_a_shortcut_counts_when_all_of_it_falls_within_one_frame(user):
    def chord(*keys):
        for key in keys:
            user.app.devices.press(key)
        for key in keys[::-1]:
            user.app.devices.release(key)
        user.wait(1)

    user.choose("Levels", "Level editor")
    drawn = draw_steel(user)
    chord("lcontrol", "z")
    assert user.screen.draft.level != drawn
    chord("lcontrol", "lshift", "z")
    chord("lcontrol", "s")
    assert library.resolve("My levels").levels == (drawn,)


def test_a_draft_that_could_not_be_written_is_written_once_there_is_room(user, user_folders):
    user_folders.mkdir(exist_ok=True)
    (user_folders / "drafts").touch()
    user.choose("Levels", "Level editor")
    user.tap("space")
    user.wait(6, fps=2)
    assert "Could not write" in " ".join(user.app.notices)
    (user_folders / "drafts").unlink()
    user.wait(4, fps=2)
    assert len(DRAFTS.latest_first()) == 1


def test_a_draft_that_another_editor_has_open_is_not_offered(user):
    other = DraftFile()
    other.keep(WALLED)
    user.choose("Levels", "Level editor")
    user.wait(2)
    assert user.on == "EditorScreen"
    other.close()
    user.relaunch()
    user.choose("Levels", "Level editor")
    user.wait(2)
    assert user.on == "Question"
