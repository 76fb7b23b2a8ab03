"""The Online card of the Play screen. No network is touched until a choice here says so."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from tanks3d.errors import printable
from tanks3d.net import connecting
from tanks3d.net.code import Code
from tanks3d.net.links import Reach
from tanks3d.net.relays import relay_url
from tanks3d.storage.last_room import last_room
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, closing
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.menus.cards import Card
from tanks3d.ui.menus.friends.code_entry import CodeEntry
from tanks3d.ui.menus.friends.nearby import NearbyGames
from tanks3d.ui.menus.friends.rejoining import host_lobby, join, way_back
from tanks3d.ui.names import name_of
from tanks3d.ui.play.seating.usual_people import ask_name
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout

_STEP_HEIGHT: Final = 77
_STEP_LINE_HEIGHT: Final = 22
_MOST_STEP_LINES: Final = 3
_LONGEST_URL: Final = 200
_STEPS: Final = (
    phrase("One of you hosts, and gets a short code."),
    phrase("The others join with it, or find the game on the same network."),
    phrase("The host picks any battle. Its levels and rules travel with it."),
)


class FriendsCard(Card):
    name = "friends"
    title = phrase("Online")
    about = phrase("Play with friends on other computers, in the next room or far away.")
    start_label = phrase("Host a game")

    def start(self) -> None:
        def host(reach: Reach) -> None:
            session = connecting.host(connecting.fresh_code(), reach, ())
            self.app.push(host_lobby(self.plan, session))

        connecting.check_possible()
        self.app.push(ReachChoice(self.app, tr("Where are your friends?"), host))

    def _enter_code(self) -> None:
        def accept(code: Code) -> None:
            then = partial(join, self.plan, code)
            self.app.push(ReachChoice(self.app, tr("Where is the host?"), then))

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
        items = [
            Item(tr("Join with a code"), self._enter_code),
            Item(
                tr("Games on this network"),
                self._look_around,
                help=tr("No code is needed: the host lets you in."),
            ),
            Item(tr("Your name"), rename, name_of(0, [seat])),
        ]
        room = last_room()
        if room:
            items.append(way_back(self.plan, room))
        return items

    def paint(self, canvas: Canvas, room: Box) -> None:
        column = Layout(room)
        for number, step in enumerate(_STEPS, 1):
            _paint_step(canvas, number, tr(step), column.top(_STEP_HEIGHT, gap=5))
        note = tr("The game touches no network until you host, join or look for games.")
        widgets.paragraph(canvas, note, column.bottom(64))


def _paint_step(canvas: Canvas, number: int, text: str, box: Box) -> None:
    canvas.panel(box, palette.INK, cut=6)
    row = Layout(box)
    canvas.label(str(number), row.left(60), palette.HEADING, palette.GOLD)
    row.right(16)
    lines = canvas.wrapped(text, palette.MEDIUM, row.rest.width)[:_MOST_STEP_LINES]
    block = Layout(row.rest.centred(height=len(lines) * _STEP_LINE_HEIGHT))
    for line in lines:
        line_box = block.top(_STEP_LINE_HEIGHT)
        canvas.text(line, line_box.x, line_box.middle_y, palette.MEDIUM)


class ReachChoice(MenuScreen):
    """Asks whether to stay on the local network or to use the internet."""

    width = 640

    def __init__(self, app: App, heading: str, then: Callable[[Reach], object]) -> None:
        super().__init__(app)
        self._heading = heading
        self._then = then

    def heading(self) -> str:
        return self._heading

    def intro(self) -> str:
        if self.app.settings.relay:
            return tr(
                "On this network, nothing beyond it is contacted. Over the internet, your own "
                "relay brings you together. All of you must set the same one."
            )
        return tr(
            "On this network, nothing beyond it is contacted. Over the internet, the public relays "
            "and address look-up of iroh's makers bring you together. They see your address, but "
            "cannot read the game."
        )

    def items(self) -> Sequence[Item]:
        near = Reach.allowed(internet=False)
        items = closing(self.app, [Item(tr("On this network"), partial(self._then, near))])
        if Reach.allowed(internet=True).internet:  # TANKS3D_NETWORK can forbid it
            relay = printable(self.app.settings.relay) or tr("Public")
            items.append(Item(tr("Over the internet"), self._use_the_internet))
            items.append(Item(tr("Relay"), self._ask_for_relay, relay))
        return [*items, Item(tr("Cancel"), self.app.pop)]

    def _use_the_internet(self) -> None:
        far = Reach.allowed(internet=True, relay=relay_url(self.app.settings.relay))
        self.app.pop()
        self._then(far)

    def _ask_for_relay(self) -> None:
        app = self.app

        def accept(text: str) -> None:
            app.change_settings(relay=relay_url(text))

        hint = tr("The address of your group's iroh relay. Leave it empty for the public ones.")
        relay = app.settings.relay
        app.push(TextPrompt(app, tr("Relay"), relay, accept, hint, _LONGEST_URL, is_name=False))
