"""Who sits in a seat. The rules know none of this."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

LONGEST_NAME: Final = 12
COLOURS: Final = 8
Style = Literal["", "guard", "hunt"]
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Colour = Annotated[int, Meta(ge=0, lt=COLOURS)]


class Seat(Struct, frozen=True):
    name: Name = ""
    colour: Colour | None = None
    """With none, it is the seat's own."""
    computer: Style = ""
    """How the computer plays it, if it does."""
