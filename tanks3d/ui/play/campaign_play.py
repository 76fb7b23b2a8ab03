"""Playing stage after stage against the enemies: what follows a win, and what follows a loss."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from tanks3d.match.game import Game
from tanks3d.match.seating import Seating
from tanks3d.match.sources import Source
from tanks3d.rules.game import RETRY
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.play.hints import HintedPlay
from tanks3d.ui.play.results.ending import EndingScreen
from tanks3d.ui.play.results.game_over import GameOverScreen
from tanks3d.ui.play.results.tally import TallyScreen
from tanks3d.ui.play.results.upgrade_choice import UpgradeChoice
from tanks3d.ui.play.seating.seats_screen import SeatsScreen

_TICKS_TO_TAKE_IT_IN: Final = 70


class CampaignPlay(HintedPlay):
    seats_can_change = True

    def __init__(self, app: App, game: Game, scripts: Mapping[int, Source] | None = None) -> None:
        super().__init__(app, game, scripts)
        self._next_seating: Seating | None = None
        """Who plays from the next stage on, once Players has been opened."""

    @property
    def stage_is_done(self) -> bool:
        stage = self.scene.stage
        taken_in = stage.tick > stage.buttons_dead_at + _TICKS_TO_TAKE_IT_IN
        return stage.over or (taken_in and not self.scripted)

    def pause(self) -> None:
        if self.scene.stage.lost:
            self.finish_stage()
        else:
            super().pause()

    def pause_items(self) -> Sequence[Item]:
        players = [Item(tr("Players"), self._change_players)] * bool(self.game.people)
        return [*super().pause_items(), *players]

    def _change_players(self) -> None:
        if not self._next_seating:
            self._next_seating = self.seating.copy()
            self._next_seating.devices.give_out_keyboard()
        done = Item(tr("From the next stage"), self.app.pop)
        self.app.push(SeatsScreen(self.app, self._next_seating, done, under_way=True))

    def end_stage(self) -> None:
        if self.scene.stage.lost:
            self.app.push(GameOverScreen(self, self._retries()))
        else:
            seats = self._change_players if self.seats_can_change and self.game.people else None
            self.app.push(TallyScreen(self, self._after_tally, seats))

    def _retries(self) -> list[Item]:
        this_stage = partial(self.begin, RETRY, introduced=False)
        if not self.game.mode.draws_own_field:
            return [Item(tr("Try again"), this_stage)]
        later = [Item(tr("Try this wave again"), this_stage)] * (self.game.campaign.number > 1)
        return [Item(tr("Try again"), self._start_afresh), *later]

    def _start_afresh(self) -> None:
        old, app = self.game, self.app
        seating = self._next_seating or old.seating.copy()
        seating.close_ranks()
        setup = replace(old.setup, players=len(seating.seats))
        game = Game(old.mode, old.pack, setup, old.preset, seats=seating.seats)
        game.seating.devices.copy_from(seating.devices)
        app.close_screens(keep=1)
        app.push(screen := CampaignPlay(app, game))
        screen.menus, screen.banner_left = self.menus, 0

    def _after_tally(self) -> None:
        if self.game.campaign.on_last_level:
            self.app.push(EndingScreen(self, self._choose_upgrades))
        else:
            self._choose_upgrades()

    def _choose_upgrades(self) -> None:
        seating = self._next_seating or self.seating
        staying = [seat for seat in self.steered if seat in seating.here]
        choosers = [seat for seat in staying if self.game.campaign.offers(seat)]
        if choosers:
            self.app.push(UpgradeChoice(self, seating, choosers, self._go_on))
        else:
            self._go_on({})

    def _go_on(self, picks: Mapping[int, str]) -> None:
        opening = self.game.onward(picks)
        if self._next_seating:
            opening = replace(opening, seated=self.seating.change_to(self._next_seating))
            self._next_seating = None
        self.next_stage(opening)
