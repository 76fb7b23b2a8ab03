"""Where the level in the editor belongs: which pack it is saved in, and how it is played there."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from tanks3d.assets import Mod
from tanks3d.levels.collection import folders, library, pack_keys
from tanks3d.levels.collection.pack_folder import PackFolder
from tanks3d.levels.collection.packs import Pack, art_at
from tanks3d.rules.level import Level
from tanks3d.storage.source import Source


@dataclass(frozen=True)
class Home:
    """A level's place in one of the player's packs."""

    folder: Path
    file: Path | None
    """None until the level is first saved."""
    number: int
    """Its stage number, which decides its theme and its enemies unless it names them."""
    rules: Source | None
    art: Mod | None
    """These two are the pack's own."""

    @classmethod
    def within(cls, pack: PackFolder, file: Path | None = None) -> Self:
        art = art_at(pack.folder, pack.folder)
        return cls(pack.folder, file, pack.number_of(file), pack.rules, art)

    @classmethod
    def usual(cls) -> Self:
        """At the end of "My levels"."""
        return cls.within(PackFolder(library.own_pack()))


def opened(pack: Pack[Level], stage: int) -> tuple[Level, Home]:
    """A stage to edit, and its home.

    A stage of the player's own is edited in place. Any other is saved as a copy in "My levels".
    """
    level = pack.level(stage)
    folder = pack_keys.folder_of(pack.key)
    if folder and folders.is_own(folder):
        own_pack = PackFolder(folder)
        for file in own_pack.files:
            if file.levels == (level,) and own_pack.number_of(file.path) == stage:
                return level, Home.within(own_pack, file.path)
    return level, Home(library.own_pack(), None, stage, pack.rules, pack.art)
