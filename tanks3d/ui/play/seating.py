"""Which half of the keyboard, and which pad, drives which tank."""

from collections.abc import Collection, Sequence

from tanks3d.ui.platform.actions import KEYBOARD_HALVES


class Seating:
    def __init__(self, seats: Sequence[int], pad_seats: dict[str, int]) -> None:
        """`seats` are those that people play. `pad_seats` outlasts the game, as habits do."""
        self.seats, self._pad_seats = seats, pad_seats

    def seat_of(self, device: str) -> int | None:
        if len(self.seats) < 2:  # alone, everything drives the one tank
            return next(iter(self.seats), None)
        if device in KEYBOARD_HALVES:
            return self.seats[KEYBOARD_HALVES.index(device)]
        return self._pad_seats.get(device)

    def seat_pads(self, plugged: Collection[str]) -> None:
        """A new pad takes over from one that has gone, or else the last seat that has none."""
        seated = self._pad_seats
        new = [pad for pad in sorted(plugged) if seated.get(pad) not in self.seats]
        taken = {seated[pad] for pad in plugged if pad not in new}
        free = [seat for seat in self.seats if seat not in taken]
        if len(self.seats) < 2 or not new:
            return
        free.sort(key=lambda seat: (seat in seated.values(), seat))
        for pad, seat in zip(new, sorted(free[-len(new) :]), strict=False):
            for gone in [other for other in seated if seated[other] == seat]:
                del seated[gone]
            seated[pad] = seat
