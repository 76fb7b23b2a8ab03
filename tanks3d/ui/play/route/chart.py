"""Where the stops of an act lie on the screen, and the roads that join them."""

from enum import Enum, auto
from typing import Final, NamedTuple

from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.rules.battle.modes.route import Stop, rows_after
from tanks3d.ui.toolkit.canvas import Box
from tanks3d.ui.toolkit.layout import Layout, rows
from tanks3d.view.cameras.poses import smooth

_OFFERED_WIDTH: Final = 2.5
"""The stops on offer are this many times as wide as the others."""
_ROAD_WIDTH: Final = 0.42
"""Likewise for the room between two steps."""
_OFFERED_HEIGHT: Final = 138
_STOP_SHAPE: Final = 0.84
"""The height of any other stop, for a width of 1."""
_WIDEST_STOP: Final = 176
_MOST_ROWS: Final = 3
_MOST_STEPS: Final = 5
"""Of a longer act, only so many are shown."""


class Standing(Enum):
    """How the players stand to a stop."""

    WON = auto()
    MISSED = auto()
    """They went another way."""
    OFFERED = auto()
    AHEAD = auto()


class Place(NamedTuple):
    """A stop as the map shows it."""

    stop: Stop
    number: int
    """Of its stage in the run."""
    row: int
    standing: Standing
    box: Box


class Road(NamedTuple):
    start: Place | None
    """None for a road that comes in from the edge of the map."""
    end: Place


class Chart:
    """The act of the stage that is chosen next, laid out from left to right."""

    def __init__(self, campaign: Expedition, room: Box) -> None:
        assert campaign.route
        self._campaign = campaign
        self._route = campaign.route
        self._room = room
        self._steps = self._lay_out()
        self.places = [place for step in self._steps for place in step]
        self.offered = [place for place in self.places if place.standing is Standing.OFFERED]
        """An opening's `turn` counts among these."""
        self.roads = self._roads()

    def _numbers_shown(self) -> range:
        ahead = self._campaign.number_ahead
        act = self._campaign.numbers_of_act(self._campaign.act_of(ahead))
        first = max(min(ahead - 1, act.stop - _MOST_STEPS), act.start)
        return range(first, min(first + _MOST_STEPS, act.stop))

    def _lay_out(self) -> list[list[Place]]:
        numbers = self._numbers_shown()
        shares = len(numbers) - 1 + _OFFERED_WIDTH + len(numbers) * _ROAD_WIDTH
        width = min(self._room.width / shares, _WIDEST_STOP)
        stops_width = (len(numbers) - 1 + _OFFERED_WIDTH) * width
        road_width = (self._room.width - stops_width) / len(numbers)
        columns = Layout(self._room)
        steps = []
        for number in numbers:
            columns.left(road_width)
            if number == self._campaign.number_ahead:
                column = columns.left(width * _OFFERED_WIDTH)
            else:
                column = columns.left(width)
            steps.append(self._places_of(number, column, width))
        return steps

    def _places_of(self, number: int, column: Box, small_width: float) -> list[Place]:
        step = self._route.step(number)
        column = column.centred(height=column.height * len(step) / _MOST_ROWS)
        places = []
        for row, cell in enumerate(rows(column, len(step))):
            standing = self._standing_of(number, row)
            if standing is Standing.OFFERED:
                box = cell.centred(height=_OFFERED_HEIGHT)
            else:
                box = cell.centred(small_width, small_width * _STOP_SHAPE)
            places.append(Place(step[row], number, row, standing, box))
        return places

    def _standing_of(self, number: int, row: int) -> Standing:
        campaign = self._campaign
        stages_ago = campaign.number_ahead - number
        if stages_ago < 0:
            return Standing.AHEAD
        if stages_ago == 0:
            return Standing.OFFERED if row in campaign.rows_ahead() else Standing.MISSED
        path = () if campaign.is_setting_out else campaign.path
        if stages_ago <= len(path) and path[-stages_ago] == row:
            return Standing.WON
        return Standing.MISSED

    def _roads(self) -> list[Road]:
        """Every road that has been driven, or still could be."""
        roads: list[Road] = []
        before: list[Place] = []
        for step in self._steps:
            starts = [place for place in before if place.standing is not Standing.MISSED]
            ends = [place for place in step if place.standing is not Standing.MISSED]
            if not starts:
                roads += [Road(None, end) for end in ends]
            for start in starts:
                reached = rows_after(
                    start.row, self._route.step(start.number), self._route.step(start.number + 1)
                )
                roads += [Road(start, end) for end in ends if end.row in reached]
            before = step
        return roads

    def point_on(self, road: Road, share: float) -> tuple[float, float]:
        """The point so far along a road, from 0 at its start to 1 at its end."""
        end = road.end.box
        if road.start:
            start_x = road.start.box.right
            start_y = road.start.box.middle_y
        else:
            start_x = self._room.x
            start_y = self._room.middle_y
        x = start_x + (end.x - start_x) * share
        y = start_y + (end.middle_y - start_y) * smooth(share)
        return x, y
