"""The card of a versus match, as the host of a network game has it."""

from collections.abc import Sequence
from itertools import product
from typing import Final, TypeAlias

from tanks3d.match.game import random_seed
from tanks3d.rules.game import Setup
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item, option
from tanks3d.ui.menus.battle_cards import VersusCard
from tanks3d.ui.menus.cards import ModeCard
from tanks3d.ui.names import name_of
from tanks3d.ui.play.seating.seats_screen import SeatsScreen

LineUp: TypeAlias = tuple[int, ...]
"""Each seat's team, which is 1 or 2."""

_AFTER_PLAYERS: Final = 2
"""Where the row of teams goes among the card's rows."""


class HostVersusCard(VersusCard):
    """Teams span computers here, so they are a row of the card and no part of the seat screen."""

    _wanted: LineUp = ()

    @property
    def _line_ups(self) -> list[LineUp]:
        """Every way to make two teams with the first seat in team 1. The usual one comes first."""
        count = len(self.plan.seats(self.mode))
        by_turns = tuple(seat % 2 + 1 for seat in range(count))
        every = [(1, *rest) for rest in product((1, 2), repeat=count - 1) if 2 in rest]
        return sorted(every, key=lambda line_up: line_up != by_turns)

    @property
    def _line_up(self) -> LineUp:
        """The one that the host chose, unless people have come or gone since."""
        return self._wanted if self._wanted in self._line_ups else self._line_ups[0]

    def _choose_line_up(self, line_up: LineUp) -> None:
        self._wanted = line_up

    def setup(self) -> Setup:
        teams = self._line_up if self.goal.has_teams else ()
        return Setup(self.stage, seed=random_seed(), teams=teams)

    def seat_screen(self) -> SeatsScreen:
        return SeatsScreen(self.app, self.plan.seating, Item(tr("Start"), self.start), rivals=True)

    def start(self) -> None:
        """Start without asking for a second player here, since a guest is one."""
        ModeCard.start(self)

    def _names_in(self, line_up: LineUp, team: int) -> str:
        seats = self.plan.seats(self.mode)
        return " + ".join(name_of(seat, seats) for seat, own in enumerate(line_up) if own == team)

    def _teams_item(self) -> Item:
        line_up = self._line_up
        help = tr(
            "{one} against {other}",
            one=self._names_in(line_up, team=1),
            other=self._names_in(line_up, team=2),
        )
        return option(
            tr("Team {number}", number=1),
            self._line_ups,
            line_up,
            self._choose_line_up,
            lambda shown: self._names_in(shown, team=1),
            help,
        )

    def items(self) -> Sequence[Item]:
        items = list(super().items())
        if self.goal.has_teams and len(self._line_ups) > 1:
            items.insert(_AFTER_PLAYERS, self._teams_item())
        return items
