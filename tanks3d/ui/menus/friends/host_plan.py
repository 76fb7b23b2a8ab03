"""The Play screen as a host has it: the same cards, for all who are in the lobby."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Final

from tanks3d.match.game import Game, random_seed
from tanks3d.match.mode import AnyMode
from tanks3d.net.host import Host
from tanks3d.rules.game import MOST_SEATS, Setup
from tanks3d.storage.seats import Seat
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item, option
from tanks3d.ui.menus.battle_cards import CampaignCard, ExpeditionCard, VersusCard
from tanks3d.ui.menus.cards import ModeCard
from tanks3d.ui.menus.modes import ModesScreen
from tanks3d.ui.menus.onslaught import OnslaughtCard
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.names import name_of
from tanks3d.ui.play.seating.seats_screen import SeatsScreen


class HostPlan(Plan):
    def __init__(self, plan: Plan, host: Host) -> None:
        super().__init__(plan.app)
        self.seating = plan.seating
        self.host = host
        if plan.pack:
            self.load(plan.pack)

    def arrange(self, size: int = MOST_SEATS) -> None:
        self.host.arrange(self.seating, size)

    def seats(self, mode: AnyMode) -> list[Seat]:
        """With no guest yet, one seat stays open, and the computer has it meanwhile."""
        seating = self.host.seating
        unused = seating.held_by("open")
        if not seating.guests:
            unused = unused[1:]
        return [seat for number, seat in enumerate(seating.seats) if number not in unused]

    def start(self, make_game: Callable[[], Game]) -> None:
        self.arrange()
        game = make_game()
        self.arrange(len(game.seats))
        self.host.start(game)


class _Versus(VersusCard):
    """Its teams span machines, so they are a row of its own and no part of the seat screen."""

    _wanted: tuple[int, ...] = ()

    @property
    def _line_ups(self) -> list[tuple[int, ...]]:
        count = len(self.plan.seats(self.mode))
        usual = tuple(seat % 2 + 1 for seat in range(count))
        every = [(1, *rest) for rest in product((1, 2), repeat=count - 1) if 2 in rest]
        return sorted(every, key=lambda teams: teams != usual)

    @property
    def _teams(self) -> tuple[int, ...]:
        return self._wanted if self._wanted in self._line_ups else self._line_ups[0]

    def setup(self) -> Setup:
        return Setup(
            self.stage, seed=random_seed(), teams=self._teams if self.goal.has_teams else ()
        )

    def seat_screen(self) -> SeatsScreen:
        return SeatsScreen(self.app, self.plan.seating, Item(tr("Start"), self.start), rivals=True)

    def start(self) -> None:
        ModeCard.start(self)

    def _side(self, teams: Sequence[int], team: int) -> str:
        seats = self.plan.seats(self.mode)
        return " + ".join(name_of(seat, seats) for seat, own in enumerate(teams) if own == team)

    def items(self) -> Sequence[Item]:
        items, teams = list(super().items()), self._teams
        if len(teams) > 2 and self.goal.has_teams:
            both = tr("{one} against {other}", one=self._side(teams, 1), other=self._side(teams, 2))
            choice = option(
                tr("Team {number}", number=1), self._line_ups, teams,
                lambda wanted: setattr(self, "_wanted", wanted),
                lambda shown: self._side(shown, 1), both,
            )  # fmt: skip
            items.insert(2, choice)
        return items


_CARDS: Final = (CampaignCard, ExpeditionCard, OnslaughtCard, _Versus)


class HostModes(ModesScreen):
    def __init__(self, plan: HostPlan) -> None:
        super().__init__(plan, _CARDS)
        self._host = plan.host

    def facts(self) -> object:
        return self._host.table

    def update(self, seconds: float) -> None:
        assert isinstance(self.card, ModeCard)
        self._host.mode, self._host.pack = self.card.mode.name, self.card.pack.name
