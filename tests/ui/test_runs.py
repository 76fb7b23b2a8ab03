"""An Expedition's run in the window: its map, its stakes, its tanks and its end."""

from dataclasses import replace

import pytest

from tanks3d.levels.collection.packs import Pack
from tanks3d.match import keeper, saves
from tanks3d.match.game import Game
from tanks3d.match.modes import EXPEDITION
from tanks3d.match.playback import Playback
from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.rules.game import Opening, Outcome, Setup
from tanks3d.storage.records import Records
from tanks3d.storage.shelves import RECENT
from tanks3d.ui.menus.starting import play_screen, start
from tanks3d.ui.scenes.showcase import Showcase
from tests.net.simulated import CODE
from tests.rules.test_route import LEVELS
from tests.support import DATA
from tests.ui.test_online import hosting, network, until  # noqa: F401

PACK = Pack("Route", "campaign", LEVELS)


@pytest.fixture
def early_feats(monkeypatch):
    """The first act's boss earns what a later one does."""
    monkeypatch.setattr("tanks3d.match.tank_feats._LATER_ACT", 1)


def set_out(user, pack=PACK, **setup):
    game = Game(EXPEDITION, pack, Setup(seed=4, **setup))
    start(user.app, game)
    user.wait(2)
    return game


def press(user, *controls):
    user.rest()
    user.tap(*controls)


def end_stage(user, game, outcome):
    user.screen.banner_left = 0
    user.wait(2, fps=30)
    game.stage.players[0].career.score += 100
    user.wait(1, fps=30)
    game.stage.outcome = outcome
    game.stage.ends_at = game.stage.tick
    user.wait(3, fps=30)


def win(user, game):
    """Win the stage, and go past its tally."""
    end_stage(user, game, Outcome.WON)
    press(user, "enter", "enter")


def test_the_map_shows_each_stop_on_offer_and_the_chosen_one_is_played(user):
    game = set_out(user)
    offered = [LEVELS[stop.level_index] for stop in game.campaign.route.step(1)]
    assert user.on == "MapScreen"
    assert {level.name for level in offered} | {"The Bull"} <= set(user.texts())
    press(user, "arrow_down", "enter")
    assert (user.on, game.stage.level, game.campaign.retries) == ("PlayScreen", offered[1], 0)

    win(user, game)
    press(user, "enter")
    assert f"×{4 + game.campaign.reward.lives}" in user.texts()
    wanted = game.campaign.route.step(2)[game.campaign.rows_ahead()[-1]]
    user.rest()
    user.point(*user.app.overlay.canvas.hotspots[-1].box.middle)
    user.tap("mouse1")
    assert (user.on, game.campaign.number, game.campaign.stop) == ("PlayScreen", 2, wanted)


def test_a_pad_works_the_map(user, plug):
    pad = plug()
    game = set_out(user)
    user.rest()
    for button in ("down", "a"):
        pad.tap(button)
        user.wait(1)
    assert (user.on, game.campaign.path) == ("PlayScreen", (1,))


def test_an_expedition_saved_by_0_2_0_goes_on_in_order_with_no_map(user):
    (path,) = DATA.glob("released/0.2.0/**/saves/*expedition*")
    game = saves.game_as_saved(path)
    following = game.levels[game.campaign.number]
    user.app.push(play_screen(user.app, game))
    win(user, game)
    while user.on == "UpgradeChoice":
        user.screen.on_action("choose")
    assert (user.on, game.stage.level) == ("PlayScreen", following)


def test_a_run_that_is_left_between_stages_comes_back_there_with_its_pick(user):
    def leave_and_continue():
        user.relaunch()
        game = saves.resume_latest(pytest.fail)
        start(user.app, game)
        user.wait(2)
        return game

    game = set_out(user)
    press(user, "enter")
    win(user, game)
    game = leave_and_continue()
    assert user.on == "UpgradeChoice"
    press(user, "arrow_right")
    picked = user.screen.offers[user.screen.cursor.place]
    assert picked != game.campaign.offers(0)[0]
    user.tap("enter")
    game = leave_and_continue()
    assert user.on == "MapScreen"
    press(user, "enter")
    assert game.stage.players[0].career.upgrades == (picked,)


def test_a_run_that_is_left_on_its_first_map_comes_back_there_and_leaves_no_replay(user):
    left = set_out(user, tank="rhino")
    press(user, "escape")
    user.choose("Quit to title")
    assert not RECENT.latest_first()
    user.relaunch()
    user.choose("Continue")
    user.tap("enter")
    until(user, lambda: user.on == "MapScreen")
    press(user, "arrow_down", "enter")
    user.wait(40, fps=10)
    game = user.screen.game
    assert (game.id, game.setup, game.campaign.path) == (left.id, left.setup, (1,))
    user.relaunch()
    assert Playback(game.save_path).game.stage.tick == game.stage.tick > 0


