"""A recorded game, which serves as a replay and as a saved game.

The file is a first line that gives its version, and then gzipped JSON.
"""

import gzip
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Final, Literal

import msgspec
from msgspec import Meta, Struct

from tanks3d.errors import UserError
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.storage.files import data_folder, discard, unused_path, write_atomically
from tanks3d.storage.source import Source

VERSION: Final = 1
SUFFIX: Final = ".t3r"
MOST_RECENT: Final = 20
MOST_TICKS: Final = 24 * 3600 * TICKS_PER_SECOND
_MOST_UNPACKED: Final = 80 << 20
_FIRST_LINE: Final = re.compile(rb"tanks3d replay (\d{1,9})\n")

Shelf = Literal["saves", "replays/recent", "replays/kept"]
Count = Annotated[int, Meta(ge=1, le=MOST_TICKS)]
Buttons = Annotated[int, Meta(ge=0, le=0xFFFFF)]
Label = Annotated[str, Meta(max_length=5000)]


class Damaged(UserError):
    pass


class Part(Struct):
    """One stage as it was played."""

    restarted: bool = False
    """Whether it came from restarting the stage before, rather than from winning it."""
    runs: list[tuple[Count, Buttons, Buttons]] = []
    """So many ticks of these two commands."""


class Recording(Struct):
    game: Label
    started: Label
    mode: Label
    pack: Label
    board: Label
    """Where its scores go; empty if they do not count."""
    stage: Annotated[int, Meta(ge=1, le=10_000)]
    players: Annotated[int, Meta(ge=1, le=2)]
    stars: Annotated[int, Meta(ge=0, le=3)]
    seed: Annotated[int, Meta(ge=0)]
    practice: bool
    bots: list[Annotated[int, Meta(ge=0, le=1)]]
    rules_name: Label
    rules: dict[str, Any]
    levels: Annotated[list[str], Meta(min_length=1, max_length=1000)]
    """Each as the text of its file. A replay leaves empty the ones that were never reached."""
    parts: Annotated[list[Part], Meta(min_length=1, max_length=100_000)]
    checks: bytes
    """One for each tick."""
    digest: Label
    caption: Label = ""
    """How far it got, for lists."""


def write_recording(path: Path, recording: Recording) -> None:
    body = gzip.compress(msgspec.json.encode(recording), 6, mtime=0)
    write_atomically(path, b"tanks3d replay %d\n" % VERSION + body)


def read_recording(path: Path) -> Recording:
    source = Source.from_file(path, most=_MOST_UNPACKED)
    first = _FIRST_LINE.match(source.data)
    if not first:
        raise Damaged(f"{path}: this is not a Tanks 3D replay")
    if int(first[1]) != VERSION:
        raise source.error(f"this replay has version {int(first[1])}; update Tanks 3D to read it")
    try:
        unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16)
        body = unpacker.decompress(source.data[first.end() :], _MOST_UNPACKED)
        if not unpacker.eof:
            raise ValueError("it is cut short, or too large")
        recording = msgspec.json.decode(body, type=Recording)
        if sum(run[0] for part in recording.parts for run in part.runs) != len(recording.checks):
            raise ValueError("its commands and its checks differ in length")
        if len(recording.checks) > MOST_TICKS:
            raise ValueError("it is longer than 24 hours")
    except (zlib.error, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise Damaged(f"{path}: the replay is damaged: {str(error)[:200]}") from error
    return recording


def shelved(shelf: Shelf) -> list[Path]:
    """The latest first."""

    def age(path: Path) -> float:
        with suppress(OSError):
            return -os.path.getmtime(path)
        return 0

    paths = (data_folder() / shelf).glob(f"*{SUFFIX}")
    return sorted((path for path in paths if ".damaged" not in path.name), key=age)


def describe(path: Path) -> tuple[str, str]:
    """What it is, and when it was played."""
    try:
        recording = read_recording(path)
    except UserError:  # opening it says what is wrong
        return path.stem, "unreadable"
    name = recording.pack if recording.mode == "battle" else recording.mode.capitalize()
    return f"{name[:16]}{recording.caption}", recording.started


def check_can_record(path: Path) -> None:
    """Before a game rather than after it. Only an earlier replay may be written over."""
    if os.path.lexists(path):
        try:
            read_recording(path)
        except UserError as error:
            raise UserError(
                f"{path}: it exists and is no readable replay, so it is left alone"
            ) from error


def place_on(shelf: Shelf, game: str) -> Path:
    return data_folder() / shelf / f"{re.sub(r'[^a-z0-9-]', '', game)[:80]}{SUFFIX}"


def add_recent(recording: Recording) -> None:
    write_recording(place_on("replays/recent", recording.game), recording)
    for old in shelved("replays/recent")[MOST_RECENT:]:
        discard(old)


def drop_recent(game: str) -> None:
    discard(place_on("replays/recent", game))


def keep(path: Path) -> Path:
    """Copy a replay to where nothing removes it."""
    kept = unused_path(data_folder() / "replays/kept", path.stem, SUFFIX)
    write_atomically(kept, Source.from_file(path, most=_MOST_UNPACKED).data)
    return kept
