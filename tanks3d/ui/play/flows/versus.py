"""The flow of a versus match: after each round, its deciding shot again and then the standings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from tanks3d.match.game import random_seed
from tanks3d.match.highlight import StageNotes
from tanks3d.match.seating import Seating
from tanks3d.rules.battle.modes.versus import Match
from tanks3d.rules.battle.systems.flags import is_home
from tanks3d.rules.game import Outcome
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.names import name_of
from tanks3d.ui.play.flows.battle import BattleFlow
from tanks3d.ui.play.results.deciding_shot import DecidingShot
from tanks3d.ui.play.results.standings import Standings
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.play.seating.line_up import LineUpScreen
from tanks3d.ui.play.seating.seats_screen import SeatsScreen
from tanks3d.ui.scenes.hud.foot import Foot
from tanks3d.ui.scenes.missions import VersusScene
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Canvas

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

    @property
    def _match(self) -> Match:
        assert isinstance(self.game.campaign, Match)
        return self.game.campaign

    def _flag_news(self) -> tuple[str, palette.Tint] | None:
        """A line on who has a flag, while anyone has."""
        scene = self.scene
        stage = scene.stage
        carriers = [flag.carrier for flag in stage.flags if flag.carrier is not None]
        if not carriers or stage.outcome is not Outcome.UNFINISHED:
            return None
        if not any(is_home(stage, flag) for flag in stage.flags):
            return tr("To score, get your own flag back"), palette.TEXT
        [seat] = carriers
        return tr("{name} has the flag!", name=name_of(seat, scene.seats)), scene.tints[seat]

    def facts(self) -> object:
        return super().facts(), self._flag_news()

    def paint_hint(self, canvas: Canvas, foot: Foot) -> None:
        if news := self._flag_news():
            foot.paint_words(*news)
        super().paint_hint(canvas, foot)

    def pause_items(self) -> Sequence[Item]:
        if self.play.scripted or not self.game.people:
            return ()
        return [Item(tr("Players"), self._show_players)]

    def _show_players(self) -> None:
        """Any change is made to a copy, and counts only if a new match is started with it."""
        driver = self.play.driver
        seating = self.game.seating.copy()
        has_teams = self._match.goal.has_teams
        if has_teams:
            seating.set_teams([player.team for player in self.scene.stage.players])
        new_match = partial(self._start_a_new_match, seating)
        if driver.seats_can_change:
            seating.devices.give_out_keyboard()
            done = Item(tr("Start a new match"), new_match)
            self.app.push(SeatsScreen(self.app, seating, done, rivals=True, teams=has_teams))
        else:
            hosts_choice = new_match if driver.in_charge else None
            self.app.push(LineUpScreen(self.app, seating, has_teams, hosts_choice))

    def _start_a_new_match(self, seating: Seating) -> None:
        teams = tuple(map(seating.team_of, seating.taken)) if self._match.goal.has_teams else ()
        setup = replace(self.game.setup, stage=self._match.number, seed=random_seed(), teams=teams)
        self.play.driver.start_afresh(seating, setup)

    def end_stage(self) -> None:
        if champion := self._match.champion:
            players = self._match.stage.players
            self.play.driver.count_win([each.seat for each in players if each.team == champion])
        self.app.mixer.play("round_won")
        saw_the_whole_round = len(self.notes) == self.game.stage.tick
        if saw_the_whole_round:
            self.app.push(DecidingShot(self.play, self.notes, then=self._show_standings))
        else:
            self._show_standings()

    def _show_standings(self) -> None:
        assert isinstance(self.scene, VersusScene)
        self.app.push(Standings(self.play, self.scene))
