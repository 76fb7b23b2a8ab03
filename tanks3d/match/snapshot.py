"""A whole game at one tick, in memory and as bytes."""

import zlib
from typing import Final, NamedTuple

import msgspec
from msgspec import Raw, Struct

from tanks3d.rules.game import AnyCampaign, Restorable
from tanks3d.storage.recordings.model import MOST_SNAPSHOT, unpack
from tanks3d.text import tr

VERSION: Final = 1


class _Packed(Struct):
    version: int
    standing: Raw
    stage: Raw


class Snapshot(NamedTuple):
    standing: object
    stage: object

    @classmethod
    def of(cls, campaign: AnyCampaign) -> "Snapshot":
        return cls(campaign.snapshot(), campaign.stage.snapshot())

    def restore(self, campaign: AnyCampaign) -> None:
        """Within one stage, that stage stays the same object."""
        campaign.restore(self.standing)
        campaign.stage.restore(self.stage)

    def packed(self) -> bytes:
        """Fields go by name. One that a later release adds takes its default, and so survives."""
        return zlib.compress(msgspec.msgpack.encode({"version": VERSION, **self._asdict()}))


def restore_packed(campaign: AnyCampaign, data: bytes) -> None:
    """For bytes from anywhere. Raises ValueError unless they are a game that could be played."""
    packed = msgspec.msgpack.decode(unpack(data, MOST_SNAPSHOT), type=_Packed)
    if packed.version > VERSION:
        raise ValueError(tr("it is from a newer Tanks 3D"))
    _restore_part(campaign, packed.standing)
    _restore_part(campaign.stage, packed.stage)


def _restore_part(part: Restorable, raw: Raw) -> None:
    state = msgspec.msgpack.decode(raw, type=type(part.snapshot()))
    if not part.accepts(state):
        raise ValueError(tr("its state is not one that this game can be in"))
    part.restore(state)
