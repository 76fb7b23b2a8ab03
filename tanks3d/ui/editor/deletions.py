"""The menu row that brings back a deleted pack or stage."""

from collections.abc import Callable

from tanks3d.levels.collection.pack_folder import Undo
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item


class Deletions:
    """What has been deleted on one screen. The latest is offered back first."""

    def __init__(self, after_undo: Callable[[], object] = lambda: None) -> None:
        self._deleted: list[tuple[str, Undo]] = []
        self._after_undo = after_undo

    def add(self, name: str, undo: Undo) -> None:
        self._deleted.append((name, undo))

    def items(self) -> list[Item]:
        """One row, or none if nothing has been deleted."""
        if not self._deleted:
            return []
        name, _ = self._deleted[-1]
        return [Item(tr("Bring back {name}", name=name), self._undo_latest)]

    def _undo_latest(self) -> None:
        _, undo = self._deleted.pop()
        undo()
        self._after_undo()
