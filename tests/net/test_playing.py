from collections import Counter
from dataclasses import replace

import pytest

from tanks3d.levels.collection import packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.digest import digest
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, EXPEDITION, ONSLAUGHT
from tanks3d.match.playback import Playback
from tanks3d.match.recorder import as_replay, record
from tanks3d.match.runner import Runner
from tanks3d.match.sources import Computer, Script
from tanks3d.net.host import WAITING_SECONDS
from tanks3d.rules.battle.actors import LIVE
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.world import Verdict
from tanks3d.rules.buttons import LEFT, RESIGN, STEER
from tanks3d.rules.game import RESTART, Opening, Outcome, Setup
from tanks3d.storage.presets import NamedPreset
from tests.net.simulated import Fidget, Network
from tests.support import WALLED, plain_data


def campaign(players, **options):
    return Game(BATTLE, packs.campaign(), Setup(players=players, seed=3), **options)


def playing(network, game, last_tick=None, source=Fidget, frames=({}, {}, {}, {})):
    holders = ["host", *("computer" if seat.computer else "open" for seat in game.seats[1:])]
    host = network.host(holders, source, **frames[0])
    for number in range(1, 1 + holders.count("open")):
        guest = network.join(
            f"Guest {number}", source=source, computer=b"pc %d" % number, **frames[number]
        )
        network.run_until(lambda guest=guest: guest.session.table.yours)
    host.session.start(game, last_tick)
    network.run_until(lambda: host.shown_ticks)
    return network.machines[:]


def assert_same_game(network, machines):
    for machine in machines:
        machine.session.paused = True
    network.run(2)
    states = [plain_data(machine.game.stage.snapshot()) for machine in machines]
    assert all(state == states[0] for state in states)
    replays = [as_replay(record(machine.game)()) for machine in machines]
    assert all(Playback("", recording=r).length == replays[0].ticks for r in replays)


@pytest.mark.parametrize(
    ("players", "rtt", "loss", "frames"),
    [
        (2, 0.15, 0.05, ({}, {"fps": 144})),
        (4, 0.15, 0.05, ({}, {"fps": 30}, {"drift": 1.01}, {"drift": 0.99})),
        (3, 0.3, 0.15, ({"fps": 30, "drift": 0.99}, {}, {})),
    ],
)
def test_a_bad_link_gives_the_same_game_at_full_speed(players, rtt, loss, frames):
    network = Network(rtt, 0.01, loss)
    machines = playing(network, campaign(players), frames=frames)
    network.run(8)
    for machine in machines:
        assert machine.runner.shown.tick == pytest.approx(480, abs=10)
        assert (machine.runner.stalled_ticks, machine.session.repairs) == (0, 0)
    assert machines[1].session.ping == pytest.approx(rtt * 1000, abs=10)
    assert_same_game(network, machines)


def test_a_clock_that_is_off_never_gets_far_from_the_hosts():
    network = Network()
    practice = Game(BATTLE, packs.campaign(), Setup(players=2, practice=True))
    host, guest = playing(network, practice, None, None, ({"fps": 20}, {"fps": 20, "drift": 1.03}))
    network.run(40)
    assert abs(guest.runner.shown.tick - host.runner.shown.tick) < 8


def test_your_own_tank_answers_on_the_very_tick():
    network = Network(0.3)
    _, guest = playing(network, campaign(2), source=None)
    network.run_until(lambda: guest.runner.shown.players[1].phase is LIVE)
    guest.runner.sources[1] = Script([STEER[LEFT]] * 9)
    guest.runner.step(), guest.runner.step()  # a tank steps on three ticks of four
    assert (guest.runner.shown.players[1].facing, guest.game.stage.players[1].facing) == (LEFT, 0)


