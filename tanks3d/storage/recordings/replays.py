"""The recent replays, and those that the player keeps."""

import filecmp
from contextlib import suppress
from pathlib import Path
from typing import Final

from tanks3d.storage.files import discard, unused_path
from tanks3d.storage.recordings.files import MOST_BYTES
from tanks3d.storage.shelves import KEPT, RECENT
from tanks3d.storage.source import Source

MOST_RECENT: Final = 20


def add_recent(game: str, data: bytes) -> None:
    """Store a game's replay, and drop the oldest beyond `MOST_RECENT`."""
    RECENT.write(RECENT.place_for(game), data)
    for old in RECENT.latest_first()[MOST_RECENT:]:
        discard(old)


def _kept_copy(path: Path) -> Path | None:
    """The kept replay that is the same as this one, if there is one."""
    with suppress(OSError):
        for kept in KEPT.latest_first():
            if kept.stem.startswith(path.stem) and filecmp.cmp(path, kept, shallow=False):
                return kept
    return None


def keep(path: Path) -> Path:
    """Copy a replay to where nothing removes it, unless it is there already."""
    kept = _kept_copy(path)
    if not kept:
        kept = unused_path(KEPT.folder, path.stem, KEPT.suffix)
        KEPT.write(kept, Source.from_file(path, most=MOST_BYTES).data)
    return kept


def listed() -> list[Path]:
    """The recent replays that are not kept, and then the kept ones.

    A game that went on after it was kept is there twice: as it is now, and as it was.
    """
    recent = [path for path in RECENT.latest_first() if not _kept_copy(path)]
    return [*recent, *KEPT.latest_first()]
