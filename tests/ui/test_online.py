"""The window on one side of a simulated link at 150 ms with 5% loss."""

import sys
import threading
from random import Random

import pytest

from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, EXPEDITION, VERSUS
from tanks3d.match.playback import Playback
from tanks3d.match.sources import Computer, Script
from tanks3d.net import connecting
from tanks3d.net.code import SYMBOLS
from tanks3d.net.guest import Guest
from tanks3d.net.host import Host
from tanks3d.rules.battle.actors import LIVE
from tanks3d.rules.battle.world import Verdict
from tanks3d.rules.buttons import LEFT, RESIGN
from tanks3d.rules.game import NEXT, RETRY, Outcome, Setup
from tanks3d.storage.identity import own_secret
from tanks3d.storage.presets import NamedPreset
from tanks3d.storage.shelves import RECENT, SAVES
from tanks3d.text import tr
from tanks3d.ui.platform import clipboard
from tests.net.simulated import CODE, HOST, Network
from tests.net.soak import Willing
from tests.rules.test_versus import FLAT
from tests.support import OPEN, WALLED
from tests.ui.test_flow import ONE_TARGET
from tests.ui.test_random_input import poke_around

QUICK = NamedPreset().changed("battle", after_win_ticks=10)


@pytest.fixture
def network(user, monkeypatch):
    network, alone = Network(), user.wait
    wires = [network.wire(b"none yet")]

    def wire(key):
        wires[:] = [network.wire(key)]
        return wires[0]

    def wait(frames, fps=60):
        for _ in range(frames):
            network.run(1 / fps)
            network.through(wires[0], lambda: alone(1, fps))

    def join(code, _, people):
        return Guest(wire(b"we %f" % network.now), people, code, own_secret())

    user.wait = wait
    monkeypatch.setattr(connecting, "check_possible", lambda: None)
    monkeypatch.setattr(connecting, "host", lambda _, __, places: Host(wire(HOST), CODE, places))
    monkeypatch.setattr(connecting, "join", join)
    return network


def until(user, done):
    for _ in range(400):
        if done():
            return
        user.wait(1, fps=10)
    raise AssertionError(f"stuck on {user.on} with {user.texts()}")


def hosting(user, network, **options):
    user.open_mode("friends")
    user.choose("Host a game", "On this network")
    lobby, guest = user.screen, network.join("Boris", fps=20, **options)
    until(user, lambda: guest.session.table.yours)
    return lobby, guest


def joining(user, network, game, source=None, **options):
    host = network.host(["host", "open"], source, fps=20, **options)
    user.open_mode("friends")
    user.choose("Join with a code")
    user.type(str(CODE).lower())
    user.choose("On this network")
    until(user, lambda: "Waiting for the host to start." in user.texts())
    host.session.start(game)
    until(user, lambda: user.on == "PlayScreen" and user.screen.game.stage.tick > 40)
    return host


def game_of(mode, *levels, rules=QUICK, players=2):
    return Game(mode, Pack("Test", "test", levels), Setup(players=players), rules)


def test_nothing_touches_a_network_before_the_last_choice_and_the_relays_are_named(
    user, monkeypatch
):
    monkeypatch.setenv("TANKS3D_NETWORK", "")
    for module in ("zeroconf", "tanks3d.net.endpoints", "tanks3d.net.discovery"):
        monkeypatch.setitem(sys.modules, module, None)  # so that importing it fails
    monkeypatch.setattr(connecting, "check_possible", lambda: None)
    threads = set(threading.enumerate())
    user.open_mode("friends")
    user.choose("Host a game")
    assert "public relays" in " ".join(user.texts())
    assert "Over the internet" in user.texts()
    user.choose("Cancel", "Join with a code")
    user.type(str(CODE))
    assert "public relays" in " ".join(user.texts())
    assert set(threading.enumerate()) <= threads


def test_a_code_goes_in_by_pad_or_by_pasting_and_a_wrong_one_can_be_mended(user, plug, monkeypatch):
    monkeypatch.setattr(connecting, "check_possible", lambda: None)
    user.open_mode("friends")
    user.choose("Join with a code")
    user.type("0TG1PDP5KT5Z")
    assert "is wrong" in " ".join(user.texts())
    pad, (row, column) = plug(), divmod(SYMBOLS.index("Y"), 8)
    for button in ("b", *["down"] * (row + 1), *["right"] * column, "a"):
        pad.tap(button)
        user.wait(1)
    assert user.on == "ReachChoice"
    monkeypatch.setattr(clipboard, "paste", lambda: f"Come and play! {CODE}")
    user.choose("Cancel", "Join with a code")
    user.tap("enter")
    assert user.on == "ReachChoice"


