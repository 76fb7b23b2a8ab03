"""The driver of a game that is played on this computer alone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tanks3d.match.game import Game
from tanks3d.match.runner import Runner
from tanks3d.match.seating import Seating
from tanks3d.rules.game import Opening, Setup
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.layer import Layer
from tanks3d.ui.play.parts import Driver
from tanks3d.ui.play.screen import PlayScreen


class LocalDriver(Driver):
    """Whatever is decided happens at once, and the game stands still under any other screen."""

    in_charge = True
    pauses_unasked = True
    seats_can_change = True

    def __init__(self, play: PlayScreen, menus: Sequence[Layer] = ()) -> None:
        """`menus` are the screens that led here from the title, to go back to afterwards."""
        self._play = play
        self._app = play.app
        self._menus = menus
        self.runner = Runner(play.game, listeners=[play.game])

    def speed(self, hurry: float) -> float:
        percent = self._app.settings.speed
        return percent / 100 * hurry

    def begin(self, opening: Opening, introduced: bool) -> None:
        self.runner.begin(opening)
        self._play.show_new_stage(introduced)

    def start_afresh(self, seating: Seating, setup: Setup) -> None:
        play = self._play
        old = play.game
        seating.close_ranks()
        setup = replace(setup, players=len(seating.seats))
        game = Game(old.mode, old.pack, setup, old.preset, seats=seating.seats)
        game.seating.devices.copy_from(seating.devices)
        self._app.close_screens(keep=1)
        make_driver = partial(LocalDriver, menus=self._menus)
        screen = PlayScreen(self._app, game, play.scene_type, play.make_flow, make_driver)
        screen.banner_left = 0
        self._app.push(screen)

    def count_win(self, seats: Sequence[int]) -> None:
        self._app.evening.count_win(self._play.seating, seats)

    def wins_of(self, seat: int) -> int:
        return self._app.evening.wins_of(self._play.seating, seat)

    @property
    def way_out(self) -> Item:
        label = tr("Back to the menu") if self._menus else tr("Title screen")
        return Item(label, self._leave)

    def _leave(self) -> None:
        self._app.back_to_first_screen()
        for menu in self._menus:
            self._app.push(menu)
            menu.on_uncovered()
