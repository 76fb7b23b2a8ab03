"""Everything that one machine says to another, with its bounds.

Commands go as datagrams, each repeating all that the other side lacks. The rest goes in order, and
mostly states how things stand, so that a new connection needs only the latest of each.
"""

import zlib
from typing import Annotated, Final, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from tanks3d.rules.game import MOST_SEATS, Opening
from tanks3d.storage.identity import SECRET_BYTES
from tanks3d.storage.recordings.model import Recording, unpack
from tanks3d.storage.seats import Seat, SeatNumber
from tanks3d.text import phrase

RELEASE: Final = "0.2.0"
"""Only equal releases play together. `Hello` and `Bye` keep their shape, so that any can say so."""
LONGEST_RUN: Final = 200
"""Ticks. Four of these fit the smallest datagram that QUIC allows."""
LONGEST_TEXT: Final = 60
MOST_FROM_GUEST: Final = 1200
MOST_FROM_HOST: Final = 16 << 20
"""Both in bytes, for one message."""
CALLS: Final = (
    phrase("Defend the base!"),
    phrase("Help!"),
    phrase("Follow me!"),
    phrase("Nice shot!"),
    phrase("Sorry!"),
    phrase("Good game!"),
)

Count = Annotated[int, Meta(ge=0, lt=1 << 40)]
Short = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Run: TypeAlias = tuple[SeatNumber, Count, Annotated[bytes, Meta(max_length=LONGEST_RUN)]]
"""A seat's commands, from a tick on."""
Check: TypeAlias = tuple[Count, Count]
"""A confirmed tick, and the checksum of the state there."""
Role = Literal["host", "guest", "open", "computer", "nobody"]
Doing = Literal["", "paused", "ready", "silent", "away"]
Reason = Literal["left", "version", "code", "full", "refused", "removed", "broken", "owner"]


class _Message(Struct, array_like=True):
    pass


class Hello(_Message, tag=0):
    release: Short
    proof: Annotated[bytes, Meta(max_length=64)]
    """That it knows the code. With none, it asks for the host's consent."""
    epoch: Count = 0
    """Of the stage that it has. They count up through a session, and 0 is none."""


class Bye(_Message, tag=1):
    reason: Reason
    release: Short = RELEASE


class Commands(_Message, tag=2):
    stamp: Count
    """Milliseconds, by the sender's clock."""
    echo: Count
    """The latest stamp that it has received, plus the time since."""
    epoch: Count = 0
    tick: Count = 0
    held: bool = True
    """Whether its clock stands."""
    confirmed: Count = 0
    check: Check = (0, 0)
    ends: Annotated[tuple[Count, ...], Meta(max_length=MOST_SEATS)] = ()
    """Of its ledger."""
    runs: Annotated[tuple[Run, ...], Meta(max_length=MOST_SEATS)] = ()


class Call(_Message, tag=3):
    seat: SeatNumber
    which: Annotated[int, Meta(ge=0, lt=len(CALLS))]


class Wishes(_Message, tag=4):
    """A guest's. The first follows its `Hello`."""

    party: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=MOST_SEATS - 1)]
    paused: bool = False
    done_with: Count = 0
    """The epoch from which it is ready to go on."""
    picks: Annotated[dict[SeatNumber, Short], Meta(max_length=MOST_SEATS)] = {}
    secret: Annotated[bytes, Meta(max_length=SECRET_BYTES)] = b""
    """Proves the ids of its people. The host passes it on to nobody."""


class Astray(_Message, tag=5):
    """A guest's game differs from the host's."""

    tick: Count


class Place(Struct, array_like=True, frozen=True):
    holder: Role
    seat: Seat = Seat()
    doing: Doing = ""
    ping: Count = 0
    """Milliseconds, there and back."""


class Table(_Message, tag=6):
    """Who sits where. It is empty for a guest who is still waiting for consent."""

    game: Count = 0
    """The epoch with which the present game began, or 0 in the lobby."""
    mode: Short = ""
    pack: Short = ""
    places: Annotated[tuple[Place, ...], Meta(max_length=MOST_SEATS)] = ()
    yours: Annotated[tuple[SeatNumber, ...], Meta(max_length=MOST_SEATS)] = ()


class WholeGame(_Message, tag=7):
    """For starting, rejoining and repairing alike."""

    epoch: Count
    last_tick: Count | None
    packed: bytes

    @classmethod
    def of(cls, epoch: int, last_tick: int | None, recording: Recording) -> "WholeGame":
        return cls(epoch, last_tick, zlib.compress(msgspec.msgpack.encode(recording)))

    def recording(self) -> Recording:
        return msgspec.msgpack.decode(unpack(self.packed, 2 * MOST_FROM_HOST), type=Recording)


class NextStage(_Message, tag=8):
    last: Commands
    """The end of the stage before."""
    tick: Count
    opening: Opening


FromGuest: TypeAlias = Hello | Bye | Commands | Call | Wishes | Astray
FromHost: TypeAlias = Bye | Commands | Call | Table | WholeGame | NextStage
FROM_GUEST: Final = msgspec.msgpack.Decoder(FromGuest)
FROM_HOST: Final = msgspec.msgpack.Decoder(FromHost)
encode: Final = msgspec.msgpack.encode
M = TypeVar("M")


def decode(decoder: "msgspec.msgpack.Decoder[M]", data: bytes) -> M | None:
    """None if it is no message."""
    try:
        return decoder.decode(data)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None
