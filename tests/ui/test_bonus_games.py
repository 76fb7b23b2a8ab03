from tanks3d.match.clock import clock_time
from tanks3d.match.saves import game_as_saved
from tanks3d.match.sources import Computer
from tanks3d.rules.game import Medal
from tanks3d.storage.shelves import RECENT


def test_ricochet_takes_its_numbers_from_the_panel_and_follows_the_mouse(user):
    user.open_mode("ricochet")
    user.choose("Change the numbers")
    user.select("Shells")
    user.tap(*["arrow_left"] * 9)
    assert user.app.scene.stage.stock == 1, "the field behind the panel shows the change"
    user.choose("Start")
    user.wait(12, fps=10)
    stage = user.screen.game.stage
    user.tap("mouse1")
    user.point(0, 600)
    user.wait_for("BonusResult")
    assert (stage.x, stage.outcome, user.screen.title) == (20, "lives_lost", "Game over")
    assert game_as_saved(*RECENT.latest_first()).stage.score == stage.score > 0
    user.wait(11, fps=10)
    user.tap("arrow_up")
    assert user.on == "BonusResult", "up only moves the selection"


def test_dash_retries_at_once_and_keeps_the_best_time(user):
    user.open_mode("dash")
    user.choose("Course", "Start")
    game = user.screen.game
    user.tap("2")
    user.app.devices.press("d")
    user.wait(12, fps=10)
    user.tap("w")
    user.wait_for("QuickRetry")
    user.app.devices.release("d")
    user.tap("w")
    assert (user.on, game.stage.tick <= 1, user.app.scene.rig.name) == (
        "PlayScreen",
        True,
        "angled",
    )
    user.screen.runner.sources[0] = Computer(game, 0)
    user.wait_for("BonusResult")
    user.tap("space")
    assert "a new best" in user.screen.intro(), "a last jump does not dismiss the result"
    user.wait(11, fps=10)
    user.choose("Back to the menu")
    assert {clock_time(game.stage.time, tenths=True), "0:10.0"} <= set(user.texts())
    user.relaunch()
    assert user.app.records.clears(game.board) == {2: (game.stage.time, Medal.SWIFT, 0)}
    user.open_mode("dash")
    assert user.screen.card.stage == 3
