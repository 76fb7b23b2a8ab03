"""What a host can do both in the lobby and in the pause menu."""

from functools import partial

from tanks3d.net.host import Host
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Choices, Item
from tanks3d.ui.platform import clipboard


def copy_code(app: App, host: Host) -> None:
    clipboard.copy(str(host.code))
    app.notify(tr("The code {code} is on the clipboard.", code=host.code), good=True)


def removing(app: App, host: Host) -> list[Item]:
    """The item that removes a guest, or no item while there are no guests."""
    if not host.visitors:
        return []
    label = tr("Remove a guest")
    guests = [Item(host.name_of_guest(each), partial(host.remove, each)) for each in host.visitors]
    return [Item(label, lambda: app.push(Choices(app, label, guests)))]
