"""The room, in the window: watching, readiness, swapping seats, and going on without someone."""

from tanks3d.match.modes import BATTLE, VERSUS
from tanks3d.match.playback import Playback
from tanks3d.match.recorder import as_replay, record
from tanks3d.match.sources import Computer
from tanks3d.net.protocol import Details
from tanks3d.rules.game import RETRY
from tanks3d.ui.play.results.ending import EndingScreen
from tests.net.simulated import CODE
from tests.rules.test_versus import FLAT
from tests.support import WALLED
from tests.ui import test_online
from tests.ui.test_flow import ONE_TARGET
from tests.ui.test_online import game_of, hosting, joining, until

network = test_online.network


def join_lobby(user):
    user.open_mode("friends")
    user.choose("Join with a code")
    user.type(str(CODE))
    user.choose("On this network")


def test_a_guest_sees_what_is_coming_marks_themselves_ready_and_has_the_right_colour(user, network):
    host = network.host(["host", "open"], fps=20).session
    host.mode = "versus"
    host.details = Details(3, "arcade", "hard", "siege", (2, 1))
    join_lobby(user)
    until(user, lambda: "Siege · Arena 3 · Hard · Arcade" in user.texts())
    assert {"Host · Team 2", "Here · Team 1"} <= set(user.texts())
    user.choose("I am ready")
    until(user, lambda: "Ready" in user.texts())
    assert user.screen.plan.seating.seats[0].colour == host.seating.seats[1].colour == 1


def test_a_second_press_on_only_watch_does_not_leave_the_game(user, network):
    host = network.host(["host", "open"], fps=20).session
    join_lobby(user)
    until(user, lambda: "Only watch" in user.texts())
    user.choose("Only watch")
    until(user, lambda: "I am ready" not in user.texts())
    user.tap("enter")
    until(user, lambda: host.guests)


def test_the_host_swaps_seats_and_hears_a_knock_on_any_screen(user, network):
    _, guest = hosting(user, network)
    user.choose("Swap seats", "P1 and Boris", "Choose a game")
    while user.screen.card.name != "versus":
        user.tap("arrow_right")
    until(user, lambda: guest.session.table.details.teams == (1, 2, 0, 0))
    assert guest.session.table.yours == (0,)
    user.choose("Rules")
    network.join("Clara", code=None, fps=20)
    until(user, lambda: user.on == "Knock")


def test_a_watcher_sees_one_side_of_a_round_and_can_take_a_seat(user, network):
    host = network.host(["host", "open"], fps=20).session
    guest = network.join("Boris", fps=20).session
    until(user, lambda: guest.table.yours)
    host.start(game_of(VERSUS, FLAT))
    join_lobby(user)
    until(user, lambda: "In line" in user.texts() and user.screen.game.shown.tick > 200)
    user.tap("arrow_right")
    user.look()
    assert user.screen.scene.view.friends == {1}
    assert "You can change sides as the next round begins" in user.texts()
    guest.close()
    until(user, lambda: user.screen.steered == [1])


def test_a_pause_can_be_cut_short_but_not_by_fire_that_was_meant_for_the_game(user, network):
    host = joining(user, network, game_of(BATTLE, WALLED))
    host.session.paused = True
    until(user, lambda: "Paused by P1" in user.texts())
    user.tap("space")
    until(user, lambda: "Press Enter to go on without them" in user.texts())
    paused_at = host.game.stage.tick
    user.tap("enter")
    until(user, lambda: "Going on in 9…" in user.texts())
    until(user, lambda: host.game.stage.tick > paused_at + 10)


def test_the_computer_goes_on_driving_for_someone_who_stays_away(user, network):
    host = joining(user, network, game_of(BATTLE, WALLED))
    user.tap("escape")
    user.wait(5, fps=10)
    host.session.urge()
    until(user, lambda: "Going on in 3…" in user.texts())
    until(user, lambda: "The computer drives until you resume" in user.texts())
    host.session.go_on(RETRY)
    until(user, lambda: host.game.campaign.retries and host.game.stage.tick > 30)
    assert (user.on, host.game.seating.driver_of(1).id) == ("PauseScreen", "")
    user.choose("Resume")
    until(user, lambda: host.game.seating.driver_of(1).id)


def test_a_friend_joins_a_game_that_was_saved_alone_from_its_next_stage(user, network):
    user.start(ONE_TARGET, ONE_TARGET)
    user.relaunch()
    _, guest = hosting(user, network)
    guest.session.purpose = "queue"
    user.wait(5, fps=10)
    user.choose("Continue a saved game")
    user.tap("enter")
    until(user, lambda: "Watching: Boris (waiting for a seat)" in user.texts())
    user.choose("Start")
    until(user, lambda: user.on == "PlayScreen")
    play = user.screen
    play.runner.sources[0] = Computer(play.game, 0)
    until(user, lambda: user.on == "TallyScreen")
    play.next_stage()
    until(user, lambda: play.game.campaign.number == 2 and play.seating.driver_of(1).name)
    assert (guest.game.people_here, guest.session.repairs) == ([1], 0)
    replay = as_replay(record(guest.game)())
    assert Playback("", recording=replay).length == replay.ticks


def test_an_ending_that_is_not_ranked_here_counts_no_medals(user):
    game = user.start(ONE_TARGET)
    game.board = ""  # as a guest's is
    user.app.push(EndingScreen(user.screen, user.screen.scene, go_on=None))
    assert "Stages" in user.texts()
    assert "Medals" not in user.texts()
