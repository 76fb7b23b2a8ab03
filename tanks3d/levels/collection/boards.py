"""Boards and stage keys: which table a score belongs to, and which stage a win belongs to.

A board is the scores and wins of one mode, under one set of rules, on one pack.
"""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, Final

from tanks3d.levels.collection import old_keys
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.ours import bonus, native
from tanks3d.rules.level import Level
from tanks3d.storage.records import Feat, Records, StageKey

_LINES_OF_LOOKS: Final = ("name:", "theme:")
_KEY_DIGITS: Final = 16


def board_name(mode: str, rules_key: str, pack_key: str) -> str:
    return f"{mode}/{rules_key}/{pack_key}"


def with_pack(board: str, pack_key: str) -> str:
    """The board of the same mode and rules on another pack."""
    mode, rules_key, _ = board.split("/", 2)
    return board_name(mode, rules_key, pack_key)


def boards_of(records: Records, pack_key: str) -> list[str]:
    """The pack's boards that have any score or win."""
    return [board for board in records.boards() if board.split("/", 2)[-1] == pack_key]


def stage_key(pack: Pack[Any], number: int) -> StageKey:
    """The key of a game's stage. A later lap is another fight, so its stages have other keys."""
    laps_before, index = divmod(number - 1, len(pack.levels))
    key: StageKey = index + 1
    if not _is_built_in(pack):
        level = pack.levels[index]
        lookalikes = [other for other in pack.levels[:index] if other.cells == level.cells]
        key = content_keys([*lookalikes, level])[-1]
    if laps_before:
        return f"{key}/lap {laps_before + 1}"
    return key


def content_keys(levels: Sequence[Any]) -> list[str]:
    """The keys of the player's own stages, which go by what they hold since they can be moved.

    A stage that is there twice is harder the second time, so each has its own key.
    """
    seen: Counter[str] = Counter()
    keys = []
    for level in levels:
        key = _content_key(level)
        seen[key] += 1
        keys.append(key if seen[key] == 1 else f"{key}/copy {seen[key]}")
    return keys


def _content_key(level: Any) -> str:
    """A digest of the level's file, without the lines that only say how it looks.

    The file's form is a released one, and leaves out whatever is at its default. So a new
    field counts as soon as it is stored, and changes no key until a level uses it.
    """
    text = native.write(level) if isinstance(level, Level) else bonus.write(level)
    header, _, rows = text.partition("\n\nmap:\n")
    _version_line, *lines = header.split("\n")
    lines_of_play = sorted(line for line in lines if not line.startswith(_LINES_OF_LOOKS))
    digest = sha256("\n".join([*lines_of_play, rows]).encode()).hexdigest()
    return f"stage:{digest[:_KEY_DIGITS]}"


def _is_built_in(pack: Pack[Any]) -> bool:
    """The game's own stages go by number, so that a release can tune one and it stays won."""
    return not pack.key.startswith(("pack:", "path:", "replaced:"))


def feats(records: Records, board: str, pack: Pack[Any]) -> dict[int, Feat]:
    """The best win of each stage of the pack that has been won, by the stage's number."""
    wins = records.clears(board)
    if not wins:
        return {}
    keys: Sequence[StageKey] = range(1, len(pack.levels) + 1)
    if not _is_built_in(pack):
        keys = content_keys(pack.levels)
        wins = with_todays_keys(records, board, pack.levels)
    return {number: wins[key] for number, key in enumerate(keys, 1) if key in wins}


def best_win(records: Records, board: str, pack: Pack[Any], number: int) -> Feat | None:
    """The best win of one of a game's stages, if it has been won."""
    if _is_built_in(pack):
        wins = records.clears(board)
    else:
        wins = with_todays_keys(records, board, pack.levels)
    return wins.get(stage_key(pack, number))


def with_todays_keys(records: Records, board: str, levels: Sequence[Any]) -> dict[StageKey, Feat]:
    """A board's wins, once any that an old release stored have been moved to today's keys.

    That needs the levels. So for a pack that was out of reach when the game was upgraded, such
    as one in a mod that was off, it happens when the pack is first shown.
    """
    wins = records.clears(board)
    renames = new_keys_for(wins, levels)
    if renames:
        records.rename_clears(board, renames)
    for old_key, new_keys in renames.items():  # they show even where nothing can be written
        feat = wins.pop(old_key)
        for key in new_keys:
            wins[key] = feat.best(wins.get(key))
    return wins


def new_keys_for(wins: dict[StageKey, Feat], levels: Sequence[Any]) -> dict[StageKey, list[str]]:
    """Today's keys for those of the wins that an old release stored on these levels.

    Where 0.2.0 gave several stages one key, there is no telling which was won, so all stay won.
    """
    if not levels or not any(old_keys.is_old(key) for key in wins):
        return {}
    keys = content_keys(levels)
    renames: dict[StageKey, list[str]] = {}
    for level, key in zip(levels, keys, strict=True):
        old_key = old_keys.stage_key(level)
        if old_key in wins:
            renames.setdefault(old_key, []).append(key)
    for number, feat in wins.items():
        if isinstance(number, int):
            if 1 <= number <= len(levels) and not old_keys.is_from_a_later_lap(feat):
                renames[number] = [keys[number - 1]]
            else:
                renames[number] = [f"stage {number} of a later lap"]
    return renames
