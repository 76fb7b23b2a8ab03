"""Fingerprints of a stage, the same on every platform and Python."""

import json
from hashlib import sha256
from typing import Final
from zlib import crc32

from tanks3d.rules.game import AnyStage

_DIGEST_LENGTH: Final = 32


def digest(facts: dict[str, object]) -> str:
    """A hash of a stage's `facts()`. A recording keeps that of its last tick."""
    text = json.dumps(facts, sort_keys=True)
    return sha256(text.encode()).hexdigest()[:_DIGEST_LENGTH]


def check_byte(stage: AnyStage) -> int:
    """A quick hash of one byte. A replay keeps one a tick, to say on which it went astray."""
    return crc32(repr(stage.checksum()).encode()) & 0xFF
