"""Running a recording again, to verify it or to watch it."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Final

from tanks3d.match.digest import digest
from tanks3d.match.recorder import game_at_start
from tanks3d.match.runner import Runner
from tanks3d.match.snapshot import Snapshot
from tanks3d.progress import Progress, unwatched
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import AnyEvent, AnyStage, Opening
from tanks3d.storage.recordings.files import blaming, read_recording
from tanks3d.storage.recordings.model import Damaged, Recording
from tanks3d.text import tr

_SNAPSHOT_TICKS: Final = 600
_MOST_SNAPSHOTS: Final = 200
_PROGRESS_TICKS: Final = 256


class Diverged(Damaged):
    """The file is sound, but the game does not go as it says."""


class _RecordedSeat:
    def __init__(self, playback: "Playback", seat: int) -> None:
        self._playback, self._seat = playback, seat

    def command(self, stage: AnyStage) -> Command:
        return self._playback.commands[self._seat]


class Playback:
    """Opening one plays it through, and leaves it at its end. `position` counts all its ticks."""

    def __init__(
        self, path: Path, progress: Progress = unwatched, recording: Recording | None = None
    ) -> None:
        self.path, self.recording = path, recording or read_recording(path)
        parts = self.recording.parts
        with blaming(path):
            self.recording.check_worth_replaying()
            self.game = game_at_start(self.recording, path)
        seats = range(len(self.game.seats))
        self.runner = Runner(self.game, {seat: _RecordedSeat(self, seat) for seat in seats}, [self])
        self._starts = [0, *accumulate(part.ticks for part in parts)]
        self.length, self.position = self._starts[-1], 0
        self.stage_starts = [
            at for at, part in zip(self._starts, parts, strict=False) if part.opening
        ]
        self._part, self._unpacked = -1, -1
        self._snapshots: dict[int, tuple[int, Snapshot]] = {}
        self._verify(progress)

    def _verify(self, progress: Progress) -> None:
        every = max(_SNAPSHOT_TICKS, self.length // _MOST_SNAPSHOTS)
        self._enter_due_parts()
        while self.position < self.length or not self._snapshots:
            if not self.position % every:
                self._snapshots[self.position] = self._part, Snapshot.of(self.game.campaign)
            if not self.position % _PROGRESS_TICKS:
                progress(self.position, self.length or 1)
            if self.position < self.length:
                self.step()
        self._enter_due_parts()
        if self.recording.digest not in ("", digest(self.game.stage.facts())):
            raise self._diverged()

    def _diverged(self) -> Diverged:
        where = {"path": self.path, "tick": self.position}
        return Diverged(tr("{path}: the game differs from the recording at tick {tick}", **where))

    def _enter_due_parts(self) -> None:
        parts = self.recording.parts
        while self._part + 1 < len(parts) and self._starts[self._part + 1] == self.position:
            self._part += 1
            if opening := parts[self._part].opening:
                if not self.game.campaign.allows(opening) or len(opening.seated) > len(
                    self.game.seats
                ):
                    raise self._diverged()
                self.runner.begin(opening)

    def step(self) -> Sequence[AnyEvent]:
        """It may first begin the next stage."""
        self._enter_due_parts()
        if self._unpacked != self._part:
            with blaming(self.path):
                part = self.recording.parts[self._part]
                self._commands, self._checks = part.unpacked(len(self.game.stage.scores))
            self._unpacked = self._part
        self.commands = self._commands[self.position - self._starts[self._part]]
        return self.runner.step()

    def on_tick(self, commands: Sequence[Command], check: int) -> None:
        if check != self._checks[self.position - self._starts[self._part]]:
            raise self._diverged()
        self.position += 1

    def on_stage(self, opening: Opening) -> None:
        pass

    def seek(self, position: int) -> None:
        position, kept = min(max(position, 0), self.length), list(self._snapshots)
        self.position = kept[bisect_right(kept, position) - 1]
        self._part, snapshot = self._snapshots[self.position]
        snapshot.restore(self.game.campaign)
        while self.position < position:
            self.step()
        self._enter_due_parts()
