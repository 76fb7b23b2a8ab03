"""The scenes of Expedition and versus."""

from tanks3d.match.clock import clock_time, seconds_left
from tanks3d.match.game import Game
from tanks3d.rules.battle.actors import Player
from tanks3d.rules.battle.modes.versus import Match
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Outcome
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.names import name_of
from tanks3d.ui.scenes.base import Banner
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.scenes.gauges import base_gauge
from tanks3d.ui.scenes.goals import goal_title
from tanks3d.ui.scenes.hud.facts import Card, Facts, card_of
from tanks3d.ui.toolkit import palette, widgets

_WARNING_TICKS = 120


class ExpeditionScene(BattleScene):
    @property
    def subtitle(self) -> str:
        return f"{super().subtitle} · {goal_title(self.stage.goal.name)}"


class VersusScene(ExpeditionScene):
    heading = phrase("ROUND {number}")

    def __init__(self, app: App, game: Game) -> None:
        assert isinstance(game.campaign, Match)
        self.match = game.campaign
        self._round = self.match.round
        super().__init__(app, game)

    @property
    def title(self) -> str:
        return tr(self.heading, number=self._round)

    def team_name(self, team: int) -> str:
        seats = [player.seat for player in self.stage.players if player.team == team]
        return " + ".join(name_of(seat, self.seats) for seat in seats)

    def ticks_on_the_clock(self) -> int:
        """The clock stops as the round is decided."""
        since_decided = self.stage.tick - self.stage.ticks_taken
        return super().ticks_on_the_clock() + since_decided

    def hud(self) -> Facts:
        stage, seconds = self.stage, seconds_left(self.ticks_on_the_clock())
        count = (
            (tr("SUDDEN DEATH"), "")
            if stage.sudden_death
            else (tr("TIME"), clock_time(seconds * TICKS_PER_SECOND))
        )
        cards = tuple(map(self._card, stage.players))
        gauges = tuple(
            base_gauge(stage, base, self.team_name(base.team), self.team_tint(base.team))
            for base in stage.bases
        )
        return Facts(self.title, widgets.name_to_show(stage.level), count, cards, gauges, ())

    def _card(self, player: Player) -> Card:
        card, match = card_of(self.stage, player, self.seats), self.match
        endless = card.playing and not (match.goal.counts_lives or self.stage.sudden_death)
        return card._replace(
            score=player.career.kills,
            standing=tr("Team {number}", number=player.team) if endless else card.standing,
            rounds=(match.winners.count(player.team), match.versus.rounds_to_win),
        )

    def team_tint(self, team: int) -> palette.Tint:
        first = next(player.seat for player in self.stage.players if player.team == team)
        return palette.PLAYERS[self.colours[first]]

    def banner(self) -> Banner | None:
        stage = self.stage
        if stage.outcome is Outcome.DRAWN:
            return Banner(tr("DRAW"), "", 0.3, palette.TEXT)
        if stage.winner:
            if self.watchers and all(stage.players[n].team != stage.winner for n in self.watchers):
                return Banner(tr("ROUND LOST"), "", 0.3, palette.DANGER)
            name, tint = self.team_name(stage.winner), self.team_tint(stage.winner)
            return Banner(tr("ROUND WON"), name, 0.3, tint)
        overtime = self.match.goal.overtime(stage)
        if 0 <= overtime < _WARNING_TICKS:
            return Banner(tr("SUDDEN DEATH"), "", 0.2, palette.DANGER)
        return None
