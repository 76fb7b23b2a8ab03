import pytest

from tanks3d.match.digest import digest
from tanks3d.match.saves import game_as_saved
from tanks3d.storage.shelves import KEPT, RECENT, SAVES
from tests.support import WALLED


def play_a_little(user):
    game = user.start(WALLED, seed=2)
    user.hold("w", 30)
    user.tap("space")
    user.wait(40, fps=5)
    return game


def test_closing_the_window_keeps_the_game_and_continue_brings_it_back_paused(user):
    game = play_a_little(user)
    user.send("closed")
    user.relaunch()
    user.choose("Continue")
    user.tap("enter")
    user.wait_for("PauseScreen")
    assert digest(user.app.scene.stage.facts()) == digest(game.stage.facts())


def test_a_crash_in_the_middle_of_a_tick_leaves_the_last_save(user, monkeypatch):
    game = play_a_little(user)
    user.tap("escape")
    saved = digest(game.stage.facts())
    user.tap("escape")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(type(game.stage), "step", lambda *_: 1 / 0)
        user.wait(5)
    user.relaunch()
    assert digest(game_as_saved(*SAVES.latest_first()).stage.facts()) == saved


def start_with_the_computer(user):
    user.choose("Play", "Players")
    user.tap("arrow_right", "enter", "arrow_up", "enter")


def test_unfinished_games_are_all_kept_and_shown_and_can_be_dropped(user):
    play_a_little(user)
    user.relaunch()
    start_with_the_computer(user)
    user.wait(30, fps=10)
    user.relaunch()
    user.choose("Continue")
    user.wait(10)
    assert "First Contact · P1 + CPU · Classic" in " ".join(user.texts())
    assert user.app.scene.stage.tick > 60, "the picture is of the game as it was left"
    user.choose("Drop a game…", "Test 1", "Drop it")
    assert [game_as_saved(path).bots for path in SAVES.latest_first()] == [[1]]


def test_the_computer_is_still_the_computer_in_a_replay(user):
    start_with_the_computer(user)
    user.wait(20, fps=10)
    user.relaunch()
    user.choose("Replays")
    user.tap("enter")
    user.wait_for("ReplayScreen")
    assert "CPU" in user.texts()


def test_a_damaged_save_is_set_aside(user):
    play_a_little(user)
    user.relaunch()
    (save,) = SAVES.latest_first()
    save.write_bytes(save.read_bytes()[:-20])
    user.choose("Continue")
    user.tap("enter")
    user.wait_for("SavesScreen")
    assert "damaged" in " ".join(user.app.notices)
    assert (len(list(save.parent.iterdir())), SAVES.latest_first()) == (1, [])


def test_the_viewer_steps_speeds_up_seeks_and_keeps(user):
    game = play_a_little(user)
    user.relaunch()
    user.choose("Replays")
    user.tap("enter")
    user.wait_for("ReplayScreen")
    viewer = user.screen
    user.tap("space")
    position = viewer.playback.position
    user.tap("tab", "tab", "k")
    assert viewer.playback.position == position + 2
    scene = user.app.scene
    user.tap("arrow_right")
    assert user.app.scene is scene, "a view survives a restore"
    assert viewer.playback.position == position + 302
    user.hold("tab", 40)
    assert (viewer.playback.position > position + 304, viewer.speed) == (True, 1)
    user.tap(*["arrow_up"] * 9, "space")
    user.wait(20)
    assert (viewer.speed, viewer.paused) == (16, True)
    assert digest(user.app.scene.stage.facts()) == digest(game.stage.facts())
    assert len(KEPT.latest_first()) == 1


def test_test_plays_do_not_push_games_out_of_the_recent_replays(user):
    game = play_a_little(user)
    user.relaunch()
    user.choose("Levels", "Level editor")
    for _ in range(3):
        user.tap("t")
        latest = user.screen.game
        while not latest.under_way:
            user.wait(1, fps=4)
        user.tap("t")
    assert {path.stem for path in RECENT.latest_first()} == {game.id, latest.id}


def test_onslaught_takes_its_seed_and_numbers_from_the_menu(user):
    user.open_mode("onslaught")
    user.choose("Rules", "Arcade", "Make a field", "Seed")
    user.type("4242")
    user.tap("enter")
    user.select("Enemies")
    user.tap("arrow_left")
    user.choose("Start")
    stage = user.screen.game.stage
    assert (stage.level.name, len(stage.enemies), stage.has_tactics) == ("Seed 4242", 35, True)


def test_the_chosen_rules_outlast_a_restart_and_edits_to_them_count_at_once(user, user_folders):
    user.choose("Play", "Rules", "Make a copy to edit", "my-classic.toml")
    user.relaunch()
    user.choose("Play")
    (user_folders / "rules" / "my-classic.toml").write_text("[battle]\nlives = 9")
    user.tap("enter")
    assert user.screen.game.stage.players[0].career.lives == 9
