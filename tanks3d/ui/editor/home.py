"""Where the level in the editor belongs: which pack it is saved in, and how it is played there."""

from dataclasses import dataclass
from pathlib import Path

from tanks3d.levels.collection import library
from tanks3d.levels.collection.pack_folder import PackFolder
from tanks3d.levels.collection.packs import Pack
from tanks3d.rules.level import Level
from tanks3d.storage.source import Source


@dataclass(frozen=True)
class Home:
    folder: Path
    file: Path | None
    """None until it is first saved."""
    number: int
    rules: Source | None

    @classmethod
    def within(cls, pack: PackFolder, file: Path | None = None) -> "Home":
        return cls(pack.folder, file, pack.number_of(file), pack.rules)

    @classmethod
    def usual(cls) -> "Home":
        return cls.within(PackFolder(library.own_pack()))


def opened(pack: Pack[Level], stage: int) -> tuple[Level, Home]:
    """A stage of the player's own is edited in place. Any other is saved as a copy."""
    level, folder = pack.level(stage), library.folder_of(pack.key)
    if folder and library.is_own(folder):
        own = PackFolder(folder)
        for entry in own.entries:
            if entry.levels == (level,) and own.number_of(entry.path) == stage:
                return level, Home.within(own, entry.path)
    return level, Home(library.own_pack(), None, stage, pack.rules)
