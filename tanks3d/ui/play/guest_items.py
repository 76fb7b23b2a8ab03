"""What a guest can do both in the lobby and in the pause menu."""

from functools import partial

from tanks3d.net.guest import Guest
from tanks3d.net.protocol import MOST_WATCHERS, Purpose
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item


def seat_or_watch(guest: Guest) -> list[Item]:
    """The item that changes between playing and watching, or none if there is no room to watch."""

    def ask_to(purpose: Purpose) -> None:
        guest.purpose = purpose

    if guest.purpose == "watch":
        return [Item(tr("Ask for a seat"), partial(ask_to, "queue"))]
    if guest.is_watching or len(guest.table.watchers) < MOST_WATCHERS:
        return [Item(tr("Only watch"), partial(ask_to, "watch"))]
    return []


def stop_waiting(guest: Guest) -> Item:
    """The item that gives up a host who is overdue."""
    help = tr("Any of you can then carry on as host.")
    return Item(tr("Stop waiting"), guest.stop_waiting, help=help)
