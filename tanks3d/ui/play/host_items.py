"""What a host can do both in the lobby and in the pause menu."""

from functools import partial

from tanks3d.net.host import Host
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Choices, Item, Question
from tanks3d.ui.platform import clipboard


def copy_code(app: App, host: Host) -> None:
    clipboard.copy(str(host.code))
    app.notify(tr("The code {code} is on the clipboard.", code=host.code), good=True)


def _ask_to_change_code(app: App, host: Host) -> None:
    def change() -> None:
        host.reception.change_code()
        app.notify(tr("The new code is {code}.", code=host.code), good=True)

    text = tr("The old code stops working. Those who are here stay, and get the new one.")
    title = phrase("Change the code")
    app.push(Question(app, title, text, Item(tr(title), change)))


def keeping_out(app: App, host: Host) -> list[Item]:
    """The items that keep people out: removing a guest, if there is any, and changing the code."""
    change = Item(tr("Change the code"), partial(_ask_to_change_code, app, host))
    if not host.visitors:
        return [change]
    label = tr("Remove a guest")
    guests = [
        Item(host.attendance.name_of(each), partial(host.reception.remove, each))
        for each in host.visitors
    ]
    return [Item(label, lambda: app.push(Choices(app, label, guests))), change]
