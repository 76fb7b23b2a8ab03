"""A guest's seat is known by who they are, and not by their name or when they come."""

from dataclasses import replace
from random import Random

import pytest

from tanks3d.levels.collection import packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game
from tanks3d.match.keeper import Keeper
from tanks3d.match.modes import BATTLE
from tanks3d.match.recorder import bring_to_end, game_at_start, record
from tanks3d.match.sources import Computer
from tanks3d.net.host import WAITING_SECONDS
from tanks3d.rules.battle.world import Verdict
from tanks3d.rules.game import NEXT, RETRY, Outcome, Setup
from tanks3d.storage.presets import NamedPreset
from tanks3d.storage.records import Records
from tanks3d.storage.seats import Seat
from tests.net.simulated import Network
from tests.net.test_playing import assert_same_game, campaign, playing
from tests.support import WALLED


def arrive(network, *names, computer=b""):
    guest = network.join(*names, computer=computer, fps=20)
    network.run_until(lambda: guest.session.table.yours or guest.session.ended)
    network.run(0.5)
    return guest.session


def saved_game(as_in_0_2_0=False):
    """The host, Guest 1 and Guest 2 have played it for a second."""
    network = Network()
    host, *_ = playing(network, campaign(3))
    network.run(1)
    host.game.stage.players[2].career.score = 700
    save = record(host.game)()
    if as_in_0_2_0:
        save.seats = [Seat(seat.name, seat.colour) for seat in save.seats]
        save.stints = []
    game = game_at_start(save, "")
    bring_to_end(game, save)
    return game


@pytest.mark.parametrize("as_in_0_2_0", [False, True])
@pytest.mark.parametrize("when", ["before the offer", "in the lobby", "in play"])
def test_a_newcomer_who_comes_first_moves_over_for_the_owner(when, as_in_0_2_0):
    game, network = saved_game(as_in_0_2_0), Network()
    host = network.host(["host", "open", "open"], fps=20).session
    if when != "before the offer":
        host.offer(game, [0])
    if when == "in play":
        host.start(game)
    newcomer = arrive(network, "New")
    first = arrive(network, "Guest 1", computer=b"pc 1")
    if when == "before the offer":
        host.offer(game, [0])
        network.run(1)
    assert (first.table.yours, newcomer.table.yours) == ((1,), (2,))
    second = arrive(network, "Guest 2", computer=b"pc 2")
    assert (second.table.yours, "has come back" in newcomer.ended) == ((2,), True)
    assert game.earnings()[game.seats[2].id].points == 700


def test_a_name_or_an_id_that_was_seen_takes_nobodys_seat_or_points():
    game, network = saved_game(), Network()
    seen = game.seats[2]
    host = network.host(["host"], fps=20).session
    host.offer(game, [0])
    stranger = network.join(fps=20).session
    stranger.people = (seen,)
    network.run(2)
    assert stranger.table.yours == (1,)
    assert game.seats[1].id not in game.earnings()
    assert arrive(network, "Renamed", computer=b"pc 2").table.yours == (2,)


def test_an_unnamed_newcomer_does_not_evict_an_unnamed_guest_whose_link_is_down():
    network = Network()
    host = network.host(["host", "open"], fps=20).session
    guest = arrive(network)
    host.start(campaign(2))
    network.run(1)
    network.cut = {guest.wire.key}
    network.run(5)
    newcomer = arrive(network)
    network.run(1)
    network.cut = set()
    network.run(4)
    assert "full" in newcomer.ended
    assert (guest.ended, host.guests[0].link.key) == ("", guest.wire.key)


def test_a_borrowed_seat_is_the_borrowers_from_the_next_stage_on():
    network, rules = Network(), NamedPreset().changed("battle", after_win_ticks=5)
    host, lost = playing(network, campaign(2, preset=rules), frames=[{"fps": 20}] * 2)
    network.machines.remove(lost)
    network.run(WAITING_SECONDS + 1)
    borrower = arrive(network, "New")
    host.game.stage.decide(Verdict(Outcome.WON, 1))
    network.run(3)
    for side in (host.session, borrower):
        side.go_on(NEXT)
    network.run_until(lambda: host.game.campaign.number == 2)
    assert "full" in arrive(network, "Guest 1", computer=b"pc 1").ended


def test_two_windows_of_one_computer_are_two_people():
    network = Network()
    host = network.host(["host", "open", "open"])
    guests = [arrive(network, computer=b"one pc") for _ in range(2)]
    assert [guest.table.yours for guest in guests] == [(1,), (2,)]
    host.session.start(campaign(3))
    network.run(2)
    assert len(host.game.earnings()) == 3
    assert_same_game(network, network.machines)


def test_a_stand_in_wins_no_medals_and_no_score_for_the_guest_who_has_gone():
    network, level = Network(), replace(WALLED, roster=("basic",) * 2)
    game = Game(BATTLE, Pack("Test", "test", (level, level)), Setup(players=2))
    host, guest = playing(network, game, source=None, frames=[{"fps": 20}] * 2)
    keeper = Keeper(game, pytest.fail)
    host.runner.listeners = [*host.runner.listeners, keeper]
    guest.session.close()
    network.run_until(lambda: game.stage.over, most=90)
    keeper.close()
    assert game.stage.scores[1] >= 200
    records = Records(pytest.fail)
    (feat,) = records.clears(game.board).values()
    assert (feat.medals, feat.points, records.best_scores(game.board)) == (0, 0, [])


@pytest.mark.parametrize("seed", range(3))
def test_however_guests_come_and_go_each_has_their_own_seat_and_no_point_counts_twice(seed):
    dice, network = Random(seed), Network(0.05, 0, 0)
    host = network.host(["host", "open", "open", "open"], Computer, fps=10)
    game = Game(BATTLE, packs.campaign(), Setup(players=4, practice=True))
    host.session.start(game)
    for _ in range(20):
        guests = [machine for machine in network.machines[1:] if not machine.session.ended]
        deed = dice.choice(["join", "join", "crash", "leave", "retry"])
        if deed == "join":
            names = [""] * dice.randint(1, 2)
            computer = b"pc %d" % dice.randrange(4)
            network.join(*names, computer=computer, source=Computer, fps=10)
        elif deed == "retry":
            host.session.go_on(RETRY)
        elif guests and deed == "leave":
            dice.choice(guests).session.close()
        elif guests:
            network.machines.remove(dice.choice(guests))
        network.run(2)
        ids = [game.seats[seat].id for seat in game.seating.held_by("here", "elsewhere")]
        assert len(set(ids)) == len(ids)
        sessions = [machine.session for machine in network.machines if not machine.session.ended]
        seats = [seat for session in sessions for seat in session.table.yours]
        assert len(set(seats)) == len(seats)
        earnings = game.earnings().values()
        assert len({earned.row for earned in earnings}) == len(earnings)
        assert all(earned.points >= 0 for earned in earnings)
        assert sum(earned.points for earned in earnings) <= sum(game.stage.scores)
    assert len(game.earnings()) > 2 and not host.session.repairs
