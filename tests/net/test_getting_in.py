"""The code, the door, and what becomes of messages that no honest side would send."""

import zlib
from itertools import combinations
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec import structs

from tanks3d.errors import UserError
from tanks3d.match.recorder import record
from tanks3d.net import guest as guest_module
from tanks3d.net.code import SYMBOLS, Code
from tanks3d.net.links import Reach
from tanks3d.net.packing import packed, unpacked
from tanks3d.net.protocol import (
    FROM_GUEST,
    FROM_HOST,
    LONGEST_RUN,
    RELEASE,
    Astray,
    Bye,
    Call,
    Commands,
    Enquiry,
    Hello,
    NextStage,
    Swap,
    WholeGame,
    Wishes,
    decode,
    encode,
)
from tanks3d.rules.game import RESTART
from tanks3d.storage.seats import Seat
from tests.net.simulated import CODE, Network
from tests.net.test_playing import assert_same_game, campaign, playing

SOUND = "0TG1-PDP5-KT5Y"


def lobby(*holders):
    network = Network()
    return network, network.host(["host", *holders]).session


def test_the_release_that_is_compared_is_the_packages():
    assert f'version = "{RELEASE}"' in (Path(__file__).parents[2] / "pyproject.toml").read_text()


def test_a_code_is_read_however_it_was_written_down():
    assert str(Code(" 'otgl pdp5–ｋt5y'\n")) == str(Code.within(f"Join us: {SOUND}, now!")) == SOUND


def test_every_slip_of_one_symbol_and_every_swap_is_caught_at_once():
    plain = SOUND.replace("-", "")
    slips = {plain[:at] + symbol + plain[at + 1 :] for at in range(12) for symbol in SYMBOLS}
    for one, other in combinations(range(12), 2):
        swapped = list(plain)
        swapped[one], swapped[other] = plain[other], plain[one]
        slips.add("".join(swapped))
    for slip in slips - {plain}:
        with pytest.raises(UserError, match="Compare it with the host's"):
            Code(slip)


def test_neither_another_code_nor_an_overheard_proof_gets_anyone_in():
    network, host = lobby("open", "open")
    guesser, thief = network.join(code=Code(SOUND)), network.join(code=Code(str(CODE)))
    thief.session.code.proof_for = lambda key: CODE.proof_for(b"somebody else")
    network.run(3)
    assert all("wants the game's code" in each.session.ended for each in (guesser, thief))
    assert not (host.seating.guests or guesser.session.table.places)


def test_with_no_code_a_visitor_learns_nothing_until_the_host_agrees():
    network, host = lobby("open", "open")
    welcome, unwelcome = (network.join(name, code=None).session for name in ("Ann", "Bob"))
    network.run(40)
    assert not (welcome.table.places or welcome.ended or host.seating.guests)
    knocks = {visitor.wishes.party[0].name: visitor for visitor in host.door.knocks}
    host.door.let_in(knocks["Ann"])
    host.door.bar(knocks["Bob"])
    network.run(2)
    assert (welcome.table.yours, unwelcome.ended) == ((1,), "The host did not let you in.")


def test_knocks_and_calls_are_limited():
    network, host = lobby("open", "open")
    guest, asked = network.join().session, 0
    for _ in range(20):
        network.join(code=None)
        network.run(0.5)
        asked += len(host.door.knocks)
        for visitor in host.door.knocks:
            host.door.bar(visitor)
    for _ in range(50):
        guest.call(0)
    network.run(2)
    assert (3 <= asked <= 5, len(host.calls)) == (True, 3)


@pytest.mark.parametrize("code", [CODE, None])
def test_a_full_game_says_so(code):
    network, _ = lobby("computer")
    guest = network.join(code=code).session
    network.run(3)
    assert guest.ended == "The game is full."


def test_another_version_is_told_which_to_install(monkeypatch):
    monkeypatch.setattr(guest_module, "RELEASE", "9.9")
    network, _ = lobby("open")
    guest = network.join().session
    network.run(3)
    assert f"The host has Tanks 3D {RELEASE}, and you have 9.9. Install" in guest.ended


@pytest.mark.parametrize(
    ("internet", "offline", "advice"),
    [
        (False, False, "on another network"),
        (True, False, "choose the internet"),
        (False, True, "on no network"),
        (True, True, "play over the LAN"),
    ],
)
def test_no_answer_says_what_to_try_within_twenty_seconds(internet, offline, advice):
    guest = (network := Network()).join(fps=10).session
    guest.wire.internet, guest.wire.offline = internet, offline
    network.run(19)
    assert advice in guest.ended


def test_a_guest_who_is_removed_is_told_and_its_seat_is_open():
    network, host = lobby("open")
    guest = network.join().session
    network.run(2)
    host.reception.remove(*host.seating.guests)
    network.run(2)
    assert (guest.ended, host.table.places[1].holder) == (
        "The host has gone on without you.",
        "open",
    )


def test_a_party_gets_the_seats_that_there_are_with_plain_names_and_colours_of_their_own():
    network, host = lobby("open", "open")
    guest = network.join("\x1b[2J{0}\n", "Bo", "Cy").session
    guest.people = tuple(structs.replace(seat, colour=0) for seat in guest.people)
    network.run(2)
    assert [(seat.name, seat.colour) for seat in host.seating.seats[1:]] == [
        ("[2J{0}", 1),
        ("Bo", 2),
    ]
    assert list(host.notices) == ["[2J{0} has joined."]


