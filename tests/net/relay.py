"""A stand-in for an iroh relay, over plain HTTP: `python -m tests.net.relay ADDRESS PORT RATE`.

It passes datagrams between its clients, and takes at most RATE bytes a second from each. It
believes whatever key a client names, so it is only fit for a network of the tests' own.
"""

import asyncio
import os
import sys
from collections import defaultdict
from contextlib import suppress
from http import HTTPStatus

from websockets import ConnectionClosed
from websockets.asyncio.server import serve

# Each message begins with one of these bytes.
CHALLENGE = b"\x00"
WELCOME = b"\x02"
PING = b"\x09"
PONG = b"\x0a"
DELIVERED_AS = {b"\x04": b"\x06", b"\x05": b"\x07"}
"""One datagram, and a batch of them: as they are sent, and as they are passed on."""
CHALLENGE_BYTES = 16
KEY_BYTES = 32


def parts_of(message):
    """A message's kind, the key that follows it, and the rest."""
    return message[:1], message[1 : 1 + KEY_BYTES], message[1 + KEY_BYTES :]


class Relay:
    def __init__(self, bytes_per_second):
        self._bytes_per_second = bytes_per_second
        self._clients = defaultdict(list)
        """By key. Of several connections with one key, the newest that is still open is used."""

    async def serve_client(self, client):
        with suppress(ConnectionClosed):
            await client.send(CHALLENGE + os.urandom(CHALLENGE_BYTES))
            _, key, _ = parts_of(await client.recv())
            await client.send(WELCOME)
            self._clients[key].append(client)
            try:
                await self._carry(key, client)
            finally:
                self._clients[key].remove(client)

    async def _carry(self, key, client):
        now = asyncio.get_running_loop().time
        paid_until = now()
        async for message in client:
            kind, receiver, datagrams = parts_of(message)
            if kind == PING:
                await client.send(PONG + message[1:])
            elif kind in DELIVERED_AS:
                await asyncio.sleep(paid_until - now())
                paid_until = max(paid_until, now()) + len(message) / self._bytes_per_second
                await self._deliver(receiver, DELIVERED_AS[kind] + key + datagrams)

    async def _deliver(self, receiver, message):
        if self._clients[receiver]:
            with suppress(ConnectionClosed):
                await self._clients[receiver][-1].send(message)


def answer_probe(connection, request):
    """iroh measures a relay by asking for `/ping` before it connects."""
    if request.path != "/relay":
        return connection.respond(HTTPStatus.OK, "")
    return None


async def main(address, port, bytes_per_second):
    relay = Relay(int(bytes_per_second))
    async with serve(
        relay.serve_client,
        address,
        int(port),
        process_request=answer_probe,
        subprotocols=["iroh-relay-v2"],
        compression=None,
    ) as server:
        print("ready", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
