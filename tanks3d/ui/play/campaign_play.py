"""Playing stage after stage against the enemies: what follows a win, and what follows a loss."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from tanks3d.match.game import Game
from tanks3d.match.sources import Source
from tanks3d.rules.game import RETRY
from tanks3d.storage.seats import Seat
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.play.company.party import Party
from tanks3d.ui.play.company.seats import SeatsScreen
from tanks3d.ui.play.hints import HintedPlay
from tanks3d.ui.play.results.ending import EndingScreen
from tanks3d.ui.play.results.game_over import GameOverScreen
from tanks3d.ui.play.results.tally import TallyScreen
from tanks3d.ui.play.results.upgrade_choice import UpgradeChoice

_TICKS_TO_TAKE_IT_IN: Final = 70


class CampaignPlay(HintedPlay):
    seats_can_change = True

    def __init__(self, app: App, game: Game, scripts: Mapping[int, Source] | None = None) -> None:
        super().__init__(app, game, scripts)
        self._next_party: Party | None = None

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
        self._next_party = self._next_party or Party.of(self.app, self.game)
        done = Item(tr("From the next stage"), self.app.pop)
        self.app.push(SeatsScreen(self.app, self._next_party, done))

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
        party = Party.of(app, old)
        party.close_ranks()
        party.take_seats()
        seats = [party.seats[number] for number in sorted(party.seats)]
        game = Game(
            old.mode, old.pack, replace(old.setup, players=len(seats)), old.preset, seats=seats
        )
        app.close_screens(keep=1)
        app.push(screen := CampaignPlay(app, game))
        screen.menus, screen.banner_left = self.menus, 0

    def _after_tally(self) -> None:
        if self.game.campaign.on_last_level:
            self.app.push(EndingScreen(self, self._choose_upgrades))
        else:
            self._choose_upgrades()

    def _choose_upgrades(self) -> None:
        if any(map(self.game.campaign.offers, self.game.people_here)):
            self.app.push(UpgradeChoice(self, self._go_on))
        else:
            self._go_on({})

    def _go_on(self, picks: Mapping[int, str]) -> None:
        game, opening = self.game, self.game.onward(picks)
        if party := self._next_party:
            party.close_ranks(staying=len(game.seats))
            party.take_seats()
            game.seats += [Seat()] * (max(party.seats) + 1 - len(game.seats))
            for number, seat in party.seats.items():
                game.seats[number] = seat
            seated = tuple(number in party.seats for number in range(len(game.seats)))
            opening, self._next_party = replace(opening, seated=seated), None
        self.next_stage(opening)