def test_the_host_plays_with_a_guest_and_the_computer_saves_and_continues(user, network):
    lobby, guest = hosting(user, network)
    user.choose("Players here")
    user.tap("arrow_right", "enter", "escape")
    user.choose("Choose a game", "Start")
    until(user, lambda: guest.runner and guest.game.stage.tick > 60)
    play = user.screen
    assert [(seat.name, bool(seat.computer)) for seat in guest.game.seats] == [
        ("", False), ("Boris", False), ("", True),
    ]  # fmt: skip
    assert play.scene.watchers == [0], "the cameras follow only those who are here"
    user.tap("t", "t")
    guest.session.call(3)
    user.wait(15, fps=10)
    assert {"Boris", "Nice shot!", "Help!"} <= set(user.texts())
    assert any(text.endswith(" ms") for text in user.texts())
    assert [call.which for call in guest.session.calls] == [3, 1]

    user.send("interrupted")
    assert user.on == "PlayScreen"
    user.tap("escape")
    user.wait(10, fps=10)
    assert guest.session.table.places[0].doing == "paused"
    user.choose("Back to the lobby")
    until(user, lambda: not guest.runner)
    left_at = play.game.stage.tick
    user.choose("Close the lobby")
    until(user, lambda: guest.session.ended)
    network.machines.clear()

    user.tap("escape")
    lobby, guest = hosting(user, network)
    user.choose("Continue a saved game")
    user.tap("enter")
    until(user, lambda: user.screen is lobby)
    user.choose("Start")
    until(user, lambda: guest.runner)
    assert (guest.game.stage.tick, guest.session.table.yours) == (left_at, (1,))
    until(user, lambda: guest.game.stage.tick > left_at + 30)


def test_a_visitor_without_the_code_needs_a_deliberate_yes(user, network):
    user.open_mode("friends")
    user.choose("Host a game", "On this network")
    for answer, seats in (("Refuse", ()), ("Let them in", (1,))):
        visitor = network.join("<b>{0}", code=None).session
        user.wait_for("Knock")
        user.tap("enter")
        assert "<b>{0} is on this network, and asks to join." in user.texts()
        user.wait(6, fps=10)
        user.choose(answer)
        user.wait(15, fps=10)
        assert visitor.table.yours == seats
        assert "Close the lobby" in user.texts()


def test_a_guest_drives_rerolls_picks_its_upgrade_waits_loses_and_keeps_the_replay(user, network):
    host = joining(user, network, game_of(EXPEDITION, ONE_TARGET, WALLED), Computer)
    game = user.screen.game
    until(user, lambda: game.shown.players[1].phase is LIVE)
    user.hold("a", 1)
    assert game.shown.players[1].facing == LEFT != game.stage.players[1].facing
    user.wait_for("TallyScreen")
    user.send("interrupted")
    user.wait_for("UpgradeChoice")
    user.wait(6, fps=10)
    pick = game.campaign.offers(1, rerolled=True)[2]
    user.tap("arrow_down", "enter")
    user.rest()
    user.tap("arrow_right", "enter")
    until(user, lambda: "Waiting for P1…" in user.texts())
    host.session.go_on(host.game.onward())
    user.wait_for("PlayScreen")
    for career in (game.stage.players[1].career, host.game.stage.players[1].career):
        assert (career.upgrades, career.rerolls) == ((pick,), 0)

    host.session.paused = True
    until(user, lambda: "Paused by P1" in user.texts())
    host.session.paused, host.runner.sources[0] = False, Script([RESIGN] * 99)
    user.wait_for("GameOverScreen")
    host.session.go_on(RETRY)
    user.wait_for("PlayScreen")
    until(user, lambda: game.stage.tick > 30)
    host.session.close()
    user.wait_for("HostGone")
    assert game.finished, "the host has resigned again, so there is nothing to save"
    assert "The host has left the game. The game so far is under Replays." in " ".join(user.texts())
    (replay,) = RECENT.latest_first()
    assert (Playback(replay).length, SAVES.latest_first()) == (host.game.history.ticks, [])


