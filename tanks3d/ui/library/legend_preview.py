"""A grid as a legend would read it, with one symbol and those still unnamed marked."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Final

from PIL import Image, ImageChops, ImageFilter, ImageOps

from tanks3d.errors import UserError
from tanks3d.levels.others.grids.drawing import Drawing
from tanks3d.levels.others.grids.legend import SCALES, Meaning
from tanks3d.levels.others.pieces import WHOLE, quarters
from tanks3d.levels.ours.checks import fault_of
from tanks3d.rules.battle.goals.table import terrain_of
from tanks3d.rules.level import Level
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.library.words import WORDS
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas
from tanks3d.view.games.pieces import pieces_of
from tanks3d.view.terrain.looks import look_named
from tanks3d.view.terrain.thumbnails import thumbnail
from tanks3d.view.themes import BY_NAME

WIDTH: Final = 410
_HEIGHT: Final = 510
_UNNAMED: Final = (255, 0, 200, 255)
_BLOCKY: Final = Image.Resampling.NEAREST
_PARTS: Final = {
    3: phrase("{terrain}, top"), 12: phrase("{terrain}, bottom"),
    5: phrase("{terrain}, left"), 10: phrase("{terrain}, right"),
    **dict.fromkeys((1, 2, 4, 8), phrase("{terrain}, corner")),
}  # fmt: skip
_PLACES: Final[Mapping[str, tuple[palette.Tint, str]]] = {
    "enemy": (palette.DANGER, "×"),
    "border": (palette.GHOST, ""),
    **{f"player{seat}": (tint, str(seat)) for seat, tint in enumerate(palette.PLAYERS[:4], 1)},
}


def name_of(meaning: Meaning | None) -> str:
    if meaning is None:
        return "?"
    if meaning.name.startswith("player"):
        return tr("Player {number}", number=meaning.name[-1])
    name = tr({**WORDS, "enemy": WORDS["enemy spawn"], "border": phrase("Border")}[meaning.name])
    if meaning.parts == WHOLE:
        return name
    return tr(_PARTS.get(meaning.parts, phrase("{terrain}, in part")), terrain=name)


def paint_swatch(canvas: Canvas, meaning: Meaning | None, box: Box) -> None:
    if meaning is None:
        canvas.panel(box, palette.tint((1, 0, 0.8)), 0)
        canvas.text("?", *box.middle, min(box.height * 0.8, 24), palette.INK, CENTRE)
    elif meaning.name == "base":
        canvas.icon("base", *box.middle, box.width * 1.2)
    elif meaning.name in _PLACES:
        tint, mark = _PLACES[meaning.name]
        canvas.panel(box, tint, box.width / 4)
        canvas.text(mark, *box.middle, min(box.height * 0.8, 24), palette.INK, CENTRE)
    else:
        canvas.panel(box, palette.tint((0.29, 0.24, 0.17)), 0)
        colour = palette.tint(look_named(meaning.name).colour)
        half = box.width / 2
        for x, y in quarters(meaning.parts) if meaning.name != "empty" else ():
            canvas.panel(Box(box.x + x * half, box.y + y * half, half, half), colour, 0)


class Preview:
    """Make a new one when the legend changes."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing, self._level = drawing, None
        try:
            self._level, notes = drawing.level()
            self._fault = fault_of(self._level)
        except UserError as error:
            notes, self._fault = [], str(error).removeprefix(f"{drawing.grid.place}: ")
        self._note = self._fault or next((note.partition(": ")[2] for note in notes[::-1]), "")

    def paint(self, app: App, canvas: Canvas, left: float, lit: str | None) -> None:
        box = canvas.centred(WIDTH - 10, _HEIGHT)._replace(x=left)
        canvas.panel(box)
        room, level = Box(box.x + 12, box.y + 12, box.width - 24, box.width - 24), self._level
        caption = self.drawing.grid.name
        if level:
            self._paint_level(app, canvas, level, room, lit)
            size = {"width": f"{level.width / 2:g}", "height": f"{level.height / 2:g}"}
            caption = tr("{name}: {width} by {height} tanks", name=caption, **size)
        canvas.text(caption, room.middle[0], room.bottom + 22, 17, align=CENTRE, width=room.width)
        note = Box(room.x, room.bottom + 40, room.width, box.bottom - room.bottom - 44)
        tint = palette.DANGER if self._fault else palette.FAINT
        widgets.paragraph(canvas, self._note[:1].upper() + self._note[1:], note, 14, tint)

    def _paint_level(
        self, app: App, canvas: Canvas, level: Level, room: Box, lit: str | None
    ) -> None:
        cell = min(room.width / level.width, room.height / level.height)
        width, height = level.width * cell, level.height * cell
        box = Box(room.middle[0] - width / 2, room.middle[1] - height / 2, width, height)
        key = (level, id(self.drawing.grid), lit, *self.drawing.unknown)
        canvas.picture(app.overlay.picture(key, box, partial(self._picture, level, lit)), box)
        canvas.layer()
        side = max(2 * cell, 12)
        seats = ((f"player{seat}", spot) for seat, spot in enumerate(level.player_spawns, 1))
        for name, (column, row) in (*seats, *(("enemy", spot) for spot in level.enemy_spawns)):
            x, y = box.x + (column + 1) * cell, box.y + (row + 1) * cell
            paint_swatch(
                canvas, Meaning(name), Box(x - side / 2, y - side / 2, side, side).inset(1)
            )

    def _picture(self, level: Level, lit: str | None) -> Image.Image:
        picture = thumbnail(pieces_of(terrain_of(level)), BY_NAME["meadow"])
        zoom = max(2 * WIDTH // max(picture.size), 1)
        picture = picture.resize((zoom * picture.width, zoom * picture.height), _BLOCKY)
        side = zoom * SCALES[self.drawing.scale]
        unnamed, marked = (self._mask(s, side) for s in (self.drawing.unknown, [lit]))
        picture.paste(_UNNAMED, (0, 0), unnamed)
        inner = ImageOps.crop(ImageOps.expand(marked, 4).filter(ImageFilter.BoxBlur(3)), 4)
        picture.paste(
            "white", (0, 0), ImageChops.subtract(marked, inner).point(lambda s: 255 * (s > 0))
        )
        return picture

    def _mask(self, symbols: Collection[str | None], side: int) -> Image.Image:
        grid = self.drawing.grid
        table = [255 * (symbol in symbols) for symbol in grid.symbols]
        seen = grid.flattened(code for code, shade in enumerate(table) if not shade)
        rows = self.drawing.framed(seen)
        size, shades = (len(rows[0]), len(rows)), "".join(rows).translate(table)
        mask = Image.frombytes("L", size, shades.encode("latin-1"))
        return mask.resize((size[0] * side, size[1] * side), _BLOCKY)
