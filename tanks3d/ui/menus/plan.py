"""What the player has chosen on the way to a game, whichever mode that will be."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game
from tanks3d.match.mode import AnyMode
from tanks3d.match.seating import Seating
from tanks3d.rules.game import Setup
from tanks3d.rules.level import Level
from tanks3d.storage.presets import NamedPreset, usable_preset_for
from tanks3d.storage.seats import Seat
from tanks3d.ui.app import App
from tanks3d.ui.play.seating.usual_people import seat_usual_person


class Plan:
    """Who is to play, on which levels and by which rules. All the cards share one."""

    def __init__(self, app: App, play: Callable[[Game], None]) -> None:
        """`play` puts a game on screen."""
        self.app = app
        self._play = play
        self.seating = Seating()
        seat_usual_person(app, self.seating, 0)
        self.pack: Pack[Level] | None = None
        """Levels that the player has loaded."""
        self.follows_packs_rules = True
        """Whether a pack's own rules are used. They are until the player chooses others."""
        self._reported_fault = ""

    def load(self, pack: Pack[Level]) -> None:
        self.pack = pack
        self.follows_packs_rules = True

    def preset(self, pack: Pack[Any] | None = None) -> NamedPreset:
        """The rules for a game on this pack, read afresh from their file."""
        settings = self.app.settings
        pack_name = pack.name if pack else ""
        pack_rules = pack.rules if pack and self.follows_packs_rules else None
        preset = usable_preset_for(pack_name, pack_rules, settings.rules, self._report_once)
        return preset.at(settings.difficulty)

    def _report_once(self, fault: str) -> None:
        if fault != self._reported_fault:
            self._reported_fault = fault
            self.app.notify(fault)

    def seats(self, mode: AnyMode) -> list[Seat]:
        """Who plays the mode: everyone who is seated or, if it is for one, the first person."""
        seating = self.seating
        numbers = seating.taken if len(mode.seats) > 1 else seating.here[:1]
        return [seating.seats[number] for number in numbers]

    def game(self, mode: AnyMode, pack: Pack[Any], setup: Setup, preset: NamedPreset) -> Game:
        seats = self.seats(mode)
        return Game(mode, pack, replace(setup, players=len(seats)), preset, seats=seats)

    def start(self, make_game: Callable[[], Game]) -> None:
        """Start a game. It is made only once the gaps between the seats have been closed."""
        self.seating.close_ranks()
        game = make_game()
        game.seating.devices.copy_from(self.seating.devices)
        self._play(game)
