"""Where a guest waits: for an answer, to be let in, and for the host to start."""

from collections.abc import Sequence

from tanks3d.net.guest import Guest
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.seats import Seat
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.menus.friends.lobby import Lobby, game_title
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.names import pack_name
from tanks3d.ui.play import network_status as status
from tanks3d.ui.play.company.party import Party
from tanks3d.ui.play.company.seats import SeatsScreen
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas


def people_of(party: Party) -> tuple[Seat, ...]:
    """As many as a host could have room for."""
    return tuple(party.seats[number] for number in party.people[: MOST_SEATS - 1])


class GuestLobby(Lobby):
    width = 560
    """Until it is let in."""

    def __init__(self, plan: Plan, guest: Guest) -> None:
        super().__init__(plan, guest)
        self.guest = guest
        for number in set(plan.party.seats) - set(plan.party.people):  # the host adds computers
            plan.party.hand_over(number, None)

    def before_update(self) -> None:
        self.guest.party = people_of(self.plan.party)
        super().before_update()

    def items(self) -> Sequence[Item]:
        if not self.guest.table.places:
            return [Item(tr("Cancel"), self.app.pop)]
        done = Item(tr("Done"), self.app.pop)
        return [
            Item(
                tr("Players here"),
                lambda: self.app.push(
                    SeatsScreen(self.app, self.plan.party, done, computers=False)
                ),
                help=tr("Names and colours, and more people at this computer."),
            ),
            Item(tr("Leave the game"), self.app.pop),
        ]

    def remark(self) -> str:
        guest = self.guest
        if guest.table.places:
            return status.hold_up(guest) or tr("Waiting for the host to start.")
        if guest.answered:
            return tr("The host has been asked to let you in.")
        return guest.network_trouble or tr("Looking for the host.")

    def heading(self) -> str:
        return super().heading() if self.guest.table.places else tr("Connecting")

    def intro(self) -> str:
        return self.remark()

    def paint(self, canvas: Canvas) -> None:
        (Lobby if self.guest.table.places else MenuScreen).paint(self, canvas)

    def paint_top(self, canvas: Canvas, box: Box) -> None:
        table = self.guest.table
        names = dict.fromkeys(filter(None, (game_title(table.mode), pack_name(table.pack))))
        text = " · ".join(names) or tr("You are in")
        canvas.text(text, *box.middle, palette.HEADING, palette.TEXT, CENTRE, box.width - 32)
