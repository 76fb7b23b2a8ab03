from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, UP
from tests.support import WALLED
from tests.virtual_pad import DUALSENSE


def facings(user):
    user.wait(4)
    return [player.facing for player in user.app.scene.stage.players]


def test_the_dpad_and_the_stick_drive_and_a_diagonal_does_not_flutter(user, plug):
    pad = plug()
    user.start(WALLED)
    pad.tap("left")
    assert facings(user) == [LEFT]
    for lean, way in (((0.8, 0.3), RIGHT), ((0.65, 0.7), RIGHT), ((0.1, 0.9), UP)):
        pad.lean(*lean)
        assert facings(user) == [way]


def test_a_pad_keeps_its_tank_whatever_else_is_plugged_in(user, plug):
    first = plug()
    user.start(WALLED, players=2)
    first.tap("left")
    assert facings(user) == [UP, LEFT], "a lone pad is player 2's"
    second = plug(DUALSENSE)
    first.tap("right")
    second.tap("down")
    assert facings(user) == [DOWN, RIGHT]
    first.unplug()
    second.unplug()
    user.wait(1)
    assert user.on == "PauseScreen"
    second.plug()
    user.rest()
    second.tap("a")
    user.wait(1)
    second.tap("left")
    assert facings(user) == [LEFT, RIGHT]


def test_a_pad_that_sdl_does_not_know_gets_a_plain_layout(user, plug):
    pad = plug((0x0079, 0x7777), known=False)
    user.start(WALLED)
    pad.lean(-1, 0)
    pad.tap(1)
    assert (facings(user), len(user.app.scene.stage.shells)) == ([LEFT], 1)
    pad.tap(9)
    user.wait(1)
    assert user.on == "PauseScreen"


def test_a_shot_rumbles_only_its_own_players_pad_and_only_if_wanted(user, plug):
    one, two = plug(), plug()
    user.start(WALLED, players=2)
    two.tap("a")
    user.wait(3)
    assert (any(one.rumbles), any(two.rumbles)) == (False, True)
    user.app.change_settings(rumble=False)
    one.tap("a")
    user.wait(3)
    assert (len(user.app.scene.stage.shells), any(one.rumbles)) == (2, False)


def test_prompts_follow_the_device_that_was_last_used(user, plug):
    pad = plug(DUALSENSE)
    assert "Enter" in user.texts()
    pad.tap("down")
    assert "×" in user.texts() and "Enter" not in user.texts()
    user.start(WALLED)
    assert {"×", "△", "Options"} <= set(user.texts())
    user.tap("w")
    assert "Space" in user.texts() and "Options" not in user.texts()


def test_a_button_can_be_rebound_but_pause_keeps_one(user, plug):
    pad = plug()
    user.choose("Settings", "Gamepad", "Fire")
    pad.tap("start")
    user.wait(1)
    assert user.screen.waiting_for == "fire"
    pad.tap("lb")
    user.wait(1)
    user.relaunch()
    user.start(WALLED)
    pad.tap("lb")
    user.wait(2)
    assert len(user.app.scene.stage.shells) == 1
