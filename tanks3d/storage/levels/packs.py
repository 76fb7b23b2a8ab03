"""A pack is levels in playing order, from one file or a folder of them."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Final

from tanks3d.assets import LEVELS
from tanks3d.errors import UserError
from tanks3d.rules.level import Level
from tanks3d.storage.levels.checks import clean_name
from tanks3d.storage.levels.formats import read_levels
from tanks3d.storage.levels.grid import Legend
from tanks3d.storage.source import Source

_NOT_LEVELS: Final = re.compile(
    r"^([._]|readme|licen[cs]e|copying|changelog|credits|thumbs\.db|desktop\.ini)"
    r"|\.(md|rst|pdf|html?|png|jpe?g|gif|bmp|webp|svg|ico|tsx|py|bak)$|~$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Pack:
    name: str
    key: str
    """Progress and scores are kept under this."""
    levels: tuple[Level, ...]
    problems: tuple[str, ...] = ()
    """A message for each file that was left out because it could not be read."""

    def level(self, stage: int) -> Level:
        if not 1 <= stage <= len(self.levels):
            raise UserError(f"{self.name}: no stage {stage}; it has {len(self.levels)}")
        return self.levels[stage - 1]


def campaign() -> Pack:
    return Pack("Campaign", "campaign", read_pack(LEVELS, {}).levels)


def natural_order(path: PurePath) -> list[str | int]:
    parts = re.split(r"([0-9]+)", str(path.with_name(path.stem)).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def read_pack(path: Path, legend: Legend) -> Pack:
    name, key = clean_name(path.resolve().stem), f"path:{path.resolve().as_uri()}"
    if not path.is_dir():
        return Pack(name, key, tuple(read_levels(Source.from_file(path), legend)))
    levels: list[Level] = []
    problems = []
    for file in sorted(path.iterdir(), key=natural_order):
        if file.is_file() and not _NOT_LEVELS.search(file.name):
            try:
                levels += read_levels(Source.from_file(file), legend)
            except UserError as error:
                problems.append(str(error))
    if not levels:
        raise UserError(problems[0] if problems else f"{path}: there are no levels in it")
    return Pack(name, key, tuple(levels), tuple(problems))
