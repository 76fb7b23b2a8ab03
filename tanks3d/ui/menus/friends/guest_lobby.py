"""Where a guest waits: for an answer, to be let in, and for the host to start."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from tanks3d.errors import printable
from tanks3d.match.seating import TWIN_MARK, Seating
from tanks3d.net.guest import Guest
from tanks3d.net.protocol import Place
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.last_room import LastRoom
from tanks3d.storage.seats import LONGEST_NAME, Seat
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.menus.friends.details import details_in_words
from tanks3d.ui.menus.friends.lobby import Lobby, game_title
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.names import colour_of, pack_name
from tanks3d.ui.play import network_status as status
from tanks3d.ui.play.guest_items import seat_or_watch, stop_waiting
from tanks3d.ui.play.seating.device_question import welcome_back
from tanks3d.ui.play.seating.seats_screen import SeatsScreen
from tanks3d.ui.play.seating.usual_people import own_ids
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout


def people_of(seating: Seating) -> tuple[Seat, ...]:
    """The people here, or as many as a host could have room for."""
    return tuple(seating.seats[number] for number in seating.here[: MOST_SEATS - 1])


def _owner_of(place: Place) -> Seat:
    """The person whose seat it is, even while it is borrowed, with the id that they go by here."""
    owner = place.kept_for or place.seat
    return replace(owner, name=printable(owner.name), id=owner.id.rstrip(TWIN_MARK))


class GuestLobby(Lobby):
    width = 560
    """Of the plain dialog that shows until the guest is let in."""

    def __init__(self, plan: Plan, guest: Guest) -> None:
        super().__init__(plan, guest)
        self.guest = guest
        if guest.purpose == "play":  # in a window, there is something to see meanwhile
            guest.purpose = "queue"
        self._not_yet_asked = set(own_ids(plan.app))
        """The ids of this computer's people whom `before_playing` may still ask about."""
        for number in plan.seating.held_by("computer"):  # only the host adds computers
            plan.seating.leave(number)

    @property
    def _is_let_in(self) -> bool:
        return bool(self.guest.table.places)

    @property
    def has_company(self) -> bool:
        return self._is_let_in

    def before_update(self) -> None:
        if not self.is_asking_who_is_here:  # or a borrower might have to leave for nobody
            self.guest.people = people_of(self.plan.seating)
        super().before_update()
        self._take_colours_from_the_host()

    def _take_colours_from_the_host(self) -> None:
        """Whoever here has wished for a colour that is taken gets the one that the host gave."""
        seating = self.plan.seating
        table = self.guest.table
        given = {
            place.seat.id.rstrip(TWIN_MARK): colour_of(number, place.seat)
            for number, place in enumerate(table.places)
            if number in table.yours
        }
        for number in seating.here:
            person = seating.seats[number]
            if colour_of(number, person) in seating.colours_elsewhere and person.id in given:
                seating.recolour(number, given[person.id])

    def room_to_remember(self) -> LastRoom | None:
        guest = self.guest
        if not self._is_let_in:
            return None
        reach = guest.wire.reach
        return LastRoom(
            version=1,
            code=str(guest.code),
            internet=reach.internet,
            relay=reach.relay,
            host_name=guest.host_name[:LONGEST_NAME],
            addresses=reach.host_addresses,
        )

    @property
    def was_cut_short(self) -> bool:
        lost_the_connection = self.guest.has_lost_the_host and not self.guest.has_heard_goodbye
        return lost_the_connection or super().was_cut_short

    def before_playing(self) -> None:
        """If the host keeps seats for more people from this computer, ask whether they are here."""
        if self.guest.purpose == "watch":
            return
        self._not_yet_asked -= {person.id for person in self.guest.people}
        owners = [_owner_of(place) for place in self.guest.table.places]
        expected = [
            owner
            for owner, place in zip(owners, self.guest.table.places, strict=True)
            if owner.id in self._not_yet_asked and (place.kept_for or place.holder == "open")
        ]
        if expected:
            self._not_yet_asked -= {person.id for person in expected}
            self.come_to_the_top()
            welcome_back(self.app, self.plan.seating, expected, owners, then=lambda: None)

    def items(self) -> Sequence[Item]:
        if not self._is_let_in:
            return [Item(tr("Cancel"), self.app.pop)]
        leave = Item(tr("Leave the game"), self.app.pop)
        if self.guest.host_is_overdue:
            return [stop_waiting(self.guest), leave]
        items = []
        if not self.guest.is_watching:
            items.append(self._ready_item())
        return [
            *items,
            Item(
                tr("Players here"),
                self._show_seats,
                help=tr("Names and colours, and more people at this computer."),
            ),
            *self.swap_items(self._own_seats_with_others),
            *seat_or_watch(self.guest),
            leave,
        ]

    @property
    def _own_seats_with_others(self) -> list[tuple[int, int]]:
        """Each of our seats, paired with that of each person at another computer."""
        table = self.guest.table
        others = [
            seat
            for seat, place in enumerate(table.places)
            if place.holder in ("host", "guest") and seat not in table.yours
        ]
        return list(product(table.yours, others))

    def facts(self) -> object:
        return super().facts(), self.guest.host_is_overdue

    def _ready_item(self) -> Item:
        def change() -> None:
            self.guest.ready = not self.guest.ready

        label = tr("I am not ready") if self.guest.ready else tr("I am ready")
        return Item(label, change, help=tr("Everyone sees who is ready. The host starts the game."))

    def _show_seats(self) -> None:
        done = Item(tr("Done"), self.app.pop)
        self.app.push(SeatsScreen(self.app, self.plan.seating, done, computers=False))

    def remark(self) -> str:
        guest = self.guest
        if guest.table.game and not guest.cut_off:
            return tr("The game has begun. It is being sent to you…")
        if self._is_let_in:
            return status.hold_up(guest) or tr("Waiting for the host to start.")
        if guest.answered:
            return tr("The host has been asked to let you in.")
        return guest.network_trouble or tr("Looking for the host.")

    def heading(self) -> str:
        return super().heading() if self._is_let_in else tr("Connecting")

    def intro(self) -> str:
        return self.remark()

    def paint(self, canvas: Canvas) -> None:
        if self._is_let_in:
            super().paint(canvas)
        else:
            MenuScreen.paint(self, canvas)

    def paint_top(self, canvas: Canvas, box: Box) -> None:
        mode = game_title(self.guest.table.mode)
        pack = pack_name(self.guest.table.pack)
        text = mode or pack or tr("You are in")
        if mode and pack and mode != pack:
            text = f"{mode} · {pack}"
        lines = Layout(box.inset(16, 6))
        if details := details_in_words(self.guest.table):
            canvas.label(details, lines.bottom(24), palette.MEDIUM, palette.GOLD)
        canvas.label(text, lines.rest, palette.HEADING)
