"""The battle's HUD."""

from collections.abc import Collection
from typing import Final, NamedTuple

from tanks3d.rules.battle.catalogue import EnemyKind
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.tables import BEAT
from tanks3d.text import tr
from tanks3d.ui.names import seat_name
from tanks3d.ui.scenes.cards import CARD_HEIGHT, CARD_WIDTH
from tanks3d.ui.scenes.kinds import paint_enemy_icon
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import RIGHT, Box, Canvas
from tanks3d.ui.toolkit.palette import MARGIN, SMALL, tint
from tanks3d.view.entities.tank_model import PLAYER_PAINT

_QUEUE_SHOWN: Final = 20
_METER_STEPS: Final = 60


class Timer(NamedTuple):
    icon: str
    steps: int
    tint: palette.Tint


class Facts(NamedTuple):
    """All that the HUD shows. It is repainted only when these change."""

    title: str
    name: str
    players: tuple[tuple[int, int, int], ...]
    """Score, lives and stars."""
    enemies_left: int
    queue: tuple[EnemyKind, ...]
    timers: tuple[Timer, ...]
    best: int


def facts(stage: Stage, title: str, best: int) -> Facts:
    fighting = [enemy.kind for enemy in stage.enemies if enemy.holds_ground]
    waiting = stage.roster[stage.enemies_sent : stage.enemies_sent + _QUEUE_SHOWN]
    rules = stage.rules
    running = [
        ("clock", stage.freeze, rules.clock_beats, palette.TEXT),
        *(("shovel", base.shovel, rules.shovel_beats, palette.TEXT) for base in stage.bases),
        *(("helmet", p.shield, rules.helmet_beats, palette.PLAYERS[p.seat]) for p in stage.players),
    ]
    timers = tuple(
        Timer(
            icon,
            stage.ticks_left(beats) * _METER_STEPS // (max(full, beats) * BEAT),
            colour if icon == "helmet" or beats > rules.shovel_warning_beats else palette.DANGER,
        )
        for icon, beats, full, colour in running
        if beats
    )
    return Facts(
        title,
        widgets.name_to_show(stage.level),
        tuple((p.career.score, p.career.lives, p.career.stars) for p in stage.players),
        len(fighting) + len(stage.roster) - stage.enemies_sent,
        tuple(rules.enemies[kind] for kind in (*fighting, *waiting)[:_QUEUE_SHOWN]),
        timers,
        max(best, *(player.career.score for player in stage.players)),
    )


def paint(canvas: Canvas, shown: Facts, roomy: bool, views: int, bots: Collection[int]) -> None:
    """With `roomy` the cards go down the sides. Otherwise they share a strip along the top.

    `views` counts the cameras that ride with a tank.
    """
    apart = canvas.width / 2 if views > 1 else CARD_WIDTH + 8
    for seat, career in enumerate(shown.players):
        below, beside = MARGIN + seat * (CARD_HEIGHT + 8), MARGIN + seat * apart
        box = Box(MARGIN if roomy else beside, below if roomy else MARGIN, CARD_WIDTH, CARD_HEIGHT)
        _player_card(canvas, box, seat, seat_name(seat, bots), *career)
    rows = -(-len(shown.queue) // 5) * roomy
    height = CARD_HEIGHT + (rows * 34 + 36) * roomy
    box = Box(canvas.width - MARGIN - CARD_WIDTH, MARGIN, CARD_WIDTH, height)
    widgets.card(canvas, box, palette.DANGER)
    left, right = box.x + 14, box.right - 14
    y, size = (23, SMALL) if shown.name else (31, 26)
    canvas.text(shown.title, left, box.y + y, size, palette.DANGER, width=right - left)
    canvas.text(shown.name, left, box.y + 43, SMALL, width=right - left)
    canvas.text(tr("ENEMIES"), left, box.y + 66, SMALL, palette.FAINT)
    canvas.text(
        str(shown.enemies_left) if shown.enemies_left < 10_000 else "9999+",
        right,
        box.y + 66,
        align=RIGHT,
    )
    if roomy:
        canvas.panel(Box(left - 4, box.y + CARD_HEIGHT - 3, 176, rows * 34 + 4), palette.GHOST, 5)
        for index, kind in enumerate(shown.queue):
            at = left + 16 + index % 5 * 34, box.y + CARD_HEIGHT + 16 + index // 5 * 34
            paint_enemy_icon(canvas, kind, *at, 30)
        canvas.text(tr("BEST"), left, box.bottom - 19, SMALL, palette.FAINT)
        canvas.text(f"{shown.best:,}", right, box.bottom - 19, SMALL, align=RIGHT)
    for index, timer in enumerate(shown.timers):
        if roomy or views:
            chip = Box(box.x, box.bottom + 8 + index * 44, CARD_WIDTH, 38)
            icon, bar = (chip.x + 26, chip.middle[1]), Box(chip.x + 50, chip.y + 14, 132, 10)
        else:
            chip = Box(box.x - 64 * (index + 1), box.y, 58, CARD_HEIGHT)
            icon, bar = (chip.middle[0], chip.y + 32), Box(chip.x + 8, chip.y + 60, 42, 10)
        canvas.panel(chip)
        canvas.icon(timer.icon, *icon, 30)
        widgets.meter(canvas, bar, timer.steps / _METER_STEPS, timer.tint)


def _player_card(
    canvas: Canvas, box: Box, seat: int, name: str, score: int, lives: int, stars: int
) -> None:
    accent = palette.PLAYERS[seat] if lives else palette.GHOST
    widgets.card(canvas, box, accent)
    canvas.text(name, box.x + 14, box.y + 27, tint=accent)
    canvas.text(f"{score:,}", box.right - 14, box.y + 27, 26, align=RIGHT)
    y = box.y + 60
    canvas.icon(
        f"player{min(stars, 3)}",
        box.x + 28,
        y,
        30,
        tint(PLAYER_PAINT[seat]) if lives else palette.GHOST,
    )
    canvas.text(
        f"×{min(lives, 99)}" if lives else tr("OUT"),
        box.x + 48,
        y,
        tint=palette.TEXT if lives else palette.FAINT,
    )
    for star in range(3):
        canvas.icon("star" if star < stars else "no_star", box.right - 78 + 26 * star, y, 26)
