"""The Play screen's way to the network. Nothing touches one until a choice here says so."""

from collections.abc import Callable, Sequence
from functools import partial

from tanks3d.net import connecting
from tanks3d.net.code import Code
from tanks3d.net.links import Reach
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, closing
from tanks3d.ui.menus.cards import Card
from tanks3d.ui.menus.friends.code_entry import CodeEntry
from tanks3d.ui.menus.friends.guest_lobby import GuestLobby, people_of
from tanks3d.ui.menus.friends.host_lobby import HostLobby
from tanks3d.ui.menus.friends.nearby import NearbyGames
from tanks3d.ui.names import name_of
from tanks3d.ui.play.seating.usual_people import ask_name
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas

_STEPS = (
    phrase("One of you hosts, and gets a short code."),
    phrase("The others join with it, or find the game on the same network."),
    phrase("The host picks any battle. Its levels and rules travel with it."),
)


class FriendsCard(Card):
    name, title = "friends", phrase("Online")
    about = phrase("Play with friends on other computers, in the next room or far away.")
    start_label = phrase("Host a game")

    def start(self) -> None:
        def host(reach: Reach) -> None:
            self.app.push(HostLobby(self.plan, connecting.host(Code.fresh(), reach, ())))

        connecting.check_possible()
        self.app.push(ReachChoice(self.app, tr("Where are your friends?"), host))

    def _enter_code(self) -> None:
        def join(code: Code, reach: Reach) -> None:
            guest = connecting.join(code, reach, people_of(self.plan.seating))
            self.app.push(GuestLobby(self.plan, guest))

        def accept(code: Code) -> None:
            self.app.push(ReachChoice(self.app, tr("Where is the host?"), partial(join, code)))

        connecting.check_possible()
        self.app.push(CodeEntry(self.app, accept))

    def _look_around(self) -> None:
        connecting.check_possible()
        self.app.push(NearbyGames(self.plan))

    def items(self) -> Sequence[Item]:
        seating = self.plan.seating
        first = seating.here[0]
        seat = seating.seats[first]
        rename = partial(ask_name, self.app, seating, first)
        return [
            Item(tr("Join with a code"), self._enter_code),
            Item(
                tr("Games on this network"),
                self._look_around,
                help=tr("No code is needed: the host lets you in."),
            ),
            Item(tr("Your name"), rename, name_of(0, [seat])),
        ]

    def paint(self, canvas: Canvas, room: Box) -> None:
        for index, step in enumerate(_STEPS):
            canvas.panel(box := Box(room.x, room.y + index * 82, room.width, 77), palette.INK, 6)
            canvas.text(str(index + 1), box.x + 30, box.middle[1], 30, palette.GOLD, CENTRE)
            lines = canvas.wrapped(tr(step), 17, box.width - 76)[:3]
            for row, line in enumerate(lines):
                canvas.text(line, box.x + 60, box.middle[1] + 22 * (row - (len(lines) - 1) / 2), 17)
        note = tr("The game touches no network until you host, join or look for games.")
        widgets.paragraph(canvas, note, Box(room.x, room.bottom - 64, room.width, 64))


class ReachChoice(MenuScreen):
    width = 640

    def __init__(self, app: App, heading: str, then: Callable[[Reach], None]) -> None:
        super().__init__(app)
        self._heading, self._then = heading, then

    def heading(self) -> str:
        return self._heading

    def intro(self) -> str:
        return tr(
            "On this network, nothing beyond it is contacted. Over the internet, the public relays "
            "and address look-up of iroh's makers bring you together. They see your address, but "
            "cannot read the game."
        )

    def items(self) -> Sequence[Item]:
        ways = [Item(tr("On this network"), partial(self._then, Reach.allowed(internet=False)))]
        if (far := Reach.allowed(internet=True)).internet:
            ways.append(Item(tr("Over the internet"), partial(self._then, far)))
        return [*closing(self.app, ways), Item(tr("Cancel"), self.app.pop)]
