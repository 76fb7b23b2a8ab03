"""What a map's tiles and objects say that they are."""

import posixpath
import re
from bisect import bisect
from dataclasses import replace
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.others.grids.legend import Meaning, parse_meaning
from tanks3d.levels.others.pieces import WHOLE
from tanks3d.levels.others.tiled.documents import Image, Thing, Tile, Tileset, read_tileset
from tanks3d.storage.source import Source
from tanks3d.text import tr

_MOST_TILESETS: Final = 16
_HALVES: Final = {"right": 10, "bottom": 12, "left": 5, "top": 3}
_OTHER_NAMES: Final = {
    "bush": "trees", "tree": "trees", "eagle": "base", "basedestroyed": "base",
    "enemyspawn": "enemy", "enemyspawns": "enemy", "spawnenemy": "enemy",
    "player": "player1", "playerspawn": "player1",
    **{form.format(seat): f"player{seat}" for seat in "1234"
       for form in ("playerspawn{}", "player{}spawn", "spawnplayer{}")},
}  # fmt: skip


def meaning_of(thing: Thing) -> Meaning | None:
    facts = thing.facts
    for word in (facts.get("tile_type"), thing.name, thing.type, thing.class_, facts.get("type")):
        name = re.sub(r"[\s_-]", "", (word or "")[:60].lower())
        name = re.sub(r"(?<=.)(wall|block|tile)$|(?<=player)0", "", name)
        if meaning := parse_meaning(_OTHER_NAMES.get(name, name)):
            if meaning.name in ("brick", "steel") and meaning.parts == WHOLE:
                half = facts.get("brick_variant") or facts.get("variant", "")
                return meaning._replace(parts=_HALVES.get(half.lower(), WHOLE))
            return meaning
    return None


class Tilesets:
    def __init__(self, source: Source, references: list[Tileset]) -> None:
        if len(references) > _MOST_TILESETS:
            raise source.error(tr("more than {most} tilesets", most=_MOST_TILESETS))
        self._references = sorted(references, key=lambda reference: reference.firstgid)
        self._firsts = [reference.firstgid for reference in self._references]
        self._source, self._read = source, dict[int, tuple[Tileset, dict[str, Tile]]]()
        self.missing: list[str] = []
        """Why a tileset that the map uses is not at hand. A legend can stand in for it."""

    def first_of(self, relative: str) -> int | None:
        """The first number of the tileset with that file name."""
        name = posixpath.basename(relative)
        return next((r.firstgid for r in self._references if r.source.endswith(name)), None)

    def find(self, number: int) -> tuple[Tileset, Tile]:
        index = bisect(self._firsts, number) - 1
        if index < 0:
            return Tileset(), Tile()
        if index not in self._read:
            tileset = self._open(self._references[index])
            tiles = tileset.tiles
            self._read[index] = (
                tileset,
                tiles if isinstance(tiles, dict) else {str(t.id): t for t in tiles},
            )
        tileset, by_id = self._read[index]
        return tileset, by_id.get(str(number - self._firsts[index])) or Tile()

    def clue(self, number: int) -> str:
        tileset, tile = self.find(number)
        image = tile.image.source if isinstance(tile.image, Image) else tile.image
        facts = [name if value.lower() == "true" else value for name, value in tile.facts.items()]
        words = " ".join([tile.type, tile.class_, *facts, posixpath.basename(image)])
        return f"{number} = {' '.join(words[:200].split()) or tileset.name[:40]}"

    def _open(self, reference: Tileset) -> Tileset:
        if not reference.source:
            return reference
        try:
            file = self._source.neighbour(reference.source)
        except UserError as error:
            self.missing.append(str(error))
            return reference
        return read_tileset(replace(file, beside=None))
