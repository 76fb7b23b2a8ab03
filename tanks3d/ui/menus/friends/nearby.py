"""The games that are announced on the local network."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from tanks3d.errors import printable
from tanks3d.net import connecting
from tanks3d.text import phrase, tr, trn
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.menus.friends.guest_lobby import people_of
from tanks3d.ui.menus.friends.lobby import game_title
from tanks3d.ui.menus.friends.rejoining import guest_lobby
from tanks3d.ui.menus.plan import Plan

if TYPE_CHECKING:
    from tanks3d.net.discovery import Found


class NearbyGames(MenuScreen):
    title = phrase("Games on this network")
    width = 640
    least_rows = 4

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan.app)
        self._plan = plan
        self._cleanup = ExitStack()
        self._lookout = self._cleanup.enter_context(connecting.looking_around())

    def on_close(self) -> None:
        self._cleanup.close()

    def facts(self) -> object:
        return self._lookout.games

    def intro(self) -> str:
        if self._lookout.games:
            return tr("Choose one, and its host is asked to let you in.")
        return tr("Looking… The host must be on the same Wi-Fi or router.")

    def items(self) -> Sequence[Item]:
        return [*map(self._item, self._lookout.games), Item(tr("Back"), self.app.pop)]

    def _item(self, found: "Found") -> Item:
        advert = found.advert
        label = printable(advert.host).strip()
        if not label:
            label = found.addresses[0].rpartition(":")[0]  # the address, without its port
        if mode := game_title(advert.mode):
            label += f" · {mode}"
        room = trn("{count} seat free", "{count} seats free", advert.open_seats)
        return Item(label, partial(self._knock, found), room)

    def _knock(self, found: "Found") -> None:
        self.app.pop()
        guest = connecting.knock(found, people_of(self._plan.seating))
        self.app.push(guest_lobby(self._plan, guest))
