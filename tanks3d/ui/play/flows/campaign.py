"""The flow of a game against the enemies, stage after stage.

After a win come the tally, the ending if that was the last stage, any upgrades, and the next
stage. After a loss comes the game-over screen, from which the players may try again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from tanks3d.match.seating import Seating
from tanks3d.rules.game import RETRY, Opening, Setup
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.play.flows.battle import BattleFlow
from tanks3d.ui.play.results.ending import EndingScreen
from tanks3d.ui.play.results.game_over import GameOverScreen
from tanks3d.ui.play.results.tally import TallyScreen
from tanks3d.ui.play.results.upgrade_choice import UpgradeChoice
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.play.seating.seats_screen import SeatsScreen

_TICKS_TO_TAKE_IN_A_LOSS: Final = 70


class CampaignFlow(BattleFlow):
    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play)
        self._next_seating: Seating | None = None
        """Who plays from the next stage on, once Players has been opened."""

    # During a stage.

    @property
    def has_seen_enough(self) -> bool:
        if self.play.scripted:
            return False
        stage = self.scene.stage
        return stage.tick > stage.buttons_dead_at + _TICKS_TO_TAKE_IN_A_LOSS

    def on_pause(self) -> bool:
        """Pausing a stage that is lost goes straight to the game-over screen."""
        if not self.scene.stage.lost:
            return False
        self.play.finish_stage()
        return True

    def pause_items(self) -> Sequence[Item]:
        items = list(self.restart_items())
        if self._players_can_change:
            items.append(Item(tr("Players"), self._change_players))
        return items

    def restart_items(self) -> Sequence[Item]:
        return self.play.restart_items()

    @property
    def _players_can_change(self) -> bool:
        return self.play.driver.seats_can_change and bool(self.game.people)

    def _change_players(self) -> None:
        if not self._next_seating:
            self._next_seating = self.game.seating.copy()
            self._next_seating.devices.give_out_keyboard()
        done = Item(tr("From the next stage"), self.app.pop)
        self.app.push(SeatsScreen(self.app, self._next_seating, done, under_way=True))

    def end_stage(self) -> None:
        if self.scene.stage.lost:
            self.show_game_over()
        else:
            self._show_tally()

    # After a loss.

    def show_game_over(self) -> None:
        choices = self.play.driver.choices_after_loss(self._retries())
        self.app.push(GameOverScreen(self.play, self.scene, choices))

    def _retries(self) -> list[Item]:
        retry_stage = partial(self.play.begin, RETRY, introduced=False)
        if not self.game.mode.draws_own_field:
            return [Item(tr("Try again"), retry_stage)]
        # Such a game is one long run of waves, so trying again starts it from the first.
        retries = [Item(tr("Try again"), partial(self.start_afresh, self.game.setup))]
        if self.game.campaign.number > 1:
            retries.append(Item(tr("Try this wave again"), retry_stage))
        return retries

    def start_afresh(self, setup: Setup) -> None:
        self.play.driver.start_afresh(self._next_seating or self.game.seating.copy(), setup)

    # After a win. Each step hands on to the one below it.

    def _show_tally(self) -> None:
        change_players = self._change_players if self._players_can_change else None
        self.app.push(TallyScreen(self.play, self.scene, self.after_tally, change_players))

    def after_tally(self) -> None:
        if self.game.campaign.on_last_level:
            self.app.push(EndingScreen(self.play, self.scene, self.choose_upgrades))
        else:
            self.choose_upgrades()

    def choose_upgrades(self) -> None:
        """Ask everyone here who stays, unless they had all picked before the game was saved."""
        seating = self._next_seating or self.game.seating
        staying = [seat for seat in self.play.steered if seat in seating.here]
        choosers = [seat for seat in staying if self.game.campaign.offers(seat)]
        if any(seat not in self.game.picks for seat in choosers):
            self.app.push(UpgradeChoice(self.play, self.scene, seating, choosers, self.go_on))
        else:
            self.go_on(self.game.picks)

    def go_on(self, picks: Mapping[int, str]) -> None:
        self.play.next_stage(self.next_opening(picks))

    def next_opening(self, picks: Mapping[int, str]) -> Opening:
        """The opening with these picks. Whoever is to join or leave does so now."""
        opening = self.game.onward(picks)
        if self._next_seating:
            opening = replace(opening, seated=self.game.seating.change_to(self._next_seating))
            self._next_seating = None
        return opening
