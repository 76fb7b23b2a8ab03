"""Release 0.1.1 filed some games under a pack called `recorded`, which no screen shows."""

from contextlib import suppress
from pathlib import PurePath
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.collection import boards, library, packs
from tanks3d.levels.ours import native
from tanks3d.storage.recordings.files import read_recording
from tanks3d.storage.recordings.model import Recording, unpack
from tanks3d.storage.records import Records
from tanks3d.storage.shelves import KEPT, RECENT, SAVES
from tanks3d.storage.source import Source

LOST: Final = "recorded"


def true_pack_key(recording: Recording) -> str:
    """That of the campaign or library pack with its name and its levels; failing that, `LOST`."""
    with suppress(UserError, ValueError):
        folder = library.find_pack(recording.pack)
        for pack in (packs.campaign(), *([library.open_pack(folder)] if folder else ())):
            if (pack.name, len(pack.levels)) == (recording.pack, len(recording.levels)) and all(
                native.read(Source(PurePath(), unpack(packed))).cells == level.cells
                for packed, level in zip(recording.levels, pack.levels, strict=True)
                if packed
            ):
                return pack.key
    return LOST


def _pack_key_of(game: str) -> str:
    for shelf in (SAVES, RECENT, KEPT):
        with suppress(UserError):
            return true_pack_key(read_recording(shelf.place_for(game)))
    return LOST


def rescue_scores(records: Records) -> None:
    """A score's pack is told from its game's recording. Wins name no game, so they follow only
    when all the scores beside them that can be told agree."""
    for board in records.boards_of(LOST):
        keys = {game: _pack_key_of(game) for game in boards.games_on(records, board)}
        if len(told := set(keys.values()) - {LOST}) == 1:
            for stage in records.clears(board):
                records.move_clear(board, stage, boards.with_pack(board, min(told)), stage)
        for game, key in keys.items():
            if key != LOST:
                records.move_scores(board, game, boards.with_pack(board, key))
