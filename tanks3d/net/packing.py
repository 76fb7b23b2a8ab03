"""Packing a run of commands for a datagram.

The slower a link, the more commands each datagram must repeat. Unpacked, that would slow it more.
"""

import zlib
from typing import Final

from tanks3d.net.protocol import LONGEST_RUN

_BARE_AND_SMALL: Final = -9
"""zlib's `wbits` for no header and the smallest window."""
_LEAST_MEMORY: Final = 1
"""With more, making the compressor takes longer than using it."""


def packed(commands: bytes) -> bytes:
    packer = zlib.compressobj(wbits=_BARE_AND_SMALL, memLevel=_LEAST_MEMORY)
    return packer.compress(commands) + packer.flush()


def unpacked(run: bytes) -> bytes:
    """No more commands than a run may hold, and none if it is damaged."""
    try:
        return zlib.decompressobj(_BARE_AND_SMALL).decompress(run, LONGEST_RUN)
    except zlib.error:
        return b""
