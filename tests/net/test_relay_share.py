"""Sharing a slow relay: the players' commands first, and a watcher's game from what is left."""

from asyncio import Event

import pytest

pytest.importorskip("iroh")

from tanks3d.net.quic_link import RELAYED_CHUNK_BYTES
from tanks3d.net.relay_share import RelayShare

DATAGRAM_BYTES = 260
"""With its acknowledgement, as measured."""
STEP_SECONDS = 0.1


class BusyLink:
    """It sends every datagram that it may and, if it is a watcher's, an endless message."""

    is_relayed = True
    round_trip = 0.2

    def __init__(self, number, is_for_watching):
        self.key = bytes([number])
        self.is_for_watching = is_for_watching
        self.chunk_turn = Event()
        self.chunk_turn.set()
        self.datagrams = 0
        self.chunks = 0
        self.bytes_sent = 0

    def limit_to(self, per_second):
        self.datagrams = per_second

    def take_bytes_sent(self):
        sent = self.datagrams * DATAGRAM_BYTES * STEP_SECONDS
        if self.is_for_watching and self.chunk_turn.is_set():
            self.chunk_turn.clear()
            self.chunks += 1
            sent += RELAYED_CHUNK_BYTES
        self.bytes_sent += sent
        return sent


def test_three_players_and_four_watchers_fit_16_kilobytes_a_second():
    players = [BusyLink(number, False) for number in range(3)]
    watchers = [BusyLink(number, True) for number in range(4)]
    share = RelayShare()
    for step in range(100):
        share.share_out(players + watchers, step * STEP_SECONDS)
    assert sum(link.bytes_sent for link in players + watchers) < 10 * 16_000
    assert min(link.datagrams for link in players) >= 10
    assert watchers[0].chunks > 15
