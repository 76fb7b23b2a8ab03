"""The host's lobby: the code, who has come, and the way to a game."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import Final

from tanks3d.errors import UserError
from tanks3d.match.game import Game
from tanks3d.match.guest_seats import seat_hosts
from tanks3d.net.host import Host
from tanks3d.net.protocol import Details
from tanks3d.net.visitor import Visitor
from tanks3d.storage.last_room import LastRoom
from tanks3d.storage.shelves import SAVES
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, closing
from tanks3d.ui.menus.friends.details import details_of_game
from tanks3d.ui.menus.friends.guest_lobby import people_of
from tanks3d.ui.menus.friends.host_plan import HostModes, HostPlan
from tanks3d.ui.menus.friends.lobby import Lobby, game_title
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.menus.saves import SavesScreen
from tanks3d.ui.play.host_items import copy_code, keeping_out
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.play.seating.device_question import welcome_back
from tanks3d.ui.play.seating.seats_screen import SeatsScreen
from tanks3d.ui.play.seating.usual_people import own_ids
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import LEFT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout

_CODE_SIZE: Final = 48


class HostLobby(Lobby):
    plan: HostPlan

    def __init__(self, plan: Plan, host: Host) -> None:
        super().__init__(HostPlan(plan, host, self._play), host)
        self.host = host
        self._modes = HostModes(self.plan)
        self._game: Game | None = None
        """The game on offer, if it came with its seats: from a save or the command line."""
        self._has_saves = bool(SAVES.latest_first())
        self._last_knock: Visitor | None = None
        self._ready: list[Visitor] = []
        self.plan.arrange()

    def adopt(self, game: Game) -> None:
        """Offer a game that has its seats already. Those who played it here are asked back."""
        kept_for_guests = max(len(self.host.seating.held_by("elsewhere")), 1)
        room = max(len(game.people) - kept_for_guests, 1)
        if len(game.mode.seats) == 1:
            game.release()
            raise UserError(tr("{game} cannot be played over a network", game=tr(game.mode.title)))
        present = {person.id for person in people_of(self.plan.seating)}
        absent = set(own_ids(self.app)) - present
        expected = [game.seats[seat] for seat in game.people if game.seats[seat].id in absent]
        if len(present) + len(expected) > room:  # some must be guests now
            expected = []
        self._drop_game()
        self.plan.arrange()
        offer = partial(self._offer, game, room)
        welcome_back(self.app, self.plan.seating, expected, game.seats, offer)

    def _offer(self, game: Game, room: int) -> None:
        hosts = people_of(self.plan.seating)[:room]
        own = seat_hosts(game.seating, hosts, game.under_way)
        self._game = game
        self.selected = 0
        self.host.offer(game, own)
        self.host.details = details_of_game(game)
        self.come_to_the_top()
        self.on_uncovered()

    def _drop_game(self) -> None:
        if self._game:
            self._game.release()
        self._game = None
        self.host.mode = ""
        self.host.pack = ""
        self.host.details = Details()

    def _start(self) -> None:
        assert self._game
        game = self._game
        self._game = None
        self._play(game)

    def _play(self, game: Game) -> None:
        """Start a game and show it at once, so that no later press can reach the lobby's menu."""
        self.host.start(game)
        self.before_update()

    def _choose_a_game(self) -> None:
        self._drop_game()
        self.plan.arrange()
        self._modes.selected = 0
        self.app.push(self._modes)
        self._modes.on_uncovered()

    def before_update(self) -> None:
        host = self.host
        if not (host.runner or self._game):
            self.plan.arrange()
        super().before_update()
        if host.door.knocks and not host.ended:
            self._show_knock(host.door.knocks[0])
        self._tell_who_is_ready()

    @property
    def has_company(self) -> bool:
        return bool(self.host.visitors or self.host.runner)

    def room_to_remember(self) -> LastRoom:
        host = self.host
        reach = host.wire.reach
        game = host.runner.game if host.runner else self._game
        heirs = (*host.reception.heirs(), *host.reception.lost_heirs)
        return LastRoom(
            version=1,
            code=str(host.code),
            internet=reach.internet,
            relay=reach.relay,
            salt=host.code.salt,
            port=reach.port,
            removed=frozenset(host.door.removed),
            heirs=tuple((heir.name, heir.code) for heir in heirs),
            save=game.save_path.name if game else "",
        )

    def _show_knock(self, visitor: Visitor) -> None:
        """Ask over any screen but the game itself, which shows a card, and one for typing."""
        top = self.app.screens[-1]
        if visitor is not self._last_knock:
            self._last_knock = visitor
            self.app.mixer.play("call")
            if isinstance(top, PlayScreen):
                name = self.host.attendance.name_of(visitor)
                self.app.notify(tr("{name} asks to join. Pause to answer.", name=name), good=True)
        if top.typing_spot():
            self.app.notify(tr("Someone asks to join."), good=True)
        elif not isinstance(top, Knock | PlayScreen):
            self.app.push(Knock(self.app, self.host, visitor))

    def _tell_who_is_ready(self) -> None:
        """The host may be on any of the screens that lead to a game."""
        ready = [guest for guest in self.host.guests if guest.wishes.ready]
        for guest in ready:
            if guest not in self._ready and self.app.screens[-1] is not self:
                name = self.host.attendance.name_of(guest)
                self.app.notify(tr("{name} is ready.", name=name), good=True)
        self._ready = ready

    def on_uncovered(self) -> None:
        super().on_uncovered()
        self._has_saves = bool(SAVES.latest_first())

    def on_close(self) -> None:
        self._drop_game()
        super().on_close()

    def items(self) -> Sequence[Item]:
        app = self.app
        people = self.host.seating.held_by("here", "elsewhere")
        items = self._items_with(self._game) if self._game else self._items_without_a_game()
        if self._has_saves:
            items.append(Item(tr("Continue a saved game"), self._show_saves))
        return [
            *items,
            *self.swap_items(list(combinations(people, 2))),
            Item(tr("Copy the code"), partial(copy_code, app, self.host)),
            *keeping_out(app, self.host),
            Item(tr("Close the lobby"), app.pop),
        ]

    def _items_with(self, game: Game) -> list[Item]:
        what = f"{game_title(game.mode.name)} {game.campaign.number}"
        help = tr("The computer stands in on any open seat, until a friend takes it.")
        return [
            Item(tr("Start"), self._start, what, help=help),
            Item(tr("Choose another game"), self._choose_a_game),
        ]

    def _items_without_a_game(self) -> list[Item]:
        help = tr("Up to four, on keys and pads. The computer can take any seat.")
        return [
            Item(tr("Choose a game"), self._choose_a_game),
            Item(tr("Players here"), self._show_seats, help=help),
        ]

    def _show_seats(self) -> None:
        done = Item(tr("Done"), self.app.pop)
        self.app.push(SeatsScreen(self.app, self.plan.seating, done))

    def _show_saves(self) -> None:
        self.app.push(SavesScreen(self.app, self.adopt))

    def remark(self) -> str:
        host = self.host
        if host.wire.internet:
            usual = tr("Send the code to your friends. They join from Play > Online, anywhere.")
        else:
            usual = tr("Friends on this network join from Play > Online, with the code or without.")
        return host.network_trouble or usual

    def paint_top(self, canvas: Canvas, box: Box) -> None:
        ends = Layout(box.inset(16, 18))
        canvas.label(tr("Code"), ends.left(110).moved(right=4), tint=palette.FAINT, align=LEFT)
        canvas.label(str(self.host.code), box.inset(145, 0), _CODE_SIZE, palette.GOLD)
        button = ends.right(110)
        widgets.button(canvas, button, tr("Copy"), partial(copy_code, self.app, self.host))


class Knock(MenuScreen):
    """Asks whether to let a visitor in. It closes by itself if they go away."""

    title = phrase("At the door")
    width = 560

    def __init__(self, app: App, host: Host, visitor: Visitor) -> None:
        super().__init__(app)
        self._door = host.door
        self._visitor = visitor
        self.wait_for_rest()

    def update(self, seconds: float) -> None:
        if self._visitor not in self._door.knocks:
            self.app.pop()

    def intro(self) -> str:
        names = [person.name for person in self._visitor.people if person.name]
        if names:
            return tr("{name} is on this network, and asks to join.", name=" + ".join(names))
        return tr("Someone with no name is on this network, and asks to join.")

    def items(self) -> Sequence[Item]:
        answers = [
            Item(tr("Refuse"), partial(self._door.bar, self._visitor)),
            Item(tr("Let them in"), partial(self._door.let_in, self._visitor)),
        ]
        return closing(self.app, answers)

    def on_action(self, action: str) -> None:
        if action == "back":  # it only points at Refuse, which is for good
            self.selected = 0
        else:
            super().on_action(action)
