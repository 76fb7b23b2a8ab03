"""The system's input method, with which Chinese is typed. It is on only in a text field.

Panda3D 1.10 cannot be left to do this:

- On Windows it drops every letter while an input method is open, and cannot switch one off.
- On X11 it never gives an input method the focus, nor reads its answers.
- On macOS it turns keys into letters by itself, so no input method ever sees them. That cannot be
  mended from outside, and there a text field offers pasting instead.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeAlias

Spot: TypeAlias = tuple[int, int]
"""A point in the window, in pixels."""


@contextmanager
def hidden_from_panda() -> Iterator[None]:
    """Hide X11's input method while the window opens.

    Panda3D would connect to it in vain, and then hang on closing if the input method had quit.
    """
    modifiers = os.environ.get("XMODIFIERS")
    if modifiers:
        os.environ["XMODIFIERS"] = "@im=none"
    try:
        yield
    finally:
        if modifiers:
            os.environ["XMODIFIERS"] = modifiers


class Typed(NamedTuple):
    """Something that has come through an input method."""

    kind: Literal["letter", "key"]
    name: str
    """The letter, or the name of an editing key such as `backspace`."""


class InputMethod:
    """No input method. Each system that has one overrides what it needs to."""

    def __init__(self, is_out_of_reach: bool = False) -> None:
        self.is_out_of_reach = is_out_of_reach
        """Whether the player may well have one, which the game cannot use."""
        self.spot: Spot | None = None
        """Where the caret is, while the input method is on."""

    def follow(self, spot: Spot | None) -> None:
        """Switch it on, with its list of choices at the spot, or with None switch it off."""
        if spot == self.spot:
            return
        was_on = self.spot is not None
        self.spot = spot
        if spot is None:
            self._switch_off()
            return
        if not was_on:
            self._switch_on()
        self._move_to(spot)

    def withholds(self, typed: Typed) -> bool:
        """Whether to ignore this from Panda3D, because `read` reports it if it counts."""
        return False

    def read(self) -> Iterator[Typed]:
        """What has been typed since the last call, apart from what Panda3D reports."""
        yield from ()

    def close(self) -> None:
        self.follow(None)

    def _switch_on(self) -> None:
        pass

    def _switch_off(self) -> None:
        pass

    def _move_to(self, spot: Spot) -> None:
        pass
