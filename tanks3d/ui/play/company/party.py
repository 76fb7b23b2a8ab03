"""Who is about to play: people and computers, seat by seat."""

from dataclasses import dataclass, field
from typing import Self

from msgspec.structs import replace

from tanks3d.match.game import Game
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.seats import Seat, Style
from tanks3d.ui.app import App
from tanks3d.ui.names import colour_of
from tanks3d.ui.platform.actions import KEYBOARD_HALVES
from tanks3d.ui.play.company.seating import Seating
from tanks3d.ui.toolkit.palette import PLAYERS


@dataclass
class Party:
    app: App
    seats: dict[int, Seat] = field(default_factory=dict)
    devices: dict[str, int] = field(default_factory=dict)
    teams: list[int] = field(default_factory=lambda: [1, 2, 1, 2])
    stand_in: int | None = None
    """A computer's seat that is only there so that there is an opponent."""
    elsewhere: tuple[int, ...] = ()
    """The colours of the seats that are taken at other machines."""

    @classmethod
    def of(cls, app: App, game: Game) -> Self:
        devices = Seating(game.people, app.device_seats).devices
        return cls(app, {seat: game.seats[seat] for seat in game.campaign.seated}, devices)

    @property
    def people(self) -> list[int]:
        return sorted(number for number, seat in self.seats.items() if not seat.computer)

    @property
    def free(self) -> list[int]:
        vacant = [number for number in range(MOST_SEATS) if number not in self.seats]
        return vacant[: max(len(vacant) - len(self.elsewhere), 0)]

    def add(self, number: int, computer: Style = "", standing_in: bool = False) -> None:
        """With the name and colour that this seat had last time."""
        settings = self.app.settings
        name = "" if computer else "".join(settings.names[number : number + 1])
        self.seats.pop(number, None)
        self.stand_in = number if standing_in else None
        colour = self._unused_colour([*settings.colours[number : number + 1], number][0])
        self.seats[number] = Seat(name, colour, computer)

    def join(self, device: str) -> bool:
        """A person who has no device yet gets it first. With no seat free, a computer gives way."""
        waiting = [number for number in self.people if number not in self.devices.values()]
        computers = [number for number in sorted(self.seats) if number not in self.people]
        stand_ins = [number for number in computers if number == self.stand_in]
        if (number := next(iter([*waiting, *stand_ins, *self.free, *computers]), None)) is not None:
            if not waiting:
                self.add(number)
            self.devices[device] = number
        halves = [self.devices[half] for half in KEYBOARD_HALVES if half in self.devices]
        if len(halves) == len(KEYBOARD_HALVES):  # player 1's keys come before player 2's
            self.devices.update(zip(KEYBOARD_HALVES, sorted(halves), strict=True))
        return device in self.devices

    def hand_over(self, number: int, computer: Style | None) -> None:
        """To the computer, or with none to nobody."""
        self.devices = {name: seat for name, seat in self.devices.items() if seat != number}
        if computer:
            self.seats[number] = replace(self.seats[number], name="", computer=computer)
        else:
            del self.seats[number]

    def _unused_colour(self, first: int) -> int:
        used = {colour_of(number, seat) for number, seat in self.seats.items()}
        used.update(self.elsewhere)
        colours = [(first + step) % len(PLAYERS) for step in range(len(PLAYERS))]
        return next((colour for colour in colours if colour not in used), colours[-1])

    def recolour(self, number: int) -> None:
        seat = self.seats[number]
        self.change(number, colour=self._unused_colour(colour_of(number, seat) + 1))

    def change(self, number: int, **changes: object) -> None:
        """A person's name and colour are remembered."""
        seat = self.seats[number] = replace(self.seats[number], **changes)
        if not seat.computer:
            settings = self.app.settings
            names = [*settings.names, *[""] * MOST_SEATS][:MOST_SEATS]
            colours = [*settings.colours, *range(len(settings.colours), MOST_SEATS)]
            names[number], colours[number] = seat.name, colour_of(number, seat)
            self.app.change_settings(later=True, names=names, colours=colours)

    def dismiss_stand_in(self) -> None:
        self.seats = {
            number: seat for number, seat in self.seats.items() if number != self.stand_in
        }
        self.stand_in = None

    def close_ranks(self, staying: int = 0) -> None:
        """Number the seats without gaps, but for the first few, which a game has given out."""
        later = sorted(number for number in self.seats if number >= staying)
        for new, old in enumerate(later, staying):
            self.seats[new], self.teams[new] = self.seats.pop(old), self.teams[old]
            self.devices = {d: new if seat == old else seat for d, seat in self.devices.items()}

    def take_seats(self) -> None:
        self.app.device_seats.clear()
        self.app.device_seats.update(self.devices)
