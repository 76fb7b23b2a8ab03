"""The scenes of Expedition and versus."""

from tanks3d.match.game import Game
from tanks3d.rules.battle.versus import Match
from tanks3d.rules.game import Outcome
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.names import name_of
from tanks3d.ui.scenes import lore
from tanks3d.ui.scenes.base import Banner
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.toolkit import palette

_WARNING_TICKS = 120


class ExpeditionScene(BattleScene):
    @property
    def subtitle(self) -> str:
        return f"{super().subtitle} · {lore.title_of(lore.GOALS, self.stage.level.goal)}"


class VersusScene(ExpeditionScene):
    heading = phrase("ROUND {number}")

    def __init__(self, app: App, game: Game) -> None:
        assert isinstance(game.campaign, Match)
        self.match, self._game = game.campaign, game
        self._round = self.match.round
        super().__init__(app, game)

    @property
    def title(self) -> str:
        return tr(self.heading, number=self._round)

    def team_name(self, team: int) -> str:
        seats = [player.seat for player in self.stage.players if player.team == team]
        return " + ".join(name_of(seat, self._game.seats) for seat in seats)

    def banner(self) -> Banner | None:
        stage = self.stage
        if stage.outcome is Outcome.DRAWN:
            return Banner(tr("DRAW"), "", 0.3, palette.TEXT)
        if stage.winner:
            return Banner(tr("ROUND WON"), self.team_name(stage.winner), 0.3, palette.GOOD)
        overtime = stage.tick - self.match.versus.sudden_death_ticks
        if 0 <= overtime < _WARNING_TICKS:
            return Banner(tr("SUDDEN DEATH"), "", 0.2, palette.DANGER)
        return None
