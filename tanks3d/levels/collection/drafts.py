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
    """The file of one editor's unsaved work. No other editor can take it until it is closed."""

    def __init__(self, path: Path | None = None) -> None:
        """With a `path`, it takes over that draft. Without, a new file is made by `keep`."""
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
    """The latest draft that no open editor has."""
    for path in DRAFTS.latest_first():
        with suppress(InUse):
            return DraftFile(path)
    return None
