"""A game's levels, each unpacked or packed once and only when needed: there may be a thousand."""

import zlib
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any, Self

from tanks3d.errors import UserError
from tanks3d.levels.ours.document import kind_of
from tanks3d.match.mode import AnyMode
from tanks3d.rules.preset import Preset
from tanks3d.storage.recordings.files import blaming
from tanks3d.storage.recordings.model import unpack
from tanks3d.storage.source import Source
from tanks3d.text import tr


class StoredLevels(Sequence[Any]):
    """A list of levels that holds each as a level, as a recording's packed text, or as both."""

    def __init__(
        self,
        mode: AnyMode,
        rules: Preset,
        packed: list[bytes],
        origin: object,
        skipped: Sequence[int] = (),
    ) -> None:
        """`origin` names the file that the `packed` levels are from, should one be damaged."""
        self.skipped = list(skipped)
        """The numbers of the levels that cannot be played by these rules."""
        self._mode = mode
        self._rules = rules
        self._packed = packed
        """Empty bytes for a level that has not been packed, or that a replay left out."""
        self._origin = origin
        self._unpacked: dict[int, Any] = {}

    @classmethod
    def of(cls, levels: Sequence[Any], mode: AnyMode, rules: Preset) -> Self:
        """Check a pack's levels against the rules. Packed ones are checked as they are reached."""
        if isinstance(levels, cls):
            return cls(mode, rules, levels._packed, levels._origin, levels.skipped)
        stored = cls(mode, rules, [b""] * len(levels), origin="")
        for index, level in enumerate(levels):
            stored._unpacked[index] = level
            try:
                mode.check_level(level, rules)
            except UserError:
                stored.skipped.append(index + 1)
        return stored

    def fault_of(self, number: int) -> str:
        """Why a level is skipped."""
        try:
            self._mode.check_level(self[number - 1], self._rules)
        except UserError as error:
            return str(error)
        return tr("Stage {number} cannot be played. {fault}", number=number, fault="").strip()

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if index not in self._unpacked:
            self._unpacked[index] = self._unpack(index)
        return self._unpacked[index]

    def _unpack(self, index: int) -> Any:
        packed = self._packed[index]
        with blaming(self._origin):
            text = unpack(packed) if packed else b""
            source = Source(PurePath(f"#{index + 1}"), text)
            if not kind_of(source):
                raise ValueError(tr("it needs a level that it does not hold"))
            level = self._mode.read_level(source)
            if index + 1 not in self.skipped:
                self._mode.check_level(level, self._rules)
        return level

    def packed(self, index: int) -> bytes:
        if not self._packed[index] and index in self._unpacked:
            text = self._mode.write_level(self._unpacked[index])
            self._packed[index] = zlib.compress(text.encode())
        return self._packed[index]
