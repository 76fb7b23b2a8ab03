"""The screen on which the next stage of a run is chosen."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from math import dist
from typing import Final

from tanks3d.levels.collection import boards
from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.text import tr
from tanks3d.ui.platform import prompts
from tanks3d.ui.play.route.cards import StopPainter
from tanks3d.ui.play.route.chart import Chart, Place, Road, Standing
from tanks3d.ui.play.route.land import land_picture
from tanks3d.ui.play.route.progress import paint_progress
from tanks3d.ui.play.route.words import reward_about, reward_title, twist_about, twist_title
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes.fields import THEME_TITLES
from tanks3d.ui.scenes.goals import GOAL_ROWS, goal_title
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import LEFT, RIGHT, Box, Canvas
from tanks3d.ui.toolkit.cursor import Cursor, list_route
from tanks3d.ui.toolkit.layout import Layout, columns
from tanks3d.view.themes import Theme, theme_of

_WIDEST: Final = 1400
_TALLEST: Final = 780
_HEADING_HEIGHT: Final = 54
_PROGRESS_WIDTH: Final = 260
_LIVES_WIDTH: Final = 60
_DETAILS_HEIGHT: Final = 102
_ROOM_FOR_HINTS: Final = 40
_MOVES: Final = {"up": -1, "left": -1, "down": 1, "right": 1}

_DOT_PITCH: Final = 13
_STEPS_ALONG_A_ROAD: Final = 80
_TANK_SIZE: Final = 46
_TANK_STOPS_AT: Final = 0.66
"""Of the road's length."""
_DRIVING_SECONDS: Final = 0.45
_FACING_EAST: Final = 250


