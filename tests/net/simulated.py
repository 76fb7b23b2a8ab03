"""Whole sessions over a slow, lossy network with a clock of its own, and no sockets."""

import heapq
from collections import defaultdict, deque
from itertools import count
from random import Random

import pytest

from tanks3d.net.guest import Guest
from tanks3d.net.host import Host
from tanks3d.net.links import Reach
from tanks3d.net.own_code import OwnCode
from tanks3d.net.protocol import Place
from tanks3d.rules.buttons import FIRE, STEER
from tanks3d.storage.seats import Seat

pytest.importorskip("iroh")  # for its signatures
CODE = OwnCode.fresh(b"the host's secret")
HOST = b"host"


class PostedLink:
    origin = "192.168.1.2"
    is_trickling = False

    def __init__(self, wire, key, number):
        self._wire, self.key, self._number = wire, key, number
        self.closed, self.inbox = False, []

    def arrivals(self):
        arrived, self.inbox = self.inbox, []
        return arrived

    def _post(self, kind, data=b""):
        if not self.closed:
            self._wire.outbox.append((self.key, self._number, kind, data))

    def send(self, data):
        self._post("sure", data)

    def toss(self, data):
        self._post("tossed", data)

    def close(self):
        self._post("close")
        self.closed = True


class PostedWire:
    """Its letters are plain data, so it may be in another process."""

    fault, internet, offline, addresses = "", False, False, ()
    reach = Reach(internet=False)
    is_closed = False
    host = HOST
    """The key that it dials."""

    def __init__(self, key):
        self.key, self.time, self.outbox = key, 0.0, []
        self._links, self._new, self._dialled_at, self._numbers = {}, [], -9, count()

    def now(self):
        return self.time

    def deliver(self, at, sender, number, kind, data):
        if self.is_closed:
            return
        if kind in ("dial", "answer"):
            self._new.append(PostedLink(self, sender, number))
            self._links[sender, number] = self._new[-1]
            self.outbox += [(sender, number, "answer", b"")] * (kind == "dial")
        elif link := self._links.get((sender, number)):
            link.closed |= kind == "close"
            link.inbox += [(at, data)] * (not link.closed)

    def new_links(self):
        new, self._new = self._new, []
        return new

    def dial(self):
        if self.time > self._dialled_at + 1:
            self._dialled_at = self.time
            self.outbox.append((self.host, next(self._numbers), "dial", b""))

    def use(self, code):
        if self.key == HOST:
            self._close_links()

    def close(self):
        self.is_closed = True
        self._close_links()

    def _close_links(self):
        for link in self._links.values():
            link.close()


class Machine:
    """A session with its frames. `source(game, seat)` plays each of its own seats."""

    def __init__(self, session, source=None, fps=60, drift=1.0):
        self.session, self.key, self._source = session, session.wire.key, source
        self.fps, self.drift, self.events, self.shown_ticks = fps, drift, [], 0

    @property
    def runner(self):
        return self.session.runner

    @property
    def game(self):
        return self.session.runner.game

    def frame(self, now, letters):
        session, wire = self.session, self.session.wire
        passed, wire.time = now * self.drift - wire.time, now * self.drift
        for at, *letter in letters:
            wire.deliver(at * self.drift, *letter)
        session.receive()
        if runner := session.runner:
            for seat in session.table.yours if self._source else ():
                if seat not in runner.sources:
                    runner.sources[seat] = self._source(runner.game, seat)
            self.play(runner, passed)
        session.send()
        posted, wire.outbox = wire.outbox, []
        return posted

    def play(self, runner, seconds):
        for events in runner.advance(seconds):
            self.events += events
            self.shown_ticks += 1


class Fidget:
    """Like a restless person: it holds a direction for a while, and taps fire."""

    def __init__(self, _game, seat):
        self._dice, self._way = Random(seat), 0

    def command(self, stage):
        if self._dice.random() < 0.06:
            self._way = self._dice.choice((0, STEER[0], *STEER))
        up = stage.tick > 30 and self._way == STEER[0]
        return self._way | FIRE * (up and self._dice.random() < 0.2)


class Network:
    def __init__(self, rtt=0.15, jitter=0.01, loss=0.05, seed=0):
        self.rtt, self.jitter, self.loss, self.cut = rtt, jitter, loss, set()
        self.now, self.machines, self.bytes_sent = 0.0, [], defaultdict(int)
        self._dice, self._order, self._frames = Random(seed), count(), []
        self._tossed, self._streams = defaultdict(list), defaultdict(lambda: defaultdict(deque))

    def add(self, machine):
        self.machines.append(machine)
        due = self.now + self._dice.random() / 60
        heapq.heappush(self._frames, (due, next(self._order), machine))
        return machine

    def host(self, holders, source=None, kind=Machine, **frames):
        places = [Place(holder) for holder in holders]
        return self.add(kind(Host(self.wire(HOST), CODE, places), source, **frames))

    def join(self, *names, code=CODE, source=None, kind=Machine, computer=b"", **frames):
        """Guests who give the same `computer` have the same secret, as after a restart."""
        wire = self.wire(b"guest %d" % next(self._order))
        guest = Guest(wire, [Seat(name) for name in names or [""]], code, computer)
        return self.add(kind(guest, source, **frames))

    def wire(self, key):
        wire = PostedWire(key)
        wire.time = self.now
        return wire

    def through(self, wire, frame):
        """One frame of a machine that is not in `machines`, such as the window."""
        wire.time = self.now
        for letter in self.collect(wire.key):
            wire.deliver(*letter)
        frame()
        posted, wire.outbox = wire.outbox, []
        self.post(wire.key, posted)

    def run(self, seconds):
        end = self.now + seconds
        while self._frames and self._frames[0][0] <= end:
            self.now, order, machine = heapq.heappop(self._frames)
            if machine in self.machines:
                self.post(machine.key, machine.frame(self.now, self.collect(machine.key)))
                heapq.heappush(self._frames, (self.now + 1 / machine.fps, order, machine))
        self.now = end

    def run_until(self, done, most=30):
        end = self.now + most
        while not done():
            assert self.now < end, f"not within {most} s"
            self.run(0.05)

    def _is_lost(self, *ends):
        return self._dice.random() < self.loss or bool(self.cut.intersection(ends))

    def post(self, sender, letters):
        for receiver, number, kind, data in letters:
            self.bytes_sent[sender] += len(data)
            due = self.now + self.rtt / 2 + self._dice.uniform(-1, 1) * self.jitter
            letter = [due, sender, number, kind, data]
            if kind not in ("tossed", "dial"):
                self._streams[receiver][sender, number].append(letter)
            elif not self._is_lost(sender, receiver):
                heapq.heappush(self._tossed[receiver], letter)

    def collect(self, receiver):
        letters, tossed = [], self._tossed[receiver]
        for stream in self._streams[receiver].values():
            while stream and stream[0][0] <= self.now:
                if self._is_lost(stream[0][1], receiver):
                    stream[0][0] += 1.5 * self.rtt + 0.03
                else:
                    letters.append(stream.popleft())
        while tossed and tossed[0][0] <= self.now:
            letters.append(heapq.heappop(tossed))
        return letters
