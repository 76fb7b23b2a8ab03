"""A link over one of iroh's connections: a stream of sized messages, and datagrams."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from iroh import BiStream, Connection, IrohError, RecvStream, SendStream

from tanks3d.net.background import Background
from tanks3d.net.protocol import MOST_FROM_GUEST, MOST_FROM_HOST

PARTING_SECONDS: Final = 4
_MOST_UNREAD: Final = 64
_MOST_UNSENT: Final = 2 * MOST_FROM_HOST
_CHUNK: Final = 16 << 10


class QuicLink:
    def __init__(
        self, connection: Connection, background: Background, now: Callable[[], float]
    ) -> None:
        self.key, self.closed = connection.remote_id().to_bytes(), False
        self._connection, self._background, self._now = connection, background, now
        self._sure: deque[tuple[float, bytes]] = deque()
        self._tossed: deque[tuple[float, bytes]] = deque(maxlen=_MOST_UNREAD)
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._unsent, self._parting = 0, asyncio.Event()
        self._room_when_idle = connection.datagram_send_buffer_space()

    def arrivals(self) -> list[tuple[float, bytes]]:
        return [box.popleft() for box in (self._sure, self._tossed) for _ in range(len(box))]

    def send(self, data: bytes) -> None:
        self._background.call(self._queue, data)

    def toss(self, data: bytes) -> None:
        self._background.call(self._toss, data)

    def close(self) -> None:
        self._background.call(self.part)

    def part(self) -> None:
        self._outbox.put_nowait(None)
        self._parting.set()

    def _queue(self, data: bytes) -> None:
        self._unsent += len(data)
        if self._unsent > _MOST_UNSENT:
            self.part()
        elif not self.closed:
            self._outbox.put_nowait(data)

    def _toss(self, data: bytes) -> None:
        """Where QUIC is holding datagrams back, more would only queue and come stale."""
        with suppress(IrohError):
            if self._connection.datagram_send_buffer_space() >= self._room_when_idle:
                self._connection.send_datagram(data)

    async def run(self, stream: BiStream, longest: int) -> None:
        """Until either side parts. The one that reads the end closes, so all before it is read."""
        spawn = self._background.spawn
        helpers = [spawn(self._write(stream.send())), spawn(self._catch())]
        ends = [spawn(self._read(stream.recv(), longest)), spawn(self._linger())]
        try:
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.closed = True
            self._connection.close(0, b"")
            for task in (*helpers, *ends):
                task.cancel()

    async def _linger(self) -> None:
        await self._parting.wait()
        await asyncio.sleep(PARTING_SECONDS)

    async def _write(self, stream: SendStream) -> None:
        with suppress(IrohError):
            while (data := await self._outbox.get()) is not None:
                sized = len(data).to_bytes(4) + data
                for start in range(0, len(sized), _CHUNK):
                    await stream.write_all(sized[start : start + _CHUNK])
                self._unsent -= len(data)
            await stream.finish()

    async def _read(self, stream: RecvStream, longest: int) -> None:
        with suppress(IrohError):
            while (size := int.from_bytes(await stream.read_exact(4))) <= longest:
                data = await stream.read_exact(size)
                self._sure.append((self._now(), data))
                while len(self._sure) >= _MOST_UNREAD or (size > _CHUNK and self._sure):
                    await asyncio.sleep(0.02)

    async def _catch(self) -> None:
        with suppress(IrohError):
            while len(data := await self._connection.read_datagram()) <= MOST_FROM_GUEST:
                self._tossed.append((self._now(), data))
