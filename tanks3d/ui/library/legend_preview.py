"""A picture of a grid as a legend reads it, with some symbols outlined and unnamed ones marked."""

from collections.abc import Collection
from functools import partial
from typing import Final

from PIL import Image, ImageChops, ImageFilter, ImageOps

from tanks3d.errors import UserError
from tanks3d.levels.others.grids.drawing import Drawing
from tanks3d.levels.others.grids.legend import PLAYERS, SCALES, Meaning
from tanks3d.levels.others.grids.painting import level_from
from tanks3d.levels.ours.checks import fault_of
from tanks3d.rules.battle.goals.table import terrain_of
from tanks3d.rules.level import Level
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import PREVIEW_GAP
from tanks3d.ui.library.swatches import paint_swatch
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.view.games.pieces import pieces_of
from tanks3d.view.terrain.thumbnails import thumbnail
from tanks3d.view.themes import BY_NAME

WIDTH: Final = 410
"""With the gap that parts it from its dialog."""
_HEIGHT: Final = 510
_PADDING: Final = 12
_CAPTION_HEIGHT: Final = 40
_NOTE_SIZE: Final = 14
_SMALLEST_BADGE: Final = 12

_PICTURE_PIXELS: Final = 2 * WIDTH
"""It is drawn at twice the size at which it is shown, to stay sharp in a large window."""
_OUTLINE_PIXELS: Final = 3
_UNNAMED_COLOUR: Final = (255, 0, 200, 255)
_WHITE: Final = 255
_BLOCKY: Final = Image.Resampling.NEAREST


class Preview:
    """The preview of one drawing. Make a new one when the legend changes."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self._level: Level | None = None
        self._notes: list[str] = []
        try:
            self._level, notes = level_from(drawing)
        except UserError as error:
            self._fault: str | None = _without_place(str(error))
        else:
            self._fault = fault_of(self._level)
            self._notes = [_without_place(note) for note in notes]

    def paint(self, app: App, canvas: Canvas, left: float, outlined: Collection[str]) -> None:
        """`outlined` are the symbols to point out."""
        box = canvas.centred(WIDTH - PREVIEW_GAP, _HEIGHT)._replace(x=left)
        canvas.panel(box)
        room = Layout(box.inset(_PADDING))
        square = room.top(room.rest.width)
        caption = self.drawing.grid.name
        if self._level:
            self._paint_level(app, canvas, self._level, square, outlined)
            caption = tr(
                "{name}: {width} by {height} tanks",
                name=caption,
                width=f"{self._level.width / 2:g}",
                height=f"{self._level.height / 2:g}",
            )
        canvas.label(caption, room.top(_CAPTION_HEIGHT), palette.MEDIUM)
        if self._fault:
            widgets.paragraph(canvas, _sentence(self._fault), room.rest, _NOTE_SIZE, palette.DANGER)
        else:
            widgets.paragraph(canvas, " ".join(map(_sentence, self._notes)), room.rest, _NOTE_SIZE)

    def _paint_level(
        self, app: App, canvas: Canvas, level: Level, room: Box, outlined: Collection[str]
    ) -> None:
        cell = min(room.width / level.width, room.height / level.height)
        box = room.centred(level.width * cell, level.height * cell)
        key = (level, id(self.drawing.grid), tuple(outlined), *self.drawing.unknown)
        canvas.picture(app.overlay.picture(key, box, partial(self._picture, level, outlined)), box)
        canvas.layer()

        spawns = [
            *zip(PLAYERS, level.player_spawns, strict=False),
            *(("enemy", spot) for spot in level.enemy_spawns),
        ]
        badge_side = max(2 * cell, _SMALLEST_BADGE)
        for name, (column, row) in spawns:
            tile = Box(box.x + column * cell, box.y + row * cell, 2 * cell, 2 * cell)
            paint_swatch(canvas, Meaning(name), tile.centred(badge_side, badge_side).inset(1))

    def _picture(self, level: Level, outlined: Collection[str]) -> Image.Image:
        # The thumbnail has one pixel for each piece.
        picture = thumbnail(pieces_of(terrain_of(level)), BY_NAME["meadow"])
        zoom = max(_PICTURE_PIXELS // max(picture.size), 1)
        picture = picture.resize((zoom * picture.width, zoom * picture.height), _BLOCKY)
        symbol_side = zoom * SCALES[self.drawing.scale]
        picture.paste(_UNNAMED_COLOUR, (0, 0), self._mask(self.drawing.unknown, symbol_side))
        if outlined:
            picture.paste("white", (0, 0), _rim_of(self._mask(outlined, symbol_side)))
        return picture

    def _mask(self, symbols: Collection[str], symbol_side: int) -> Image.Image:
        """An image that is white where any of the symbols stands, in whichever layer."""
        grid = self.drawing.grid
        shades = [_WHITE if symbol in symbols else 0 for symbol in grid.symbols]
        other_codes = [code for code, shade in enumerate(shades) if not shade]
        rows = self.drawing.framed(grid.flattened(other_codes))
        pixels = "".join(rows).translate(shades).encode("latin-1")
        mask = Image.frombytes("L", (len(rows[0]), len(rows)), pixels)
        return mask.resize((mask.width * symbol_side, mask.height * symbol_side), _BLOCKY)


def _rim_of(mask: Image.Image) -> Image.Image:
    """The band just inside the edges of a mask's white areas, which is what a blur darkens."""
    # A black margin gives an edge to the areas that touch the side of the image.
    margin = _OUTLINE_PIXELS + 1
    blurred = ImageOps.expand(mask, margin).filter(ImageFilter.BoxBlur(_OUTLINE_PIXELS))
    darkened = ImageChops.subtract(mask, ImageOps.crop(blurred, margin))
    return darkened.point(lambda shade: _WHITE if shade else 0)


def _without_place(message: str) -> str:
    """A message without the `file:line:column: ` at its start, since the picture shows that."""
    return message.partition(": ")[2]


def _sentence(clause: str) -> str:
    return tr("{clause}.", clause=clause[:1].upper() + clause[1:])
