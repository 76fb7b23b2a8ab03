"""A recording's file: a first line that gives its version, MessagePack, and a CRC-32 of that."""

import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

import msgspec

from tanks3d.errors import UserError
from tanks3d.storage.files import check_writable
from tanks3d.storage.recordings import version1, version2
from tanks3d.storage.recordings.model import MOST_PARTS, Damaged, PastLimit, Recording
from tanks3d.storage.source import Source
from tanks3d.text import tr

VERSION: Final = 3
MOST_BYTES: Final = 128 << 20
_FIRST_LINE: Final = re.compile(rb"tanks3d replay (\d{1,9})\n")


def encode(recording: Recording) -> bytes:
    """It refuses what `read_recording` would."""
    body = msgspec.msgpack.encode(recording)
    data = b"tanks3d replay %d\n%b%b" % (VERSION, body, zlib.crc32(body).to_bytes(4))
    if len(data) > MOST_BYTES or len(recording.parts) > MOST_PARTS:
        raise UserError(tr("This game has grown too large to be stored any further."))
    return data


@contextmanager
def blaming(path: object) -> Iterator[None]:
    """Whatever is found wrong inside is that file's fault."""
    try:
        yield
    except Damaged:
        raise
    except PastLimit as error:
        cause = tr("{path}: the replay is past a limit: {cause}", path=path, cause=error)
        raise Damaged(cause) from error
    except (ValueError, RecursionError, msgspec.MsgspecError, UserError) as error:
        cause = tr("{path}: the replay is damaged: {cause}", path=path, cause=str(error)[:200])
        raise Damaged(cause) from error


def read_recording(path: Path) -> Recording:
    source = Source.from_file(path, most=MOST_BYTES)
    if not (first := _FIRST_LINE.match(source.data)):
        raise Damaged(tr("{path}: this is not a Tanks 3D replay", path=path))
    version = int(first[1])
    source.check_version(version, VERSION)
    body = memoryview(source.data)[first.end() :]
    with blaming(path):
        if version == 1:
            return version1.upgraded(body)
        if zlib.crc32(body[:-4]).to_bytes(4) != body[-4:]:
            raise ValueError(tr("it is cut short, or has been changed"))
        if version == 2:
            return version2.upgraded(body[:-4])
        return msgspec.msgpack.decode(body[:-4], type=Recording)


def check_can_record(path: Path) -> None:
    """Before a game rather than after it. Only an earlier replay may be written over."""
    if os.path.lexists(path):
        try:
            read_recording(path)
        except UserError as error:
            cause = tr(
                "{path}: it exists and is no readable replay, so it is left alone", path=path
            )
            raise UserError(cause) from error
    check_writable(path)
