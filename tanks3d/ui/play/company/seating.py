"""Which half of the keyboard, and which pad, drives which tank."""

from collections.abc import Collection, Sequence

from tanks3d.ui.platform.actions import KEYBOARD_HALVES


class Seating:
    def __init__(self, seats: Sequence[int], claims: dict[str, int]) -> None:
        """`seats` are those that people play here, and `claims` the seats by device."""
        self.seats, self._claims = seats, claims

    def seat_of(self, device: str) -> int | None:
        seats, claims = self.seats, self._claims
        if len(seats) < 2:  # alone, everything drives the one tank
            return next(iter(seats), None)
        if claims.get(device) in seats:
            return claims[device]
        if device not in KEYBOARD_HALVES:
            return None
        typists = [claims[half] for half in KEYBOARD_HALVES if claims.get(half) in seats]
        return typists[0] if typists else seats[KEYBOARD_HALVES.index(device)]

    def device_of(self, seat: int, plugged: Collection[str]) -> str:
        """Its pad, or else its half of the keyboard, if it has either."""
        return next((n for n in (*plugged, *KEYBOARD_HALVES) if self.seat_of(n) == seat), "")

    @property
    def devices(self) -> dict[str, int]:
        """The claims, and the halves of the keyboard that drive a seat for want of any."""
        devices = {name: seat for name, seat in self._claims.items() if seat in self.seats}
        unclaimed = [seat for seat in self.seats if seat not in devices.values()]
        halves = {self.device_of(seat, ()): seat for seat in unclaimed if len(self.seats) > 1}
        return {half: seat for half, seat in halves.items() if half} | devices

    def seat_pads(self, plugged: Collection[str]) -> None:
        """A new pad takes over from one that has gone, or else the last seat that has none."""
        seated = {pad: seat for pad, seat in self._claims.items() if pad not in KEYBOARD_HALVES}
        new = [pad for pad in sorted(plugged) if seated.get(pad) not in self.seats]
        taken = {seated[pad] for pad in plugged if pad not in new}
        free = [seat for seat in self.seats if seat not in taken]
        if len(self.seats) < 2 or not new:
            return
        free.sort(key=lambda seat: (seat in seated.values(), seat))
        for pad, seat in zip(new, sorted(free[-len(new) :]), strict=False):
            for gone in [other for other in seated if seated[other] == seat]:
                del seated[gone], self._claims[gone]
            seated[pad] = self._claims[pad] = seat
