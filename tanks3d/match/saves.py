"""Continuing an unfinished game."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final

from msgspec import structs

from tanks3d.errors import UserError
from tanks3d.levels.collection import old_keys
from tanks3d.match.game import Game
from tanks3d.match.playback import Diverged, Playback
from tanks3d.match.recorder import bring_to_end, game_at_start, record, take_up_past
from tanks3d.progress import Progress, unwatched
from tanks3d.storage.claims import Claim, InUse
from tanks3d.storage.files import discard, move, set_aside, unused_path
from tanks3d.storage.recordings.files import blaming, encode, read_recording
from tanks3d.storage.recordings.model import Damaged, Recording
from tanks3d.storage.shelves import SAVES
from tanks3d.text import tr

_REPLAYED: Final = ".replayed"
"""In the name of a damaged save whose commands have been tried too, which can take a while."""


def _game_from_snapshot(recording: Recording, path: Path) -> Game | None:
    """None if it has no snapshot, as in version 1, or if its snapshot is refused."""
    if not recording.snapshot:
        return None
    try:
        with blaming(path):
            game = game_at_start(recording, path)
            bring_to_end(game, recording)
    except Damaged:
        return None
    return game


def game_as_saved(path: Path, progress: Progress = unwatched) -> Game:
    """The game in a save: at once from its snapshot, or else by playing its commands again."""
    recording = read_recording(path)
    game = _game_from_snapshot(recording, path)
    if game is None:
        game = Playback(path, progress, recording).game
        take_up_past(game, recording)
    return game


def glimpse(path: Path) -> Game:
    """The game in a save, for a picture. Without a snapshot, it is only how its stage began."""
    recording = read_recording(path)
    game = _game_from_snapshot(recording, path)
    if game:
        return game
    with blaming(path):
        stage = (recording.reached - 1) % len(recording.levels) + 1
        return game_at_start(structs.replace(recording, stage=stage), path)


def _set_aside(path: Path, fault: Damaged) -> Path:
    if not isinstance(fault, Diverged):
        return set_aside(path)
    name = path.stem.partition(".damaged")[0]
    return move(path, unused_path(path.parent, f"{name}{_REPLAYED}.damaged", path.suffix))


def resume(path: Path, progress: Progress = unwatched) -> Game:
    """Take a save over, to play on. One that is damaged is set aside.

    It is claimed before it is read, so that no other running copy can be ahead of this one.
    """
    claim = Claim(path)
    try:
        game = game_as_saved(path, progress)
    except Damaged as fault:
        try:
            moved = _set_aside(path, fault)
        finally:
            claim.release()
        raise Damaged(tr("{fault}. It was set aside as {path}", fault=fault, path=moved)) from fault
    except BaseException:
        claim.release()
        raise
    game.claim = claim
    game.save_path = path
    return game


def bring_back_sound_saves() -> None:
    """Put back each save that was set aside as damaged and is not, as 0.2.0 did to some."""
    for path in SAVES.folder.glob(f"*.damaged*{SAVES.suffix}"):
        if _REPLAYED not in path.name:
            with suppress(UserError):  # it stays where it is
                _bring_back(path)


def _bring_back(path: Path) -> None:
    try:
        game = game_as_saved(path)
    except Diverged as fault:
        _set_aside(path, fault)
    else:
        move(path, unused_path(SAVES.folder, SAVES.place_for(game.id).stem, SAVES.suffix))


def resume_latest(report: Callable[[str], None], progress: Progress = unwatched) -> Game:
    """Resume the newest save. One that cannot be read is reported, and the one before is tried."""
    bring_back_sound_saves()
    for path in SAVES.latest_first():
        try:
            return resume(path, progress)
        except InUse:
            raise
        except UserError as error:
            report(str(error))
    raise UserError(tr("--continue: there is no unfinished game"))


def save_hosts_game(game: Game) -> Path | None:
    """Save a guest's copy of a game, if it is of a kind that can be continued."""
    can_go_on = game.under_way and not game.finished and not game.mid_tick
    if not can_go_on or not game.mode.is_ranked or game.setup.practice:
        return None
    # The host's key for the pack means nothing here. With this one, it is found by its levels.
    recording = structs.replace(record(game)(), pack_key=old_keys.LOST)
    path = SAVES.place_for(game.id)
    SAVES.write(path, encode(recording))
    return path


def drop(path: Path) -> None:
    claim = Claim(path)
    discard(path)
    claim.release()
