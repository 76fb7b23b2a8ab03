"""A pack is levels in playing order, from one file, a folder or a zip."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from tanks3d.assets import asset
from tanks3d.errors import UserError
from tanks3d.progress import Progress, unwatched
from tanks3d.rules.level import Level
from tanks3d.storage.levels import bundles
from tanks3d.storage.levels.bundles import MAX_LEVELS, Opener
from tanks3d.storage.levels.checks import clean_name
from tanks3d.storage.levels.formats import read_levels
from tanks3d.storage.levels.grid import LegendNeeded
from tanks3d.storage.levels.legend import NO_LEGEND, Legend
from tanks3d.storage.source import Source
from tanks3d.text import tr

L = TypeVar("L")
RULES_FILE = "rules.toml"


@dataclass(frozen=True)
class Pack(Generic[L]):
    name: str
    key: str
    """Progress and scores are kept under this."""
    levels: Sequence[L]
    problems: tuple[UserError, ...] = ()
    """One for each file that was left out because it could not be read."""
    rules: Source | None = None
    """The preset that it is meant to be played by."""

    def level(self, stage: int) -> L:
        if not 1 <= stage <= len(self.levels):
            raise UserError(
                tr(
                    "{pack}: no stage {stage}; it has {stages}",
                    pack=self.name,
                    stage=stage,
                    stages=len(self.levels),
                )
            )
        return self.levels[stage - 1]


@cache
def campaign() -> Pack[Level]:
    return replace(read_pack(asset("levels")), name="Campaign", key="campaign")


def read_pack(
    path: Path, legend: Legend = NO_LEGEND, progress: Progress = unwatched
) -> Pack[Level]:
    return gather(path, lambda source: read_levels(source, legend), progress)


def gather(
    path: Path, read: Callable[[Source], list[L]], progress: Progress = unwatched
) -> Pack[L]:
    whole_path = Path(os.path.realpath(path))
    if os.path.isdir(path):
        name, depths = whole_path.name, bundles.folder_by_depth(path)
    else:
        name, source = whole_path.stem, Source.from_file(path)
        depths = (
            bundles.zip_by_depth(source) if bundles.is_zip(source) else iter([[lambda: source]])
        )
    problems: list[UserError] = []
    for files in depths:  # the nearest depth that has any level is the pack
        if levels := _read_all(path, files, read, progress, problems):
            key = f"path:{whole_path.as_uri()}"
            return Pack(
                clean_name(name) or "Levels",
                key,
                tuple(levels),
                tuple(problems),
                _rules_beside(files[0], path),
            )
    fault = missing_legend(problems) or next(iter(problems), None)
    raise fault or UserError(tr("{path}: there are no levels in it", path=path))


def _rules_beside(level_file: Opener, pack: Path) -> Source | None:
    with suppress(UserError):
        level = level_file()
        return level.neighbour(RULES_FILE) if level.path != pack else None
    return None


def _read_all(
    path: Path,
    files: list[Opener],
    read: Callable[[Source], list[L]],
    progress: Progress,
    problems: list[UserError],
) -> list[L]:
    levels: list[L] = []
    for done, file in enumerate(files):
        progress(done, len(files))
        try:
            source = file()
            if bundles.is_zip(source):
                raise source.error(tr("a zip inside a pack is not opened; load it by itself"))
            levels += read(source)
        except UserError as error:
            # Without its traceback and cause, which hold on to the whole file.
            error.__traceback__ = error.__cause__ = error.__context__ = None
            problems.append(error)
        if len(levels) > MAX_LEVELS:
            raise UserError(
                tr(
                    "{path}: more than the limit of {most} levels",
                    path=path,
                    most=f"{MAX_LEVELS:,}",
                )
            )
    return levels


def missing_legend(problems: Iterable[UserError]) -> LegendNeeded | None:
    """One request that covers the symbols of all the files that need a legend."""
    requests = [problem for problem in problems if isinstance(problem, LegendNeeded)]
    if not requests:
        return None
    symbols = sorted({symbol for request in requests for symbol in request.symbols})
    return LegendNeeded(requests[0].place, symbols, requests[0].sample)
