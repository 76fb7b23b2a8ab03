"""The Play screen as a host has it: the same cards, for all who are in the lobby."""

from collections.abc import Callable

from tanks3d.match.game import Game
from tanks3d.match.mode import AnyMode
from tanks3d.net.host import Host
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.seats import Seat
from tanks3d.ui.menus.cards import ModeCard
from tanks3d.ui.menus.friends.details import details_of
from tanks3d.ui.menus.mode_table import MODE_ROWS
from tanks3d.ui.menus.modes import ModesScreen
from tanks3d.ui.menus.plan import Plan


class HostPlan(Plan):
    """A plan whose players are everyone in the lobby, and whose games the host starts."""

    def __init__(self, plan: Plan, host: Host, play: Callable[[Game], None]) -> None:
        super().__init__(plan.app, play)
        self.seating = plan.seating
        self.host = host
        if plan.pack:
            self.load(plan.pack)

    def arrange(self, size: int = MOST_SEATS) -> None:
        """Have the host seat the people here and the guests, at a table of that size."""
        self.host.arrange(self.seating, size)

    @property
    def _seats_that_play(self) -> list[int]:
        """With no guest yet, one open seat is kept, which the computer drives."""
        seating = self.host.seating
        unused = seating.held_by("open")
        if not seating.guests:
            unused = unused[1:]
        return [number for number in range(len(seating.seats)) if number not in unused]

    def seats(self, mode: AnyMode) -> list[Seat]:
        return [self.host.seating.seats[number] for number in self._seats_that_play]

    def announce(self, card: ModeCard) -> None:
        """Tell the guests of the game that a card would start."""
        setup = card.setup()
        team_by_seat = dict(zip(self._seats_that_play, setup.teams, strict=False))
        teams = [team_by_seat.get(number, 0) for number in range(MOST_SEATS)]
        self.host.mode = card.mode.name
        self.host.pack = card.pack.name
        self.host.details = details_of(card.mode, card.preset, setup.stage, teams)

    def start(self, make_game: Callable[[], Game]) -> None:
        self.arrange()
        game = make_game()
        self.arrange(len(game.seats))
        self._play(game)


class HostModes(ModesScreen):
    """The modes for several players. The guests are told which one the host is looking at."""

    def __init__(self, plan: HostPlan) -> None:
        cards = []
        for row in MODE_ROWS.values():
            if row.is_for_several:
                card_type = row.host_card or row.card
                cards.append(card_type(plan, row))
        super().__init__(plan, cards)
        self._host_plan = plan

    def facts(self) -> object:
        return self._host_plan.host.table

    def update(self, seconds: float) -> None:
        assert isinstance(self.card, ModeCard)
        self._host_plan.announce(self.card)
