"""Fields as the menus show them: a picture of each, and the name of its theme."""

from typing import Final

from PIL import Image

from tanks3d.rules.battle.goals.table import terrain_of
from tanks3d.rules.level import Level
from tanks3d.text import phrase
from tanks3d.ui.app import App
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.view.games.pieces import pieces_of
from tanks3d.view.terrain.thumbnails import thumbnail
from tanks3d.view.themes import theme_of

THEME_TITLES: Final = {
    "meadow": phrase("Meadow"),
    "desert": phrase("Desert"),
    "snow": phrase("Snow"),
    "night": phrase("Night"),
}


def paint_level(app: App, canvas: Canvas, level: Level, number: int, room: Box) -> None:
    """Paint a picture of a level, as large as fits the room."""
    scale = min(room.width / level.width, room.height / level.height)
    box = room.centred(level.width * scale, level.height * scale)

    def make() -> Image.Image:
        return thumbnail(pieces_of(terrain_of(level)), theme_of(level, number))

    canvas.picture(app.overlay.picture((level, number), box, make), box)
