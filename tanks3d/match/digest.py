"""Fingerprints of a stage, the same on every platform and Python."""

import json
from dataclasses import asdict
from hashlib import sha256
from zlib import crc32

from tanks3d.rules.game import AnyStage


def digest(stage: AnyStage) -> str:
    """Of its whole state."""
    text = json.dumps(stage.state(), default=asdict, sort_keys=True)
    return sha256(text.encode()).hexdigest()[:32]


def check_byte(stage: AnyStage) -> int:
    """A replay keeps one for each tick, so it can say on which it went astray."""
    return crc32(repr(stage.pulse()).encode()) & 255
