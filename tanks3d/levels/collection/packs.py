"""A pack is levels in playing order, from one file, a folder or a zip."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Generic, TypeVar

from tanks3d.assets import asset
from tanks3d.errors import UserError
from tanks3d.levels.collection import bundles
from tanks3d.levels.collection.bundles import Opener
from tanks3d.levels.others.formats import Remarks, read_levels
from tanks3d.levels.others.grids.legend import NO_LEGEND, Legend
from tanks3d.levels.others.grids.request import LegendNeeded
from tanks3d.levels.others.text_grids import NoGrid
from tanks3d.levels.ours.checks import MAX_LEVELS, clean_name, too_many_levels
from tanks3d.progress import Progress, unwatched
from tanks3d.rules.level import Level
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
    notes: tuple[str, ...] = ()
    """What reading had to decide, which the player should know."""
    request: LegendNeeded | None = None
    """What a legend would have to say for the grids that were left out."""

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


@cache
def built_in(folder: str, name: str) -> Pack[Level]:
    return replace(read_pack(asset(f"levels/{folder}")), name=name, key="campaign")


def read_pack(
    path: Path, legend: Legend = NO_LEGEND, progress: Progress = unwatched
) -> Pack[Level]:
    return gather(path, lambda source, remarks: read_levels(source, legend, remarks), progress)


def gather(
    path: Path, read: Callable[[Source, Remarks], list[L]], progress: Progress = unwatched
) -> Pack[L]:
    whole_path = Path(os.path.realpath(path))
    name = whole_path.name if os.path.isdir(path) else whole_path.stem
    problems: list[UserError] = []
    request = None
    for is_last_resort, files in _by_depth(path):  # the nearest that has any level is the pack
        if is_last_resort and request:
            break
        remarks = Remarks()
        levels = _read_all(path, files, read, progress, remarks)
        problems += remarks.problems
        request = request or _request(remarks)
        if levels:
            return Pack(
                clean_name(name) or "Levels",
                f"path:{whole_path.as_uri()}",
                tuple(levels),
                tuple(problems),
                _rules_beside(files[0], path) or (remarks.rules if len(files) == 1 else None),
                tuple(remarks.notes),
                request,
            )
    telling = (problem for problem in problems if not isinstance(problem, NoGrid))
    fault = request or next(chain(telling, problems), None)
    raise fault or UserError(tr("{path}: there are no levels in it", path=path))


def _by_depth(path: Path) -> Iterator[tuple[bool, list[Opener]]]:
    """Scripts and pages are the last resort, since beside levels they are tools and documents."""
    if os.path.isdir(path):
        walk = partial(bundles.folder_by_depth, path)
    elif bundles.is_zip(source := Source.from_file(path)):
        walk = partial(bundles.zip_by_depth, source)
    else:
        yield False, [lambda: source]
        return
    yield from ((False, files) for files in walk(bundles.could_be_level))
    yield from ((True, files) for files in walk(bundles.is_script))


def _request(remarks: Remarks) -> LegendNeeded | None:
    """One that covers all the files that need a legend."""
    requests = (problem for problem in remarks.problems if isinstance(problem, LegendNeeded))
    unsettled = [drawing for request in requests for drawing in request.drawings]
    return LegendNeeded(unsettled, remarks.grids) if unsettled else None


def _rules_beside(level_file: Opener, pack: Path) -> Source | None:
    with suppress(UserError):
        level = level_file()
        return level.neighbour(RULES_FILE) if level.path != pack else None
    return None


def _read_all(
    path: Path,
    files: list[Opener],
    read: Callable[[Source, Remarks], list[L]],
    progress: Progress,
    remarks: Remarks,
) -> list[L]:
    levels: list[L] = []
    for done, file in enumerate(files):
        progress(done, len(files))
        try:
            source = file()
            if bundles.is_zip(source):
                raise source.error(tr("a zip inside a pack is not opened; load it by itself"))
            levels += read(source, remarks)
        except UserError as error:
            # Without its traceback and cause, which hold on to the whole file.
            error.__traceback__ = error.__cause__ = error.__context__ = None
            remarks.problems.append(error)
        if max(len(levels), len(remarks.grids)) > MAX_LEVELS:
            raise too_many_levels(path)
    return levels
