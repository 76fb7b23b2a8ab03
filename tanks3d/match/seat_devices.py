"""Which pad, or half of the keyboard, belongs to which of the people at this computer."""

from collections.abc import Callable, Collection, Mapping, Sequence

from tanks3d.storage.seats import KEYBOARD_HALVES, SavedDevice

Plugged = Mapping[str, str]
"""The fingerprint of each pad that is plugged in, by the pad's name."""


class SeatDevices:
    """The devices of a `Seating`. One belongs to a person, and follows them to another seat."""

    def __init__(self, people_here: Callable[[], Mapping[int, str]]) -> None:
        """`people_here` gives the id of each person at this computer, by seat."""
        self._people_here = people_here
        self._owners: dict[str, str] = {}
        self._fingerprints: dict[str, str] = {}

    @property
    def claims(self) -> dict[str, int]:
        """The seat of each device that has been given to someone who is here."""
        seats = {person: seat for seat, person in self._people_here().items()}
        return {device: seats[owner] for device, owner in self._owners.items() if owner in seats}

    @property
    def lacking(self) -> list[int]:
        """The seats of the people here who have been given no device."""
        claimed = self.claims.values()
        return [seat for seat in self._people_here() if seat not in claimed]

    def give(self, device: str, seat: int) -> None:
        self._owners[device] = self._people_here()[seat]

    def take_from(self, seat: int) -> None:
        for device, owner in self.claims.items():
            if owner == seat:
                del self._owners[device]

    def copy_from(self, other: "SeatDevices") -> None:
        self._owners = dict(other._owners)
        self._fingerprints = dict(other._fingerprints)

    def seat_of(self, device: str) -> int | None:
        """The seat that a device drives, whether or not it has been given to anyone."""
        seats = list(self._people_here())
        if len(seats) < 2:  # alone, everything drives the one tank
            return next(iter(seats), None)
        claims = self.claims
        if device in claims:
            return claims[device]
        if device not in KEYBOARD_HALVES:
            return None
        for half in KEYBOARD_HALVES:
            if half in claims:  # someone has the whole keyboard to themselves
                return claims[half]
        return seats[KEYBOARD_HALVES.index(device)]

    def device_of(self, seat: int, plugged: Collection[str]) -> str:
        """The seat's pad, or else its half of the keyboard. Empty if it has neither."""
        given_halves = [half for half in KEYBOARD_HALVES if half in self.claims]
        for device in (*plugged, *given_halves, *KEYBOARD_HALVES):
            if self.seat_of(device) == seat:
                return device
        return ""

    def give_out_keyboard(self) -> None:
        """Give each person with no device the half of the keyboard that drives them anyway."""
        if len(self._people_here()) < 2:
            return
        halves = {seat: self.device_of(seat, plugged=()) for seat in self.lacking}
        for seat, half in halves.items():
            if half:
                self.give(half, seat)

    def give_out_pads(self, plugged: Plugged) -> None:
        """Give each new pad to someone whose pad has gone, or else to the last who has none."""
        self._fingerprints.update(plugged)
        if not plugged or len(self._people_here()) < 2:
            return
        pads = {name: seat for name, seat in self.claims.items() if name not in KEYBOARD_HALVES}
        new_pads = [pad for pad in sorted(plugged) if pad not in pads]
        if not new_pads:
            return
        served = {seat for pad, seat in pads.items() if pad in plugged}
        waiting = [seat for seat in self._people_here() if seat not in served]
        waiting.sort(key=lambda seat: seat in pads.values())
        for pad, seat in zip(new_pads, sorted(waiting[-len(new_pads) :]), strict=False):
            for old_pad, owner in pads.items():
                if owner == seat:
                    del self._owners[old_pad]
            self.give(pad, seat)

    def saved(self) -> list[SavedDevice]:
        """What a save needs to give everyone their device back. A person alone needs none."""
        people = self._people_here()
        if len(people) < 2:
            return []
        claims = self.claims
        if not any(half in claims for half in KEYBOARD_HALVES):
            claims.update(zip(KEYBOARD_HALVES, people, strict=False))
        return [
            SavedDevice(device, people[seat], self._fingerprints.get(device, ""))
            for device, seat in claims.items()
        ]

    def restore(self, saved: Sequence[SavedDevice]) -> None:
        """Take the devices of a save. Its pads are not to be trusted until `recognise`."""
        self._owners = {device.name: device.person for device in saved}
        self._fingerprints = {device.name: device.fingerprint for device in saved}

    def recognise(self, plugged: Plugged) -> None:
        """Find the saved pads among those that are plugged in now, perhaps in another order.

        Whoever's pad is missing, or is just like another, is left with no device.
        """
        pads = {name: seat for name, seat in self.claims.items() if name not in KEYBOARD_HALVES}
        saved = [self._fingerprints.get(pad, "") for pad in pads]
        for pad in pads:
            del self._owners[pad]
        for fingerprint, seat in zip(saved, pads.values(), strict=True):
            alike = [pad for pad in plugged if plugged[pad] == fingerprint]
            if len(alike) == 1 and saved.count(fingerprint) == 1:
                self.give(alike[0], seat)
            else:
                self.take_from(seat)
        self._fingerprints = dict(plugged)
