"""The cursor of a screen with choices: keys, a pad and the mouse all move it and choose with it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.view.audio.mixer import Mixer

Place = TypeVar("Place")
"""How a screen names one of its choices: an index, say, or a row and a column."""


class Cursor(Generic[Place]):
    """The selected place on a screen, with the sounds of moving and choosing.

    A screen hands its menu actions to `on_action`, and calls `hotspot` for each choice it paints.
    """

    def __init__(
        self,
        mixer: Mixer,
        place: Place,
        route: Callable[[Place, str], Place | None],
        choose: Callable[[Place], object],
        *,
        on_move: Callable[[Place], object] | None = None,
        choose_sound: str | None = "menu_choose",
    ) -> None:
        """`route` says where an action such as `up` leads from a place, or None if it is no move.

        With no `choose_sound`, `choose` makes whatever sound there is to be.
        """
        self.place = place
        self._mixer = mixer
        self._route = route
        self._choose = choose
        self._on_move = on_move
        self._choose_sound = choose_sound

    def on_action(self, action: str) -> bool:
        """Move or choose. Returns False for any other action, which is the screen's to handle."""
        if action == "choose":
            self.choose(self.place)
            return True
        destination = self._route(self.place, action)
        if destination is None:
            return False
        self.move_to(destination)
        return True

    def move_to(self, place: Place) -> None:
        if place == self.place:
            return
        self.place = place
        self._mixer.play("menu_move")
        if self._on_move:
            self._on_move(place)

    def choose(self, place: Place) -> None:
        if self._choose_sound:
            self._mixer.play(self._choose_sound)
        self._choose(place)

    def hotspot(self, canvas: Canvas, box: Box, place: Place) -> None:
        """Let the mouse select the place by pointing at the box, and choose it by clicking."""
        canvas.hotspot(box, click=partial(self.choose, place), hover=partial(self.move_to, place))


def stepped(index: int, step: int, count: int, *, wraps: bool) -> int:
    """The index `step` further on among `count` choices. Unless it `wraps`, it stops at an end."""
    if wraps:
        return (index + step) % count
    return min(max(index + step, 0), count - 1)


def list_route(
    count: int, steps: Mapping[str, int], *, wraps: bool
) -> Callable[[int, str], int | None]:
    """The route through `count` numbered choices. `steps` says how far each action moves."""

    def route(index: int, action: str) -> int | None:
        if action not in steps:
            return None
        return stepped(index, steps[action], count, wraps=wraps)

    return route
