"""Forks of a format, which keep its terrain but have changed something else.

Such a file still loads, with a note on each part that could not be read.
"""

from tanks3d.text import tr


def not_read(part: str, cause: object) -> str:
    """The note on a part of a file, which goes by the name that the file gives it."""
    return tr("{part} is not read, and the usual is used: {cause}", part=repr(part), cause=cause)
