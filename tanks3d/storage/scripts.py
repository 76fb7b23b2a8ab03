"""Scripted input: a JSON list of `[ticks, buttons]` runs."""

from pathlib import Path
from typing import Annotated, Final

from msgspec import Meta

from tanks3d.errors import excerpt
from tanks3d.rules.buttons import Command, command_from_letters
from tanks3d.storage.source import Source
from tanks3d.text import tr

_Ticks = Annotated[int, Meta(ge=0, le=1 << 40)]
_BUTTONS: Final = frozenset("UDLRF")


def read_script(path: Path) -> list[tuple[int, Command]]:
    """Each run of the script: for how many ticks it lasts, and its command."""
    source = Source.from_file(path)
    runs = []
    for number, (ticks, letters) in enumerate(source.json(list[tuple[_Ticks, str]]), 1):
        if not _BUTTONS.issuperset(letters.upper()):
            about = {"number": number, "letters": excerpt(letters)}
            raise source.error(tr("run {number}: buttons are from UDLRF, not {letters}", **about))
        runs.append((ticks, command_from_letters(letters.upper())))
    return runs
