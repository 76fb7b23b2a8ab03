"""A line or two about a save or a replay, for lists."""

from pathlib import Path
from typing import Final, NamedTuple

from tanks3d.errors import UserError
from tanks3d.match.clock import clock_time
from tanks3d.match.modes import MODES
from tanks3d.storage.recordings.files import read_recording
from tanks3d.text import tr, trn
from tanks3d.ui.names import pack_name, rules_name, team_name

_LONGEST_NAME: Final = 16


class Description(NamedTuple):
    what: str
    """The pack or mode, and the stage that was reached."""
    when: str
    progress: str = ""
    """The time played, and the score."""
    players: str = ""
    """Who played, and by which rules."""
    mode: str = ""


def describe(path: Path) -> Description:
    try:
        recording = read_recording(path)
    except UserError:  # opening it says what is wrong
        return Description(path.stem, tr("unreadable"))

    mode = MODES.get(recording.mode)
    is_named_after_mode = mode is not None and recording.pack == mode.title
    name = tr(recording.pack) if is_named_after_mode else pack_name(recording.pack)
    progress = clock_time(recording.ticks)
    if recording.score:
        progress += " · " + trn("{count} point", "{count} points", recording.score)
    return Description(
        what=f"{name[:_LONGEST_NAME]} {recording.reached}",
        when=recording.started,
        progress=progress,
        players=f"{team_name(recording.seats)} · {rules_name(recording.rules_name)}",
        mode=recording.mode,
    )
