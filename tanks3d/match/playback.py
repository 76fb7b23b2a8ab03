"""Running a recording again: to verify it, to resume it, or to watch it."""

import pickle
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any, Final

from tanks3d.errors import UserError, excerpt
from tanks3d.match.digest import digest
from tanks3d.match.game import Game
from tanks3d.match.modes import MODES
from tanks3d.progress import Progress, unwatched
from tanks3d.rules.game import AnyCampaign, Outcome, Setup
from tanks3d.rules.preset import Preset
from tanks3d.storage.levels.document import kind_of
from tanks3d.storage.levels.packs import Pack
from tanks3d.storage.presets import NamedPreset, merged
from tanks3d.storage.recordings import Damaged, Recording, read_recording
from tanks3d.storage.source import Source

_SNAPSHOT_TICKS: Final = 600
_MOST_SNAPSHOTS: Final = 400


class Diverged(Damaged):
    """The file is sound, but the game does not go as it says."""


def _fresh_game(path: Path, recording: Recording) -> Game:
    try:
        if recording.mode not in MODES:
            raise ValueError(f"unknown game {excerpt(recording.mode)}")
        mode = MODES[recording.mode]
        preset = NamedPreset(recording.rules_name, merged(Preset(), recording.rules))
        sources = [
            Source(PurePath(f"level {n}"), text.encode())
            for n, text in enumerate(recording.levels, 1)
        ]
        read = {n: mode.read_level(source) for n, source in enumerate(sources) if kind_of(source)}
        if not read:
            raise ValueError("it holds no level")
        # The checks catch any attempt to play a level that was left out.
        levels = tuple(read.get(index, next(iter(read.values()))) for index in range(len(sources)))
        setup = Setup(
            recording.stage, recording.players, recording.stars, recording.seed, recording.practice
        )
        game = Game(Pack(recording.pack, "recorded", levels), setup, mode, preset, recording.bots)
    except (ValueError, UserError) as error:
        raise Damaged(f"{path}: the replay is damaged: {error}") from error
    game.id, game.started, game.board = recording.game, recording.started, recording.board
    return game


def _rerun(path: Path, recording: Recording, game: Game, progress: Progress) -> Iterator[int]:
    """Yields the number of ticks played before each tick, and raises at the first that differs."""
    played, checks = 0, recording.checks
    for index, part in enumerate(recording.parts):
        if index and part.restarted:
            game.restart_stage()
        elif index:
            if game.stage.outcome is not Outcome.WON:
                raise Diverged(f"{path}: at tick {played} it goes on from a stage that was not won")
            game.next_stage()
        for ticks, first, second in part.runs:
            for _ in range(ticks):
                yield played
                game.apply(first, second)
                if game.checks[played] != checks[played]:
                    raise Diverged(f"{path}: the game differs from the recording at tick {played}")
                played += 1
                if not played % 2048:
                    progress(played, len(checks))
    if digest(game.stage) != recording.digest:
        raise Diverged(f"{path}: the game differs from the recording at its end, tick {played}")


def restore(path: Path, progress: Progress = unwatched) -> Game:
    """The game exactly as it was when recorded, and still recording."""
    recording = read_recording(path)
    game = _fresh_game(path, recording)
    for _ in _rerun(path, recording, game, progress):
        pass
    return game


class Playback:
    """A verified replay that can be stepped and sought. `position` counts ticks over all stages."""

    def __init__(self, path: Path, progress: Progress = unwatched) -> None:
        self.path, recording = path, read_recording(path)
        game = _fresh_game(path, recording)
        self.mode, self.length = game.mode, len(recording.checks)
        if not self.length:
            raise UserError(f"{path}: nothing happens in this replay")
        self._run_ends: list[int] = []
        self._commands: list[tuple[int, int]] = []
        for ticks, first, second in (run for part in recording.parts for run in part.runs):
            self._run_ends.append(ticks + sum(self._run_ends[-1:]))
            self._commands.append((first, second))
        # Snapshots are pickled only as a quick deep copy; they never come from or go to a file.
        self._snapshots: dict[int, bytes] = {}
        self.stage_starts: list[int] = []
        every = max(_SNAPSHOT_TICKS, self.length // _MOST_SNAPSHOTS)
        for played in _rerun(path, recording, game, progress):
            if not game.stage.tick:
                self.stage_starts.append(played)
            if not game.stage.tick % every:
                self._snapshots[played] = pickle.dumps(game.campaign)
        self.seek(0)

    def seek(self, position: int) -> None:
        position = min(max(position, 0), self.length)
        self.position = max(start for start in self._snapshots if start <= position)
        self.campaign: AnyCampaign = pickle.loads(self._snapshots[self.position])
        while self.position < position:
            self.step()

    @property
    def between_stages(self) -> bool:
        """If so, `seek` to the present position before stepping on."""
        return self.position in self.stage_starts and self.campaign.stage.tick > 0

    def step(self) -> Sequence[Any]:
        commands = self._commands[bisect_right(self._run_ends, self.position)]
        self.position += 1
        return self.campaign.stage.step(commands)
