"""Reading a recording of version 2, which 0.2.0 wrote."""

from dataclasses import replace

import msgspec

from tanks3d.rules.game import Edition
from tanks3d.storage.recordings.model import Recording


def upgraded(body: memoryview) -> Recording:
    """Version 2 names no edition: all of its stages were played by that of 0.2."""
    recording = msgspec.msgpack.decode(body, type=Recording)
    for part in recording.parts:
        if part.opening:
            part.opening = replace(part.opening, edition=Edition.V0_2)
    return recording
