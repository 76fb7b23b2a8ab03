"""The games that are announced on the local network."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from tanks3d.errors import printable
from tanks3d.net import connecting
from tanks3d.text import phrase, tr, trn
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.menus.friends.guest_lobby import GuestLobby, people_of
from tanks3d.ui.menus.friends.lobby import game_title
from tanks3d.ui.menus.plan import Plan

if TYPE_CHECKING:
    from tanks3d.net.discovery import Found


class NearbyGames(MenuScreen):
    title = phrase("Games on this network")
    width, least_rows = 640, 4

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan.app)
        self._plan, self._cleanup = plan, ExitStack()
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
        name = printable(advert.host).strip() or found.addresses[0].rpartition(":")[0]
        room = trn("{count} seat free", "{count} seats free", advert.open_seats)
        label = " · ".join(filter(None, (name, game_title(advert.mode))))
        return Item(label, partial(self._knock, found), room)

    def _knock(self, found: "Found") -> None:
        self.app.pop()
        self.app.push(
            GuestLobby(self._plan, connecting.knock(found, people_of(self._plan.seating)))
        )
