"""The level files of Ricochet and Dash: our own frame, with each game's symbols in the map."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Final, TypeVar

from tanks3d.assets import asset
from tanks3d.levels.collection.packs import Pack, gather
from tanks3d.levels.ours.checks import clean_name
from tanks3d.levels.ours.document import Document, kind_of, one_of, read_document, whole_number
from tanks3d.levels.ours.rows import read_rows
from tanks3d.rules.dash import course, physics
from tanks3d.rules.dash.course import Course
from tanks3d.rules.level import THEMES
from tanks3d.rules.ricochet import tables
from tanks3d.rules.ricochet.tables import Wall
from tanks3d.storage.source import Source
from tanks3d.text import tr

VERSION: Final = 2
"""Version 1 had no par."""
_WALL_COLUMNS: Final = range(8, 25)
_TALLEST_COURSE: Final = 64
L = TypeVar("L")


def _read(source: Source, kind: str, symbols: str, *keys: str) -> tuple[Wall, Document]:
    """What both games' levels have."""
    if kind_of(source) != kind:
        raise source.error(
            tr(
                "a {kind} level starts with the line 'tanks3d {kind} {version}'",
                kind=kind,
                version=1,
            ),
            1,
            1,
        )
    document = read_document(source, VERSION, ("name", "theme", *keys))
    name = clean_name(document.value("name", str, source.path.stem)) or "Untitled"
    rows = read_rows(source, document.rows, symbols)
    return Wall(name, document.value("theme", one_of("", *THEMES), ""), tuple(rows)), document


def read_wall(source: Source) -> Wall:
    wall = _read(source, "ricochet", tables.SYMBOLS)[0]
    if len(wall.cells[0]) not in _WALL_COLUMNS or len(wall.cells) > tables.RED_LINE_ROW:
        columns = tr("{least} to {most}", least=_WALL_COLUMNS[0], most=_WALL_COLUMNS[-1])
        raise source.error(
            tr(
                "the map must have {columns} columns and at most {red_line_row} rows",
                columns=columns,
                red_line_row=tables.RED_LINE_ROW,
            )
        )
    if not set("".join(wall.cells)) - set(f".{tables.STEEL}{tables.DECORATION}"):
        raise source.error(tr("the map has no block that can be broken"))
    return wall


def read_course(source: Source) -> Course:
    drawn, document = _read(source, "dash", course.SYMBOLS, "par")
    level = Course(drawn.name, drawn.theme, drawn.cells, document.value("par", whole_number, 0))
    if len(level.cells) > _TALLEST_COURSE:
        raise source.error(
            tr("the map has more than {tallest_course} rows", tallest_course=_TALLEST_COURSE)
        )
    if len(level.find(course.START)) != 1 or not level.find(course.GOAL):
        raise source.error(tr("the map needs one start, S, and at least one goal, G"))
    x, y, *_ = physics.at_start(level)
    if level.touches(course.SOLID, x, y, course.TANK_WIDTH, course.TANK_HEIGHT):
        raise source.error(tr("the tank needs room at the start: two blocks wide and two high"))
    return level


def write(level: Wall | Course) -> str:
    kind = "ricochet" if isinstance(level, Wall) else "dash"
    par = [f"par: {level.par}"] if isinstance(level, Course) and level.par else []
    header = [
        f"tanks3d {kind} {1 + len(par)}",
        f"name: {level.name}",
        f"theme: {level.theme}",
        *par,
    ]
    return "\n".join([*header, "", "map:", *map(str.upper, level.cells), ""])


def bonus_pack(game: str, read: Callable[[Source], L], level: str | None) -> Pack[L]:
    """The levels at a path, or with none the game's own."""
    pack = gather(
        Path(level) if level else asset(f"levels/{game}"), lambda source, _: [read(source)]
    )
    return pack if level else replace(pack, name=game.title(), key="campaign")
