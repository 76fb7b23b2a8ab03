"""Hints in play. Each is given once, the first time that it is of use."""

from collections.abc import Iterator
from typing import Final

from tanks3d.rules.battle.actors import ARMY, LIVE, Peril
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.players import lender_for
from tanks3d.rules.level import ICE, TREES
from tanks3d.text import phrase, tr
from tanks3d.ui.names import name_of
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes import lore
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.scenes.goals import GOAL_ROWS
from tanks3d.ui.scenes.hud.cards import CARD_WIDTH
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Canvas

_SHOWN_TICKS: Final = 330
_LOOK_EVERY: Final = 20
_PLAIN_KINDS: Final = ("basic", "fast", "power")
_CARRIER: Final = phrase("A flashing tank drops a power-up when it is hit.")
_RIDING: Final = phrase(
    "Here up drives ahead, left and right make a quarter turn, and down turns you round."
)
_MINE: Final = phrase("Shoot a mine, and it blows up on their side.")


def _hints(stage: Stage, seats: list[int]) -> Iterator[tuple[str, str]]:
    """Each that applies now, with its name, the most pressing first."""
    goal = GOAL_ROWS[stage.goal.name]
    if not goal.is_familiar:
        yield stage.goal.name, tr(goal.about)
    for enemy in stage.enemies:
        if enemy.phase is LIVE:
            if enemy.kind in lore.ENEMIES and enemy.kind not in _PLAIN_KINDS:
                yield enemy.kind, lore.ENEMIES[enemy.kind].line
            if enemy.carrier:
                yield "carrier", tr(_CARRIER)
    if any(hazard.kind is Peril.MINE and hazard.team == ARMY for hazard in stage.hazards):
        yield "mine", tr(_MINE)
    if (item := stage.power_up) and item.kind in lore.POWER_UPS and not stage.has_rivals:
        yield item.kind, lore.POWER_UPS[item.kind].line
    for seat in seats:
        ground = {ICE: "ice", TREES: "trees"}.get(stage.terrain.at(*stage.players[seat].centre))
        if ground and stage.players[seat].phase is LIVE:
            yield ground, lore.TERRAIN[ground].line


class HintedPlay(PlayScreen):
    scene: BattleScene
    _hint, _next_look = "", 0
    _hint_stage: Stage | None = None

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        stage, seen = self.scene.stage, self.app.settings.hints_seen
        if self.scene.rig.riding and "riding" not in seen and self.steered:
            self._give("riding", tr(_RIDING))
        elif self._hint_stage is not stage:
            self._hint, self._hint_stage, self._next_look = "", stage, 0
        elif stage.tick >= self._next_look and self.steered:
            fresh = (hint for hint in _hints(stage, self.steered) if hint[0] not in seen)
            self._give(*next(fresh, ("", "")))

    def _give(self, name: str, hint: str) -> None:
        stage, seen = self.scene.stage, self.app.settings.hints_seen
        self._hint, self._hint_stage = hint, stage
        self._next_look = stage.tick + (_SHOWN_TICKS if name else _LOOK_EVERY)
        if name:
            self.app.change_settings(later=True, hints_seen=[*seen, name])

    @property
    def _advice(self) -> str:
        stage = self.scene.stage
        for seat in self.steered:
            if lender_for(stage, stage.players[seat]):
                return tr(
                    "{name}: press fire to borrow a life", name=name_of(seat, self.game.seats)
                )
        return "" if stage.winner is not None or self._hint_stage is not stage else self._hint

    def facts(self) -> object:
        return super().facts(), self._advice

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self._advice and self.app.screens[-1] is self:
            canvas.layer()
            top = palette.MARGIN / 2 if self.scene.roomy else self.scene.below_the_cards
            widgets.notice(
                canvas, self._advice, palette.GOLD, top, canvas.width - 2 * CARD_WIDTH - 110
            )
