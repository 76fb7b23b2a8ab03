"""The flow of a versus match: after each round, its deciding shot again and then the standings."""

from typing import Final

from tanks3d.match.highlight import StageNotes
from tanks3d.rules.game import Outcome
from tanks3d.ui.play.flows.battle import BattleFlow
from tanks3d.ui.play.results.deciding_shot import DecidingShot
from tanks3d.ui.play.results.standings import Standings
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes.missions import VersusScene

_HURRY_WITHOUT_PEOPLE: Final = 4
"""How much faster a round goes once only computers are left in it."""


class VersusFlow(BattleFlow):
    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play)
        self.notes = StageNotes()
        """The commands of this round, from which its end is played again."""
        play.runner.listeners = [*play.runner.listeners, self.notes]

    @property
    def hurry(self) -> float:
        stage = self.scene.stage
        people = self.game.people
        if not people or stage.outcome is not Outcome.UNFINISHED:
            return 1
        if any(stage.players[seat].career.lives for seat in people):
            return 1
        return _HURRY_WITHOUT_PEOPLE

    def end_stage(self) -> None:
        self.app.mixer.play("round_won")
        saw_the_whole_round = len(self.notes) == self.game.stage.tick
        if saw_the_whole_round:
            self.app.push(DecidingShot(self.play, self.notes, then=self._show_standings))
        else:
            self._show_standings()

    def _show_standings(self) -> None:
        assert isinstance(self.scene, VersusScene)
        self.app.push(Standings(self.play, self.scene))
