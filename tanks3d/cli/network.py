"""The commands `host` and `join`."""

import json
import re
import socket
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from ipaddress import ip_address
from typing import Final

from tanks3d.cli.games import (
    computer_seats,
    display_of,
    game_to_play,
    inputs_of,
    summary,
)
from tanks3d.cli.parser import HIGHEST_PORT, LONGEST_RUN
from tanks3d.cli.streams import output, warn
from tanks3d.errors import UserError, excerpt
from tanks3d.match.game import Game
from tanks3d.match.modes import MODES
from tanks3d.match.recorder import write_replay
from tanks3d.match.sources import Computer, Script, Source, unrolled
from tanks3d.net import connecting
from tanks3d.net.code import Code
from tanks3d.net.guest import Guest
from tanks3d.net.host import Host
from tanks3d.net.links import Reach
from tanks3d.net.relays import relay_url
from tanks3d.net.session import Session
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import MOST_SEATS
from tanks3d.shutdown import Shutdown
from tanks3d.storage.recordings.files import check_can_record
from tanks3d.storage.seats import Seat
from tanks3d.storage.settings_file import SettingsFile
from tanks3d.text import tr

_FEWEST_SEATS: Final = 2
"""The host's and one guest's."""
_HEADLESS_OPTIONS: Final = ("bot", "inputs", "ticks")
_OVERSLEEP: Final = 0.02
"""In ticks. Waking a little late makes sure that the next tick is due."""

SourceMaker = Callable[[Game, int], Source]
"""Makes what steers one of this computer's seats, given the game and the seat."""


def host(options: Namespace) -> None:
    _check_options(options)
    make_source = _source_maker(options)
    reach = _reach(options)._replace(port=options.port or 0)
    game = _game_to_host(options)
    code = connecting.fresh_code()
    output(json.dumps({"code": str(code)}))
    with closing(connecting.host(code, reach, (), not options.headless)) as session:
        session.offer(game, own=[0])
        if options.headless:
            ticks = LONGEST_RUN if options.ticks is None else options.ticks
            start_when_full = partial(_start_when_full, session, game, game.stage.tick + ticks)
            _play_headless(options, session, make_source, start_when_full)
        else:
            _open_window(options, session, game)


def _game_to_host(options: Namespace) -> Game:
    """The game that the options describe. Unless they say otherwise, it has a seat for a guest."""
    mode = MODES[options.mode]
    if max(mode.seats) < _FEWEST_SEATS:
        raise UserError(tr("{game} cannot be played over a network", game=tr(mode.title)))
    options.bot = False  # the host's own seat stays a person's, even if the bot stands in for them
    if not options.players:
        bots = computer_seats(options)
        with_a_guest = _FEWEST_SEATS + len(bots - {0})
        with_the_last_bot = max(bots, default=0) + 1
        options.players = min(max(with_a_guest, with_the_last_bot), MOST_SEATS)
    return game_to_play(options)


def join(options: Namespace) -> None:
    code = Code(options.code)
    _check_options(options)
    make_source = _source_maker(options)
    reach = _reach(options)
    addresses = _addresses(options.at, reach) if options.at else ()
    with closing(connecting.join(code, reach, [Seat()], addresses)) as session:
        if options.watch:
            session.purpose = "watch"
        if options.headless:
            _play_headless(options, session, make_source)
        else:
            _open_window(options, session)


def _reach(options: Namespace) -> Reach:
    if options.lan and options.relay:
        raise UserError(tr("--lan uses no relay, so it does not go with --relay"))
    if options.lan:
        return Reach.allowed(internet=False)
    relay = options.relay or SettingsFile(warn).values.relay
    return Reach.allowed(internet=True, relay=relay_url(relay))


def _open_window(options: Namespace, session: Host | Guest, game: Game | None = None) -> None:
    from tanks3d.ui import launch

    launch.lobby(display_of(options), warn, session, game, options.record)


def _check_options(options: Namespace) -> None:
    """Refuses all that can be refused before the network is used."""
    for name in _HEADLESS_OPTIONS:
        if getattr(options, name) and not options.headless:
            raise UserError(tr("{option} goes with --headless", option=f"--{name}"))
    connecting.check_possible()
    if options.record:
        check_can_record(options.record)


def _source_maker(options: Namespace) -> SourceMaker:
    script = Script(unrolled(inputs_of(options)))
    if options.bot:
        return Computer
    return lambda game, seat: script


