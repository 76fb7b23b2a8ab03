"""After Continue, a crash or a change of players, everyone drives their own tank."""

import pytest

from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, EXPEDITION
from tanks3d.net.host import WAITING_SECONDS
from tanks3d.rules.battle.world import Verdict
from tanks3d.rules.buttons import DOWN, LEFT, RIGHT
from tanks3d.rules.game import Outcome, Setup
from tests.net.simulated import CODE
from tests.support import WALLED
from tests.ui.test_online import hosting, network, until  # noqa: F401
from tests.ui.test_pads import facings
from tests.virtual_pad import DUALSENSE


def press(user, pad, *buttons):
    for button in buttons:
        pad.tap(button)
        user.wait(1)


def start_with(user, first_pad, second_joins):
    """The pad opens Players, and so is P1."""
    user.choose("Play")
    user.select("Players")
    press(user, first_pad, "a")
    second_joins()
    press(user, first_pad, "a")
    until(user, lambda: user.on == "PlayScreen" and user.screen.game.stage.tick > 45)


def continue_after_relaunch(user):
    user.relaunch()
    user.choose("Continue")
    user.tap("enter")
    until(user, lambda: user.on not in ("SavesScreen", "Busy"))
    user.rest()


def test_a_pad_as_p1_and_wasd_as_p2_have_their_own_tanks_after_continue(user, plug):
    pad = plug()
    start_with(user, pad, lambda: user.tap("space"))
    continue_after_relaunch(user)
    user.choose("Resume")
    pad.tap("left")
    user.tap("d")
    assert facings(user) == [LEFT, RIGHT]


def test_pads_of_two_models_are_told_apart_in_any_order(user, plug):
    first, second = plug(), plug(DUALSENSE)
    start_with(user, first, lambda: press(user, second, "a"))
    user.tap("escape")
    first.unplug(), second.unplug()
    second.plug(), first.plug()
    continue_after_relaunch(user)
    user.choose("Resume")
    first.tap("left"), second.tap("down")
    assert facings(user) == [LEFT, DOWN]


def test_with_two_pads_alike_continue_asks_and_back_leaves_the_save_free(user, plug):
    first, second = plug(), plug()
    start_with(user, first, lambda: press(user, second, "a"))
    continue_after_relaunch(user)
    assert "P1: press fire on your keys or pad." in user.texts()
    user.tap("escape", "enter")
    user.wait_for("DeviceQuestion")
    user.rest()
    press(user, second, "a", "a")
    assert "P2: press fire on your keys or pad." in user.texts(), "one pad takes one tank"
    press(user, first, "a")
    user.choose("Resume")
    first.tap("left"), second.tap("down")
    assert facings(user) == [DOWN, LEFT]


def test_the_computer_takes_the_tank_of_someone_who_is_not_here(user, plug):
    pad = plug()
    start_with(user, pad, lambda: user.tap("space"))
    user.tap("escape")
    pad.unplug()
    continue_after_relaunch(user)
    user.tap("c")
    user.choose("Resume")
    assert (user.screen.game.bots, user.screen.steered) == ([0], [1])


def test_the_upgrade_choice_does_not_wait_for_someone_who_has_left(user, plug):
    pad = plug()
    game = user.start(WALLED, WALLED, mode=EXPEDITION, players=2)
    game.stage.decide(Verdict(Outcome.WON, 1))
    user.wait_for("TallyScreen")
    user.rest()
    user.tap("w", "c")
    press(user, pad, "b")
    user.tap("space")
    user.wait_for("UpgradeChoice")
    user.rest()
    user.tap("space")
    assert (user.on, game.people) == ("PlayScreen", [0])


def test_anyone_may_pick_for_someone_whose_pad_is_gone(user, plug):
    pad = plug()
    game = user.start(WALLED, WALLED, mode=EXPEDITION, players=2)
    game.seating.devices.give("p1", 0)
    game.stage.decide(Verdict(Outcome.WON, 1))
    user.wait_for("UpgradeChoice")
    pad.unplug()
    for _ in range(2):
        user.rest()
        user.tap("space")
    assert game.campaign.number == 2


@pytest.mark.parametrize("newcomers", [0, 2])
def test_both_people_at_a_crashed_guests_computer_get_their_tanks_back(user, network, newcomers):  # noqa: F811
    def join():
        user.open_mode("friends")
        user.choose("Join with a code")
        user.type(str(CODE))
        user.choose("On this network")

    host = network.host(["host", "open", "open"], fps=20)
    join()
    until(user, lambda: "Waiting for the host to start." in user.texts())
    user.choose("Players here")
    user.tap("space", "escape")
    until(user, lambda: not host.session.seating.held_by("open"))
    host.session.start(
        Game(BATTLE, Pack("Test", "test", (WALLED,)), Setup(players=3, practice=True))
    )
    until(user, lambda: user.on == "PlayScreen" and user.screen.game.stage.tick > 45)
    people = list(host.game.seats)

    user.screen.driver.session.close = lambda: None  # a crash says no goodbye
    user.relaunch()
    user.wait(20, fps=10)
    if newcomers:
        network.run(WAITING_SECONDS)
        network.join("Cy", "Di", fps=20)
        until(user, lambda: host.game.seats[2].name == "Di")
    join()
    user.wait_for("DeviceQuestion")
    assert "P2: press fire on your keys or pad." in user.texts()
    user.rest()
    user.tap("enter")
    assert "Keyboard, right" in user.texts()
    user.wait(10, fps=10)
    assert host.game.seats[2].id != people[2].id or not newcomers, "not before the answer"
    user.tap("space")
    user.wait_for("PlayScreen")
    until(user, lambda: [host.game.seating.driver_of(seat) for seat in (1, 2)] == people[1:])
    user.wait(10, fps=10)
    assert (list(host.game.seats), user.screen.steered) == (people, [1, 2])
    user.tap("arrow_left", "d")
    assert facings(user)[1:] == [LEFT, RIGHT]


def test_a_host_who_continues_is_asked_about_the_second_person_here(user, network):  # noqa: F811
    _, guest = hosting(user, network, computer=b"Boris's")
    user.choose("Players here")
    user.tap("space", "escape")
    user.choose("Choose a game", "Start")
    until(user, lambda: guest.runner and guest.game.stage.tick > 45)
    user.relaunch()
    network.machines.clear()
    _, guest = hosting(user, network, computer=b"Boris's")
    user.choose("Continue a saved game")
    user.tap("enter")
    user.wait_for("DeviceQuestion")
    user.rest()
    user.tap("space", "enter")
    user.choose("Start")
    until(user, lambda: guest.runner)
    assert (user.screen.steered, guest.session.table.yours) == ([0, 1], (2,))
