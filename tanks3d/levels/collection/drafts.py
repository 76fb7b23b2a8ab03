"""Unsaved work from the editor, kept on disk so that a crash does not lose it."""

from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from tanks3d.levels.ours import native
from tanks3d.rules.level import Level
from tanks3d.storage.claims import Claim, InUse
from tanks3d.storage.files import discard
from tanks3d.storage.shelves import DRAFTS


class DraftFile:
    """An editor's own, for as long as it is open."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or DRAFTS.place_for(token_hex(8))
        self._claim = Claim(path) if path else None

    def keep(self, level: Level) -> None:
        self._claim = self._claim or Claim(self.path)
        DRAFTS.write(self.path, native.write(level).encode())

    def discard(self) -> None:
        discard(self.path)

    def close(self) -> None:
        if self._claim:
            self._claim.release()
        self._claim = None


def abandoned_draft() -> DraftFile | None:
    """The latest that no open editor has."""
    for path in DRAFTS.latest_first():
        with suppress(InUse):
            return DraftFile(path)
    return None
