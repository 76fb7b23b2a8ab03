"""Remake the pictures in docs/ from the real game:  python -m tools.pictures"""

from argparse import ArgumentParser
from collections.abc import Sequence
from itertools import repeat
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tanks3d.assets import SHIPPED
from tanks3d.levels.collection import packs
from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game
from tanks3d.match.mode import AnyMode
from tanks3d.match.modes import BATTLE, DASH, EXPEDITION, ONSLAUGHT, RICOCHET
from tanks3d.match.runner import Runner
from tanks3d.rules.battle.actors import LIVE
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.goals.table import terrain_of
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import ahead_and_aside
from tanks3d.rules.game import Setup
from tanks3d.rules.preset import Preset
from tanks3d.storage.settings import CAMERAS
from tanks3d.ui import capture
from tanks3d.ui.platform.engine import Display
from tanks3d.ui.platform.snapshots import grab

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
_BLASTS = (Happening.ENEMY_DESTROYED, Happening.HAZARD_STRUCK)
_INK = "#171b2c"


def new_game(mode: AnyMode, stage: int, players: int = 1) -> Game:
    setup = Setup(stage, players, stars=int(mode is BATTLE), seed=4)
    return Game(
        mode, mode.levels(None, NO_LEGEND, Preset(), setup.seed), setup, bots=range(players)
    )


def stage_named(name: str) -> int:
    return [level.name for level in packs.campaign().levels].index(name) + 1


def good_moment(game: Game) -> int:
    """By a rehearsal: the tick with most going on ahead of player 1, and nobody in mid-turn."""
    stage, steady, before = game.stage, 0, None
    assert isinstance(stage, Stage)
    first, blasts, worth = stage.players[0], list[Event](), dict[int, float]()

    def is_ahead(x: int, y: int) -> bool:
        ahead, aside = ahead_and_aside(first.facing, x - first.centre[0], y - first.centre[1])
        return 30 < ahead < 110 and abs(aside) < ahead / 2

    for events in Runner(game).until_decided(100_000):
        poise = first.facing, [player.phase is LIVE for player in stage.players]
        steady, before = (steady + 1) * (poise == before and all(poise[1])), poise
        blasts = [e for e in (*blasts, *events) if isinstance(e, Event) and e.what in _BLASTS]
        if stage.tick > 300 and steady > 20:
            live = [enemy for enemy in stage.enemies if enemy.phase is LIVE]
            fresh = any(stage.tick - e.tick == 12 and is_ahead(e.x, e.y) for e in blasts)
            seen = sum(enemy.size**2 / 200 for enemy in live if is_ahead(*enemy.centre))
            worth[stage.tick] = 3 * fresh + len(live) + seen + bool(stage.hazards)
    return max(worth, key=worth.__getitem__)


def sheet(pictures: Sequence[Image.Image], captions: Sequence[str], columns: int) -> Image.Image:
    width, height = pictures[0].width + 8, pictures[0].height + 32
    page = Image.new("RGB", (columns * width + 8, -(-len(pictures) // columns) * height + 8), _INK)
    font = ImageFont.truetype(SHIPPED / "textures/typeface.ttf", 16)
    for index, (picture, caption) in enumerate(zip(pictures, captions, strict=True)):
        x, y = index % columns * width + 8, index // columns * height + 8
        page.paste(picture, (x, y))
        ImageDraw.Draw(page).text(
            (x + picture.width / 2, y + height - 19), caption, "white", font, "mm"
        )
    return page


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER)
    folder = parser.parse_args().folder
    app = (loop := capture.open_loop(Display(quality="high"))).app
    from tanks3d.ui.editor.screen import EditorScreen
    from tanks3d.ui.menus.starting import play_screen
    from tanks3d.view.games.pieces import pieces_of
    from tanks3d.view.terrain.thumbnails import thumbnail
    from tanks3d.view.themes import theme_of

    def advance(ticks: int) -> Image.Image:
        for _ in range(ticks):
            loop.frame(capture.TICK, render=False)
        loop.frame(0)
        return grab(app.base.win)

    def shot(game: Game, ticks: int, camera: str = "top") -> Image.Image:
        app.close_screens()
        app.change_settings(camera=camera)
        capture.scripted(app, game, repeat(0))
        return advance(ticks)

    def battle(name: str, players: int, camera: str, early: int = 0) -> Image.Image:
        stage = stage_named(name)
        moment = good_moment(new_game(BATTLE, stage, players))
        return shot(new_game(BATTLE, stage, players), moment - early, camera)

    def save(name: str, picture: Image.Image, width: int = 0) -> None:
        picture.thumbnail((width or picture.width, picture.height), Image.Resampling.LANCZOS)
        picture.save(folder / f"{name}.webp", quality=80)

    folder.mkdir(exist_ok=True)
    save("screenshot", battle("Butterfly", 2, "top"))
    views = [
        *zip(
            ("Oasis", "Snowflake", "The Keep", "Two Bridges", "Pyramid"),
            (1,) * 5,
            CAMERAS,
            strict=True,
        ),
        ("Thin Ice", 2, "chase"),
    ]
    captions = [
        *(f"{number} {name}" for number, name in enumerate(CAMERAS, 1)),
        "chase, two players",
    ]
    save("cameras", sheet([battle(*view).reduce(2) for view in views], captions, 2))
    moment = good_moment(new_game(EXPEDITION, 12))
    save("boss", shot(new_game(EXPEDITION, 12), moment, "chase"))
    app.close_screens()
    app.push(play_screen(app, Game(EXPEDITION, new_game(EXPEDITION, 1).pack, Setup(seed=4))))
    save("map", advance(40), 900)
    save("onslaught", shot(new_game(ONSLAUGHT, 1), 400), 900)
    save("ricochet", shot(new_game(RICOCHET, 3), 700), 900)
    save("dash", shot(new_game(DASH, 2), 280), 900)

    battle("Two Bridges", 1, "iso", early=100)
    film = []
    for frame in range(52):
        if frame in (24, 42):
            app.devices.press("4" if frame == 24 else "1")
        film.append(advance(4).resize((448, 252), Image.Resampling.LANCZOS))
    film[0].save(
        folder / "battle.webp", save_all=True, append_images=film[1:], duration=67, quality=40
    )

    levels = packs.campaign().levels
    app.push(EditorScreen(app, levels[stage_named("Big Fish") - 1]))
    save("editor", advance(2), 900)
    maps = [
        thumbnail(pieces_of(terrain_of(level)), theme_of(level, 1)).resize(
            (156, 156), Image.Resampling.NEAREST
        )
        for level in levels
    ]
    names = [f"{number} {level.name}" for number, level in enumerate(levels, 1)]
    sheet(maps, names, 7).save(folder / "campaign.png", optimize=True)


if __name__ == "__main__":
    main()
