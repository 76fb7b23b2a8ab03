"""Every message that one computer sends to another, with the limits on what it may hold.

`Commands` go as datagrams, which may be lost, so each repeats all that the other side lacks. The
other messages arrive surely and in order. Most of them state how things stand, so a new connection
needs only the latest of each.

An *epoch* numbers one playing of a stage. Epochs count up through a session, and 0 means none.
"""

import zlib
from typing import Annotated, Final, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from tanks3d.rules.game import MOST_SEATS, Opening
from tanks3d.storage.identity import KEY_BYTES, SIGNATURE_BYTES
from tanks3d.storage.recordings.model import Recording, unpack
from tanks3d.storage.seats import Name, Seat, SeatNumber
from tanks3d.text import phrase

RELEASE: Final = "0.3.1"
"""Only equal releases play together. `Hello` and `Bye` never change, so that any can say so."""
LONGEST_RUN: Final = 200
"""In ticks. Four runs of this length fit the smallest datagram that QUIC allows."""
_LONGEST_PACKED_RUN: Final = LONGEST_RUN + 16
"""In bytes. What cannot be packed grows a little."""
LONGEST_TEXT: Final = 60
MOST_WATCHERS: Final = 4
MOST_FROM_GUEST: Final = 1200
"""The bytes of one message from a guest."""
MOST_FROM_HOST: Final = 16 << 20
"""The bytes of one message from the host, which may hold a whole game."""
_LARGEST_GAME: Final = 2 * MOST_FROM_HOST
"""In bytes, once it is unpacked."""
_LONGEST_PROOF: Final = 64
SALT_BYTES: Final = 16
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
Key = Annotated[bytes, Meta(max_length=KEY_BYTES)]
Signature = Annotated[bytes, Meta(max_length=SIGNATURE_BYTES)]
Run: TypeAlias = tuple[SeatNumber, Count, Annotated[bytes, Meta(max_length=_LONGEST_PACKED_RUN)]]
"""A seat, a tick, and that seat's commands from that tick on, as `packing.py` packs them."""
Check: TypeAlias = tuple[Count, Count]
"""A confirmed tick, and the checksum of the game at that tick."""
Role = Literal["host", "guest", "open", "computer", "nobody"]
"""Who holds a seat, in words that mean the same at every computer."""
Doing = Literal["", "paused", "ready", "silent", "loading", "away"]
"""A player is `ready` to start or to go on, `silent` while their link is down, `loading` while a
relay brings them the game, and `away` while the computer drives for them."""
Purpose = Literal["play", "queue", "watch"]
"""What a guest has come for: a seat or else nothing, a seat or else to watch until there is one,
or only to watch."""
Team = Annotated[int, Meta(ge=0, le=2)]
Reason = Literal["left", "version", "code", "full", "refused", "removed", "broken", "owner"]
"""Why a connection ends. `guest.py` has the sentence for each."""


class _Message(Struct, array_like=True):
    """A message is sent as a list: its tag, and then its fields in order."""


class Hello(_Message, tag=0):
    """A guest's first message on each connection."""

    release: Short
    proof: Annotated[bytes, Meta(max_length=_LONGEST_PROOF)]
    """Shows that the guest knows the code. With none, it asks for the host's consent."""
    epoch: Count = 0
    """That of the stage which the guest has already, if it is coming back."""


class Bye(_Message, tag=1):
    """Either side's last message."""

    reason: Reason
    release: Short = RELEASE


class Commands(_Message, tag=2):
    """The datagram that both sides send all the time: new commands, and how the sender stands."""

    stamp: Count
    """The sender's clock, in milliseconds."""
    echo: Count
    """The latest stamp that the sender has received, plus the time since. It gives the ping."""
    epoch: Count = 0
    tick: Count = 0
    """The tick that the sender shows, guesses included."""
    held: bool = True
    """Whether the sender's game stands still."""
    confirmed: Count = 0
    """The tick up to which the sender has played without guessing."""
    check: Check = (0, 0)
    ends: Annotated[tuple[Count, ...], Meta(max_length=MOST_SEATS)] = ()
    """By seat, the first tick for which the sender's ledger has no command."""
    runs: Annotated[tuple[Run, ...], Meta(max_length=MOST_SEATS)] = ()


class Call(_Message, tag=3):
    """A player calls out one of the `CALLS`."""

    seat: SeatNumber
    which: Annotated[int, Meta(ge=0, lt=len(CALLS))]


class Wishes(_Message, tag=4):
    """What a guest wants. It is sent after `Hello`, and again whenever it changes."""

    party: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=MOST_SEATS - 1)]
    """The people at the guest's computer."""
    paused: bool = False
    done_with: Count = 0
    """The epoch after which the guest is ready to go on."""
    picks: Annotated[dict[SeatNumber, Short], Meta(max_length=MOST_SEATS)] = {}
    """The upgrades that its people have chosen, by seat."""
    key: Key = b""
    """Its computer's public key, from which the ids of its people are made."""
    signature: Signature = b""
    """Proves that the key is its own."""
    spare_code: Short = ""
    """The code under which it would carry on, if the host were gone."""
    purpose: Purpose = "play"
    ready: bool = False
    """Whether it has told the lobby that it is ready to start."""


