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
    """A snapshot as it is stored. The mode says what types its two parts have."""

    version: int
    standing: Raw
    stage: Raw


class Snapshot(NamedTuple):
    standing: object
    """The campaign's state: which stage is being played, and how it began."""
    stage: object

    @classmethod
    def of(cls, campaign: AnyCampaign) -> "Snapshot":
        return cls(campaign.snapshot(), campaign.stage.snapshot())

    def restore(self, campaign: AnyCampaign) -> None:
        """Put a campaign back. If it is still at that stage, the stage stays the same object."""
        campaign.restore(self.standing)
        campaign.stage.restore(self.stage)

    def packed(self) -> bytes:
        """Fields are stored by name, so a field that a later release adds takes its default."""
        parts = {"version": VERSION, "standing": self.standing, "stage": self.stage}
        return zlib.compress(msgspec.msgpack.encode(parts))


def restore_packed(campaign: AnyCampaign, data: bytes) -> None:
    """Restore untrusted bytes. Raises ValueError unless they are a game that could be played."""
    packed = msgspec.msgpack.decode(unpack(data, MOST_SNAPSHOT), type=_Packed)
    if packed.version > VERSION:
        raise ValueError(tr("it is from a newer Tanks 3D"))
    _restore_part(campaign, packed.standing)
    _restore_part(campaign.stage, packed.stage)


def _restore_part(part: Restorable, raw: Raw) -> None:
    state_type = type(part.snapshot())
    state = msgspec.msgpack.decode(raw, type=state_type)
    if not part.accepts(state):
        raise ValueError(tr("its state is not one that this game can be in"))
    part.restore(state)
