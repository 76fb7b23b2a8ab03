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

VERSION: Final = 4
"""Version 3 is read in the same way. Its rules only lack some keys, which then mean "as before"."""
MOST_BYTES: Final = 128 << 20
_CHECKSUM_BYTES: Final = 4
_LONGEST_CAUSE: Final = 200
_FIRST_LINE: Final = re.compile(rb"tanks3d replay (\d{1,9})\n")


def encode(recording: Recording) -> bytes:
    """The bytes of a recording's file. One that is too large to be read back is refused."""
    body = msgspec.msgpack.encode(recording)
    data = b"tanks3d replay %d\n%b%b" % (VERSION, body, _checksum(body))
    if len(data) > MOST_BYTES or len(recording.parts) > MOST_PARTS:
        raise UserError(tr("This game has grown too large to be stored any further."))
    return data


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)


@contextmanager
def blaming(path: object) -> Iterator[None]:
    """Turn any fault that is found within the block into `Damaged`, naming that file."""
    try:
        yield
    except Damaged:
        raise
    except PastLimit as error:
        cause = tr("{path}: the replay is past a limit: {cause}", path=path, cause=error)
        raise Damaged(cause) from error
    except (ValueError, RecursionError, msgspec.MsgspecError, UserError) as error:
        reason = str(error)[:_LONGEST_CAUSE]
        cause = tr("{path}: the replay is damaged: {cause}", path=path, cause=reason)
        raise Damaged(cause) from error


def read_recording(path: Path) -> Recording:
    """Read a recording of any version, as one of today's."""
    source = Source.from_file(path, most=MOST_BYTES)
    first_line = _FIRST_LINE.match(source.data)
    if not first_line:
        raise Damaged(tr("{path}: this is not a Tanks 3D replay", path=path))
    version = int(first_line[1])
    source.check_version(version, VERSION)
    rest = memoryview(source.data)[first_line.end() :]
    with blaming(path):
        if version == 1:
            return version1.upgraded(rest)
        body = rest[:-_CHECKSUM_BYTES]
        if _checksum(body) != rest[-_CHECKSUM_BYTES:]:
            raise ValueError(tr("it is cut short, or has been changed"))
        if version == 2:
            return version2.upgraded(body)
        return msgspec.msgpack.decode(body, type=Recording)


def check_can_record(path: Path) -> None:
    """Refuse a path that a replay cannot be written to. Only a replay may be written over."""
    if os.path.lexists(path):
        try:
            read_recording(path)
        except UserError as error:
            cause = tr(
                "{path}: it exists and is no readable replay, so it is left alone", path=path
            )
            raise UserError(cause) from error
    check_writable(path)