@pytest.mark.parametrize(
    ("limit", "reach"),
    [("", Reach(True)), ("lan", Reach(False)), ("anything else", Reach(False, loopback=True))],
)
def test_the_environment_can_forbid_the_internet(monkeypatch, limit, reach):
    monkeypatch.setenv("TANKS3D_NETWORK", limit)
    assert Reach.allowed(internet=True) == reach


@pytest.mark.parametrize(
    "change",
    [
        {"levels": [zlib.compress(b"tanks3d level 1\nenemies: 1 dragon\nmap:\n..\n")]},
        {"levels": [zlib.compress(bytes(40 << 20), 1)]},
        {"rules": b'{"battle": {"lives": -1}}'},
        {"snapshot": zlib.compress(b"\x80")},
        {"mode": "dash"},
    ],
    ids=["level", "bomb", "rules", "snapshot", "mode"],
)
def test_the_hosts_game_passes_the_checks_that_a_file_does(change):
    network, host = lobby("open")
    guest = network.join().session
    network.run(2)
    recording = structs.replace(record(campaign(2))(), **change)
    host.seating.guests[0].send(WholeGame.of(1, None, recording))
    network.run(2)
    assert (guest.runner, guest.ended.startswith("The host's game: ")) == (None, True)


def mangled(message, dice):
    """Its bytes changed, or else one of its values."""
    data = bytearray(encode(message))
    if dice.random() < 0.3:
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(data) + 1)
            data[at : at + dice.randrange(3)] = dice.randbytes(dice.randrange(3))
        return bytes(data)
    whole = part = msgspec.msgpack.decode(data)
    while (
        isinstance(part[at := dice.randrange(len(part))], list) and part[at] and dice.randrange(5)
    ):
        part = part[at]
    odd = [0, 1, 2, 3, 4, 200, (1 << 40) - 1, -1, 1 << 63, None, True, 0.5, "", "{0}", [], {}]
    part[at] = dice.choice([*odd, dice.randbytes(200), b"", [part[at]] * 5, [3] * 4, [1, 1]])
    return encode(whole)


def samples(machine):
    session, stage = machine.session, machine.game.stage
    tick = stage.tick
    runs = tuple((seat, tick, packed(bytes(range(20)))) for seat in range(4))
    commands = Commands(1 << 30, 1, session.epoch, tick, False, tick, (0, 0), (tick,) * 4, runs)
    return [
        *[commands] * 6,
        *(Hello(RELEASE, b"proof"), Bye("left"), Call(1, 0), Astray(0), session.table),
        *(Swap(1, 0), Enquiry()),
        *(Wishes((Seat("A", 1),), False, 1, {1: "plating"}), NextStage(commands, tick, RESTART)),
    ]


def fuzz(seed, victim, frames):
    """Returns how many of the messages were well-formed, and so got past the decoder."""
    network, dice, through = Network(0.03, 0, 0, seed), Random(seed), 0
    host, bad, good = playing(network, campaign(3), frames=[{"fps": 20}] * 3)
    whole = WholeGame.of(1, None, structs.replace(record(host.game)(), game="", started=""))
    decoder = FROM_GUEST if victim == "host" else FROM_HOST
    for _ in range(frames):
        if bad.session.ended:
            network.machines.remove(bad)
            network.run(0.2)
            bad = network.join(fps=20)
            network.run_until(lambda bad=bad: bad.runner)
        link = host.session.seating.guest_in(1).link if victim == "host" else bad.session._host.link
        data = mangled(dice.choice([*samples(good), whole]), dice)
        message = decode(decoder, data)
        through += message is not None
        if message or dice.random() < 0.02:  # what is unreadable only ends the link
            link.inbox.append((network.now, data))
            network.run(0.3 if message is None or isinstance(message, Bye) else 0.05)
    bad.session.close()
    network.run(1)
    assert not good.session.repairs
    assert_same_game(network, [host, good])
    return through


@pytest.mark.parametrize("victim", ["host", "guest"])
def test_mangled_messages_crash_nothing_and_spoil_no_one_elses_game(victim):
    assert fuzz(0, victim, 300) > 20


@pytest.mark.parametrize("victim", ["host", "guest"])
def test_an_unreadable_message_ends_the_link_and_says_so(victim):
    network, host = lobby("open")
    guest = network.join().session
    network.run(2)
    (guest._host if victim == "host" else host.seating.guests[0]).link.send(b"\xc1")
    network.run(2)
    assert ("unreadable" in guest.ended, host.seating.guests) == (True, [])


def test_a_run_of_commands_unpacks_as_it_was_and_never_past_the_limit():
    commands = Random(0).randbytes(LONGEST_RUN)
    datagram = decode(FROM_GUEST, encode(Commands(0, 0, runs=((0, 0, packed(commands)),))))
    [(_, _, run)] = datagram.runs
    assert unpacked(run) == commands
    assert unpacked(packed(bytes(10_000))) == bytes(LONGEST_RUN)
    assert unpacked(b"\xff\xff") == b""


def test_no_bytes_make_the_decoders_raise_or_take_what_is_too_large():
    dice = Random(0)
    nested, vast = b"\x91" * 100_000, b"\x92\x04\xdd\xff\xff\xff\xff"
    too_long = [encode(Hello("x" * 61, b"")), encode(Commands(0, 0, runs=((0, 0, bytes(217)),)))]
    for decoder in (FROM_GUEST, FROM_HOST):
        assert not any(decode(decoder, data) for data in (b"", nested, vast, *too_long))
        for _ in range(20_000):
            head = bytes([0x90 + dice.randrange(11), dice.randrange(9)])
            message = decode(decoder, head + dice.randbytes(dice.randrange(12)))
            assert message is None or decode(decoder, encode(message)) == message
