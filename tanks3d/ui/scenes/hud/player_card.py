"""A player's card in a battle's HUD: name and score above, and tank, lives and stars below."""

from typing import Final

from tanks3d.text import grouped
from tanks3d.ui.scenes.hud.cards import CARD_PADDING, paint_card
from tanks3d.ui.scenes.hud.facts import Card
from tanks3d.ui.scenes.kinds import paint_upgrade_icon
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import RIGHT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.ui.toolkit.palette import Tint, tint
from tanks3d.view.entities.tank_model import MOST_STARS, PLAYER_PAINT, player_model

_WIDE_CARD: Final = 170
"""A narrower one has a smaller score, and shows only the stars that have been won."""
_EDGE: Final = 4
"""Above the card's first line."""
_LINE_HEIGHT: Final = 24
_WORD_GAP: Final = 6

_LARGE_SCORE_SIZE: Final = 20
_SHORT_NAME: Final = 4
"""Letters. Only a name as short as this leaves room for a large score."""
_NAMES_LEAST_SHARE: Final = 0.4

_TANK_ICON_SIZE: Final = 24
_STAR_SIZE: Final = 20
_STARS_APART: Final = 19
_SMALL_ICON_SIZE: Final = 17
_SMALL_ICONS_APART: Final = 9
"""They overlap."""
_MOST_PLATES: Final = 2
_WIDEST_PIP: Final = 15
_PIPS_SHARE: Final = 1 / 2.4
_ROOM_FOR_A_NUMBER: Final = 22
_SHIELD_HEIGHT: Final = 2


def paint_player_card(canvas: Canvas, box: Box, card: Card) -> None:
    accent = palette.PLAYERS[card.colour] if card.playing else palette.GHOST
    paint_card(canvas, box, accent)
    is_wide = box.width >= _WIDE_CARD
    room = Layout(box.inset(CARD_PADDING, 0))
    room.top(_EDGE)
    _paint_name_and_score(canvas, room.top(_LINE_HEIGHT), card, accent, is_wide)
    _paint_second_line(canvas, room.top(_LINE_HEIGHT, gap=1), card, is_wide)
    if card.shield:
        widgets.meter(canvas, room.top(_SHIELD_HEIGHT), card.shield, palette.SHIELD)


def _paint_name_and_score(
    canvas: Canvas, line: Box, card: Card, accent: Tint, is_wide: bool
) -> None:
    """The name shrinks first, but only so far. Then the score does."""
    score = grouped(card.score)
    size = _LARGE_SCORE_SIZE if is_wide and len(card.name) <= _SHORT_NAME else palette.MEDIUM
    beside_the_score = line.width - canvas.text_width(score, size) - _WORD_GAP
    room_for_name = max(beside_the_score, _NAMES_LEAST_SHARE * line.width)
    canvas.text(card.name, line.x, line.middle_y, palette.MEDIUM, accent, width=room_for_name)
    name_width = min(canvas.text_width(card.name, palette.MEDIUM), room_for_name)
    room_for_score = line.width - name_width - _WORD_GAP
    canvas.text(score, line.right, line.middle_y, size, align=RIGHT, width=room_for_score)


def _paint_second_line(canvas: Canvas, line: Box, card: Card, is_wide: bool) -> None:
    """The tank is on the left and the icons are on the right. The lives get what is between."""
    room = Layout(line)
    paint = tint(PLAYER_PAINT[card.colour]) if card.playing else palette.GHOST
    tank = room.left(22, gap=_WORD_GAP)
    canvas.icon(player_model(card.stars), *tank.middle, _TANK_ICON_SIZE, paint)
    if card.rounds:
        _paint_rounds(canvas, room, *card.rounds, most_width=line.width * _PIPS_SHARE)
    elif is_wide:
        _paint_every_star(canvas, room, card.stars)
    elif card.stars:
        _paint_stars_won(canvas, room, min(card.stars, MOST_STARS))
    if card.playing:
        for _ in range(min(card.plates, _MOST_PLATES)):
            plate = room.right(_SMALL_ICONS_APART)
            paint_upgrade_icon(canvas, "plating", plate.x, plate.middle_y, _SMALL_ICON_SIZE)
    _paint_standing(canvas, room.rest, card)


def _paint_rounds(canvas: Canvas, room: Layout, won: int, needed: int, most_width: float) -> None:
    """A pip for each round that the match takes, in gold if it is won."""
    pitch = min(_WIDEST_PIP, most_width / needed)
    pips = Layout(room.right(pitch * needed, gap=2))
    diameter = pitch - 2
    for number in range(needed):
        pip = pips.left(pitch).centred(diameter, diameter).moved(right=1)
        canvas.panel(pip, palette.GOLD if number < won else palette.GHOST, cut=pitch)


def _paint_every_star(canvas: Canvas, room: Layout, won: int) -> None:
    stars = room.right(MOST_STARS * _STARS_APART)
    for star in range(MOST_STARS):
        x = stars.x + _STAR_SIZE / 2 + star * _STARS_APART
        canvas.icon("star" if star < won else "no_star", x, stars.middle_y, _STAR_SIZE)


def _paint_stars_won(canvas: Canvas, room: Layout, won: int) -> None:
    room.right(_WORD_GAP)
    for _ in range(won):
        star = room.right(_SMALL_ICONS_APART)
        canvas.icon("star", star.right, star.middle_y, _SMALL_ICON_SIZE)


def _paint_standing(canvas: Canvas, box: Box, card: Card) -> None:
    """The lives, or the team. With little room, "Team 2" becomes "2"."""
    standing = card.standing
    numbers = [word for word in standing.split() if word.isdigit()]
    if numbers and canvas.text_width(standing, palette.SMALL) > box.width:
        standing = numbers[0]
    ink = palette.TEXT if card.playing else palette.FAINT
    width = max(box.width, _ROOM_FOR_A_NUMBER)
    canvas.text(standing, box.x, box.middle_y, palette.MEDIUM, ink, width=width)
