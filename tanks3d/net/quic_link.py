"""A `Link` over one of iroh's connections.

Sure messages go over one stream, each after its size. Tossed ones go as datagrams. The game's
thread uses the methods of `Link`, and everything else runs on the background thread.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from iroh import BiStream, Connection, IrohError, RecvStream, SendStream

from tanks3d.net.background import Background
from tanks3d.net.protocol import MOST_FROM_GUEST, MOST_FROM_HOST
from tanks3d.net.throttle import Throttle

PARTING_SECONDS: Final = 4
"""How long the other side has to read our last messages."""
POLL_SECONDS: Final = 0.02
_MOST_UNREAD: Final = 64
"""Messages of each kind that wait for the game."""
_MOST_UNSENT_BYTES: Final = 2 * MOST_FROM_HOST
_LARGEST_DATAGRAM: Final = MOST_FROM_GUEST
_CHUNK_BYTES: Final = 16 << 10
_SIZE_BYTES: Final = 4
_PULSE_SECONDS: Final = 0.1
_PULSES_UNTIL_DEAD: Final = 10
"""Pulses are counted rather than seconds, so that a stall on this side kills no link."""
_RELAYED_PULSES_UNTIL_DEAD: Final = 25
"""A relay may have a queue."""
_RELAYED_PULSES_UNTIL_PROBE: Final = 10
"""Through a relay, short gaps between packets are usual."""
_RELAYS_HEADER_BYTES: Final = 34
"""What a packet grows by on its way to a relay."""
RELAYED_CHUNK_BYTES: Final = 1000
"""A long message goes through a relay bit by bit, so that the other links are not starved."""
_TRICKLING_BYTES: Final = 4 * RELAYED_CHUNK_BYTES
"""Only a longer message takes so long that the players are told of it."""
_DATAGRAMS_AT_ONCE: Final = 2
_MILLISECONDS: Final = 1000


class QuicLink:
    def __init__(
        self,
        connection: Connection,
        background: Background,
        now: Callable[[], float],
        origin: str = "",
    ) -> None:
        self.key = connection.remote_id().to_bytes()
        self.origin = origin
        self.is_for_watching = False
        self.closed = False
        self.is_dead = False
        """Whether no packet has come for a while, not even an acknowledgement."""
        self.is_relayed = False
        self.is_trickling = False
        self.round_trip = 0.0
        """In seconds, as QUIC measures it."""
        self.chunk_turn = asyncio.Event()
        """The `RelayShare` sets it to let a long message go on by one chunk."""
        self.chunk_turn.set()
        self._bytes_counted = 0
        self._limit: float | None = None
        self._throttle: Throttle | None = None
        self._connection: Connection | None = connection
        """It is let go on closing, since it keeps its endpoint's port in use."""
        self._background = background
        self._now = now
        self._sure: deque[tuple[float, bytes]] = deque()
        self._tossed: deque[tuple[float, bytes]] = deque(maxlen=_MOST_UNREAD)
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        """None ends the stream."""
        self._unsent_bytes = 0
        self._parting = asyncio.Event()
        self._room_when_idle = connection.datagram_send_buffer_space()

    def arrivals(self) -> list[tuple[float, bytes]]:
        arrived = []
        for inbox in (self._sure, self._tossed):
            for _ in range(len(inbox)):  # the other thread may be adding more
                arrived.append(inbox.popleft())
        return arrived

    def send(self, data: bytes) -> None:
        self._background.call(self._queue, data)

    def toss(self, data: bytes) -> None:
        self._background.call(self._toss, data)

    def close(self) -> None:
        self._background.call(self.part)

    def part(self) -> None:
        """Close, once what has been queued is sent."""
        self._outbox.put_nowait(None)
        self._parting.set()

    def cut(self) -> None:
        """Close at once."""
        self.closed = True
        if self._connection:
            self._connection.close(0, b"")
        self._connection = None

    def limit_to(self, per_second: float | None) -> None:
        """Drop the datagrams beyond so many a second. Each repeats those before, so no harm."""
        if per_second != self._limit:
            self._limit = per_second
            self._throttle = Throttle(_DATAGRAMS_AT_ONCE, per_second) if per_second else None

    def take_bytes_sent(self) -> int:
        """What has been sent since the last call, as a relay would count it."""
        if not self._connection:
            return 0
        stats = self._connection.stats()
        before = self._bytes_counted
        self._bytes_counted = stats.udp_tx_bytes + stats.udp_tx_datagrams * _RELAYS_HEADER_BYTES
        return self._bytes_counted - before

    def _queue(self, data: bytes) -> None:
        self._unsent_bytes += len(data)
        if self._unsent_bytes > _MOST_UNSENT_BYTES:  # the other side has stopped reading
            self.part()
        elif not self.closed:
            self._outbox.put_nowait(data)

    def _toss(self, data: bytes) -> None:
        """Send a datagram, unless QUIC is holding some back: it would only queue and come stale."""
        if not self._connection:
            return
        if self._throttle and not self._throttle.allows(self._now()):
            return
        with suppress(IrohError):
            if self._connection.datagram_send_buffer_space() >= self._room_when_idle:
                self._connection.send_datagram(data)

    async def run(self, stream: BiStream, longest: int) -> None:
        """Carry messages of up to `longest` bytes, until either side parts.

        It is the side that reads the stream's end which closes, so nothing sent before is lost.
        """
        spawn = self._background.spawn
        writing = spawn(self._write(stream.send()))
        catching = spawn(self._catch_datagrams())
        reading = spawn(self._read(stream.recv(), longest))
        pulsing = spawn(self._feel_pulse())
        parting = spawn(self._wait_after_parting())
        try:
            await asyncio.wait([reading, parting], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.cut()
            for task in (writing, catching, reading, pulsing, parting):
                task.cancel()

    async def _feel_pulse(self) -> None:
        """Keep `is_dead`, `is_relayed` and `round_trip` up to date.

        When nothing comes, an empty datagram is sent. iroh's own threads acknowledge it, even if
        the other side's game is busy loading.
        """
        packets_before = 0
        quiet_pulses = 0
        while self._connection:
            packets = self._connection.stats().udp_rx_datagrams
            if packets == packets_before:
                quiet_pulses += 1
                if not self.is_relayed or quiet_pulses >= _RELAYED_PULSES_UNTIL_PROBE:
                    self._toss(b"")
            else:
                quiet_pulses = 0
            packets_before = packets
            paths = self._connection.paths()
            self.is_relayed = any(path.is_selected and path.is_relay for path in paths)
            patience = _RELAYED_PULSES_UNTIL_DEAD if self.is_relayed else _PULSES_UNTIL_DEAD
            self.is_dead = quiet_pulses >= patience
            self.round_trip = (self._connection.rtt() or 0) / _MILLISECONDS
            await asyncio.sleep(_PULSE_SECONDS)

    async def _wait_after_parting(self) -> None:
        await self._parting.wait()
        await asyncio.sleep(PARTING_SECONDS)

    async def _write(self, stream: SendStream) -> None:
        with suppress(IrohError):
            while True:
                data = await self._outbox.get()
                if data is None:
                    break
                await self._write_in_chunks(stream, len(data).to_bytes(_SIZE_BYTES) + data)
                self._unsent_bytes -= len(data)
            await stream.finish()

    async def _write_in_chunks(self, stream: SendStream, data: bytes) -> None:
        start = 0
        while start < len(data):
            self.is_trickling = self.is_relayed and len(data) > _TRICKLING_BYTES
            if start and self.is_relayed:
                self.chunk_turn.clear()
                await self.chunk_turn.wait()
            size = RELAYED_CHUNK_BYTES if self.is_relayed else _CHUNK_BYTES
            await stream.write_all(data[start : start + size])
            start += size
        self.is_trickling = False

    async def _read(self, stream: RecvStream, longest: int) -> None:
        with suppress(IrohError):
            while True:
                size = int.from_bytes(await stream.read_exact(_SIZE_BYTES))
                if size > longest:
                    return
                data = await stream.read_exact(size)
                self._sure.append((self._now(), data))
                # Let the game catch up, so that memory holds one large message at most.
                most_unread = 1 if size > _CHUNK_BYTES else _MOST_UNREAD
                while len(self._sure) >= most_unread:
                    await asyncio.sleep(POLL_SECONDS)

    async def _catch_datagrams(self) -> None:
        with suppress(IrohError):
            while self._connection:
                data = await self._connection.read_datagram()
                if len(data) > _LARGEST_DATAGRAM:
                    return
                if data:
                    self._tossed.append((self._now(), data))
