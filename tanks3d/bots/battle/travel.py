"""When the bot plans its course afresh, and how it gets out of a rut."""

from random import Random
from typing import Final

from tanks3d.bots.battle.navigation import Navigator
from tanks3d.bots.battle.search import MOST_NODES, Course, Search
from tanks3d.bots.battle.senses import Sight
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import FACINGS
from tanks3d.rules.level import TILE

_REPLAN_TICKS: Final = 10
_PLAYERS_WHO_TAKE_TURNS: Final = 3
"""From this many on, the bots take turns to plan, so that no tick has all their planning."""
_TURNS: Final = 5
"""Not four, or one seat's turn would always fall on the tick on which a tank cannot steer."""
_CROWD: Final = 16
"""With this many foes a tick is busy already, so the bot spreads each plan over three ticks."""
_NODES_A_TICK_IN_A_CROWD: Final = MOST_NODES // 2
"""One tick lists the destinations, and the next two search."""
_PATIENCE_TICKS: Final = 900
"""After this long without a kill, it stops guarding and goes after whatever is left."""
_STUCK_TICKS: Final = 300
_STILL_STUCK_TICKS: Final = 150
_WANDER_TICKS: Final = 40
_LONGEST_HESITATION: Final = 60


class Traveller:
    def __init__(self, stage: Stage, seat: int, navigator: Navigator, whim: Random) -> None:
        self._stage = stage
        self._seat = seat
        self._navigator = navigator
        self._whim = whim
        self._course = Course(None)
        self._search: Search | None = None
        self._planned_from: int | None = None
        self._replan_at = 0
        self._wander_until = 0
        self._kills_seen: int | None = None
        self._patient_until = 0
        self._progress: object = None
        self._stuck_at = _STUCK_TICKS
        self._tanks_serial: int | None = None

    def course(self, sight: Sight) -> Course:
        self._hesitate_in_a_new_tank()
        stage = self._stage
        if stage.tick >= self._wander_until:
            self._plan(sight)
        if stage.enemies_gone != self._kills_seen:
            self._kills_seen = stage.enemies_gone
            self._patient_until = stage.tick + _PATIENCE_TICKS
        self._wander_if_stuck(sight)
        return self._course

    def _hesitate_in_a_new_tank(self) -> None:
        """Without this, two bots that race for flags kill each other at one spot over and over."""
        stage = self._stage
        serial = stage.players[self._seat].serial
        if stage.flags and serial != self._tanks_serial:
            self._tanks_serial = serial
            self._course = Course(None)
            self._wander_until = stage.tick + self._whim.randrange(_LONGEST_HESITATION)

    def _plan(self, sight: Sight) -> None:
        if len(sight.foes) < _CROWD:
            self._begin_a_plan_if_due(sight)
            self._search_further(MOST_NODES)
        elif self._search:
            self._search_further(_NODES_A_TICK_IN_A_CROWD)
        else:
            self._begin_a_plan_if_due(sight)

    def _begin_a_plan_if_due(self, sight: Sight) -> None:
        stage = self._stage
        here = self._navigator.here
        is_due = here != self._planned_from or stage.tick >= self._replan_at
        takes_turns = len(stage.players) >= _PLAYERS_WHO_TAKE_TURNS
        may_plan = not takes_turns or stage.tick % _TURNS == self._seat
        if not is_due or not may_plan:
            return
        self._planned_from = here
        self._replan_at = stage.tick + _REPLAN_TICKS
        plan = self._navigator.plan(sight, cautious=stage.tick < self._patient_until)
        if isinstance(plan, Search):
            self._search = plan
        else:
            self._search = None
            self._course = plan

    def _search_further(self, most_nodes: int) -> None:
        search = self._search
        if search is None:
            return
        search.go_on(most_nodes)
        if search.is_over:
            self._search = None
            self._course = self._navigator.course_from(search)

    def _wander_if_stuck(self, sight: Sight) -> None:
        """With foes to fight, and no new tile or points for long, it drives off at random."""
        tick = self._stage.tick
        player = self._stage.players[self._seat]
        progress = player.x // TILE, player.y // TILE, player.career.score
        if progress != self._progress:
            self._progress = progress
            self._stuck_at = tick + _STUCK_TICKS
        elif tick > self._stuck_at and any(map(self._navigator.is_its_business, sight.foes)):
            self._course = Course(self._whim.randrange(len(FACINGS)))
            self._wander_until = tick + _WANDER_TICKS
            self._stuck_at = tick + _STILL_STUCK_TICKS
