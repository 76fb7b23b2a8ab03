"""Continuing an unfinished game."""

from collections.abc import Callable
from pathlib import Path

from msgspec import structs

from tanks3d.errors import UserError
from tanks3d.match.game import Game
from tanks3d.match.playback import Playback
from tanks3d.match.recorder import bring_to_end, game_at_start
from tanks3d.progress import Progress, unwatched
from tanks3d.storage.claims import Claim, InUse
from tanks3d.storage.files import discard, set_aside
from tanks3d.storage.recordings.files import blaming, read_recording
from tanks3d.storage.recordings.model import Damaged
from tanks3d.storage.shelves import SAVES
from tanks3d.text import tr


def game_as_saved(path: Path, progress: Progress = unwatched) -> Game:
    """From its snapshot. Only a save of version 1, having none, is played again from the start."""
    recording = read_recording(path)
    if recording.snapshot:
        with blaming(path):
            game = game_at_start(recording, path)
            bring_to_end(game, recording)
    else:
        game = Playback(path, progress, recording).game
        game.history.rewrite(recording.parts)
    return game


def glimpse(path: Path) -> Game:
    """For a picture, at once. Of version 1 that is only how its last stage began."""
    if (recording := read_recording(path)).snapshot:
        return game_as_saved(path)
    with blaming(path):
        stage = (recording.reached - 1) % len(recording.levels) + 1
        return game_at_start(structs.replace(recording, stage=stage), path)


def resume(path: Path, progress: Progress = unwatched) -> Game:
    """The save is claimed before it is read, so that no other copy can be ahead of this one.

    A damaged one is set aside.
    """
    claim: Claim | None = Claim(path)
    try:
        game = game_as_saved(path, progress)
        game.claim, game.save_path, claim = claim, path, None
    except Damaged as error:
        moved = set_aside(path)
        raise Damaged(tr("{fault}. It was set aside as {path}", fault=error, path=moved)) from error
    finally:
        if claim:
            claim.release()
    return game


def resume_latest(report: Callable[[str], None], progress: Progress = unwatched) -> Game:
    """One that cannot be read does not stand in the way of the one before it."""
    for path in SAVES.latest_first():
        try:
            return resume(path, progress)
        except InUse:
            raise
        except UserError as error:
            report(str(error))
    raise UserError(tr("--continue: there is no unfinished game"))


def drop(path: Path) -> None:
    claim = Claim(path)
    discard(path)
    claim.release()
