"""The flow of an Expedition that has a route.

To a campaign's flow it adds the map before each ordinary stage, the tanks that feats earn, and
screens of its own for a loss and for the end.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from tanks3d.match.game import random_seed
from tanks3d.match.modes.battle import is_of_the_day
from tanks3d.match.tank_feats import tanks_won_now
from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.rules.game import RETRY, Opening
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item, Question
from tanks3d.ui.play.flows.campaign import CampaignFlow
from tanks3d.ui.play.parts import Flow
from tanks3d.ui.play.results.new_tank import NewTankScreen
from tanks3d.ui.play.results.run_results import RunEndingScreen, RunOverScreen
from tanks3d.ui.play.route.screen import MapScreen
from tanks3d.ui.play.screen import PlayScreen


def expedition_flow(play: PlayScreen) -> Flow:
    """Levels that have no route are played in order, as any campaign's are."""
    return RunFlow(play) if play.game.is_a_run else CampaignFlow(play)


class RunFlow(CampaignFlow):
    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play)
        assert isinstance(play.game.campaign, Expedition)
        self._run = play.game.campaign
        self._has_shown_first_map = False
        self._was_left_between_stages = play.game.is_between_stages
        self._tanks_to_announce: list[str] = []

    # The map.

    @property
    def _has_a_choice(self) -> bool:
        return len(self._run.rows_ahead()) > 1

    @property
    def _chooses_the_road(self) -> bool:
        """Where the computer plays alone, it takes the first stop."""
        return self.play.driver.in_charge and bool(self.play.steered)

    def before_frame(self) -> None:
        """Open the first map. A guest does so once the host has."""
        if self._has_shown_first_map or not self._run.is_setting_out:
            return
        chooses = self._has_a_choice and self._chooses_the_road
        if chooses or self.play.driver.hosts_choice is not None:
            self._has_shown_first_map = True
            self.game.note_first_map()
            self.app.push(MapScreen(self.play, self._run, picks={}, then=self._set_out))

    def _set_out(self, turn: int) -> None:
        self.play.begin(Opening(turn=turn))

    def go_on(self, picks: Mapping[int, str]) -> None:
        if self._has_a_choice and self._chooses_the_road:
            self.game.note_picks(picks)
            self.play.keep()
            self.app.push(MapScreen(self.play, self._run, picks, partial(self._drive_on, picks)))
            return
        watches_the_host = self._has_a_choice and not self.play.driver.in_charge
        super().go_on(picks)
        if watches_the_host:
            self.app.push(MapScreen(self.play, self._run, picks, then=lambda turn: None))

    def _drive_on(self, picks: Mapping[int, str], turn: int) -> None:
        self.play.next_stage(replace(self.next_opening(picks), turn=turn))

    # After a win.

    def after_advance(self) -> None:
        super().after_advance()
        if self.game.stage.over:  # now, since the save is dropped before the last stage's end
            self._store_earned_tanks()

    def end_stage(self) -> None:
        self._store_earned_tanks()
        if self._was_left_between_stages:
            self._was_left_between_stages = False
            self.after_tally()
        else:
            super().end_stage()

    def _store_earned_tanks(self) -> None:
        if not self.app.remembers:
            return
        records = self.app.records
        earned_before = records.earned_tanks()
        for tank in tanks_won_now(self.game):
            if tank not in earned_before:
                records.add_earned_tank(tank)
                self._tanks_to_announce.append(tank)

    def after_tally(self) -> None:
        if self._tanks_to_announce:
            tank = self._tanks_to_announce.pop(0)
            self.app.push(NewTankScreen(self.app, tank, then=self.after_tally))
        elif self._run.on_last_level:
            choices = [self._new_run_item()] if self.play.driver.in_charge else []
            ending = RunEndingScreen(
                self.play, self.scene, self._run, choices, go_on=self.choose_upgrades
            )
            self.app.push(ending)
        else:
            self.choose_upgrades()

    # Trying again, and starting again.

    @property
    def _price_of_a_retry(self) -> str:
        """Empty once it has been paid, or for a run that began late."""
        if self.game.score_table:
            return ""
        return tr("A run that is tried again earns no tanks, and goes on the second table.")

    def restart_items(self) -> Sequence[Item]:
        if not self.play.driver.in_charge or not self._price_of_a_retry:
            return super().restart_items()
        return [Item(tr("Restart stage"), self._ask_to_restart)]

    def _ask_to_restart(self) -> None:
        def restart() -> None:
            self.app.pop()  # the pause menu
            self.play.restart_stage()

        answer = Item(tr("Restart stage"), restart)
        self.app.push(Question(self.app, tr("Restart stage"), self._price_of_a_retry, answer))

    def show_game_over(self) -> None:
        retry = partial(self.play.begin, RETRY, introduced=False)
        retries = [self._new_run_item(), Item(tr("Try again"), retry)]
        choices = self.play.driver.choices_after_loss(retries)
        screen = RunOverScreen(self.play, self.scene, self._run, choices)
        if self.play.driver.in_charge:
            screen.remark = self._price_of_a_retry
        self.app.push(screen)

    def _new_run_item(self) -> Item:
        setup = self.game.setup
        seed = setup.seed if is_of_the_day(self.game.pack) else random_seed()
        fresh = replace(setup, stage=1, seed=seed, turn=0)
        return Item(tr("New run"), partial(self.start_afresh, fresh))
