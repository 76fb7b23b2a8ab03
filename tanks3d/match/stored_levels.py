"""A game's levels, each unpacked or packed once and only when needed: there may be a thousand."""

import zlib
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any, Self

from tanks3d.levels.ours.document import kind_of
from tanks3d.match.mode import AnyMode
from tanks3d.rules.preset import Preset
from tanks3d.storage.recordings.files import blaming
from tanks3d.storage.recordings.model import unpack
from tanks3d.storage.source import Source
from tanks3d.text import tr


class StoredLevels(Sequence[Any]):
    def __init__(self, mode: AnyMode, rules: Preset, packed: list[bytes], origin: object) -> None:
        self._mode, self._rules, self._packed, self._origin = mode, rules, packed, origin
        self._read: dict[int, Any] = {}

    @classmethod
    def of(cls, levels: Sequence[Any], mode: AnyMode, rules: Preset) -> Self:
        if isinstance(levels, cls):
            stored = cls(mode, rules, levels._packed, levels._origin)
        else:
            stored = cls(mode, rules, [b""] * len(levels), "")
            stored._read = dict(enumerate(levels))
        for level in stored._read.values():
            mode.check_level(level, rules)
        return stored

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if index not in self._read:
            packed = self._packed[index]
            with blaming(self._origin):
                source = Source(PurePath(f"#{index + 1}"), unpack(packed) if packed else b"")
                if not kind_of(source):
                    raise ValueError(tr("it needs a level that it does not hold"))
                level = self._mode.read_level(source)
                self._mode.check_level(level, self._rules)
            self._read[index] = level
        return self._read[index]

    def packed(self, index: int) -> bytes:
        if not self._packed[index] and index in self._read:
            self._packed[index] = zlib.compress(self._mode.write_level(self._read[index]).encode())
        return self._packed[index]
