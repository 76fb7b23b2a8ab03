"""What a recording holds. The bulky parts stay packed until they are needed."""

import sys
import zlib
from array import array
from collections.abc import Sequence
from typing import Annotated, Any, Final, Literal

import msgspec
from msgspec import Meta, Struct

from tanks3d.errors import UserError
from tanks3d.rules.buttons import TICKS_PER_SECOND, Command
from tanks3d.rules.game import MOST_SEATS, Edition, Opening
from tanks3d.storage.seats import SavedDevice, Seat, SeatNumber, Stint
from tanks3d.storage.source import MAX_BYTES
from tanks3d.text import grouped, tr

PART_TICKS: Final = 300 * TICKS_PER_SECOND
"""The most ticks in one `Part`."""
MOST_PARTS: Final = 500_000
MOST_RULES: Final = 256 << 10
MOST_SNAPSHOT: Final = 8 << 20
"""These two are in bytes, unpacked."""
_COMMAND_BYTES: Final = 4
_MOST_STINTS: Final = 100_000
_MOST_DEVICES: Final = 16
_FREE_STAGE_STARTS: Final = 200
_TICKS_PER_STAGE_START: Final = TICKS_PER_SECOND // 2
GZIP: Final = 16
"""What zlib wants added to its window size, to read a gzip header."""

Label = Annotated[str, Meta(max_length=50_000)]
Count = Annotated[int, Meta(ge=0, le=1 << 62)]


class Damaged(UserError):
    """A file is not a sound recording."""


class PastLimit(ValueError):
    """A recording would take too much memory or time."""


class Part(Struct, array_like=True):
    """The commands of a stage, or of up to five minutes of a long one."""

    opening: Opening | None
    """How the stage was begun. It is None in the game's first part, and within a stage."""
    ticks: Annotated[int, Meta(ge=0, le=PART_TICKS)]
    data: bytes
    """Packed with zlib: each seat's commands in turn, and then a check byte for each tick."""

    @classmethod
    def of(cls, opening: Opening | None, commands: Sequence["array[int]"], checks: bytes) -> "Part":
        """Pack an array of commands for each seat. Files are little-endian."""
        joined = array("I", b"".join(commands))
        if sys.byteorder == "big":
            joined.byteswap()
        return cls(opening, len(checks), zlib.compress(joined.tobytes() + checks))

    def unpacked(self, seats: int) -> tuple[list[tuple[Command, ...]], bytes]:
        """The commands and the check of each tick."""
        ticks = self.ticks
        command_bytes = _COMMAND_BYTES * seats * ticks
        data = unpack(self.data, most=command_bytes + ticks)
        if len(data) != command_bytes + ticks:
            raise ValueError(tr("its commands and its checks differ in length"))
        joined = array("I", data[:command_bytes])
        if sys.byteorder == "big":
            joined.byteswap()
        by_seat = [joined[seat * ticks : (seat + 1) * ticks] for seat in range(seats)]
        by_tick = list(zip(*by_seat, strict=True))
        return by_tick, data[command_bytes:]


class Recording(Struct, kw_only=True):
    """A game: how it was set up, every command that was given, and how it stood at the end."""

    game: Label
    """Its id."""
    started: Label
    mode: Label
    pack: Label
    pack_key: Label = ""
    """Where its scores go. Only a save has it, since it can hold a path, which is private."""
    stage: Annotated[int, Meta(ge=1, le=10_000)]
    players: Annotated[int, Meta(ge=1, le=MOST_SEATS)]
    stars: Annotated[int, Meta(ge=0, le=3)]
    seed: Annotated[int, Meta(ge=0)]
    practice: bool
    teams: Annotated[tuple[Literal[1, 2], ...], Meta(max_length=MOST_SEATS)] = ()
    edition: Edition = Edition.V0_2
    skipped: Annotated[tuple[int, ...], Meta(max_length=1000)] = ()
    turn: Count = 0
    tank: Label = ""
    seats: Annotated[list[Seat], Meta(min_length=1, max_length=MOST_SEATS)]
    """Who sat where at the end. `players` is how many seats there were at the start."""
    stints: Annotated[list[Stint], Meta(max_length=_MOST_STINTS)] = []
    """Who drove each tank when. With none, each seat was its last holder's throughout."""
    devices: Annotated[list[SavedDevice], Meta(max_length=_MOST_DEVICES)] = []
    rules_name: Label
    rules: Annotated[bytes, Meta(max_length=MOST_RULES)]
    """All the rules as JSON, so that a later change to the defaults leaves this game as it was."""
    levels: Annotated[list[bytes], Meta(min_length=1, max_length=1000)]
    """The packed text of each level's file. A replay leaves empty those that were never reached."""
    parts: Annotated[list[Part], Meta(max_length=MOST_PARTS)]
    picks: Annotated[dict[SeatNumber, Label], Meta(max_length=MOST_SEATS)] = {}
    """The upgrades that had been picked for a stage which had not yet begun."""
    snapshot: bytes = b""
    """The game as it stood at the end, packed. A recording of version 1 has none."""
    digest: Label = ""
    """Of the last tick's facts, to check the snapshot by. Version 1 has none of this either."""
    reached: Count = 1
    score: Count = 0
    """The last stage's number and the score, so that a list can show them without unpacking."""

    @property
    def ticks(self) -> int:
        return sum(part.ticks for part in self.parts)

    def rules_table(self) -> Any:
        return msgspec.json.decode(self.rules)

    def check_worth_replaying(self) -> None:
        """Refuse a recording that starts stages far more often than anyone could.

        Setting a stage up costs as much as many ticks, and a tiny file can ask for it endlessly.
        """
        starts = sum(1 for part in self.parts if part.opening)
        if starts > _FREE_STAGE_STARTS + self.ticks // _TICKS_PER_STAGE_START:
            raise PastLimit(
                tr(
                    "it starts a stage {starts} times; the limit is {free}, and two more for each "
                    "second of play",
                    starts=grouped(starts),
                    free=_FREE_STAGE_STARTS,
                )
            )


def unpack(data: bytes | memoryview, most: int = MAX_BYTES, header: int = 0) -> bytes:
    """Unpack zlib data, or with `header=GZIP` gzip. A ValueError stops it past `most` bytes."""
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | header)
    try:
        whole = unpacker.decompress(data, most + 1)
    except zlib.error as error:
        raise ValueError(str(error)) from error
    if len(whole) > most:
        raise PastLimit(
            tr("a part of it is larger than its limit of {most} bytes", most=grouped(most))
        )
    if not unpacker.eof:
        raise ValueError(tr("it is cut short"))
    return whole
