"""Sharing a relay among a wire's links. A relay may take only 16 kB/s from each computer."""

from collections.abc import Collection
from typing import Final

from tanks3d.net.quic_link import RELAYED_CHUNK_BYTES, QuicLink

_BYTES_PER_SECOND: Final = 14_500
"""Long messages keep the total under this, which leaves room for a newcomer's handshake."""
_MOST_SAVED_BYTES: Final = 2 * RELAYED_CHUNK_BYTES
_LONGEST_WAIT_SECONDS: Final = 1
"""However much else is being sent, a long message moves on by one chunk this often."""
_DATAGRAMS_IN_ALL: Final = 45
"""Each second, for all relayed links. With their acknowledgements they make about 11 kB."""
_MOST_FOR_A_PLAYER: Final = 15
_LEAST_FOR_A_PLAYER: Final = 5
_MOST_PER_ROUND_TRIP: Final = 4
"""A queue at the relay lengthens the round trip, and sending less then lets it drain."""
_FOR_A_WATCHER: Final = 3


class RelayShare:
    """The players' commands come first. Long messages, such as a whole game, get what is left."""

    def __init__(self) -> None:
        self._spare_bytes = 0.0
        """Below 0, more has been sent lately than a slow relay can have passed on."""
        self._shared_at = 0.0
        self._last_chunk_at = 0.0

    def share_out(self, links: Collection[QuicLink], now: float) -> None:
        """Call it several times a second."""
        relayed = []
        for link in links:
            sent = link.take_bytes_sent()
            if link.is_relayed:
                relayed.append(link)
                self._spare_bytes -= sent
            else:
                link.limit_to(None)
                link.chunk_turn.set()
        earned = (now - self._shared_at) * _BYTES_PER_SECOND
        self._spare_bytes = min(self._spare_bytes + earned, _MOST_SAVED_BYTES)
        self._shared_at = now
        _limit_datagrams(relayed)
        self._give_turns(relayed, now)

    def _give_turns(self, links: list[QuicLink], now: float) -> None:
        waiting = [link for link in links if not link.chunk_turn.is_set()]
        # The order stays the same, so that one message is finished before the next.
        waiting.sort(key=lambda link: (link.is_for_watching, link.key))
        turns = int(self._spare_bytes // RELAYED_CHUNK_BYTES)
        if now - self._last_chunk_at > _LONGEST_WAIT_SECONDS:
            turns = max(turns, 1)
        for link in waiting[: max(turns, 0)]:
            link.chunk_turn.set()
            self._last_chunk_at = now


def _limit_datagrams(links: list[QuicLink]) -> None:
    players = [link for link in links if not link.is_for_watching]
    watchers = [link for link in links if link.is_for_watching]
    for link in watchers:
        link.limit_to(_FOR_A_WATCHER)
    for_the_players = _DATAGRAMS_IN_ALL - _FOR_A_WATCHER * len(watchers)
    for link in players:
        share = min(for_the_players / len(players), _MOST_FOR_A_PLAYER)
        if share * link.round_trip > _MOST_PER_ROUND_TRIP:
            share = _MOST_PER_ROUND_TRIP / link.round_trip
        link.limit_to(max(round(share), _LEAST_FOR_A_PLAYER))
