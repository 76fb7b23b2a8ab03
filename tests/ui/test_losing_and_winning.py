from dataclasses import replace

from tanks3d.match.clock import clock_time
from tanks3d.match.modes import EXPEDITION
from tanks3d.rules.battle.actors import ABSENT, APPEARING
from tanks3d.rules.game import Medal
from tanks3d.storage.shelves import SAVES
from tests.support import OPEN, WALLED
from tests.ui.test_flow import ONE_TARGET, win


def lose(user):
    """Returns the seconds from the base's fall until the screen takes a press."""
    stage = user.screen.game.stage
    stage.players[0].career.score += 100
    stage.bases[0].whole, since = False, user.app.now
    stage.review()
    user.wait_for("GameOverScreen")
    user.tap("enter")
    assert user.on == "GameOverScreen", "a last shot does not dismiss it"
    user.wait(5, fps=10)
    return user.app.now - since


def test_one_press_tries_again_and_the_score_says_so(user):
    game = user.start(WALLED)
    assert lose(user) < 2.7
    assert not SAVES.latest_first()
    user.tap("enter")
    user.wait(2)
    assert (user.on, game.stage.tick, game.stage.lost) == ("PlayScreen", 3, False)
    game.stage.players[0].career.score += 500
    lose(user)
    assert "* with a stage tried again" in user.texts()
    user.choose("Sign your score")
    user.type("Zoë {0}")
    user.tap("enter")
    user.relaunch()
    (score,) = user.app.records.best_scores(game.board)
    assert (score.points, score.name, score.retried) == (600, "Zoë {0}", True)
    user.choose("Play")
    assert "Zoë {0}" in user.texts(), "the name is remembered"


def test_escape_during_a_loss_cannot_undo_it(user):
    user.start(OPEN)
    user.tap("d", "space")
    user.wait(30)
    user.tap("escape")
    assert user.on == "GameOverScreen"


def test_onslaught_tries_again_on_the_same_field_as_a_new_run(user):
    user.open_mode("onslaught")
    user.choose("Field", "Start")
    first = user.screen.game
    lose(user)
    user.tap("enter")
    again = user.screen.game
    assert (again.setup, again.stage.level, again.board) == (
        first.setup,
        first.stage.level,
        first.board,
    )
    assert again.id != first.id and f"/day-{first.setup.seed}" in again.board


def test_two_presses_start_a_game_and_the_menu_remembers_its_stage(user):
    user.tap("enter", "enter")
    assert user.on == "PlayScreen"
    user.screen.next_stage()
    lose(user)
    user.choose("Back to the menu", "Stage")
    assert "Stage 2 · Pillars" in user.texts()


def test_medals_and_records_show_on_the_picker_for_their_difficulty_alone(user):
    game = user.start(ONE_TARGET, ONE_TARGET)
    win(user, game.stage)
    user.wait(12, fps=8)
    assert {"Unbeaten", "Untouched", "Swift"} <= set(user.texts())
    assert user.app.records.clears(game.board)[1][1:] == (Medal(7), 100)
    user.app.screens[0]._use_pack(game.pack)
    user.tap("arrow_left")
    assert f"{clock_time(game.stage.ticks_taken)} · 100" in user.texts()
    user.tap("c")
    assert {"Hard", "Not won yet"} <= set(user.texts())


def test_fire_borrows_a_partners_life(user):
    stage = user.start(WALLED, players=2).stage
    out = stage.players[1]
    out.career.lives = 1
    stage.destroy(out)
    user.wait(40)
    assert out.phase is ABSENT
    assert "P2: press fire to borrow a life" in " ".join(user.texts())
    user.tap("enter")
    user.wait(3)
    assert (out.phase, [player.career.lives for player in stage.players]) == (APPEARING, [2, 1])


def test_each_player_picks_their_own_upgrade(user):
    game = user.start(ONE_TARGET, ONE_TARGET, mode=EXPEDITION, players=3, bots=[2])
    win(user, game.stage)
    user.wait_for("UpgradeChoice")
    offers = [game.campaign.offers(seat) for seat in range(2)]
    computers_pick = game.campaign.computers_pick(2)
    for keys in (("arrow_left", "enter", "d", "space"), ("space", "arrow_left", "enter")):
        user.wait(6, fps=10)
        user.tap(*keys)
    picked = [player.career.upgrades for player in game.stage.players]
    assert picked == [(offers[0][2],), (offers[1][0],), (computers_pick,)]


def test_a_hint_is_given_once(user):
    def hints():
        user.start(replace(WALLED, roster=("ram",)))
        user.wait(10, fps=10)
        return [text for text in user.texts() if text.startswith("Ram: ")]

    assert hints()
    user.relaunch()
    assert not hints()


def test_the_field_guide_shows_each_thing_in_the_round(user):
    user.choose("Field guide")
    for chapter, subject in (("Bosses", "The Bull"), ("Power-ups", "Helmet")):
        before = user.look()
        user.tap("arrow_right")
        user.wait(10)
        assert {chapter, subject} <= set(user.texts())
        assert (user.look()[:, 300:] != before[:, 300:]).any(2).mean() > 0.05
