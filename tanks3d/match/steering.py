"""From a person's presses to the rules' commands. Cameras and comforts end here."""

from collections import deque
from typing import Final

from tanks3d.rules.buttons import FIRE, IDLE, SECOND_FIRE, SHARE, STEER, UP, Command, Facing

_FIRST_REPEAT: Final = 16
"""Ticks. Longer than a tap lasts, so that a tap never spends two shells."""
_REPEAT: Final = 5
_MOST_TAPS: Final = 3


class Steering:
    """One player's controls. A `control` is any name that tells a key or button from the others."""

    def __init__(self) -> None:
        self.hold_to_fire = True
        self.quarter_turns = 0
        """How far an overhead camera is turned from up."""
        self.riding = False
        """Whether the camera turns with the tank, so that up is forward."""
        self._held: dict[str, Facing] = {}
        self._taps: deque[Facing] = deque(maxlen=_MOST_TAPS)
        self._heading: Facing = UP
        self._triggers: set[str] = set()
        self._shot_wanted = False
        self._until_repeat = 0
        self._last_fire = SECOND_FIRE

    def press_direction(self, control: str, on_screen: Facing) -> None:
        self._held.pop(control, None)
        self._held[control] = on_screen
        # Riding, a key turns the tank once, when pressed; held, it only drives on.
        self._heading = (on_screen + (self._heading if self.riding else self.quarter_turns)) & 3
        self._taps.append(self._heading)

    def press_fire(self, control: str) -> None:
        self._triggers.add(control)
        self._shot_wanted, self._until_repeat = True, _FIRST_REPEAT

    def release(self, control: str) -> None:
        self._held.pop(control, None)
        self._triggers.discard(control)

    def release_all(self) -> None:
        self._held.clear()
        self._taps.clear()
        self._triggers.clear()
        self._shot_wanted = False

    def tank_command(
        self, facing: Facing, steps_now: bool, live: bool = True, out: bool = False
    ) -> Command:
        """Call once a tick. `steps_now` says whether the rules will read a direction on it.

        For a player who is `out`, fire asks for a partner's life.
        """
        if not live:
            self._taps.clear()
            self._heading = facing
            asks, self._shot_wanted = out and self._shot_wanted, False
            return SHARE if asks else IDLE
        if self._taps and not steps_now:
            return IDLE  # the tap waits one tick, and so does a shot meant for the new direction
        if self._taps:
            return STEER[self._taps.popleft()] | self._fire()
        if not self._held:
            self._heading = facing
            return self._fire()
        if not self.riding:
            self._heading = (next(reversed(self._held.values())) + self.quarter_turns) & 3
        return STEER[self._heading] | self._fire()

    def plain_command(self) -> Command:
        """For games that read every button on every tick. Of left and right, the later wins."""
        ways = [*self._held.values(), *self._taps]
        sideways = [way for way in ways if way & 1][-1:]
        self._taps.clear()
        self.hold_to_fire = False
        return (
            sum(STEER[way] for way in {*sideways, *(way for way in ways if not way & 1)})
            | self._fire()
        )

    def _fire(self) -> Command:
        self._until_repeat -= 1
        if not self._shot_wanted:
            if not (self._triggers and self.hold_to_fire and self._until_repeat <= 0):
                return IDLE
            self._until_repeat = _REPEAT
        self._shot_wanted = False
        # The two buttons take turns, so that presses on consecutive ticks are both fresh.
        self._last_fire ^= FIRE | SECOND_FIRE
        return self._last_fire