def test_versus_goes_from_round_to_rematch_when_both_agree(user, network):
    rules = QUICK.changed("versus", rounds_to_win=1)
    host = joining(user, network, game_of(VERSUS, FLAT, rules=rules), Computer)
    game = user.screen.game
    user.wait_for("DecidingShot")
    user.wait_for("Standings")
    host.session.go_on(NEXT)
    user.wait(20, fps=10)
    assert (user.on, host.game.stage.over) == ("Standings", True)
    user.choose("Rematch")
    until(user, lambda: user.on == "PlayScreen" and game.stage.tick > 10)
    assert not host.session.repairs


def test_an_ending_that_is_only_guessed_is_not_announced(user, network):
    joining(user, network, game_of(BATTLE, WALLED))
    network.cut = {HOST}
    user.wait(10)
    user.screen.game.shown.decide(Verdict(Outcome.WON, 1))
    assert "STAGE 1 CLEAR" not in user.texts()
    until(user, lambda: "The connection is lost. Trying again…" in user.texts())
    assert user.on == "PlayScreen"


def test_the_host_sets_the_teams_across_machines(user, network):
    _, guest = hosting(user, network)
    other = network.join("Carla")
    until(user, lambda: other.session.table.yours)
    user.choose("Choose a game")
    user.tap("arrow_left")
    user.choose("Team 1")
    assert "P1 + Boris against Carla" in user.texts()
    user.choose("Start")
    until(user, lambda: guest.runner)
    assert [player.team for player in guest.game.stage.players] == [1, 1, 2]


def test_a_guest_who_knocks_during_play_is_let_in_from_the_pause_menu(user, network, plug):
    user.open_mode("friends")
    user.choose("Host a game", "On this network", "Choose a game", "Start")
    until(user, lambda: user.on == "PlayScreen" and user.screen.game.stage.tick > 90)
    play = user.screen
    network.join("Late", code=None, fps=20)
    assert not play.seating.driver_of(1).id
    until(user, lambda: {"Late", "asks to join"} <= set(user.texts()))
    pad = plug()
    for button in ("start", "down", "a", "start"):  # pause, Let them in, and resume
        pad.tap(button)
        user.wait(6, fps=10)
    until(user, lambda: play.seating.driver_of(1).id)
    assert "Late" in user.texts()


def test_a_kill_that_is_undone_leaves_no_mark(user, monkeypatch):
    stage, marks = user.start(ONE_TARGET).stage, []
    stage.freeze, terrain = 99, user.screen.scene.diorama.terrain
    monkeypatch.setattr(terrain, "stain", lambda x, y, *_, **__: marks.append((x, y)))
    user.wait(30)
    before = stage.snapshot()
    for undone in (True, False):
        user.tap("space")
        while not stage.scores[0]:
            user.wait(1)
        user.wait(10)
        if undone:
            stage.restore(before)
        user.wait(60)
        assert len(marks) == (not undone)


def wander(user, network, seed, steps):
    """With the window as the guest for an odd seed."""
    dice, seen = Random(seed), set()
    if seed % 2:
        mode, level = dice.choice(((EXPEDITION, ONE_TARGET), (VERSUS, FLAT), (BATTLE, OPEN)))
        joining(user, network, game_of(mode, level), Computer, kind=Willing)
    else:
        hosting(user, network, source=Computer, kind=Willing)
        user.choose("Choose a game")
        user.tap(*["arrow_right"] * dice.randrange(4), "enter")
    for step in range(steps // 5):
        if any(hasattr(screen, "session") for screen in user.app.screens):
            seen |= poke_around(user, seed << 16 | step, 5)
            if user.app.screens:
                user.wait(2, fps=5)
    return seen


@pytest.mark.parametrize("seed", range(2))
def test_random_input_on_either_side_crashes_nothing(user, network, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "PlayScreen" in wander(user, network, seed, 100)


def test_no_network_screen_cuts_russian_short(user, network):
    def choose(*labels):
        for label in labels:
            user.choose(tr(label))
            user.wait(2, fps=2)
            assert not user.app.overlay.canvas.cut_short

    user.app.change_settings(language="ru")
    user.open_mode("friends", tr("Play"))
    choose("Games on this network", "Back", "Join with a code")
    user.type(str(CODE))
    choose("On this network", "Cancel", "Host a game", "On this network")
    network.join("Boris")
    choose("Choose a game", "Start")
    user.tap("t", "escape")
    choose("Remove a guest", "Cancel", "Back to the lobby")
