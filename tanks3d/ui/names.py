"""What seats, teams, packs and rules are called on screen."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Final

from tanks3d.match.seating import colour_of as colour_of
from tanks3d.storage.seats import Seat
from tanks3d.text import phrase, tr

_OUR_PACKS: Final = (
    phrase("Campaign"),
    phrase("My levels"),
    phrase("Test"),
    phrase("Expedition"),
    phrase("Arenas"),
)
_DIFFICULTIES: Final = {"easy": phrase("Easy"), "normal": phrase("Normal"), "hard": phrase("Hard")}
_KEYBOARD_HALVES: Final = {"p1": phrase("Keyboard, left"), "p2": phrase("Keyboard, right")}
_RULES: Final = {
    "classic": phrase("Classic"),
    "arcade": phrase("Arcade"),
    "1990": phrase("Tank 1990"),
}


def seat_name(seat: int) -> str:
    return tr("P{number}", number=seat + 1)


def device_name(device: str) -> str:
    if device in _KEYBOARD_HALVES:
        return tr(_KEYBOARD_HALVES[device])
    return tr("Pad {number}", number=device.removeprefix("pad"))


def name_of(seat: int, seats: Sequence[Seat]) -> str:
    """The name of whoever has this seat. The computer is numbered only if it has several."""
    if not seats[seat].computer:
        return seats[seat].name or seat_name(seat)
    computers = [each for each in seats if each.computer]
    if len(computers) > 1:
        return tr("CPU {number}", number=seat + 1)
    return tr("CPU")


def team_name(seats: Sequence[Seat]) -> str:
    return " + ".join(name_of(seat, seats) for seat in range(len(seats)))


def difficulty_name(name: str) -> str:
    return tr(_DIFFICULTIES[name])


def pack_name(name: str) -> str:
    """Our own packs' names are translated. A player's are not."""
    return tr(name) if name in _OUR_PACKS else name


def rules_name(name: str) -> str:
    """The name of a preset of ours, translated, or else that of the player's file."""
    return tr(_RULES[name]) if name in _RULES else PurePath(name).stem
