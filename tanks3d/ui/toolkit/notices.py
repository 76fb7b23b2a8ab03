"""Messages that stand over any screen for a while."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Canvas

_SHOWN_SECONDS: Final = 9
_READING_SECONDS: Final = 2.25
"""A notice that is younger than this outlasts a press, since it cannot have been read yet."""
_MOST_SHOWN: Final = 3
_GAP: Final = 6


@dataclass
class _Notice:
    accent: palette.Tint
    age: float = 0.0


class Notices:
    """The messages on show. Raising one again only makes it young again."""

    def __init__(self) -> None:
        self._by_text: dict[str, _Notice] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_text)

    def add(self, text: str, good: bool) -> None:
        self._by_text[text] = _Notice(palette.GOOD if good else palette.DANGER)

    def withdraw(self, text: str) -> None:
        """Take away a message that is no longer true."""
        self._by_text.pop(text, None)

    @property
    def unseen(self) -> list[str]:
        """The messages raised since the last frame, such as a failure to save while quitting."""
        return [text for text, notice in self._by_text.items() if notice.age == 0]

    def update(self, seconds: float) -> None:
        for notice in self._by_text.values():
            notice.age += seconds
        self.dismiss(older_than=_SHOWN_SECONDS)

    def dismiss(self, older_than: float = _READING_SECONDS) -> None:
        self._by_text = {
            text: notice for text, notice in self._by_text.items() if notice.age < older_than
        }

    def paint(self, canvas: Canvas) -> None:
        top = palette.MARGIN / 2  # at the bottom they would cover the base and the players
        for text, notice in list(self._by_text.items())[-_MOST_SHOWN:]:
            top = widgets.notice(canvas, text, notice.accent, top) + _GAP