class MapScreen(Screen):
    """The act's map. Anyone at this computer may choose. A guest watches the host's cursor."""

    freezes_scene = True

    def __init__(
        self,
        play: PlayScreen,
        campaign: Expedition,
        picks: Mapping[int, str],
        then: Callable[[int], object],
    ) -> None:
        """`picks` are the upgrades just picked. `then` gets the turn, once this has closed."""
        super().__init__(play.app)
        self._play = play
        self._driver = play.driver
        self._campaign = campaign
        self._then = then
        self._careers = campaign.careers_at(play.game.onward(picks))
        self._feats = boards.feats(self.app.records, play.game.board, play.game.pack)
        self._chart: Chart | None = None
        """As it was last painted."""
        route = list_route(len(campaign.rows_ahead()), _MOVES, wraps=True)
        self.cursor = Cursor(self.app.mixer, 0, route, self._choose, on_move=self._point_at)
        self._point_at(0)
        self.app.mixer.tune("title", repeat=True)
        self.wait_for_rest()

    def _point_at(self, turn: int) -> None:
        self._moved_at = self.app.now
        self._driver.point_at(turn)

    def _choose(self, turn: int) -> None:
        self._driver.point_at(turn)
        self.app.pop()
        self._then(turn)

    def on_press(self, control: str) -> bool:
        return self._driver.on_press_while_waiting(control)

    def on_action(self, action: str) -> None:
        if action == "back":
            self._play.pause_between_stages()
        elif self._driver.in_charge:
            self.cursor.on_action(action)

    def update(self, seconds: float) -> None:
        pointed = self._driver.hosts_choice
        if pointed is not None and pointed < len(self._campaign.rows_ahead()):
            self.cursor.move_to(pointed)

    def facts(self) -> object:
        return self.cursor.place, self._driver.hold_up

    def paint(self, canvas: Canvas) -> None:
        width = min(canvas.width - 2 * palette.MARGIN, _WIDEST)
        height = min(canvas.height - 2 * palette.MARGIN, _TALLEST)
        room = Layout(canvas.centred(width, height))
        room.bottom(_ROOM_FOR_HINTS)
        heading = room.top(_HEADING_HEIGHT, gap=4)
        details = room.bottom(_DETAILS_HEIGHT, gap=6)
        chart = Chart(self._campaign, room.rest)
        self._chart = chart
        pointed = chart.offered[self.cursor.place]

        self._paint_land(canvas, chart.offered[0])
        canvas.layer()
        self._paint_heading(canvas, heading, chart.offered[0])
        for road in chart.roads:
            _paint_road(canvas, chart, road, pointed)
        self._paint_stops(canvas, chart, pointed)
        self._paint_details(canvas, details, pointed)
        self._paint_hints(canvas)

    def _theme_at(self, place: Place) -> Theme:
        return theme_of(self._campaign.levels[place.stop.level_index], place.number)

    def _paint_land(self, canvas: Canvas, place: Place) -> None:
        theme = self._theme_at(place)
        seed = self._campaign.setup.seed_of(self._campaign.act_of(place.number))
        key = ("land", theme.name, seed)
        texture = self.app.overlay.picture(key, canvas.box, lambda: land_picture(theme, seed))
        canvas.picture(texture, canvas.box)

    def _paint_heading(self, canvas: Canvas, box: Box, place: Place) -> None:
        campaign = self._campaign
        widgets.card(canvas, box)
        line = Layout(box.inset(widgets.PADDING, 0).moved(down=2))
        bar = line.right(_PROGRESS_WIDTH, gap=16).centred(height=20)
        paint_progress(canvas, bar, campaign, place.number, palette.TEXT)
        stage = tr("Stage {number}", number=place.number)
        canvas.label(stage, line.right(110), palette.MEDIUM, palette.FAINT, RIGHT)
        for seat in reversed(self._play.steered):
            self._paint_lives(canvas, line.right(_LIVES_WIDTH), seat)
        act = tr(
            "Act {number}: {name}",
            number=campaign.act_of(place.number),
            name=tr(THEME_TITLES[self._theme_at(place).name]),
        )
        canvas.label(act.upper(), line.rest, palette.HEADING, palette.GOLD, LEFT)

    def _paint_lives(self, canvas: Canvas, box: Box, seat: int) -> None:
        tint = palette.PLAYERS[self._play.scene.colours[seat]]
        picture, count = columns(box, 2)
        canvas.icon("player0", *picture.middle, picture.width, tint)
        canvas.label(f"×{self._careers[seat].lives}", count, palette.MEDIUM, tint, LEFT)

    def _paint_stops(self, canvas: Canvas, chart: Chart, pointed: Place) -> None:
        painter = StopPainter(self.app, canvas, self._campaign)
        for place in chart.places:
            painter.paint(place, lit=place == pointed)
        canvas.layer()
        for place in chart.offered:
            if feat := self._feats.get(place.stop.level_index + 1):
                painter.paint_medals(place, feat.medals)
        if self._driver.in_charge:
            for turn, place in enumerate(chart.offered):
                self.cursor.hotspot(canvas, place.box, turn)

    def _paint_details(self, canvas: Canvas, box: Box, place: Place) -> None:
        """What the goal, the twist and the reward of a stop mean."""
        stop = place.stop
        goal = self._campaign.levels[stop.level_index].goal
        canvas.panel(box)
        goal_box, twist_box, reward_box = columns(box.inset(16, 9), 3, gap=16)
        _paint_entry(canvas, goal_box, goal_title(goal), tr(GOAL_ROWS[goal].about), palette.TEXT)
        ink = palette.DANGER if stop.twist else palette.TEXT
        _paint_entry(canvas, twist_box, twist_title(stop.twist), twist_about(stop.twist), ink)
        reward = self._campaign.reward_at(stop)
        _paint_entry(canvas, reward_box, reward_title(reward), reward_about(reward), palette.GOOD)

    def _paint_hints(self, canvas: Canvas) -> None:
        if self.app.screens[-1] is not self:
            return
        devices = self.app.devices
        hints = [(prompts.for_menu(devices, "back"), tr("Pause"))]
        if self._driver.in_charge:
            hints.insert(0, (prompts.for_menu(devices, "up", "down"), tr("Choose the road")))
            hints.insert(1, (prompts.for_menu(devices, "choose"), tr("Drive on")))
        else:
            hints.insert(0, ([], tr("The host is choosing the road…")))
        if self._driver.hold_up:
            hints.append(([], self._driver.hold_up))
        widgets.hints(canvas, hints)

    def paint_live(self, canvas: Canvas) -> None:
        """The players' tank, which drives up to whichever stop is under the cursor."""
        chart = self._chart
        if not chart or self.app.screens[-1] is not self:
            return
        pointed = chart.offered[self.cursor.place]
        road = next(road for road in chart.roads if road.end == pointed)
        driven = min((self.app.now - self._moved_at) / _DRIVING_SECONDS, 1)
        x, y = chart.point_on(road, driven * _TANK_STOPS_AT)
        paint = self._play.scene.paints[0]
        self.app.overlay.portrait("player0", paint, x, y, _TANK_SIZE, _FACING_EAST)


def _paint_road(canvas: Canvas, chart: Chart, road: Road, pointed: Place) -> None:
    """A line of dots: gold for the way so far and to the cursor, and white for where it leads."""
    ink = palette.FAINT
    size = 5
    if road.end.standing is Standing.WON or road.end == pointed:
        ink = palette.GOLD
        size = 8
    elif road.start == pointed:
        ink = palette.TEXT
        size = 7
    shares = [step / _STEPS_ALONG_A_ROAD for step in range(_STEPS_ALONG_A_ROAD + 1)]
    since_last_dot = 0.0
    for before, point in pairwise(chart.point_on(road, share) for share in shares):
        since_last_dot += dist(before, point)
        if since_last_dot >= _DOT_PITCH:
            since_last_dot -= _DOT_PITCH
            dot = Box(*point, 0, 0).centred(size, size)
            canvas.panel(dot.moved(right=1, down=2), palette.INK, cut=2)
            canvas.panel(dot, ink, cut=2)


def _paint_entry(canvas: Canvas, box: Box, title: str, about: str, ink: palette.Tint) -> None:
    lines = Layout(box)
    canvas.label(title, lines.top(28), palette.BODY, ink)
    widgets.paragraph(canvas, about, lines.rest, palette.MEDIUM)
