"""The commands `host` and `join`."""

import json
import socket
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from ipaddress import ip_address

from tanks3d.cli.games import display_of, games, inputs_of, summary
from tanks3d.cli.streams import output, progress_lines, warn
from tanks3d.errors import UserError, excerpt
from tanks3d.match import saves
from tanks3d.match.game import Game, random_seed
from tanks3d.match.modes import MODES
from tanks3d.match.recorder import as_replay, record
from tanks3d.match.sources import Computer, Script, Source, unrolled
from tanks3d.net import connecting
from tanks3d.net.code import Code
from tanks3d.net.guest import Guest
from tanks3d.net.host import Host
from tanks3d.net.links import Reach
from tanks3d.net.session import Session
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import MOST_SEATS
from tanks3d.shutdown import Shutdown
from tanks3d.storage.files import write_atomically
from tanks3d.storage.recordings.files import check_can_record, encode
from tanks3d.storage.seats import Seat
from tanks3d.text import tr

_LONGEST = 24 * 3600 * TICKS_PER_SECOND


def host(options: Namespace) -> None:
    source = _source(options)
    if len((mode := MODES[options.mode]).seats) < 2:
        raise UserError(tr("{game} cannot be played over a network", game=tr(mode.title)))
    options.seed = random_seed() if options.seed is None else options.seed
    # The host's own seat stays a person's, even where a bot stands in for that person.
    options.bot = False
    bots = {*options.bots, *[1] * options.teammate}
    with_a_guest = max(len(bots - {0}) + 2, max(bots, default=0) + 1)
    options.players = options.players or min(with_a_guest, MOST_SEATS)
    game = saves.resume_latest(warn, progress_lines()) if options.resume else next(games(options))
    if len(game.seats if options.headless else game.people) < 2:
        raise UserError(tr("That game has no seat for a guest. See --players and --bots."))
    code = Code.fresh()
    output(json.dumps({"code": str(code)}))
    reach = Reach.allowed(not options.lan, options.port or 0)
    with closing(connecting.host(code, reach, (), not options.headless)) as session:
        if options.headless:
            session.offer(game, own=[0])
            last_tick = game.stage.tick + (_LONGEST if options.ticks is None else options.ticks)
            _play(options, session, source, partial(_start_when_full, session, game, last_tick))
        else:
            _open_window(options, session, game)


def join(options: Namespace) -> None:
    code, source = Code(options.code), _source(options)
    reach = Reach.allowed(not options.lan)
    addresses = _addresses(options.at, reach) if options.at else ()
    with closing(connecting.join(code, reach, [Seat()], addresses)) as session:
        if options.headless:
            _play(options, session, source)
        else:
            _open_window(options, session)


def _open_window(options: Namespace, session: Host | Guest, game: Game | None = None) -> None:
    from tanks3d.ui import launch

    launch.lobby(display_of(options), warn, session, game, options.record)


def _source(options: Namespace) -> Callable[[Game, int], Source]:
    """Of the local seat. All that can be refused is refused here, before the network is used."""
    for name in () if options.headless else ("bot", "inputs", "ticks"):
        if getattr(options, name):
            raise UserError(tr("{option} goes with --headless", option=f"--{name}"))
    connecting.check_possible()
    if options.record:
        check_can_record(options.record)
    script = Script(unrolled(inputs_of(options)))
    return Computer if options.bot else lambda game, seat: script


def _addresses(text: str, reach: Reach) -> list[str]:
    name, _, port = text.strip().rpartition(":")
    if not (name and port.isascii() and port.isdigit() and len(port) < 6 and 0 < int(port) < 65536):
        raise UserError(tr("--at: {text} is not like 192.168.1.20:4000", text=excerpt(text)))
    try:
        found = socket.getaddrinfo(name.strip("[]"), port, type=socket.SOCK_DGRAM)
    except (OSError, UnicodeError) as error:
        raise UserError(tr("--at: no computer is known as {name}", name=excerpt(name))) from error
    every = (str(address[0]) for *_, address in found)
    if not (hosts := [ip for ip in every if reach.internet or not ip_address(ip).is_global]):
        raise UserError(tr("--at: {name} is beyond the local network", name=excerpt(name)))
    return [f"[{ip}]:{port}" if ":" in ip else f"{ip}:{port}" for ip in hosts]


def _start_when_full(session: Host, game: Game, last_tick: int) -> None:
    if not session.runner and not session.seating.held_by("open"):
        session.start(game, last_tick)


def _play(
    options: Namespace,
    session: Session,
    source: Callable[[Game, int], Source],
    each_frame: Callable[[], None] = lambda: None,
) -> None:
    shutdown, before = Shutdown(), time.perf_counter()
    shown_at: dict[int, float] = {}
    warned = False
    try:
        while not (session.agreed or session.ended or shutdown.status):
            now, wait = time.perf_counter(), 1.0
            session.receive()
            each_frame()
            if runner := session.runner:
                runner.last_tick = _LONGEST if runner.last_tick is None else runner.last_tick
                for seat in set(session.table.yours) - runner.sources.keys():
                    runner.sources[seat] = source(runner.game, seat)
                for _ in runner.advance(now - before):
                    shown_at[runner.shown.tick] = now
                wait = 1.02 - runner.clock.fraction if runner.pace else 1
            session.send()
            while session.notices and not (runner and runner.has_ended(runner.game.stage)):
                warn(session.notices.popleft())
            if isinstance(session, Host) and session.network_trouble and not warned:
                warned = True
                warn(session.network_trouble)
            before = now
            time.sleep(max(now + wait / TICKS_PER_SECOND - time.perf_counter(), 0))
    finally:
        fault = "" if session.agreed else session.ended
        session.close()
        if options.record and (runner := session.runner) and not runner.game.mid_tick:
            write_atomically(options.record, encode(as_replay(record(runner.game)())))
    if shutdown.status:
        sys.exit(shutdown.status)
    if runner := session.runner:
        times = [at for tick, at in shown_at.items() if tick <= runner.game.stage.tick] or [0]
        facts = {
            "seconds": round(max(times) - min(times), 3),
            "input_delay_ticks": runner.input_delay,
            "stalled_ticks": runner.stalled_ticks,
            "repairs": session.repairs,
        }
        output(json.dumps(summary(runner.game) | facts))
    if fault:
        raise UserError(fault)
