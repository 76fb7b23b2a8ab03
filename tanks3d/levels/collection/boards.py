"""Which table a score belongs to, and which stage a win does."""

from hashlib import sha256
from typing import Any, Final

from tanks3d.levels.collection.packs import Pack
from tanks3d.rules.level import Level
from tanks3d.storage.records import Feat, Records

_EVERY_SCORE: Final = 1 << 30


def board_name(mode: str, rules_key: str, pack_key: str) -> str:
    return f"{mode}/{rules_key}/{pack_key}"


def with_pack(board: str, pack_key: str) -> str:
    mode, rules_key, _ = board.split("/", 2)
    return board_name(mode, rules_key, pack_key)


def stage_key(pack: Pack[Any], number: int) -> int | str:
    """The player's own stages can be replaced and reordered, so they go by what they hold."""
    if ":" not in pack.key or not 1 <= number <= len(pack.levels):
        return number
    level = pack.levels[number - 1]
    held = (level.cells, level.base, level.roster) if isinstance(level, Level) else level.cells
    return f"#{sha256(repr(held).encode()).hexdigest()[:16]}"


def feats(records: Records, board: str, pack: Pack[Any]) -> dict[int, Feat]:
    """By stage number."""
    if not (stored := records.clears(board)):
        return {}
    if ":" in pack.key and any(key in stored for key in range(1, len(pack.levels) + 1)):
        _key_by_content(records, board, pack)
        stored = records.clears(board)
    numbers = range(1, len(pack.levels) + 1)
    return {n: stored[key] for n in numbers if (key := stage_key(pack, n)) in stored}


def _key_by_content(records: Records, board: str, pack: Pack[Any]) -> None:
    """Version 1 knew every stage by its number."""
    for number in records.clears(board):
        if isinstance(number, int) and (key := stage_key(pack, number)) != number:
            records.move_clear(board, number, board, key)


def pin_wins(records: Records, pack: Pack[Any]) -> None:
    """Call before its stages change places."""
    for board in records.boards_of(pack.key):
        _key_by_content(records, board, pack)


def games_on(records: Records, board: str) -> set[str]:
    return {score.game for score in records.best_scores(board, _EVERY_SCORE)}


def retire(records: Records, old: Pack[Any], new_key: str) -> None:
    """Other levels are taking this pack's name, so its scores move to another key."""
    pin_wins(records, old)
    for board in records.boards_of(old.key):
        for game in games_on(records, board):
            records.move_scores(board, game, with_pack(board, new_key))
