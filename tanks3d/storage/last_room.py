"""The network game that this computer was last in, so that one press leads back to it."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

from tanks3d.errors import UserError
from tanks3d.storage.files import data_folder, set_aside, write_atomically
from tanks3d.storage.seats import Name

_HIGHEST_PORT: Final = 65535
_EVENING_SECONDS: Final = 12 * 60 * 60
_Address = Annotated[str, Meta(pattern=r"^([0-9.]+|\[[0-9a-z:%.]+\]):[0-9]{1,5}$")]


class LastRoom(Struct, frozen=True):
    version: Literal[1]
    code: str
    internet: bool
    relay: str = ""
    is_open: bool = True
    """It stays true after a crash, or a lost connection."""
    # A guest's
    host_name: Name = ""
    addresses: tuple[_Address, ...] = ()
    # A host's
    salt: bytes = b""
    """With this computer's secret it makes the code. A guest has none."""
    port: Annotated[int, Meta(ge=0, le=_HIGHEST_PORT)] = 0
    removed: frozenset[bytes] = frozenset()
    """The keys of the guests who stay out."""
    heirs: tuple[tuple[Name, str], ...] = ()
    """The name and the spare code of each guest, who may have carried on meanwhile."""
    save: str = ""
    """The file name of the running game's save."""


def _path() -> Path:
    return data_folder() / "last_room.json"


def last_room() -> LastRoom | None:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=LastRoom)
    except (OSError, ValueError, msgspec.MsgspecError):
        return None


def interrupted_room() -> LastRoom | None:
    """The last room, if it was cut short so lately that the others may still be in it."""
    room = last_room()
    with suppress(OSError):
        if room and room.is_open and time.time() - _path().stat().st_mtime < _EVENING_SECONDS:
            return room
    return None


def remember_room(room: LastRoom) -> None:
    """If it cannot be written, the game goes on: the code can still be typed."""
    with suppress(UserError):
        if _path().exists() and not last_room():
            set_aside(_path())
        write_atomically(_path(), msgspec.json.encode(room))
