"""Packs of levels for Ricochet and Dash."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from tanks3d.assets import asset
from tanks3d.levels.collection.packs import Pack, gather
from tanks3d.levels.others.formats import Remarks
from tanks3d.storage.source import Source

BonusLevel = TypeVar("BonusLevel")


def bonus_pack(
    game: str, read: Callable[[Source], BonusLevel], path: str | None
) -> Pack[BonusLevel]:
    """The levels at a path or, with none, the game's own."""

    def read_file(source: Source, remarks: Remarks) -> list[BonusLevel]:
        level = read(source)
        remarks.add_stage(source, source.path.stem)
        return [level]

    if path:
        return gather(Path(path), read_file)
    return replace(gather(asset(f"levels/{game}"), read_file), name=game.title(), key="campaign")
