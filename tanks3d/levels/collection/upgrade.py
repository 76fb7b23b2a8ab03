"""Filing the scores and wins of releases 0.1.1 and 0.2.0 under today's keys, once.

Every step can be repeated without harm, and the job is marked as done only at its end. So it is
safe to kill, and safe while another copy of the game does the same.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.collection import boards, folders, old_keys, pack_keys, packs
from tanks3d.levels.ours import native
from tanks3d.rules.game import Edition
from tanks3d.rules.level import Level
from tanks3d.storage.recordings.files import read_recording
from tanks3d.storage.recordings.model import Recording, unpack
from tanks3d.storage.records import Records
from tanks3d.storage.shelves import KEPT, RECENT, SAVES
from tanks3d.storage.source import Source

_JOB: Final = "keys of packs and stages"


def upgrade_records() -> None:
    """Call before packs are shown or changed. What cannot be done now is tried again next time."""
    faults: list[str] = []
    records = Records(faults.append, repairs=False)
    if not records.path.exists() or records.is_done(_JOB):
        return
    with suppress(UserError):
        _rescue_lost_games(records)
        for sharer in pack_keys.sharers():
            _take_share(records, sharer)
        for folder, key in pack_keys.keys().items():
            _rename_wins(records, folder, key)
        if not faults:
            records.mark_done(_JOB)


def true_pack_key(recording: Recording) -> str:
    """The key of the pack that a game was played on, where an old release may have it wrong."""
    key = recording.pack_key
    if key == old_keys.LOST:
        return _key_by_name_and_levels(recording)
    if recording.edition > Edition.V0_2 or not key.startswith("pack:"):
        return key
    for sharer in pack_keys.sharers():
        if sharer.shared_key == key and _was_played_on_sharer(recording, sharer):
            return sharer.key
    return key


def _rename_wins(records: Records, folder: Path, key: str) -> None:
    its_boards = boards.boards_of(records, key)
    levels = _stages_in(folder) if its_boards else ()
    for board in its_boards:
        boards.with_todays_keys(records, board, levels)


def _take_share(records: Records, sharer: pack_keys.Sharer) -> None:
    """From a key that two packs shared, give the one that has left it what is its own."""
    levels = _stages_in(sharer.folder)
    for shared_board in boards.boards_of(records, sharer.shared_key):
        own_board = boards.with_pack(shared_board, sharer.key)
        wins = records.clears(shared_board)
        for old_key, new_keys in boards.new_keys_for(wins, levels).items():
            if isinstance(old_key, str):  # a number does not say which pack it was won on
                records.add_clears(own_board, dict.fromkeys(new_keys, wins[old_key]))
        for game in records.games_on(shared_board):
            recording = _recording_of(game)
            if recording and _was_played_on_sharer(recording, sharer):
                records.move_scores(shared_board, game, own_board)


def _rescue_lost_games(records: Records) -> None:
    """Move what 0.1.1 filed under no pack. A score's pack is told from its game's recording.

    Wins name no game, so they follow only when all the scores that can be told agree.
    """
    for board in boards.boards_of(records, old_keys.LOST):
        told = {}
        for game in records.games_on(board):
            recording = _recording_of(game)
            key = _key_by_name_and_levels(recording) if recording else old_keys.LOST
            if key != old_keys.LOST:
                told[game] = boards.with_pack(board, key)
        true_boards = set(told.values())
        if len(true_boards) == 1:
            records.add_clears(true_boards.pop(), records.clears(board))
        for game, true_board in told.items():
            records.move_scores(board, game, true_board)


def _recording_of(game: str) -> Recording | None:
    for shelf in (SAVES, RECENT, KEPT):
        with suppress(UserError):
            return read_recording(shelf.place_for(game))
    return None


def _key_by_name_and_levels(recording: Recording) -> str:
    campaign = packs.campaign()
    if recording.pack == campaign.name and _was_played_on(recording, campaign.levels):
        return campaign.key
    for folder, key in pack_keys.keys().items():
        if folder.name == recording.pack and was_played_in(recording, folder):
            return key
    return old_keys.LOST


def _was_played_on_sharer(recording: Recording, sharer: pack_keys.Sharer) -> bool:
    """Whether a game's levels are this pack's, and not those of the pack that kept the key."""
    if not was_played_in(recording, sharer.folder):
        return False
    keeper = pack_keys.folder_of(sharer.shared_key)
    if keeper and was_played_in(recording, keeper):
        is_in_library = folders.is_own(sharer.folder)
        return is_in_library and recording.pack == sharer.folder.name != keeper.name
    return True


def was_played_in(recording: Recording, folder: Path) -> bool:
    """Whether a recording's levels are those of the pack in this folder."""
    return _was_played_on(recording, _stages_in(folder))


def _was_played_on(recording: Recording, levels: Sequence[Level]) -> bool:
    """Whether every level that a recording holds is among these. More may have been added."""
    maps = {level.cells for level in levels}
    try:
        for packed in filter(None, recording.levels):
            if native.read(Source(PurePath(), unpack(packed))).cells not in maps:
                return False
    except (UserError, ValueError):
        return False
    return bool(maps)


def _stages_in(folder: Path) -> Sequence[Level]:
    try:
        return packs.read_pack(folder).levels
    except UserError:
        return ()
