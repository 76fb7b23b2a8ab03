"""Painting the stops of the map: a large card for each on offer, and a small one for the rest."""

from typing import Final

from tanks3d.rules.battle.goals.boss import Boss
from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.rules.game import Medal
from tanks3d.rules.level import Level
from tanks3d.ui.app import App
from tanks3d.ui.play.route.chart import Place, Standing
from tanks3d.ui.play.route.words import reward_title, twist_title
from tanks3d.ui.scenes.fields import paint_level
from tanks3d.ui.scenes.goals import goal_title
from tanks3d.ui.scenes.kinds import kind_title, paint_enemy_icon, paint_medal
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import LEFT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout, columns, rows
from tanks3d.view.render.textures import icon_or

_BORDER: Final = 3
_PADDING: Final = 6
_PICTURE_SHARE: Final = 0.5
"""Of a large card's width, if that leaves enough for its words."""
_WORDS_WIDTH: Final = 190
_REWARD_HEIGHT: Final = 36
"""It may take two lines."""
_LINE_HEIGHT: Final = 19
_ICON_SIZE: Final = 26
_SIGNPOST_HEIGHT: Final = 28
_GOAL_ICONS: Final = {"hold out": "clock", "escort": "convoy", "assault": "stronghold"}


def _goal_icon(level: Level) -> str:
    return _GOAL_ICONS.get(level.goal, "base")


def _twist_ink(place: Place) -> palette.Tint:
    return palette.DANGER if place.stop.twist else palette.FAINT


class StopPainter:
    def __init__(self, app: App, canvas: Canvas, campaign: Expedition) -> None:
        self._app = app
        self._canvas = canvas
        self._campaign = campaign

    def paint(self, place: Place, lit: bool) -> None:
        level = self._campaign.levels[place.stop.level_index]
        if place.standing is Standing.MISSED:
            self._paint_signpost(place, level)
            return
        inside = self._paint_frame(place, level, lit)
        if place.standing is Standing.OFFERED:
            self._paint_large(place, level, inside, lit)
        else:
            self._paint_small(place, level, inside)

    def _paint_signpost(self, place: Place, level: Level) -> None:
        """All that is left of a stop that can no longer be reached."""
        box = place.box.inset(2 * _PADDING, 0).centred(height=_SIGNPOST_HEIGHT)
        self._canvas.panel(box, palette.PANEL, cut=6)
        name = widgets.name_to_show(level)
        self._canvas.label(name, box.inset(_PADDING, 0), palette.SMALL, palette.GHOST)

    def _paint_frame(self, place: Place, level: Level, lit: bool) -> Box:
        """Returns the room inside it."""
        box = place.box
        edge = palette.BUTTON
        if lit or place.standing is Standing.WON:
            edge = palette.GOLD
        elif place.standing is Standing.OFFERED:
            edge = palette.FAINT
        elif level.goal == Boss.name:
            edge = palette.DANGER
        self._canvas.panel(box.moved(right=4, down=5), palette.INK)
        self._canvas.panel(box.inset(-_BORDER) if lit else box, edge)
        self._canvas.panel(box.inset(_BORDER), palette.BUTTON if lit else palette.PANEL, cut=6)
        return box.inset(_BORDER + _PADDING)

    def _paint_large(self, place: Place, level: Level, inside: Box, lit: bool) -> None:
        canvas = self._canvas
        room = Layout(inside)
        picture_width = min(inside.width * _PICTURE_SHARE, inside.width - _WORDS_WIDTH)
        picture = room.left(picture_width, gap=10)
        paint_level(self._app, canvas, level, place.number, picture)

        reward = room.bottom(_REWARD_HEIGHT)
        name, goal, twist = rows(room.rest, 3)
        ink = palette.GOLD if lit else palette.TEXT
        canvas.label(widgets.name_to_show(level), name, palette.BODY, ink, LEFT)
        self._paint_line(goal, _goal_icon(level), goal_title(level.goal), palette.TEXT)
        twist_icon = (
            icon_or(f"twist_{place.stop.twist}", "grenade") if place.stop.twist else "helmet"
        )
        self._paint_line(twist, twist_icon, twist_title(place.stop.twist), _twist_ink(place))
        prize = reward_title(self._campaign.reward_at(place.stop))
        self._paint_line(reward, "star", prize, palette.GOOD)

    def paint_medals(self, place: Place, medals: int) -> None:
        """Paint a large card's medals in the corner of its picture, on a layer above that."""
        corner = Layout(Layout(place.box.inset(_BORDER)).bottom(_ICON_SIZE + _PADDING))
        shelf = corner.left(len(Medal) * _ICON_SIZE + _PADDING)
        self._canvas.panel(shelf, palette.PANEL, cut=4)
        cells = columns(shelf.inset(_PADDING / 2), len(Medal))
        for medal, cell in zip(Medal, cells, strict=True):
            paint_medal(self._canvas, medal, medals, *cell.middle, _ICON_SIZE)

    def _paint_line(self, box: Box, icon: str, text: str, ink: palette.Tint) -> None:
        """An icon and its words. In a tall box, a list of several things takes two lines."""
        line = Layout(box)
        self._canvas.icon(icon, *line.left(_ICON_SIZE, gap=5).middle, _ICON_SIZE)
        pieces = text.split(", ", maxsplit=1)
        if len(pieces) > 1 and box.height >= _REWARD_HEIGHT:
            for piece, row in zip(pieces, rows(line.rest, len(pieces)), strict=True):
                self._canvas.label(piece, row, palette.SMALL, ink, LEFT)
        else:
            self._canvas.label(text, line.rest, palette.MEDIUM, ink, LEFT)

    def _paint_small(self, place: Place, level: Level, inside: Box) -> None:
        canvas = self._canvas
        room = Layout(inside)
        remark = room.bottom(_LINE_HEIGHT)
        name = room.bottom(_LINE_HEIGHT, gap=3)
        paint_level(self._app, canvas, level, place.number, room.rest)
        canvas.label(widgets.name_to_show(level), name.inset(-_PADDING, 0), palette.SMALL)

        kinds = self._campaign.rules.enemies
        bosses = [name for name in level.roster if name in kinds and kinds[name].boss]
        if bosses:
            paint_enemy_icon(canvas, kinds[bosses[0]], *room.rest.middle, room.rest.height)
            canvas.label(kind_title(bosses[0]), remark, palette.SMALL, palette.DANGER)
            return
        line = Layout(remark)
        canvas.icon(_goal_icon(level), *line.left(_LINE_HEIGHT).middle, _LINE_HEIGHT + 2)
        canvas.label(twist_title(place.stop.twist), line.rest, palette.SMALL, _twist_ink(place))