def _addresses(text: str, reach: Reach) -> list[str]:
    """Looks up the `HOST:PORT` of `--at`, and gives the addresses that may be contacted."""
    name, _, port = text.strip().rpartition(":")
    is_a_port = re.fullmatch("[0-9]{1,5}", port) and 1 <= int(port) <= HIGHEST_PORT
    if not name or not is_a_port:
        raise UserError(tr("--at: {text} is not like 192.168.1.20:4000", text=excerpt(text)))
    try:
        found = socket.getaddrinfo(name.strip("[]"), port, type=socket.SOCK_DGRAM)
    except (OSError, UnicodeError) as error:
        raise UserError(tr("--at: no computer is known as {name}", name=excerpt(name))) from error
    ips = [str(address[0]) for *_, address in found]
    if not reach.internet:
        ips = [ip for ip in ips if not ip_address(ip).is_global]
    if not ips:
        raise UserError(tr("--at: {name} is beyond the local network", name=excerpt(name)))
    return [f"[{ip}]:{port}" if ":" in ip else f"{ip}:{port}" for ip in ips]


def _start_when_full(session: Host, game: Game, last_tick: int) -> None:
    if not session.runner and not session.seating.held_by("open"):
        session.start(game, last_tick)


class _HeadlessLoop:
    """Plays a session in real time, as the window's loop would."""

    def __init__(self, session: Session, make_source: SourceMaker) -> None:
        self._session = session
        self._make_source = make_source
        self._shown_at: dict[int, float] = {}
        """When each tick was played."""
        self._told_of_trouble = False

    def run(self, each_frame: Callable[[], None], shutdown: Shutdown) -> None:
        session = self._session
        before = time.perf_counter()
        while not (session.agreed or session.ended or shutdown.status):
            now = time.perf_counter()
            session.receive()
            each_frame()
            self._advance(now, now - before)
            session.send()
            self._print_notices()
            before = now
            next_frame = now + self._ticks_until_the_next() / TICKS_PER_SECOND
            time.sleep(max(next_frame - time.perf_counter(), 0))

    def _advance(self, now: float, seconds: float) -> None:
        runner = self._session.runner
        if not runner:
            return
        if runner.last_tick is None:
            runner.last_tick = LONGEST_RUN
        for seat in self._session.table.yours:
            if seat not in runner.sources:
                runner.sources[seat] = self._make_source(runner.game, seat)
        for _ in runner.advance(seconds):
            self._shown_at[runner.shown.tick] = now

    def _ticks_until_the_next(self) -> float:
        runner = self._session.runner
        if runner and runner.pace:
            return 1 - runner.clock.fraction + _OVERSLEEP
        return 1

    def _print_notices(self) -> None:
        session = self._session
        runner = session.runner
        # Once the stage is over, it is no news that the others leave.
        is_over = runner and runner.has_ended(runner.game.stage)
        while session.notices and not is_over:
            warn(session.notices.popleft())
        # A guest who has not got in yet ends with the same sentence.
        trouble = session.network_trouble if session.table.places else ""
        if trouble and not self._told_of_trouble:
            warn(trouble)
        self._told_of_trouble = bool(trouble)

    def seconds_played(self, last_tick: int) -> float:
        """The real time from the first tick to that one."""
        times = [at for tick, at in self._shown_at.items() if tick <= last_tick]
        return max(times, default=0) - min(times, default=0)


def _play_headless(
    options: Namespace,
    session: Session,
    make_source: SourceMaker,
    each_frame: Callable[[], None] = lambda: None,
) -> None:
    """Plays one stage without a window, and prints how it went."""
    shutdown = Shutdown()
    loop = _HeadlessLoop(session, make_source)
    try:
        loop.run(each_frame, shutdown)
    finally:
        fault = "" if session.agreed else session.ended
        session.close()
        if options.record and session.runner:
            write_replay(session.runner.game, options.record)
    if shutdown.status:
        sys.exit(shutdown.status)
    if runner := session.runner:
        facts = {
            "seconds": round(loop.seconds_played(runner.game.stage.tick), 3),
            "input_delay_ticks": runner.input_delay,
            "stalled_ticks": runner.stalled_ticks,
            "repairs": session.repairs,
        }
        output(json.dumps(summary(runner.game) | facts))
    if fault:
        raise UserError(fault)
