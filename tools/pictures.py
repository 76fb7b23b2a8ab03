"""Remake the pictures in docs/ from the real game:  python -m tools.pictures"""

from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from itertools import repeat
from math import ceil
from pathlib import Path
from typing import Final

from PIL import Image, ImageDraw, ImageFont

from tanks3d.assets import SHIPPED
from tanks3d.levels.collection import packs
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, DASH, EXPEDITION, ONSLAUGHT, RICOCHET
from tanks3d.rules.battle.goals.table import terrain_of
from tanks3d.rules.game import Setup
from tanks3d.ui import capture
from tanks3d.ui.platform.engine import Display
from tanks3d.ui.platform.snapshots import grab
from tools.moments import SEED, bots_game, busiest_tick

FOLDER: Final = Path(__file__).parent.parent / "docs" / "pictures"

_QUALITY: Final = 80
_SMALL_SIZE: Final = (900, 506)
_MAP_SIZE: Final = (156, 156)

_INK: Final = "#171b2c"
_GAP: Final = 8
_CAPTION_HEIGHT: Final = 24
_CAPTION_SIZE: Final = 16

_CAMERA_VIEWS: Final = {
    # By caption: the stage, the number of players and the camera.
    "1 top": ("Oasis", 1, "top"),
    "2 flat": ("Snowflake", 1, "flat"),
    "3 iso": ("The Keep", 1, "iso"),
    "4 chase": ("Two Bridges", 1, "chase"),
    "5 cockpit": ("Pyramid", 1, "cockpit"),
    "chase, two players": ("Thin Ice", 2, "chase"),
}

_FILM_SIZE: Final = (448, 252)
_FILM_FRAMES: Final = 52
_FILM_QUALITY: Final = 40
_TICKS_A_FRAME: Final = 4
_CAMERA_KEYS_BY_FRAME: Final = {24: "4", 42: "1"}


def _stage_named(name: str) -> int:
    return [level.name for level in packs.campaign().levels].index(name) + 1


class _Studio:
    """The real app, drawn on `high` with nobody at the keys."""

    def __init__(self) -> None:
        self._loop = capture.open_loop(Display(quality="high"))
        self.app = self._loop.app

    def picture_after(self, ticks: int) -> Image.Image:
        for _ in range(ticks):
            self._loop.frame(capture.TICK, render=False)
        self._loop.frame(0)
        return grab(self.app.base.win)

    def game(self, game: Game, ticks: int, camera: str = "top") -> Image.Image:
        self.app.change_settings(camera=camera)
        self.app.close_screens()
        capture.scripted(self.app, game, repeat(0))
        return self.picture_after(ticks)

    def battle(self, name: str, players: int, camera: str, ticks_early: int = 0) -> Image.Image:
        """A stage of the campaign, at its busiest."""
        stage = _stage_named(name)
        tick = busiest_tick(bots_game(BATTLE, stage, players))
        return self.game(bots_game(BATTLE, stage, players), tick - ticks_early, camera)


def _sheet(pictures: Mapping[str, Image.Image], columns: int) -> Image.Image:
    """Pictures of one size in a grid, each over its caption."""
    width, height = next(iter(pictures.values())).size
    cell_width = width + _GAP
    cell_height = height + _CAPTION_HEIGHT + _GAP
    rows = ceil(len(pictures) / columns)
    page = Image.new("RGB", (columns * cell_width + _GAP, rows * cell_height + _GAP), _INK)
    pen = ImageDraw.Draw(page)
    font = ImageFont.truetype(SHIPPED / "textures/typeface.ttf", _CAPTION_SIZE)
    for index, (caption, picture) in enumerate(pictures.items()):
        row, column = divmod(index, columns)
        x = column * cell_width + _GAP
        y = row * cell_height + _GAP
        page.paste(picture, (x, y))
        pen.text((x + width / 2, y + height + _CAPTION_HEIGHT / 2), caption, "white", font, "mm")
    return page


def _small(picture: Image.Image) -> Image.Image:
    return picture.resize(_SMALL_SIZE, Image.Resampling.LANCZOS)


def _cameras(studio: _Studio) -> Image.Image:
    views = {caption: studio.battle(*view).reduce(2) for caption, view in _CAMERA_VIEWS.items()}
    return _sheet(views, columns=2)


def _boss(studio: _Studio) -> Image.Image:
    mammoth = 12
    tick = busiest_tick(bots_game(EXPEDITION, mammoth))
    return studio.game(bots_game(EXPEDITION, mammoth), tick, "chase")


def _map(studio: _Studio) -> Image.Image:
    from tanks3d.ui.menus.starting import play_screen

    game = Game(EXPEDITION, bots_game(EXPEDITION, stage=1).pack, Setup(seed=SEED))
    studio.app.close_screens()
    studio.app.push(play_screen(studio.app, game))
    return _small(studio.picture_after(ticks=40))


def _editor(studio: _Studio) -> Image.Image:
    from tanks3d.ui.editor.screen import EditorScreen

    level = packs.campaign().levels[_stage_named("Big Fish") - 1]
    studio.app.change_settings(camera="top")
    studio.app.close_screens()
    studio.app.push(EditorScreen(studio.app, level))
    return _small(studio.picture_after(ticks=40))


def _campaign(studio: _Studio) -> Image.Image:
    from tanks3d.view.games.pieces import pieces_of
    from tanks3d.view.terrain.thumbnails import thumbnail
    from tanks3d.view.themes import theme_of

    maps = {}
    for number, level in enumerate(packs.campaign().levels, 1):
        picture = thumbnail(pieces_of(terrain_of(level)), theme_of(level, 1))
        maps[f"{number} {level.name}"] = picture.resize(_MAP_SIZE, Image.Resampling.NEAREST)
    return _sheet(maps, columns=7)


def _save_film(studio: _Studio, path: Path) -> None:
    studio.battle("Two Bridges", 1, "iso", ticks_early=100)
    frames = []
    for number in range(_FILM_FRAMES):
        if number in _CAMERA_KEYS_BY_FRAME:
            studio.app.devices.press(_CAMERA_KEYS_BY_FRAME[number])
        picture = studio.picture_after(_TICKS_A_FRAME)
        frames.append(picture.resize(_FILM_SIZE, Image.Resampling.LANCZOS))
    first, *rest = frames
    milliseconds = round(1000 * _TICKS_A_FRAME * capture.TICK)
    first.save(
        path, save_all=True, append_images=rest, duration=milliseconds, quality=_FILM_QUALITY
    )


_FILM: Final = "battle.webp"
_STILLS: Final[dict[str, Callable[[_Studio], Image.Image]]] = {
    "screenshot.webp": lambda studio: studio.battle("Butterfly", 2, "top"),
    "cameras.webp": _cameras,
    "boss.webp": _boss,
    "map.webp": _map,
    "onslaught.webp": lambda studio: _small(studio.game(bots_game(ONSLAUGHT, 1), ticks=400)),
    "ricochet.webp": lambda studio: _small(studio.game(bots_game(RICOCHET, 2), ticks=240)),
    "dash.webp": lambda studio: _small(studio.game(bots_game(DASH, 2), ticks=280)),
    "editor.webp": _editor,
    "campaign.png": _campaign,
}


def main() -> None:
    names = [*_STILLS, _FILM]
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER)
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="FILE")
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    studio = _Studio()
    for name in options.only:
        path = options.folder / name
        if name == _FILM:
            _save_film(studio, path)
        else:
            _STILLS[name](studio).save(path, quality=_QUALITY, optimize=True)


if __name__ == "__main__":
    main()
