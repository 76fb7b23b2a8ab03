"""Fingerprints of a stage, the same on every platform and Python."""

import json
from hashlib import sha256
from zlib import crc32

from tanks3d.rules.game import AnyStage


def digest(facts: dict[str, object]) -> str:
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:32]


def check_byte(stage: AnyStage) -> int:
    """A replay keeps one for each tick, so it can say on which it went astray."""
    return crc32(repr(stage.checksum()).encode()) & 255
