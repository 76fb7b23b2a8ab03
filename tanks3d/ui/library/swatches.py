"""The name and the little picture of each meaning that a symbol can have."""

from math import pi
from typing import Final, NamedTuple

from tanks3d.levels.others.grids.legend import GROUND, PLAYERS, Meaning
from tanks3d.levels.others.pieces import BOTTOM, LEFT, QUARTERS, RIGHT, TOP, WHOLE, quarters
from tanks3d.rules.terrain_table import terrain_named
from tanks3d.text import phrase, tr
from tanks3d.ui.library.words import WORDS
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.view.terrain.looks import look_named

_NAMES: Final = {**WORDS, "enemy": WORDS["enemy spawn"], "border": phrase("Border")}
_PARTS: Final = {
    TOP: phrase("{terrain}, top"),
    BOTTOM: phrase("{terrain}, bottom"),
    LEFT: phrase("{terrain}, left"),
    RIGHT: phrase("{terrain}, right"),
    **dict.fromkeys(QUARTERS, phrase("{terrain}, corner")),
}
_OTHER_PART: Final = phrase("{terrain}, in part")
_FILLS: Final = {
    "cell": phrase("{terrain}, fills a cell"),
    "tile": phrase("{terrain}, fills a tile"),
}

_UNNAMED_TINT: Final = palette.tint((1, 0, 0.8))
_GROUND_TINT: Final = palette.tint((0.29, 0.24, 0.17))
_LARGEST_LETTER: Final = 24
# These are shares of the swatch's side.
_LETTER_SIZE: Final = 0.8
_ARROW_SIZE: Final = 0.35
_BASE_ICON_SIZE: Final = 1.2
_FILLED_SIDES: Final = {"cell": 0.6, "tile": 1}
_CORNER_DOT_SIDE: Final = 0.25


class _Badge(NamedTuple):
    tint: palette.Tint
    letter: str


_BADGES: Final = {
    "enemy": _Badge(palette.DANGER, "×"),
    "border": _Badge(palette.GHOST, ""),
    **{name: _Badge(palette.PLAYERS[seat], str(seat + 1)) for seat, name in enumerate(PLAYERS)},
}


def name_of(meaning: Meaning | None) -> str:
    if meaning is None:
        return "?"
    if meaning.name in PLAYERS:
        return tr("Player {number}", number=PLAYERS.index(meaning.name) + 1)
    name = tr(_NAMES[meaning.name])
    if meaning.fills:
        return tr(_FILLS[meaning.fills], terrain=name)
    if meaning.parts != WHOLE:
        return tr(_PARTS.get(meaning.parts, _OTHER_PART), terrain=name)
    return name


def paint_swatch(canvas: Canvas, meaning: Meaning | None, box: Box) -> None:
    letter_size = min(box.height * _LETTER_SIZE, _LARGEST_LETTER)
    if meaning is None:
        canvas.panel(box, _UNNAMED_TINT, cut=0)
        canvas.label("?", box, letter_size, palette.INK)
    elif meaning.name == "base":
        canvas.icon("base", *box.middle, box.width * _BASE_ICON_SIZE)
    elif meaning.name in _BADGES:
        badge = _BADGES[meaning.name]
        canvas.panel(box, badge.tint, cut=box.width / 4)
        canvas.label(badge.letter, box, letter_size, palette.INK)
    else:
        canvas.panel(box, _GROUND_TINT, cut=0)
        if meaning != GROUND:
            _paint_meaning(canvas, meaning, box)


def paint_terrain(canvas: Canvas, name: str, box: Box, cut: float = 3) -> None:
    """A square of a terrain's colour. That of a belt or a reflector shows how it is turned."""
    canvas.panel(box, palette.tint(look_named(name).colour), cut)
    kind = terrain_named(name)
    if kind.carries is not None:
        canvas.arrow(*box.middle, kind.carries * pi / 2, box.width * _ARROW_SIZE, palette.INK)
    elif kind.reflects:
        canvas.label(kind.symbol, box, box.height * _LETTER_SIZE, palette.INK)


def _paint_meaning(canvas: Canvas, meaning: Meaning, box: Box) -> None:
    tint = palette.tint(look_named(meaning.name).colour)

    def paint_square(x: float, y: float, share: float, tint: palette.Tint) -> None:
        side = share * box.width
        canvas.panel(Box(box.x + x * side, box.y + y * side, side, side), tint, cut=0)

    if meaning.fills:
        # A dot stands for the symbol, at the top left of what it fills.
        paint_square(0, 0, _FILLED_SIDES[meaning.fills], tint)
        paint_square(0, 0, _CORNER_DOT_SIDE, palette.GOLD)
    elif meaning.parts == WHOLE:
        paint_terrain(canvas, meaning.name, box, cut=0)
    else:
        for x, y in quarters(meaning.parts):
            paint_square(x, y, 1 / 2, tint)
