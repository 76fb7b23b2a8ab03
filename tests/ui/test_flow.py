from dataclasses import replace

import pytest

from tanks3d.levels.collection import packs
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.match.runner import Runner
from tanks3d.rules.buttons import LEFT, RIGHT
from tanks3d.rules.game import NEXT, Setup
from tests.support import WALLED

ONE_TARGET = replace(WALLED, roster=("basic",), enemy_spawns=((8, 19),))


def win(user, stage):
    stage.freeze = 99
    user.wait(30)
    user.tap("space")
    user.wait_for("TallyScreen")


def test_stage_follows_stage_to_the_ending_and_the_score_is_kept(user):
    game = user.start(ONE_TARGET, ONE_TARGET)
    win(user, game.stage)
    user.wait_for("PlayScreen")
    user.wait(22, fps=10)
    assert game.campaign.number == 2
    win(user, game.stage)
    user.wait_for("EndingScreen")
    user.wait(11, fps=10)
    user.choose("Title screen")
    user.relaunch()
    assert [score.points for score in user.app.records.best_scores(game.board)] == [200]
    assert set(user.app.records.clears(game.board)) == {1, 2}


def test_the_tally_can_be_paused_by_key_by_pad_and_by_leaving(user, plug):
    pad = plug()
    win(user, user.start(ONE_TARGET, ONE_TARGET).stage)
    for pause in (
        lambda: user.tap("p"),
        lambda: pad.tap("start"),
        lambda: user.send("interrupted"),
    ):
        user.rest()
        pause()
        user.wait(40, fps=4)
        assert user.on == "PauseScreen"
        user.choose("Resume")
        assert user.on == "TallyScreen"


def test_the_tallys_rows_add_up_to_the_score(user):
    from tanks3d.ui.play.results.tally_rows import rows_of

    game = Game(BATTLE, packs.campaign(), Setup(players=2, seed=8), bots=(0, 1))
    runner, seen = Runner(game), set()
    for _ in range(3):
        while not game.stage.over:
            runner.step()
        rows = rows_of(game.stage)
        assert [sum(row.points[seat] for row in rows) for seat in (0, 1)] == game.stage.scores
        seen |= {row.title for row in rows}
        runner.begin(NEXT)
    assert {"Pick-ups", "Grenade kills", "Most kills", "Before this stage"} <= seen


def test_two_players_have_their_own_keys(user):
    one, two = user.start(WALLED, players=2).stage.players
    user.tap("a", "arrow_right", "rcontrol")
    user.wait(3)
    assert (one.facing, two.facing) == (LEFT, RIGHT)
    assert [shell.slot for shell in user.app.scene.stage.shells] == [1]


@pytest.mark.parametrize("fps", [12, 60, 200])
def test_the_game_keeps_its_speed_at_any_frame_rate(user, fps):
    stage = user.start(WALLED, practice=True).stage
    user.app.change_settings(speed=50)
    before = stage.tick
    user.wait(fps, fps)
    assert stage.tick - before == 30


def test_pause_stops_time_and_restart_starts_over(user):
    game = user.start(WALLED)
    user.tap("p")
    tick = game.stage.tick
    user.wait(90)
    assert game.stage.tick == tick
    assert not user.loop.frame(0.01), "a still picture is not drawn again"
    user.choose("Restart stage")
    assert (user.on, game.stage.tick) == ("PlayScreen", 0)


def test_a_rebound_key_swaps_with_its_old_owner_and_is_kept(user):
    user.choose("Settings", "Controls", "Player 1 up")
    user.tap("a")
    user.choose("Player 1 down")
    user.tap("f11", "escape")
    user.relaunch()
    keys = user.app.settings.keys
    assert (keys["p1_up"], keys["p1_left"], keys["p1_down"]) == ("a", "w", "s")
    player = user.start(WALLED).stage.players[0]
    user.hold("w", 5)
    assert player.facing == LEFT


def test_the_mouse_works_the_menus(user):
    def click(index):
        box = user.app.overlay.canvas.hotspots[index].box
        user.point(box.x + 9, box.y + 9)
        user.tap("mouse1")

    click(0)
    click(1)
    assert user.screen.card.name == "expedition"
    click(0)
    click(len(user.screen.cards) + 1)
    click(2)
    assert (user.screen.game.mode.name, user.screen.game.campaign.number) == ("battle", 3)


def test_quality_changes_at_once_in_mid_game(user):
    user.start(WALLED)
    user.tap("escape")
    user.choose("Settings")
    fast = user.look()
    user.choose("Quality")
    assert user.app.scene.diorama.quality.name == "medium"
    assert (user.look() != fast).any(2).mean() > 0.3


def test_a_crash_leaves_a_log_and_says_where(user_folders):
    from tanks3d.ui.launch import log_crash

    message = log_crash(ZeroDivisionError("oops"))
    (log,) = user_folders.rglob("crash-*.log")
    assert str(log) in message
    assert "ZeroDivisionError: oops" in log.read_text()


def test_a_held_arrow_goes_on_changing_a_number_but_not_a_switch(user):
    user.choose("Settings")
    user.select("Music volume")
    user.hold("arrow_left", 60)
    assert user.app.settings.music_volume == 0
    user.select("Mute")
    user.app.devices.press("arrow_right")
    for _ in range(60):
        user.wait(1)
        assert user.app.settings.mute


def test_enter_still_chooses_in_the_pause_menu_when_it_is_the_pause_key(user):
    user.app.change_settings(keys=user.app.settings.keys | {"pause": "enter", "p2_fire": "p"})
    user.start(WALLED)
    user.tap("enter")
    user.choose("Quit to title")
    assert user.on == "TitleScreen"


def test_the_camera_setting_applies_behind_its_dialog(user):
    user.start(WALLED)
    user.tap("escape")
    user.choose("Settings", "Camera")
    assert (user.on, user.app.scene.rig.name) == ("SettingsScreen", "flat")
