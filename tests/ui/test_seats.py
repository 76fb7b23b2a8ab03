from dataclasses import replace

from tanks3d.match.modes import EXPEDITION, VERSUS
from tanks3d.match.playback import Playback
from tanks3d.match.saves import game_as_saved
from tanks3d.match.sources import Computer
from tanks3d.rules.battle.audit import audit
from tanks3d.rules.battle.ground.reach import Trouble
from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, UP
from tanks3d.rules.level import STEEL
from tanks3d.ui.editor.shapes import rectangle
from tests.rules.test_versus import FLAT
from tests.ui.test_flow import ONE_TARGET
from tests.ui.test_pads import facings
from tests.virtual_pad import DUALSENSE


def test_four_join_by_pressing_fire_and_a_pad_that_comes_back_gets_its_own_tank(user, plug):
    first, second = plug(), plug(DUALSENSE)
    user.choose("Play", "Players")
    second.tap("a")
    user.wait(1)
    user.tap("space")
    first.tap("a")
    user.wait(1)
    assert user.screen.seating.devices.claims == {"p1": 0, "pad2": 1, "p2": 2, "pad1": 3}
    second.tap("a")
    user.wait(1)
    user.tap("enter")
    assert len({seat.colour for seat in user.screen.game.seats}) == 4
    user.wait(22, fps=10)
    first.unplug(), second.unplug()
    user.wait(1)
    second.plug(), first.plug()
    user.wait(1)
    user.choose("Resume")
    first.tap("left"), second.tap("down")
    user.tap("d")
    assert facings(user) == [RIGHT, DOWN, UP, LEFT]


def test_the_computer_takes_a_seat_and_guards_unless_told_to_hunt(user):
    user.choose("Play", "Players")
    user.tap("arrow_right", "enter", "arrow_right", "enter", "enter", "arrow_up", "enter")
    assert [seat.computer for seat in user.screen.game.seats] == ["", "guard", "hunt"]


def test_someone_joins_and_leaves_between_stages_and_the_save_and_replay_hold_it(user, plug):
    pad, game = plug(), user.start(ONE_TARGET, ONE_TARGET, ONE_TARGET)

    def win_and_change(press):
        user.tap("escape")
        user.choose("Players")
        press()
        user.wait(1)
        user.tap("enter", "escape")
        user.screen.runner.sources[0] = Computer(game, 0)
        user.wait_for("TallyScreen")
        user.wait_for("PlayScreen")
        user.wait(22, fps=10)

    win_and_change(lambda: pad.tap("a"))
    pad.tap("left")
    user.tap("d")
    assert facings(user) == [RIGHT, LEFT]
    win_and_change(lambda: pad.tap("b"))
    assert (game.people, game.stage.players[1].career.lives) == ([0], 0)
    user.tap("escape")
    assert game_as_saved(game.save_path).people == Playback(game.save_path).game.people == [0]


def test_a_round_is_followed_by_its_deciding_shot_and_then_the_next(user):
    arena = replace(FLAT, player_spawns=((20, 8), *FLAT.player_spawns[1:]))
    game = user.start(arena, mode=VERSUS, players=2)
    user.tap("d")
    while game.stage.winner is None:
        user.tap("space")
        user.wait(2, fps=4)
    user.wait_for("DecidingShot")
    shown = user.app.scene.stage
    assert shown is not game.stage and shown.bases[1].whole
    user.wait_for("Standings")
    assert not shown.bases[1].whole and "Next round" in user.texts()
    user.wait_for("PlayScreen")
    assert game.campaign.round == 2


def test_the_editor_makes_a_mirrored_arena_warns_of_a_cut_and_versus_plays_it(user):
    user.choose("Levels", "Level editor")
    user.tap("escape")
    user.choose("New arena")
    draft = user.screen.draft
    draft.place("player 1", (4, 2))
    assert draft.level.player_spawns == ((4, 2), (36, 18), (4, 18), (36, 2))
    draft.paint(rectangle((10, 0), (10, 10), 1), STEEL)
    assert {Trouble.RIVAL_CUT_OFF, Trouble.GOAL_CUT_OFF} <= {f.trouble for f in audit(draft.level)}
    assert "Steel or water keeps player 1 from this goal." in user.texts()
    user.tap("z", "t")
    assert user.screen.game.mode is VERSUS
    user.tap("t", "f2", "escape")
    user.choose("Leave the editor", "Load levels", "My levels")
    user.wait_for("StageChoice")
    user.tap("enter", "enter")
    assert (user.screen.game.mode, user.screen.game.stage.level) == (VERSUS, draft.level)


def test_looking_at_the_seats_leaves_each_half_of_the_keyboard_its_tank(user):
    user.start(ONE_TARGET, ONE_TARGET, mode=EXPEDITION, players=2)
    user.tap("escape")
    user.choose("Players")
    assert user.screen.seating.devices.claims == {"p1": 0, "p2": 1}
    user.tap("enter", "escape")
    play = user.screen
    play.runner.sources[0] = Computer(play.game, 0)
    user.wait_for("UpgradeChoice")
    for key, shown in (("space", "Space"), ("enter", "Enter")):
        user.wait(8, fps=10)
        assert shown in user.texts()
        user.tap(key)
    user.wait(22, fps=10)
    user.tap("a", "arrow_right")
    assert facings(user) == [LEFT, RIGHT]


def test_a_game_of_computers_alone_has_no_seats_to_change(user):
    user.start(ONE_TARGET, bots=(0,))
    user.tap("escape")
    assert "Players" not in user.texts()
    user.tap("escape")
    user.wait_for("TallyScreen")
    user.tap("c")
    assert user.on == "TallyScreen"
