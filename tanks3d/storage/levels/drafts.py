"""Unsaved work from the editor, kept on disk so that a crash does not lose it."""

from pathlib import Path
from time import time_ns

from tanks3d.rules.level import Level
from tanks3d.storage.files import data_folder, write_atomically
from tanks3d.storage.levels import native


def new_draft_path() -> Path:
    """Each editor has its own, so two at once do not overwrite each other's."""
    return data_folder() / "drafts" / f"{time_ns()}.txt"


def latest_draft() -> Path | None:
    return max((data_folder() / "drafts").glob("*[0-9].txt"), default=None)


def keep_draft(path: Path, level: Level) -> None:
    write_atomically(path, native.write(level).encode())
