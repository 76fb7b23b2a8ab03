"""The folders that hold the player's packs, and swapping one pack for another safely."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from tanks3d.errors import UserError
from tanks3d.levels.collection.bundles import natural_order
from tanks3d.storage.claims import taking_turns
from tanks3d.storage.files import data_folder, move, unused_path


def library_folder() -> Path:
    return data_folder() / "packs"


def deleted_folder() -> Path:
    return library_folder() / ".deleted"


def replaced_folder() -> Path:
    return library_folder() / ".replaced"


def _incoming_folder() -> Path:
    """Where a finished import waits while the pack that it replaces is moved away."""
    return library_folder() / ".incoming"


def folders_in(parent: Path) -> list[Path]:
    """Its visible folders, in order."""
    folders = [path for path in parent.glob("[!.]*") if os.path.isdir(path)]
    return sorted(folders, key=natural_order)


def own_folders() -> list[Path]:
    """The player's own packs."""
    if folders_in(_incoming_folder()):
        with suppress(UserError), taking_turns(_incoming_folder()):
            _settle_interrupted_swaps()
    return folders_in(library_folder())


def is_own(folder: Path) -> bool:
    return os.path.realpath(folder.parent) == os.path.realpath(library_folder())


def swap_in(new: Path, old: Path, name: str) -> Path:
    """Put the pack `new` in the library as `name`, in place of `old`. Returns where `old` went.

    That takes two renames. If the program is killed between them, `own_folders` makes the second.
    """
    with taking_turns(_incoming_folder()):
        _settle_interrupted_swaps()
        try:
            waiting = move(new, _incoming_folder() / name)
            kept = move(old, unused_path(replaced_folder(), old.name, ""))
            try:
                move(waiting, library_folder() / name)
            except UserError:
                move(kept, old)
                raise
        except UserError:
            _settle_interrupted_swaps()
            raise
    return kept


def _settle_interrupted_swaps() -> None:
    """Finish each swap whose old pack has already gone, and call off any other."""
    names = {folder.name.casefold() for folder in folders_in(library_folder())}
    for waiting in folders_in(_incoming_folder()):
        if waiting.name.casefold() in names:
            shutil.rmtree(waiting, ignore_errors=True)
        else:
            move(waiting, library_folder() / waiting.name)