def test_each_event_is_shown_once_and_grave_ones_only_if_true():
    network = Network(0.3, 0.01, 0.15)
    field = ONSLAUGHT.levels(None, NO_LEGEND, NamedPreset().values, 0)
    game = Game(ONSLAUGHT, field, Setup(players=2))
    host, guest = playing(network, game, last_tick=500)
    network.run_until(lambda: guest.session.agreed)
    playback = Playback("", recording=record(host.game)())
    playback.seek(0)
    truth = [event for _ in range(playback.length) for event in playback.step()]
    early = playback.length - 60
    for machine in (host, guest):
        grave = [
            [e for e in es if game.mode.is_grave(e) and e.tick < early]
            for es in (truth, machine.events)
        ]
        assert grave[0] == grave[1] != []
        shots = [
            Counter(e.slot for e in events if e.what is Happening.SHOT and e.tick < early)
            for events in (truth, machine.events)
        ]
        assert all(shots[1][slot] == pytest.approx(shots[0][slot], abs=1) for slot in (0, 1))
        assert len(machine.events) == pytest.approx(len(truth), rel=0.15)


def test_scripts_give_the_game_that_they_give_on_one_machine_even_through_a_cut():
    network, alone = Network(), campaign(2)
    host, guest = playing(network, campaign(2), last_tick=400)
    network.run(2)
    network.cut = {guest.key}
    network.run(10)
    assert [place.doing for place in host.session.table.places] == ["", "silent"]
    network.cut = set()
    network.run_until(lambda: guest.session.agreed and host.session.agreed, 7)
    Runner(alone, {seat: Fidget(alone, seat) for seat in (0, 1)}).skip(400)
    assert len({digest(game.stage.facts()) for game in (alone, host.game, guest.game)}) == 1


def test_the_computer_stands_in_for_a_guest_until_it_is_back():
    network = Network()
    host, guest = playing(network, campaign(2), source=None)
    network.cut = {guest.key}
    network.run(WAITING_SECONDS + 4)
    assert not host.game.seating.driver_of(1).id
    assert host.game.stage.players[1].y < guest.runner.shown.players[1].y
    network.cut = set()
    network.run_until(lambda: host.game.seating.driver_of(1).id, 5)
    guest.runner.sources[1] = Script([STEER[LEFT]] * 999)
    network.run(1)
    assert host.game.stage.players[1].last_command == STEER[LEFT]
    assert_same_game(network, [host, guest])


def test_a_guest_whose_game_crashed_rejoins_from_a_snapshot_with_the_whole_replay():
    network = Network()
    host, crashed = playing(network, campaign(2))
    network.run(2)
    network.machines.remove(crashed)
    network.run(2)
    again = network.join("Guest 1", source=Fidget, computer=b"pc 1")
    network.run_until(lambda: again.runner and host.game.seating.driver_of(1).id, 5)
    network.run(1)
    assert again.shown_ticks < host.shown_ticks - 100
    assert_same_game(network, [host, again])


def test_when_the_host_leaves_the_guests_are_told_and_have_its_replay():
    network = Network(loss=0.2)
    host, *guests = playing(network, campaign(3))
    network.run(2)
    host.session.close()
    network.run(2)
    for guest in guests:
        assert "host has left" in guest.session.ended
        assert record(guest.game)().parts == record(host.game)().parts


def test_a_guest_gives_up_on_a_host_that_has_vanished():
    network = Network()
    host, guest = playing(network, campaign(2))
    network.machines.remove(host)
    network.run(31)
    assert guest.session.has_lost_the_host


def test_anyone_can_pause_for_all():
    network = Network()
    host, guest, other = machines = playing(network, campaign(3))
    guest.session.paused = True
    network.run(1)
    ticks = [machine.runner.shown.tick for machine in machines]
    network.run(20)
    assert [machine.runner.shown.tick for machine in machines] == ticks
    assert [place.doing for place in other.session.table.places] == ["", "paused", ""]
    guest.session.paused = False
    network.run(1)
    assert host.game.stage.tick > ticks[0] + 30
    assert not any(machine.runner.stalled_ticks for machine in machines)


@pytest.mark.parametrize("side", [0, 1])
def test_a_divergence_is_found_logged_and_repaired(side, user_folders):
    network = Network()
    machines = playing(network, campaign(2))
    network.run(1)
    stage = machines[1].game.stage
    machines[side].game.stage.next_spawn += 1000
    network.run(3)
    assert [machine.session.repairs for machine in machines] == [1, 1]
    assert (user_folders / "network.log").read_text().count("divergence") == 2
    assert machines[1].game.stage is stage
    machines[0].session.paused = True
    network.run(2)
    assert plain_data(stage.snapshot()) == plain_data(machines[0].game.stage.snapshot())
    if side:
        assert_same_game(network, machines)


