"""The bright piece that a gauge loses at a hit, which then shrinks away."""

from collections.abc import Callable
from typing import Final, NamedTuple

from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.view.cameras.poses import smooth

_SECONDS: Final = 0.6


class _Chip(NamedTuple):
    box: Box
    made_at: float


class Chips:
    """Notices when a gauge has fallen since it was last painted."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._shares: dict[str, float] = {}
        """By the gauge's label."""
        self._chips: list[_Chip] = []

    def note(self, label: str, bar: Box, share: float) -> None:
        lost = self._shares.get(label, share) - share
        self._shares[label] = share
        if lost > 0:
            box = bar._replace(x=bar.x + bar.width * share, width=bar.width * lost)
            self._chips.append(_Chip(box, self._now()))

    def paint(self, canvas: Canvas) -> None:
        """Call on every frame, with the live canvas."""
        now = self._now()
        self._chips = [chip for chip in self._chips if now < chip.made_at + _SECONDS]
        for box, made_at in self._chips:
            share_left = 1 - smooth((now - made_at) / _SECONDS)
            canvas.panel(box._replace(width=box.width * share_left), palette.TEXT, cut=0)
