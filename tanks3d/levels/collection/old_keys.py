"""The keys by which releases 0.1.1 and 0.2.0 knew packs and stages. These never change."""

import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

from tanks3d.errors import UserError
from tanks3d.levels.collection import folders
from tanks3d.rules.level import Level
from tanks3d.storage.records import Feat, StageKey
from tanks3d.storage.source import Source

LOST: Final = "recorded"
"""Release 0.1.1 filed some games under this key, which is no pack's."""
RENAMED_FILE: Final = ".key"
"""Release 0.2.0 kept a renamed pack's first name in this file."""


def key_if_renamed(folder: Path) -> str:
    """The key of a pack that 0.2.0 renamed. For any other pack it is empty."""
    with suppress(UserError):
        first_name = Source.from_file(folder / RENAMED_FILE).text().strip()
        return f"pack:{first_name}"
    return ""


def pack_key(folder: Path) -> str:
    """The key that this pack was played under. Two packs could have the same."""
    name = folder.name
    if folder.parent in (folders.deleted_folder(), folders.replaced_folder()):
        name = re.sub(r"-\d$", "", name)  # added there to tell namesakes apart
    return key_if_renamed(folder) or f"pack:{name.casefold()}"


def replaced_key(folder: Path) -> str:
    """Where 0.2.0 put the scores of a pack that an import replaced."""
    return f"replaced:{folder.name}"


def is_old(stage: StageKey) -> bool:
    """Whether an old release made this key for a stage of the player's own."""
    return isinstance(stage, int) or stage.startswith("#")


def stage_key(level: Any) -> str:
    """The key that 0.2.0 gave a stage. It overlooked the goal, the par and much else."""
    held = level.cells
    if isinstance(level, Level):
        held = (level.cells, level.base, level.roster)
    return "#" + sha256(repr(held).encode()).hexdigest()[:16]


def is_from_a_later_lap(feat: Feat) -> bool:
    """Whether a win that goes by a stage's number was on a later lap of a shorter pack.

    Release 0.1.1 numbered every win, but gave no medals or points. Release 0.2.0 gave them,
    and numbered only the wins after a pack's last stage.
    """
    return bool(feat.medals or feat.points)
