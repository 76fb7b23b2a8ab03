"""A line or two about a save or a replay, for lists."""

from pathlib import Path
from typing import NamedTuple

from tanks3d.errors import UserError
from tanks3d.match.clock import clock_time
from tanks3d.match.modes import MODES
from tanks3d.storage.recordings.files import read_recording
from tanks3d.text import tr, trn
from tanks3d.ui.names import pack_name, rules_name, team_name


class Description(NamedTuple):
    what: str
    when: str
    progress: str = ""
    company: str = ""


def describe(path: Path) -> Description:
    try:
        recording = read_recording(path)
    except UserError:  # opening it says what is wrong
        return Description(path.stem, tr("unreadable"))
    progress = [clock_time(recording.ticks)]
    progress += [trn("{count} point", "{count} points", recording.score)] * bool(recording.score)
    mode = MODES.get(recording.mode)
    name = tr(mode.title) if mode and recording.pack == mode.title else pack_name(recording.pack)
    company = team_name(recording.seats), rules_name(recording.rules_name)
    what = f"{name[:16]} {recording.reached}"
    return Description(what, recording.started, " · ".join(progress), " · ".join(company))
