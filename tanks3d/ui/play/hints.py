"""Hints in play. Each is given once, the first time that it is of use."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from tanks3d.match.game import Game
from tanks3d.rules.battle.actors import ARMY, LIVE, Peril, Player, square
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.players import lender_for
from tanks3d.rules.terrain_table import TERRAINS
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.names import name_of
from tanks3d.ui.scenes import lore
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.scenes.goals import GOAL_ROWS
from tanks3d.ui.scenes.hud.cards import paint_note
from tanks3d.ui.scenes.hud.foot import Foot
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.view.terrain.looks import family_of

_SHOWN_TICKS: Final = 330
_TICKS_BETWEEN_LOOKS: Final = 20
_NEARBY_SIDE: Final = 80
"""Pixels. New terrain within this square around a player is explained."""
_PLAIN_KINDS: Final = ("basic", "fast", "power")
"""Enemies that need no introduction."""
_CARRIER: Final = phrase("A flashing tank drops a power-up when it is hit.")
_RIDING: Final = phrase(
    "Here up drives ahead, left and right make a quarter turn, and down turns you round."
)
_MINE: Final = phrase("Shoot a mine, and it blows up the enemies beside it.")


class _Hint(NamedTuple):
    name: str
    """What the settings remember it by."""
    text: str


def _hints_that_apply(stage: Stage, seats: Sequence[int]) -> Iterator[_Hint]:
    """The most pressing come first."""
    goal = GOAL_ROWS[stage.goal.name]
    if not goal.is_familiar:
        yield _Hint(stage.goal.name, tr(goal.about))
    for enemy in stage.enemies:
        if enemy.phase is not LIVE:
            continue
        if enemy.kind in lore.ENEMIES and enemy.kind not in _PLAIN_KINDS:
            yield _Hint(enemy.kind, lore.ENEMIES[enemy.kind].line)
        if enemy.carrier:
            yield _Hint("carrier", tr(_CARRIER))
    if any(hazard.kind is Peril.MINE and hazard.team == ARMY for hazard in stage.hazards):
        yield _Hint("mine", tr(_MINE))
    power_up = stage.power_up
    if power_up and power_up.kind in lore.POWER_UPS and not stage.has_rivals:
        yield _Hint(power_up.kind, lore.POWER_UPS[power_up.kind].line)
    for seat in seats:
        player = stage.players[seat]
        if player.phase is LIVE:
            for name in _ground_worth_a_hint(stage, player):
                yield _Hint(name, lore.TERRAIN[name].line)


def _ground_worth_a_hint(stage: Stage, player: Player) -> Iterator[str]:
    """What the player is driving on, and anything near them that the original lacks."""
    terrain = stage.terrain
    under = TERRAINS[terrain.at(*player.centre)]
    if under.name in lore.TERRAIN and not under.stops_tanks:
        yield under.name
    nearby = terrain.cells_in(square(*player.centre, _NEARBY_SIDE))
    for code in sorted(set(map(terrain.at_cell, nearby))):
        kind = TERRAINS[code]
        if kind.symbol and not kind.in_the_original:
            yield family_of(kind.name)[0]


class Hints:
    """Picks the hint to show, and remembers in the settings that it has been seen.

    Its methods take the `seats` of the people at this computer.
    """

    def __init__(self, app: App, game: Game) -> None:
        self._app = app
        self._game = game
        self._text = ""
        self._stage: Stage | None = None
        """The stage that `_text` and `_next_look` belong to."""
        self._next_look = 0

    def look(self, scene: BattleScene, seats: Sequence[int]) -> None:
        """Look for a new hint, unless the last one is still being read."""
        if not seats:
            return
        stage = scene.stage
        seen = self._app.settings.hints_seen
        if scene.rig.riding and "riding" not in seen:
            self._give(stage, _Hint("riding", tr(_RIDING)))
        elif stage is not self._stage:
            self._show(stage, "", until=0)
        elif stage.tick >= self._next_look:
            unseen = (hint for hint in _hints_that_apply(stage, seats) if hint.name not in seen)
            if hint := next(unseen, None):
                self._give(stage, hint)
            else:
                self._show(stage, "", until=stage.tick + _TICKS_BETWEEN_LOOKS)

    def _give(self, stage: Stage, hint: _Hint) -> None:
        self._show(stage, hint.text, until=stage.tick + _SHOWN_TICKS)
        seen = self._app.settings.hints_seen
        self._app.change_settings(later=True, hints_seen=[*seen, hint.name])

    def _show(self, stage: Stage, text: str, until: int) -> None:
        self._stage = stage
        self._text = text
        self._next_look = until

    def advice(self, scene: BattleScene, seats: Sequence[int]) -> str:
        """What to say now. How to borrow a life comes before any hint, and is said every time."""
        stage = scene.stage
        for seat in seats:
            if lender_for(stage, stage.players[seat]):
                name = name_of(seat, self._game.seats)
                return tr("{name}: press fire to borrow a life", name=name)
        if stage is self._stage and stage.winner is None:
            return self._text
        return ""

    def paint(self, canvas: Canvas, foot: Foot, scene: BattleScene, seats: Sequence[int]) -> None:
        """A hint keeps off the field: beside it if there is room, and else at its foot."""
        advice = self.advice(scene, seats)
        if not advice:
            return
        if scene.roomy:
            paint_note(canvas, scene.below_the_alarm, advice, palette.GOLD)
        else:
            foot.paint_words(advice, palette.GOLD)