def test_a_guest_steers_only_its_own_seats_and_cannot_resign():
    network = Network()
    host, guest, _ = playing(network, campaign(3), source=None)
    guest.session._follow = lambda runner, _: runner.reconcile()
    guest.runner.own_seats, guest.runner.pace = [0, 1, 2], 1.2
    guest.runner.sources = {seat: Script([RESIGN | STEER[LEFT]] * 999) for seat in range(3)}
    network.run(2)
    assert [player.last_command for player in host.game.stage.players] == [0, STEER[LEFT], 0]
    assert host.game.stage.outcome is Outcome.UNFINISHED


def test_a_restart_is_the_hosts_alone_and_at_once():
    network = Network()
    host, guest = machines = playing(network, campaign(2))
    guest.session.go_on(RESTART)
    network.run(1)
    assert host.game.campaign.retries == 0
    host.session.go_on(RESTART)
    network.run(1)
    assert guest.game.campaign.retries == 1
    assert_same_game(network, machines)


def test_the_next_stage_waits_for_everyones_own_pick():
    network, level = Network(), replace(WALLED, roster=("basic",))
    rules = NamedPreset().changed("battle", after_win_ticks=5)
    game = Game(EXPEDITION, Pack("", "", (level,)), Setup(players=3), rules, bots=[2])
    host, guest = machines = playing(network, game, source=Computer)
    network.run_until(lambda: host.session.agreed and guest.session.agreed)
    offers = [game.campaign.offers(seat) for seat in range(3)]
    computers_pick = game.campaign.computers_pick(2)
    host.session.go_on(game.onward({0: offers[0][1]}))
    network.run(2)
    assert (game.campaign.number, guest.session.table.places[0].doing) == (1, "ready")
    guest.session.go_on(Opening(picks=tuple(offer[2] for offer in offers)))
    network.run(2)
    picked = [player.career.upgrades for player in guest.game.stage.players]
    assert picked == [(offers[0][1],), (offers[1][2],), (computers_pick,)]
    assert_same_game(network, machines)


def test_a_guests_copy_leaves_no_save_no_scores_and_no_path_of_the_hosts():
    network, pack = Network(), Pack("Mine", "path:file:///home/someone", (WALLED,))
    host, guest = playing(network, Game(BATTLE, pack, Setup(players=2)))
    assert (host.game.is_saved, guest.game.is_saved, guest.game.board) == (True, False, "")
    assert (guest.game.pack.key, guest.game.stage.level) == ("", WALLED)
    assert guest.game.id != host.game.id


@pytest.mark.parametrize("side", [0, 1])
def test_a_stage_that_ends_on_one_side_alone_is_repaired_too(side):
    network, rules = Network(), NamedPreset().changed("battle", after_win_ticks=5)
    host, guest = machines = playing(network, campaign(2, preset=rules))
    network.run_until(lambda: machines[side].game.stage.tick > 62)
    machines[side].game.stage.decide(Verdict(Outcome.WON, 1))
    network.run_until(lambda: guest.session.repairs)
    network.run(1)
    assert host.game.stage.over == guest.game.stage.over == (side == 0)


def test_one_session_goes_from_game_to_game_through_the_lobby():
    network = Network(loss=0.2)
    host, guest = machines = playing(network, campaign(2))
    network.run(2)
    first = [machine.game for machine in machines]
    host.session.stop()
    network.run_until(lambda: not guest.runner)
    assert record(first[0])().parts == record(first[1])().parts
    for _ in range(2):
        host.session.start(campaign(2))
        network.run(3)
        assert 60 < guest.game.stage.tick < 180
    assert_same_game(network, machines)


def test_the_other_guests_hear_of_one_who_leaves_and_learn_a_newcomers_name():
    network = Network()
    _, staying, leaving = playing(network, campaign(3))
    leaving.session.close()
    network.run(1)
    network.join("Carla")
    network.run(2)
    assert list(staying.session.notices) == [
        "Guest 2 has left. The computer takes over.",
        "Carla has joined.",
    ]
    assert staying.game.seats[2].name == "Carla"
