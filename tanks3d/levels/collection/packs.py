"""A pack is levels in playing order, from one file, a folder or a zip."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Generic, TypeVar

from tanks3d.assets import Mod, asset
from tanks3d.errors import UserError, cause_of
from tanks3d.levels.collection import bundles
from tanks3d.levels.collection.bundles import RULES_FILE, Opener
from tanks3d.levels.others.formats import Remarks, read_levels
from tanks3d.levels.others.grids.legend import NO_LEGEND, Legend
from tanks3d.levels.others.grids.request import LegendNeeded
from tanks3d.levels.others.text_grids import NoGrid
from tanks3d.levels.ours.checks import MAX_LEVELS, clean_name, too_many_levels
from tanks3d.progress import Progress, unwatched
from tanks3d.rules.level import Level
from tanks3d.storage import art, mods
from tanks3d.storage.source import Source
from tanks3d.text import tr

L = TypeVar("L")


@dataclass(frozen=True)
class Pack(Generic[L]):
    """Levels of one game, with whatever came with them."""

    name: str
    key: str
    """Scores and saves are kept under this; see `pack_keys.py`. With none, nothing is kept."""
    levels: Sequence[L]
    problems: tuple[UserError, ...] = ()
    """One for each file that was left out because it could not be read."""
    rules: Source | None = None
    """The preset that it is meant to be played by."""
    notes: tuple[str, ...] = ()
    """What reading had to decide, which the player should know."""
    request: LegendNeeded | None = None
    """What a legend would have to say for the grids that were left out."""
    art: Mod | None = None
    """Its own models, textures and sounds, which are laid out like a mod's."""

    def level(self, stage: int) -> L:
        """The level with this number, counting from 1."""
        if not 1 <= stage <= len(self.levels):
            about = {"pack": self.name, "stage": stage, "stages": len(self.levels)}
            raise UserError(tr("{pack}: no stage {stage}; it has {stages}", **about))
        return self.levels[stage - 1]


@cache
def campaign() -> Pack[Level]:
    return replace(read_pack(asset("levels")), name="Campaign", key="campaign")


@cache
def built_in(folder: str, name: str) -> Pack[Level]:
    """The game's own levels for another mode. Boards name the mode, so all can share one key."""
    return replace(read_pack(asset(f"levels/{folder}")), name=name, key="campaign")


def read_pack(
    path: Path, legend: Legend = NO_LEGEND, progress: Progress = unwatched
) -> Pack[Level]:
    """Read battle levels, in any format."""
    return gather(path, lambda source, remarks: read_levels(source, legend, remarks), progress)


def gather(
    path: Path, read: Callable[[Source, Remarks], list[L]], progress: Progress = unwatched
) -> Pack[L]:
    """Make a pack of a file, a folder or a zip, using `read` on each file.

    In nested folders, the pack is the files at the first depth that has any level.
    """
    real_path = Path(os.path.realpath(path))
    name = clean_name(real_path.name if os.path.isdir(path) else real_path.stem) or "Levels"
    problems: list[UserError] = []
    request = None
    for are_scripts, files in _by_depth(path):
        if are_scripts and request:
            break
        remarks = Remarks()
        levels = _read_all(path, files, read, progress, remarks)
        problems += remarks.problems
        request = request or _request(remarks)
        if not levels:
            continue
        rules_file = _rules_beside(files[0], path)
        rules_of_format = remarks.rules if len(files) == 1 else None  # as a Tank 1990 cartridge's
        return Pack(
            name,
            key=f"path:{real_path.as_uri()}",
            levels=tuple(levels),
            problems=tuple(problems),
            rules=rules_file or rules_of_format,
            notes=tuple(remarks.notes),
            request=request,
            art=art_at(Path(rules_file.path).parent, path) if rules_file else None,
        )
    raise request or _most_telling(problems, path)


def art_at(rules_folder: Path, path: Path) -> Mod | None:
    """The art that stands beside the rules of the pack at `path`, if any does.

    Without rules there is none, since other games keep their own `sounds` beside their levels.
    """
    if os.path.isfile(path) and bundles.zip_has_art(path):
        unpacked_rules = mods.unpacked(path).rglob(RULES_FILE)
        rules_folder = min((file.parent for file in unpacked_rules), default=rules_folder)
    has_art = any(os.path.isdir(rules_folder / folder) for folder in art.ENDINGS)
    if has_art and os.path.isfile(rules_folder / RULES_FILE):
        return Mod(path.name, Path(os.path.realpath(rules_folder)))
    return None


def own_art(pack: Pack[L]) -> dict[str, Path]:
    """The files of a pack's art, by their paths in it. Too much of it is refused."""
    if not pack.art:
        return {}
    found = art.files_in(pack.art.folder)
    files = {name: path for name, path in found.items() if art.is_in_art_folder(name)}
    try:
        mods.check_size([os.path.getsize(path) for path in files.values()])
    except (OSError, ValueError) as error:
        raise UserError(f"{pack.name}: {cause_of(error)}") from error
    return files


def _most_telling(problems: list[UserError], path: Path) -> UserError:
    """Why there are no levels. That a file has no grid says least, as any stray file has none."""
    for problem in problems:
        if not isinstance(problem, NoGrid):
            return problem
    if problems:
        return problems[0]
    return UserError(tr("{path}: there are no levels in it", path=path))


def _by_depth(path: Path) -> Iterator[tuple[bool, list[Opener]]]:
    """The groups of files to try in turn, each with whether they are scripts.

    Scripts and web pages come last, since beside levels they are only tools and documents.
    """
    if os.path.isdir(path):
        walk = partial(bundles.folder_by_depth, path)
    else:
        source = bundles.read_file_or_zip(path)
        if not bundles.is_zip(source):
            yield False, [lambda: source]
            return
        walk = partial(bundles.zip_by_depth, source)
    for files in walk(bundles.could_be_level):
        yield False, files
    for files in walk(bundles.is_script):
        yield True, files


def _request(remarks: Remarks) -> LegendNeeded | None:
    """One request for a legend, which covers all the files that need one."""
    requests = (problem for problem in remarks.problems if isinstance(problem, LegendNeeded))
    unsettled = [drawing for request in requests for drawing in request.drawings]
    return LegendNeeded(unsettled, remarks.grids) if unsettled else None


def _rules_beside(open_level: Opener, pack_path: Path) -> Source | None:
    """The pack's own rules. A single file has none, whatever lies beside it."""
    with suppress(UserError):
        level = open_level()
        if level.path != pack_path:
            return level.neighbour(RULES_FILE)
    return None


def _read_all(
    path: Path,
    files: list[Opener],
    read: Callable[[Source, Remarks], list[L]],
    progress: Progress,
    remarks: Remarks,
) -> list[L]:
    """The levels in these files. A file that cannot be read is noted in `remarks`."""
    levels: list[L] = []
    for done, open_file in enumerate(files):
        progress(done, len(files))
        try:
            source = open_file()
            if bundles.is_zip(source):
                raise source.error(tr("a zip inside a pack is not opened; load it by itself"))
            levels += read(source, remarks)
        except UserError as error:
            # Its traceback and its causes would keep the whole file in memory.
            error.__traceback__ = None
            error.__cause__ = None
            error.__context__ = None
            remarks.problems.append(error)
        if max(len(levels), len(remarks.grids)) > MAX_LEVELS:
            raise too_many_levels(path)
    return levels
