"""What a recording stores about its players. The rules know none of this."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from tanks3d.rules.game import MOST_SEATS

LONGEST_NAME: Final = 12
COLOURS: Final = 8
KEYBOARD_HALVES: Final = ("p1", "p2")
"""The names of the two devices that a keyboard makes. Pads are `pad1`, `pad2` and so on."""

Style = Literal["", "guard", "hunt"]
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Colour = Annotated[int, Meta(ge=0, lt=COLOURS)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
_Id = Annotated[str, Meta(max_length=40)]
_Count = Annotated[int, Meta(ge=0, le=1 << 62)]


class Seat(Struct, frozen=True):
    """The person, or the computer, in a seat."""

    name: Name = ""
    colour: Colour | None = None
    """With none, the seat's number is its colour."""
    computer: Style = ""
    """How the computer plays the seat. It is empty for a person."""
    id: _Id = ""
    """Tells one person from another, whatever their names. See `identity.py`."""


class Stint(Struct, frozen=True):
    """A stretch of a game in which one person drove one tank. It ends with that seat's next."""

    seat: SeatNumber
    person: _Id
    """Empty for the computer."""
    name: Name
    first_tick: _Count = 0
    """Counted over the whole game."""
    first_stage: _Count = 0
    first_score: _Count = 0
    """The score that the tank had already."""


class SavedDevice(Struct, frozen=True):
    """A pad or half of the keyboard, and whose it was when the game was saved."""

    name: _Id
    person: _Id
    fingerprint: _Id = ""
    """Of a pad's model and serial number. Its name depends on the order of plugging in."""
