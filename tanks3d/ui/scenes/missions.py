"""The scenes of Expedition and versus."""

from typing import Final

from tanks3d.match.clock import clock_time, seconds_left
from tanks3d.match.game import Game
from tanks3d.rules.battle.actors import Player
from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.rules.battle.modes.versus import Match
from tanks3d.rules.battle.systems import twists
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Outcome
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.names import name_of
from tanks3d.ui.scenes import lore
from tanks3d.ui.scenes.base import Banner
from tanks3d.ui.scenes.battle import BANNER_HEIGHT, BattleScene
from tanks3d.ui.scenes.gauges import Gauge, base_gauge, flag_gauge
from tanks3d.ui.scenes.goals import goal_title
from tanks3d.ui.scenes.hud.facts import Card, Facts, card_of
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.view.teams import team_colour

_LAST_SECONDS: Final = 10
_WARNING_TICKS: Final = 120
_WARNING_HEIGHT: Final = 0.2


class _GoalScene(BattleScene):
    """A battle whose goal differs from stage to stage, and so is announced."""

    @property
    def subtitle(self) -> str:
        return f"{super().subtitle} · {goal_title(self.stage.goal.name)}"


class ExpeditionScene(_GoalScene):
    def __init__(self, app: App, game: Game) -> None:
        assert isinstance(game.campaign, Expedition)
        self._twist = game.campaign.stop.twist
        super().__init__(app, game)

    @property
    def subtitle(self) -> str:
        if not self._twist:
            return super().subtitle
        return f"{super().subtitle} · {lore.title_of(lore.TWISTS, self._twist)}"

    def ticks_on_the_clock(self) -> int:
        if self.stage.twist.clock_seconds and self.stage.outcome is Outcome.UNFINISHED:
            return twists.ticks_left(self.stage)
        return super().ticks_on_the_clock()

    def hud(self) -> Facts:
        facts = super().hud()
        if self._twist:
            facts = facts._replace(twist=self._twist)
        if self.stage.twist.clock_seconds and self.stage.outcome is not Outcome.WON:
            facts = facts._replace(gauges=(self._clock_gauge(), *facts.gauges))
        return facts

    def banner(self) -> Banner | None:
        banner = super().banner()
        if banner and self.stage.outcome is Outcome.TIME_UP:
            return banner._replace(subtitle=tr("Time ran out"))
        return banner

    def _clock_gauge(self) -> Gauge:
        seconds = seconds_left(self.ticks_on_the_clock())
        ticks = seconds * TICKS_PER_SECOND
        share = min(ticks / twists.ticks_at_the_start(self.stage), 1)
        tint = palette.DANGER if seconds <= _LAST_SECONDS else palette.GOLD
        return Gauge(tr("TIME"), share, tint, remark=clock_time(ticks))


class VersusScene(_GoalScene):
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
        stage = self.stage
        if stage.sudden_death:
            counter = (tr("SUDDEN DEATH"), "")
        else:
            seconds = seconds_left(self.ticks_on_the_clock())
            counter = (tr("TIME"), clock_time(seconds * TICKS_PER_SECOND))
        cards = tuple(self._card(player) for player in stage.players)
        eagles = [
            base_gauge(stage, base, self.team_name(base.team), self.team_tint(base.team))
            for base in stage.bases
        ]
        flags = [
            flag_gauge(stage, flag, self.team_name(flag.team), self.team_tint(flag.team))
            for flag in stage.flags
        ]
        name = widgets.name_to_show(stage.level)
        return Facts(self.title, name, counter, cards, (*eagles, *flags), timers=())

    def _card(self, player: Player) -> Card:
        """It shows kills instead of points, and the team instead of endless lives."""
        card = card_of(self.stage, player, self.seats)
        match = self.match
        lives_matter = match.goal.counts_lives or self.stage.sudden_death
        if card.playing and not lives_matter:
            card = card._replace(standing=tr("Team {number}", number=player.team))
        return card._replace(
            score=player.career.kills,
            rounds=(match.winners.count(player.team), match.versus.rounds_to_win),
        )

    def team_tint(self, team: int) -> palette.Tint:
        return team_colour(self.stage, team, self.tints, otherwise=palette.DANGER)

    def banner(self) -> Banner | None:
        stage = self.stage
        if stage.outcome is Outcome.DRAWN:
            return Banner(tr("DRAW"), height=BANNER_HEIGHT, tint=palette.TEXT)
        if stage.winner:
            watching_teams = {stage.players[seat].team for seat in self.watchers}
            if watching_teams and stage.winner not in watching_teams:
                return Banner(tr("ROUND LOST"), height=BANNER_HEIGHT, tint=palette.DANGER)
            winners = self.team_name(stage.winner)
            return Banner(tr("ROUND WON"), winners, BANNER_HEIGHT, self.team_tint(stage.winner))
        overtime = self.match.goal.overtime(stage)
        if 0 <= overtime < _WARNING_TICKS:
            return Banner(tr("SUDDEN DEATH"), height=_WARNING_HEIGHT, tint=palette.DANGER)
        return None
