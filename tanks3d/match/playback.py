"""Playing a recording's commands again, to verify it or to watch it."""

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

_LEAST_TICKS_BETWEEN_BOOKMARKS: Final = 600
_MOST_BOOKMARKS: Final = 200
_TICKS_BETWEEN_PROGRESS: Final = 256
_NO_PART: Final = -1


class Diverged(Damaged):
    """The file is sound, but the game does not go as it says."""


class _RecordedSeat:
    """The source of one seat's recorded commands."""

    def __init__(self, playback: "Playback", seat: int) -> None:
        self._playback = playback
        self._seat = seat

    def command(self, stage: AnyStage) -> Command:
        return self._playback.commands[self._seat]


class Playback:
    """A recording that is being played. Making one plays it through, and leaves it at its end."""

    def __init__(
        self, path: Path, progress: Progress = unwatched, recording: Recording | None = None
    ) -> None:
        """Raises `Damaged`. If the `recording` has been read already, `path` only names it."""
        self.path = path
        self.recording = recording or read_recording(path)
        with blaming(path):
            self.recording.check_worth_replaying()
            self.game = game_at_start(self.recording, path)
        sources = {seat: _RecordedSeat(self, seat) for seat in range(len(self.game.seats))}
        self.runner = Runner(self.game, sources, listeners=[self])
        parts = self.recording.parts
        self._part_starts = [0, *accumulate(part.ticks for part in parts)]
        self.position = 0
        """In ticks, counted over all stages."""
        self.length = self._part_starts[-1]
        self.stage_starts = [
            start for start, part in zip(self._part_starts, parts, strict=False) if part.opening
        ]
        self._part = _NO_PART
        self._unpacked_part = _NO_PART
        self._bookmarks: dict[int, tuple[int, Snapshot]] = {}
        """The part and the state at some positions, to seek from."""
        self._verify(progress)

    def _verify(self, progress: Progress) -> None:
        """Play to the end, leaving bookmarks on the way."""
        bookmark_every = max(_LEAST_TICKS_BETWEEN_BOOKMARKS, self.length // _MOST_BOOKMARKS)
        self._enter_due_parts()
        self._add_bookmark()
        while self.position < self.length:
            if self.position % bookmark_every == 0:
                self._add_bookmark()
            if self.position % _TICKS_BETWEEN_PROGRESS == 0:
                progress(self.position, self.length)
            self.step()
        self._enter_due_parts()
        expected = self.recording.digest  # version 1 has none
        if expected and expected != digest(self.game.stage.facts()):
            raise self._diverged()

    def _add_bookmark(self) -> None:
        self._bookmarks[self.position] = self._part, Snapshot.of(self.game.campaign)

    def _diverged(self) -> Diverged:
        message = tr(
            "{path}: the game differs from the recording at tick {tick}",
            path=self.path,
            tick=self.position,
        )
        return Diverged(message)

    def _enter_due_parts(self) -> None:
        """Move on to the part that starts at this position. Parts with no ticks are passed."""
        parts = self.recording.parts
        while self._part + 1 < len(parts) and self._part_starts[self._part + 1] == self.position:
            self._part += 1
            opening = parts[self._part].opening
            if opening:
                self._begin(opening)

    def _begin(self, opening: Opening) -> None:
        has_the_seats = len(opening.seated) <= len(self.game.seats)
        if not has_the_seats or not self.game.campaign.allows(opening):
            raise self._diverged()
        self.runner.begin(opening)

    @property
    def _tick_in_part(self) -> int:
        return self.position - self._part_starts[self._part]

    def step(self) -> Sequence[AnyEvent]:
        """Play one tick, after beginning the next stage if that is due."""
        self._enter_due_parts()
        if self._unpacked_part != self._part:
            with blaming(self.path):
                part = self.recording.parts[self._part]
                self._commands, self._checks = part.unpacked(len(self.game.stage.scores))
            self._unpacked_part = self._part
        self.commands = self._commands[self._tick_in_part]
        return self.runner.step()

    def on_tick(self, commands: Sequence[Command], check: int) -> None:
        if check != self._checks[self._tick_in_part]:
            raise self._diverged()
        self.position += 1

    def on_stage(self, opening: Opening) -> None:
        pass

    def seek(self, position: int) -> None:
        """Go to the last bookmark before a position, and play on from there."""
        position = min(max(position, 0), self.length)
        marked = list(self._bookmarks)
        self.position = marked[bisect_right(marked, position) - 1]
        self._part, snapshot = self._bookmarks[self.position]
        snapshot.restore(self.game.campaign)
        while self.position < position:
            self.step()
        self._enter_due_parts()
