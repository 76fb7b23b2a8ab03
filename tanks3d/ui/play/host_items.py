"""What a host can do both in the lobby and in the pause menu."""

from functools import partial
from typing import Final

from tanks3d.net.host import Host
from tanks3d.net.visitor import Visitor
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Choices, Item, Question
from tanks3d.ui.platform import clipboard

_REMOVE: Final = phrase("Remove a guest")


def copy_code(app: App, host: Host) -> None:
    clipboard.copy(str(host.code))
    app.notify(tr("The code {code} is on the clipboard.", code=host.code), good=True)


def _tell_the_new_code(app: App, host: Host) -> None:
    app.notify(tr("The new code is {code}.", code=host.code), good=True)


def _ask_to_change_code(app: App, host: Host) -> None:
    def change() -> None:
        host.reception.change_code()
        _tell_the_new_code(app, host)

    text = tr("The old code stops working. Those who are here stay, and get the new one.")
    title = phrase("Change the code")
    app.push(Question(app, title, text, Item(tr(title), change)))


def _ask_to_remove(app: App, host: Host, guest: Visitor) -> None:
    def remove() -> None:
        host.reception.remove(guest)
        _tell_the_new_code(app, host)

    text = tr(
        "{name} cannot come back. The code changes, and the others who are here get the new one.",
        name=host.attendance.name_of(guest),
    )
    app.push(Question(app, _REMOVE, text, Item(tr(_REMOVE), remove)))


def keeping_out(app: App, host: Host) -> list[Item]:
    """The items that keep people out: removing a guest, if there is any, and changing the code."""
    change = Item(tr("Change the code"), partial(_ask_to_change_code, app, host))
    if not host.visitors:
        return [change]
    label = tr(_REMOVE)
    guests = [
        Item(host.attendance.name_of(each), partial(_ask_to_remove, app, host, each))
        for each in host.visitors
    ]
    return [Item(label, lambda: app.push(Choices(app, label, guests))), change]
