"""The one kind of error that is shown to players as it is."""


class UserError(Exception):
    """Something that the player can put right. The message names the place and the cause."""

    def __str__(self) -> str:
        return printable(super().__str__())


def printable(text: str) -> str:
    """Text from a file, made safe for a terminal: no escapes, line breaks or stray bytes."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def excerpt(text: str, length: int = 40) -> str:
    """A quoted piece of a file, short enough for a message."""
    return f"'{text}'" if len(text) <= length else f"'{text[:length]}...'"
