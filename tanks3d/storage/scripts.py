"""Scripted input: a JSON list of `[ticks, buttons]` runs."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from tanks3d.errors import excerpt
from tanks3d.rules.buttons import Command, command_from_letters
from tanks3d.storage.source import Source
from tanks3d.text import tr


def read_script(path: Path) -> list[tuple[int, Command]]:
    source = Source.from_file(path)
    runs = source.json(list[tuple[Annotated[int, Meta(ge=0, le=1 << 40)], str]])
    for number, (_, letters) in enumerate(runs, 1):
        if not set(letters.upper()) <= set("UDLRF"):
            raise source.error(
                tr(
                    "run {number}: buttons are from UDLRF, not {letters}",
                    number=number,
                    letters=excerpt(letters),
                )
            )
    return [(ticks, command_from_letters(letters.upper())) for ticks, letters in runs]
