"""The panel beside the pause menu that lists what each player holds."""

from typing import Final

from tanks3d.match.game import Game
from tanks3d.rules.battle.stage import Stage
from tanks3d.text import tr
from tanks3d.ui.names import colour_of, name_of
from tanks3d.ui.scenes.holdings import height_with_names, paint_holdings
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout

_WIDEST: Final = 560
_PADDING: Final = 12
_HEADING_HEIGHT: Final = 28
_GAP: Final = 8


def paint_builds(canvas: Canvas, box: Box, game: Game) -> None:
    """Paint a card for each player who has a kit, from the top left of the box."""
    stage = game.stage
    if not isinstance(stage, Stage):
        return
    players = [player for player in stage.seated_players if player.career.has_a_kit]
    if not players:
        return
    width = min(box.width, _WIDEST)
    room = Layout(Layout(box).left(width))
    share = (box.height + _GAP) / len(players) - _GAP
    for player in players:
        listing = height_with_names(stage.rules, player.career, width - 2 * _PADDING)
        card = room.top(min(_HEADING_HEIGHT + listing + 2 * _PADDING, share), _GAP)
        accent = palette.PLAYERS[colour_of(player.seat, game.seats[player.seat])]
        heading = name_of(player.seat, game.seats) if len(players) > 1 else tr("Your tank")
        widgets.card(canvas, card, accent)
        inside = Layout(card.inset(_PADDING))
        canvas.label(heading, inside.top(_HEADING_HEIGHT), palette.BODY, accent)
        paint_holdings(canvas, inside.rest, stage.rules, player.career)
