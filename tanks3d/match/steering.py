"""Turning a person's presses into the rules' commands.

Short taps, held fire and the camera's direction are all settled here, so the rules know none of
them, and a replay does not depend on them.
"""

from collections import deque
from typing import Final

from tanks3d.rules.buttons import (
    FIRE,
    IDLE,
    LEFT,
    RIGHT,
    SECOND_FIRE,
    SHARE,
    STEER,
    UP,
    Command,
    Facing,
)

_TICKS_TO_FIRST_REPEAT: Final = 16
"""Longer than a tap lasts, so that a tap never spends two shells."""
_TICKS_BETWEEN_REPEATS: Final = 5
_MOST_TAPS: Final = 3


def _turned(facing: Facing, quarter_turns: int) -> Facing:
    return (facing + quarter_turns) % 4


class Steering:
    """One player's controls. A `control` is any name that tells a key or button from the others."""

    def __init__(self) -> None:
        self.hold_to_fire = True
        self.quarter_turns = 0
        """How far an overhead camera is turned from up."""
        self.riding = False
        """Whether the camera turns with the tank, so that up is forward."""
        self._held: dict[str, Facing] = {}
        """The direction on screen of each control that is held, the latest last."""
        self._taps: deque[Facing] = deque(maxlen=_MOST_TAPS)
        """Directions on the field that have been pressed, and not yet given to the rules."""
        self._heading: Facing = UP
        self._triggers: set[str] = set()
        self._shot_wanted = False
        self._until_repeat = 0
        self._last_fire = SECOND_FIRE

    def press_direction(self, control: str, on_screen: Facing) -> None:
        self._held.pop(control, None)  # so that it becomes the latest
        self._held[control] = on_screen
        if self.riding:  # a key turns the tank once, and while it is held only drives on
            self._heading = _turned(self._heading, on_screen)
        else:
            self._heading = _turned(on_screen, self.quarter_turns)
        self._taps.append(self._heading)

    def press_fire(self, control: str) -> None:
        self._triggers.add(control)
        self._shot_wanted = True
        self._until_repeat = _TICKS_TO_FIRST_REPEAT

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
        """A battle tank's command. Call it once a tick.

        `steps_now` says whether the rules will read a direction on this tick, and `live` whether
        the tank is on the field. For a player who is `out`, fire asks for a partner's life.
        """
        if not live:
            asks_for_a_life = out and self._shot_wanted
            self._taps.clear()
            self._heading = facing
            self._shot_wanted = False
            return SHARE if asks_for_a_life else IDLE
        if self._taps and not steps_now:
            return IDLE  # the tap waits one tick, and so does a shot meant for the new direction
        if self._taps:
            return STEER[self._taps.popleft()] | self._fire()
        if not self._held:
            self._heading = facing
            return self._fire()
        if not self.riding:
            latest = next(reversed(self._held.values()))
            self._heading = _turned(latest, self.quarter_turns)
        return STEER[self._heading] | self._fire()

    def plain_command(self) -> Command:
        """The command for a game that reads every button on every tick.

        Of left and right, the later wins. Holding fire does not repeat it.
        """
        upright = IDLE
        sideways = IDLE
        for way in (*self._held.values(), *self._taps):
            if way in (LEFT, RIGHT):
                sideways = STEER[way]
            else:
                upright |= STEER[way]
        self._taps.clear()
        self.hold_to_fire = False
        return upright | sideways | self._fire()

    def _fire(self) -> Command:
        """The fire button for this tick, if a shot is due."""
        self._until_repeat -= 1
        repeats = self._triggers and self.hold_to_fire and self._until_repeat <= 0
        if self._shot_wanted:
            self._shot_wanted = False
        elif repeats:
            self._until_repeat = _TICKS_BETWEEN_REPEATS
        else:
            return IDLE
        # The two buttons take turns, so that presses on consecutive ticks are both fresh.
        self._last_fire = SECOND_FIRE if self._last_fire == FIRE else FIRE
        return self._last_fire
