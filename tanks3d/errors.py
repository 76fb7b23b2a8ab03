"""The one kind of error that is shown to players as it is."""

from typing import Final

from tanks3d.text import phrase, tr

SYSTEM_SAYS: Final = (
    phrase("No such file or directory"),
    phrase("Permission denied"),
    phrase("No space left on device"),
    phrase("Read-only file system"),
    phrase("Is a directory"),
    phrase("Not a directory"),
    phrase("File exists"),
    phrase("File name too long"),
)
"""The usual causes of an OSError, listed for translators: Python gives them in English."""


class UserError(Exception):
    """Something that the player can put right. The message names the place and the cause."""

    def __str__(self) -> str:
        return printable(super().__str__())


def cause_of(error: Exception) -> str:
    """Why something failed, in the player's language if it is one of the usual causes."""
    system_says = getattr(error, "strerror", None)
    if system_says:
        return tr(system_says)
    return str(error)


def printable(text: str) -> str:
    """Text from a file, made safe for a terminal: no escapes, line breaks or stray bytes."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def excerpt(text: str, length: int = 40) -> str:
    """A quoted piece of a file, short enough for a message."""
    return f"'{text}'" if len(text) <= length else f"'{text[:length]}...'"
