"""Coming late, watching, queueing for a seat, and going on without someone."""

import pytest

from tanks3d.levels.collection import packs
from tanks3d.match.game import Game
from tanks3d.match.modes import EXPEDITION, VERSUS
from tanks3d.net.countdown import COUNTDOWN_SECONDS
from tanks3d.net.host import WAITING_SECONDS
from tanks3d.net.protocol import MOST_WATCHERS
from tanks3d.rules.buttons import IDLE
from tanks3d.rules.game import NEXT, Outcome, Setup
from tests.net.simulated import Fidget, Network
from tests.net.test_playing import assert_same_game, campaign, playing

SLOW_FRAMES = ({"fps": 20},) * 4


def come(network, name, purpose):
    guest = network.join(name, source=Fidget, fps=20)
    guest.session.purpose = purpose
    network.run_until(lambda: guest.session.table.places or guest.session.ended)
    return guest


def hosting(network, game, own=(0,), last_tick=None):
    host = network.host([], Fidget, fps=20)
    host.session.offer(game, own)
    host.session.start(game, last_tick)
    return host


def end_the_stage(network, machines, outcome=Outcome.WON):
    assert_same_game(network, machines)
    for machine in machines:
        for stage in (machine.game.stage, machine.game.shown):
            stage.outcome = outcome
            stage.ends_at = stage.tick + 10
        machine.session._restart_checks()
        machine.session.paused = False
    network.run_until(lambda: all(machine.game.stage.over for machine in machines))


def test_a_late_friend_takes_a_computers_seat_but_never_the_hosts_own():
    network = Network()
    host = hosting(network, campaign(2, bots={0, 1}))
    network.run(1)
    friend = come(network, "Late", "play")
    assert friend.session.table.yours == (1,)
    assert "full" in come(network, "Later", "play").session.ended
    network.run_until(lambda: host.game.seating.driver_of(1).name == "Late")
    assert friend.game.people_here == [1]
    assert_same_game(network, [host, friend])


@pytest.mark.parametrize("mode", ["battle", "versus"])
def test_whoever_queues_gets_a_new_seat_from_the_next_stage(mode):
    game = campaign(2)
    if mode == "versus":
        game = Game(VERSUS, packs.built_in("arenas", "Arenas"), Setup(players=2, teams=(2, 1)))
    network = Network()
    host, guest = playing(network, game, frames=SLOW_FRAMES)
    watcher = come(network, "Looks", "watch")
    friend = come(network, "Late", "queue")
    network.run(1)
    assert [each.queued for each in guest.session.table.watchers] == [False, True]
    machines = [host, guest, watcher, friend]
    end_the_stage(network, machines)
    host.session.go_on(NEXT)
    guest.session.go_on(NEXT)
    network.run_until(lambda: host.game.stage.tick > 30 and not host.game.stage.over)
    assert (friend.session.table.yours, watcher.session.table.yours) == ((2,), ())
    for machine in machines:
        assert [seat.name for seat in machine.game.seats] == ["", "Guest 1", "Late"]
        assert machine.session.repairs == 0
    network.run(2)  # the games are compared each second
    assert host.session.repairs == 0
    assert host.game.seating.driver_of(2).name == "Late"


def test_whoever_is_back_between_two_stages_has_the_win_and_is_waited_for():
    network = Network(loss=0)
    host, guest = playing(network, campaign(2), frames=SLOW_FRAMES)
    end_the_stage(network, [host, guest])
    network.machines.remove(guest)
    host.session.reception.drop(host.session.guests[0], None, keep_seats=True)
    host.session.evening.count_win(host.session.seating, [1])
    back = network.join("Guest 1", computer=b"pc 1", fps=20)
    back.play = lambda *_: None  # a window shows the result, and plays nothing
    network.run(1)
    host.session.go_on(NEXT)
    network.run(1)
    assert host.game.stage.over
    assert back.session.table.places[1].wins == 1


def test_a_watcher_never_slows_the_players_and_ends_with_the_same_game():
    network = Network()
    host = hosting(network, campaign(1), last_tick=400)
    watchers = [come(network, f"Watcher {number}", "watch") for number in range(MOST_WATCHERS)]
    assert "full" in come(network, "One more", "watch").session.ended
    watchers[0].session.paused = True
    network.cut = {watchers[1].key}
    network.run_until(lambda: host.session.agreed)
    assert network.now < 400 / 60 + 0.2
    assert host.runner.stalled_ticks == 0
    network.cut = set()
    host.session.close()
    network.run(2)
    for watcher in watchers:
        assert (watcher.session.agreed, watcher.game.stage.tick) == (True, 400)