def test_a_loss_names_the_price_of_trying_again_and_a_new_run_is_one_press_away(user):
    game = set_out(user)
    press(user, "enter")
    end_stage(user, game, Outcome.LIVES_LOST)
    texts = " ".join(user.texts())
    assert "stage 1 of 8" in texts
    assert "earns no tanks" in texts
    press(user, "enter")
    user.wait(2)
    fresh = user.app.screens[-2].game
    assert (user.on, fresh.campaign.number) == ("MapScreen", 1)
    assert fresh.setup.seed != game.setup.seed


@pytest.mark.usefixtures("early_feats")
@pytest.mark.parametrize("tries_again", [False, True])
def test_a_feat_earns_its_tank_only_in_a_run_that_is_not_tried_again(user, tries_again):
    bosses_only = replace(PACK, levels=[LEVELS[9]])
    game = set_out(user, bosses_only)
    if tries_again:
        end_stage(user, game, Outcome.LIVES_LOST)
        user.choose("Try again")
    win(user, game)
    assert user.on == ("UpgradeChoice" if tries_again else "NewTankScreen")
    user.relaunch()
    user.open_mode("expedition")
    assert ("To earn it: Beat the boss of act 2" in " ".join(user.texts())) == tries_again
    user.select("Tank")
    user.tap("arrow_right")
    assert user.screen.card.game().setup.tank == ("ranger" if tries_again else "hare")


def test_the_ending_stages_the_tank_that_was_built(user):
    game = set_out(user, stage=8)
    win(user, game)
    assert user.on == "RunEndingScreen"
    assert isinstance(user.app.scene, Showcase)
    assert "Ranger" in user.texts()
    user.choose("Play on: another lap")
    press(user, "enter")
    press(user, "enter")
    assert (user.on, game.campaign.number) == ("PlayScreen", 9)


def test_the_run_of_the_day_is_the_same_each_time_and_has_its_own_scores(user):
    user.open_mode("expedition")
    card = user.screen.card
    usual_board = card.board
    user.choose("Route")
    assert card.game().setup == card.game().setup
    assert card.game().board == card.board != usual_board


def test_a_guest_sees_the_hosts_cursor_on_the_map_and_follows_it(user, network):  # noqa: F811
    host = network.host(["host", "open"], fps=20)
    user.open_mode("friends")
    user.choose("Join with a code")
    user.type(str(CODE).lower())
    user.choose("On this network")
    until(user, lambda: "Waiting for the host to start." in user.texts())
    game = Game(EXPEDITION, PACK, Setup(players=2, seed=4))
    host.session.start(game)
    host.session.point_at(1)
    until(user, lambda: user.on == "MapScreen" and user.screen.cursor.place == 1)
    press(user, "arrow_up", "enter")
    user.wait(10, fps=5)
    assert (user.on, user.screen.cursor.place, game.stage.tick) == ("MapScreen", 1, 0)
    host.session.go_on(Opening(turn=1))
    until(user, lambda: user.on == "PlayScreen" and user.screen.game.stage.tick > 20)
    assert user.screen.game.campaign.path == game.campaign.path == (1,)
    assert host.session.repairs == 0


def test_the_host_shows_its_cursor_and_the_guests_can_go_on_without_it(user, network):  # noqa: F811
    lobby, guest = hosting(user, network)
    lobby.session.arrange(lobby.plan.seating, 2)
    lobby.session.start(Game(EXPEDITION, PACK, Setup(players=2, seed=4)))
    until(user, lambda: user.on == "MapScreen")
    press(user, "arrow_down")
    until(user, lambda: guest.session.table.pointing == 1)
    guest.session.urge()
    until(user, lambda: guest.session.runner.game.stage.tick > 20)
    assert guest.session.runner.game.campaign.path == (1,)


@pytest.mark.usefixtures("early_feats")
def test_a_run_has_stored_all_that_it_won_before_its_save_is_dropped(user, monkeypatch):
    stored = []

    def note_what_a_kill_would_leave(path):
        records = Records(pytest.fail)
        stored.append((records.earned_tanks(), len(records.clears(game.board))))

    monkeypatch.setattr(keeper, "discard", note_what_a_kill_would_leave)
    game = set_out(user, replace(PACK, levels=[LEVELS[9]]))
    user.screen.banner_left = 0
    user.wait(2, fps=30)
    monkeypatch.setattr(Expedition, "on_last_level", True)
    game.stage.outcome = Outcome.WON
    game.stage.ends_at = game.stage.tick + 2
    user.wait(5, fps=30)
    assert stored == [({"hare"}, 1)]