class Urge(_Message, tag=9):
    """A player who is kept waiting asks to go on without whoever holds the game up."""


class Swap(_Message, tag=10):
    """In the lobby, a guest changes one of its seats for another person's."""

    own: SeatNumber
    other: SeatNumber


class Enquiry(_Message, tag=11):
    """It follows `Hello` in place of `Wishes`, from a `Scout`, which only wants the `Answer`."""


class Astray(_Message, tag=5):
    """A guest has found that its game differs from the host's, and asks for the whole game."""

    tick: Count


class Place(Struct, array_like=True, frozen=True):
    """One seat's row in the `Table`."""

    holder: Role
    seat: Seat = Seat()
    doing: Doing = ""
    ping: Count = 0
    """Milliseconds to the host and back."""
    kept_for: Seat | None = None
    """The absent person who can claim the seat back."""
    wins: Count = 0
    """The matches that its player has won this evening."""


class Watcher(Struct, array_like=True, frozen=True):
    """A guest who has no seat, as the `Table` lists them."""

    name: Name
    queued: bool
    """Whether they are waiting for a seat."""


class Details(Struct, array_like=True, frozen=True):
    """What the lobby says of the coming game, besides its mode and pack."""

    stage: Count = 0
    rules: Short = ""
    difficulty: Short = ""
    match: Short = ""
    """In versus, the kind of match."""
    teams: Annotated[tuple[Team, ...], Meta(max_length=MOST_SEATS)] = ()
    """By seat, in a match between two teams. A seat that will not play has 0."""


class Table(_Message, tag=6):
    """The host's seating, as the guests are told it. One that waits for consent is told none."""

    game: Count = 0
    """The epoch with which the present game began, or 0 in the lobby."""
    mode: Short = ""
    pack: Short = ""
    places: Annotated[tuple[Place, ...], Meta(max_length=MOST_SEATS)] = ()
    yours: Annotated[tuple[SeatNumber, ...], Meta(max_length=MOST_SEATS)] = ()
    """The seats of whoever receives it."""
    watchers: Annotated[tuple[Watcher, ...], Meta(max_length=MOST_WATCHERS)] = ()
    """In the order in which they get seats."""
    details: Details = Details()
    countdown: Count = 0
    """Seconds until the game goes on without whoever holds it up, or 0."""
    pointing: Count | None = None
    """The stop that the host's cursor is on, while the host is on a route's map."""
    may_swap: bool = False
    """Whether people can change seats now."""


class WholeGame(_Message, tag=7):
    """The host's game as a recording. It serves for starting, rejoining and repairing alike."""

    epoch: Count
    last_tick: Count | None
    """Where the game ends, for one that was started with `--ticks`."""
    packed: bytes

    @classmethod
    def of(cls, epoch: int, last_tick: int | None, recording: Recording) -> "WholeGame":
        packed = zlib.compress(msgspec.msgpack.encode(recording))
        return cls(epoch, last_tick, packed)

    def recording(self) -> Recording:
        return msgspec.msgpack.decode(unpack(self.packed, _LARGEST_GAME), type=Recording)


class NextStage(_Message, tag=8):
    """The host begins the next stage, or the same one again."""

    last: Commands
    """The last commands of the stage before."""
    tick: Count
    """The tick at which the stage before ended."""
    opening: Opening


class Heir(Struct, array_like=True, frozen=True):
    """A guest who could carry on as host, and the code at which the others would find them."""

    name: Name
    code: Short


class Room(_Message, tag=20):
    """The host's first message to a guest that it has let in. It is sent again when it changes.

    It proves who the host is, and gives the code: see `own_code.py`.
    """

    host_key: Key
    salt: Annotated[bytes, Meta(max_length=SALT_BYTES)]
    sitting: Count
    """A random number, by which a guest knows that the host has restarted."""
    shut_out: Count
    """How often someone has been shut out. They know the spare codes, so each time those change."""
    heirs: Annotated[tuple[Heir, ...], Meta(max_length=MOST_SEATS + MOST_WATCHERS)]
    signature: Signature = b""


class Answer(_Message, tag=21):
    """A host's only message to whoever makes an `Enquiry`."""

    room: Room
    is_settled: bool
    """Whether this host stays, even if another has opened a room for the same friends."""


class Moving(_Message, tag=22):
    """The host's last message, as it leaves for another's room. Its guests follow."""

    to: Heir


FromGuest: TypeAlias = Hello | Bye | Commands | Call | Wishes | Astray | Urge | Swap | Enquiry
FromHost: TypeAlias = Bye | Commands | Call | Table | WholeGame | NextStage | Room | Answer | Moving
FROM_GUEST: Final = msgspec.msgpack.Decoder(FromGuest)
FROM_HOST: Final = msgspec.msgpack.Decoder(FromHost)
encode: Final = msgspec.msgpack.encode
Decoded = TypeVar("Decoded")


def decode(decoder: "msgspec.msgpack.Decoder[Decoded]", data: bytes) -> Decoded | None:
    """The message in these bytes, or None if they are malformed or past a limit."""
    try:
        return decoder.decode(data)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None