def test_a_guest_is_not_dropped_while_a_slow_relay_brings_it_the_game():
    network = Network(loss=0)
    host = network.host(["host", "open"], Fidget, fps=10)
    come(network, "Bo", "play")
    [visitor] = host.session.guests
    visitor.link.is_trickling = True
    visitor.link.send = lambda data: None  # nothing gets past the long message
    host.session.start(campaign(2))
    network.run(WAITING_SECONDS + 1)
    assert host.session.guests == [visitor]
    assert host.session.table.places[1].doing == "loading"


def test_a_watcher_trails_the_game_and_so_never_guesses():
    network = Network(loss=0)
    host, _ = playing(network, campaign(2), frames=SLOW_FRAMES)
    watcher = come(network, "Looks", "watch")
    network.run(4)
    assert watcher.runner.shown.tick <= min(watcher.runner.ledger.ends)
    assert 20 < host.runner.shown.tick - watcher.runner.shown.tick < 50
    links = [visitor.link.is_for_watching for visitor in host.session.visitors]
    assert links == [False, True]


def test_a_guest_swaps_only_their_own_seat_and_only_in_the_lobby():
    network = Network(loss=0)
    host = network.host(["host", "open", "open"], fps=20).session
    ann = come(network, "Ann", "play").session
    bob = come(network, "Bob", "play").session
    ann.swap(0, 2)
    ann.swap(1, 3)
    ann.swap(1, 2)
    network.run(1)
    assert (host.table.yours, bob.table.yours, ann.table.yours) == ((0,), (1,), (2,))
    assert "Bob and Ann have swapped seats." in bob.notices
    host.start(campaign(3))
    bob.swap(1, 2)
    network.run(1)
    assert bob.table.yours == (1,)


def test_a_player_who_steps_down_leaves_the_seat_to_the_queue():
    network = Network()
    host, guest = playing(network, campaign(2), frames=SLOW_FRAMES)
    friend = come(network, "Next", "queue")
    guest.session.purpose = "watch"
    network.run(2)
    assert (friend.session.table.yours, guest.session.is_watching) == ((1,), True)
    assert_same_game(network, [host, guest, friend])


def test_seats_that_were_swapped_stay_so_and_keep_their_wins_and_readiness():
    network = Network()
    host = network.host(["host", "open"], fps=20).session
    own = host.seating.copy()
    own.keep_first(1)
    guest = come(network, "Ann", "play").session
    guest.ready = True
    host.evening.count_win(host.seating, [1])
    host.swap(0, 1)
    host.arrange(own, 4)
    network.run(1)
    assert [place.holder for place in guest.table.places] == ["guest", "host", "open", "open"]
    assert host.table.places[0].doing == "ready"
    assert [place.wins for place in guest.table.places] == [1, 0, 0, 0]


@pytest.mark.parametrize("absent", [0, 1])
def test_the_rest_can_go_on_without_someone_who_has_paused(absent):
    network = Network()
    machines = playing(network, campaign(2), source=None, frames=SLOW_FRAMES)
    host = machines[0]
    machines[absent].session.paused = True
    network.run(1)
    paused_at = host.game.stage.tick
    machines[1 - absent].session.urge()
    network.run(COUNTDOWN_SECONDS - 1)
    assert (host.game.stage.tick, machines[absent].session.table.countdown) == (paused_at, 2)
    network.run(3)
    assert set(host.runner.ledger.since(absent, paused_at, 200)) > {IDLE}  # the computer drives
    machines[absent].session.paused = False
    network.run_until(lambda: host.game.seating.driver_of(absent).id)
    assert_same_game(network, machines)


@pytest.mark.parametrize(("absent", "outcome"), [(0, Outcome.LIVES_LOST), (1, Outcome.WON)])
def test_the_rest_can_go_on_without_someone_who_does_not_choose(absent, outcome):
    network = Network()
    machines = playing(network, campaign(2), frames=SLOW_FRAMES)
    end_the_stage(network, machines, outcome)
    machines[1 - absent].session.go_on(NEXT)
    network.run(COUNTDOWN_SECONDS + 1)
    assert machines[0].game.stage.over  # nothing happens unless someone asks
    machines[1 - absent].session.urge()
    network.run(COUNTDOWN_SECONDS + 1)
    assert not any(machine.game.stage.over for machine in machines)


def test_a_route_goes_where_an_absent_hosts_cursor_is():
    pack = packs.built_in("expedition", "Expedition")
    network = Network()
    host = network.host(["host", "open"], fps=20)
    guest = come(network, "Ann", "play")
    host.session.start(Game(EXPEDITION, pack, Setup(players=2)))
    host.session.point_at(1)
    network.run(1)
    guest.session.urge()
    network.run(COUNTDOWN_SECONDS + 1)
    for machine in (host, guest):
        assert (machine.game.campaign.snapshot().path, machine.game.stage.tick > 0) == ((1,), True)
