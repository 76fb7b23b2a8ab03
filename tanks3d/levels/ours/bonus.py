"""Reading and writing the levels of Ricochet and Dash: our layout, with each game's symbols."""

from typing import Final, NamedTuple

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

_FIRST_VERSION: Final = 1
VERSION: Final = 2
"""Version 1 had no par."""
_WALL_COLUMNS: Final = range(8, 25)
_TALLEST_COURSE: Final = 64


class _Common(NamedTuple):
    """What both games' levels have."""

    name: str
    theme: str
    cells: tuple[str, ...]


def read_wall(source: Source) -> Wall:
    document = _read_document(source, "ricochet")
    wall = Wall(*_read_common(document, tables.SYMBOLS))
    if len(wall.cells[0]) not in _WALL_COLUMNS or len(wall.cells) > tables.RED_LINE_ROW:
        cause = tr(
            "the map must have {columns} columns and at most {red_line_row} rows",
            columns=tr("{least} to {most}", least=_WALL_COLUMNS[0], most=_WALL_COLUMNS[-1]),
            red_line_row=tables.RED_LINE_ROW,
        )
        raise source.error(cause)
    unbreakable = {".", tables.STEEL, tables.DECORATION}
    if set("".join(wall.cells)) <= unbreakable:
        raise source.error(tr("the map has no block that can be broken"))
    return wall


def read_course(source: Source) -> Course:
    document = _read_document(source, "dash", "par")
    name, theme, cells = _read_common(document, course.SYMBOLS)
    level = Course(name, theme, cells, document.value("par", whole_number, 0))
    if len(cells) > _TALLEST_COURSE:
        cause = tr("the map has more than {tallest_course} rows", tallest_course=_TALLEST_COURSE)
        raise source.error(cause)
    if len(level.find(course.START)) != 1 or not level.find(course.GOAL):
        raise source.error(tr("the map needs one start, S, and at least one goal, G"))
    x, y, *_ = physics.at_start(level)
    if level.touches(course.SOLID, x, y, course.TANK_WIDTH, course.TANK_HEIGHT):
        raise source.error(tr("the tank needs room at the start: two blocks wide and two high"))
    return level


def write(level: Wall | Course) -> str:
    """The level as a file, of the lowest version that can hold it."""
    kind = "ricochet" if isinstance(level, Wall) else "dash"
    version = _FIRST_VERSION
    entries = [f"name: {level.name}", f"theme: {level.theme}"]
    if isinstance(level, Course) and level.par:
        version = VERSION
        entries.append(f"par: {level.par}")
    rows = map(str.upper, level.cells)
    return "\n".join([f"tanks3d {kind} {version}", *entries, "", "map:", *rows, ""])


def _read_document(source: Source, kind: str, *own_keys: str) -> Document:
    if kind_of(source) != kind:
        cause = tr(
            "a {kind} level starts with the line 'tanks3d {kind} {version}'",
            kind=kind,
            version=_FIRST_VERSION,
        )
        raise source.error(cause, 1, 1)
    return read_document(source, VERSION, ("name", "theme", *own_keys))


def _read_common(document: Document, symbols: str) -> _Common:
    source = document.source
    name = clean_name(document.value("name", str, source.path.stem)) or "Untitled"
    cells = tuple(read_rows(source, document.rows, symbols))
    return _Common(name, document.value("theme", one_of("", *THEMES), ""), cells)
