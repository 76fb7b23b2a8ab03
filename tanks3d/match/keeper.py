"""Storing a game as it is played: its save, its replay, its scores and the stages that it wins."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Final, NamedTuple

from tanks3d.errors import UserError
from tanks3d.levels.collection import boards
from tanks3d.match.game import Game
from tanks3d.match.recorder import as_replay, record
from tanks3d.rules.buttons import TICKS_PER_SECOND, Command
from tanks3d.rules.game import Opening, Outcome
from tanks3d.storage.claims import Claim
from tanks3d.storage.files import discard, write_atomically
from tanks3d.storage.recordings import replays
from tanks3d.storage.recordings.files import encode
from tanks3d.storage.recordings.model import Recording
from tanks3d.storage.records import Feat, Records, Score
from tanks3d.storage.shelves import SAVES

AUTOSAVE_TICKS: Final = 10 * TICKS_PER_SECOND


class _Moment(NamedTuple):
    """All that is to be stored, copied so that the game can go on while it is written."""

    make_recording: Callable[[], Recording]
    under_way: bool
    finished: bool
    scores: list[Score]
    wins: dict[int | str, Feat]


class Keeper:
    """A listener that stores its game every few seconds. List it after the game itself.

    The files are written on a thread of its own. Whatever could not be written is reported once,
    and tried again with the next save.
    """

    def __init__(self, game: Game, report: Callable[[str], None]) -> None:
        self._game = game
        self._report = report
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="keeper")
        self._writing: Future[list[str]] | None = None
        """The write that is under way. Its result is the messages of what failed."""
        self._stored_changes: int | None = game.history.changes
        """The history's count of changes when the game was last stored whole."""
        self._ticks_since_save = 0
        self._wins: dict[int | str, Feat] = {}
        """The best result of each stage that this game has won, by the stage's key."""
        self._reported: list[str] = []

    def on_tick(self, commands: Sequence[Command], check: int) -> None:
        stage = self._game.stage
        if stage.over and stage.outcome is Outcome.WON:
            self._note_win()
        if self._writing and self._writing.done():
            self._finish_writing()
        self._ticks_since_save += 1
        if self._ticks_since_save >= AUTOSAVE_TICKS and not self._writing:
            self._start_writing()

    def on_stage(self, opening: Opening) -> None:
        pass

    def keep(self) -> None:
        """Store the game now, and wait for that. One that has not moved is not written again."""
        self._finish_writing()
        self._start_writing()
        self._finish_writing()

    def close(self) -> None:
        self.keep()
        self._writer.shutdown()
        self._game.release()

    def _note_win(self) -> None:
        game = self._game
        key = boards.stage_key(game.pack, game.level_number)
        feat = game.mode.feat(game.stage, game.seating.credit)
        self._wins[key] = feat.best(self._wins.get(key))

    def _start_writing(self) -> None:
        game = self._game
        self._ticks_since_save = 0
        has_begun = game.under_way or game.has_shown_its_map
        if game.mid_tick or not has_begun or game.history.changes == self._stored_changes:
            return
        self._stored_changes = game.history.changes
        moment = _Moment(
            record(game), game.under_way, game.finished, self._scores(), dict(self._wins)
        )
        self._writing = self._writer.submit(self._store, moment)

    def _scores(self) -> list[Score]:
        game = self._game
        retried = game.campaign.retries > 0 or bool(game.score_table)
        return [
            Score(earned.points, earned.stage, earned.row, game.score_id, earned.name, retried)
            for earned in game.earnings().values()
            if earned.points > 0
        ]

    def _finish_writing(self) -> None:
        """Wait for the write that is under way, if there is one, and report what is newly wrong."""
        if not self._writing:
            return
        faults = self._writing.result()
        self._writing = None
        for fault in faults:
            if fault not in self._reported:
                self._report(fault)
        self._reported = faults
        if faults:
            self._stored_changes = None

    # The rest runs on the writer's thread.

    def _store(self, moment: _Moment) -> list[str]:
        """Write each file, whether or not the others can be. Returns what went wrong."""
        game = self._game
        recording = moment.make_recording()
        replay = as_replay(recording)
        record_to = game.record_to
        faults: list[str] = []
        jobs: list[Callable[[], None]] = []
        # Scores and medals go first: after a kill, only a save from before them could earn them.
        if game.board:
            jobs.append(partial(self._store_records, moment, Records(faults.append)))
        if game.is_saved:
            jobs.append(partial(self._store_save, recording, moment.finished))
        if moment.under_way:
            jobs.append(lambda: replays.add_recent(game.id, encode(replay)))
        if record_to:
            jobs.append(lambda: write_atomically(record_to, encode(replay)))
        for job in jobs:
            try:
                job()
            except UserError as error:
                faults.append(str(error))
        return faults

    def _store_save(self, recording: Recording, finished: bool) -> None:
        game = self._game
        if not game.claim:
            game.claim = Claim(game.save_path)
        if finished:
            discard(game.save_path)
        else:
            SAVES.write(game.save_path, encode(recording))

    def _store_records(self, moment: _Moment, records: Records) -> None:
        board = self._game.board
        for score in moment.scores:
            records.add_score(board, score)
        if not moment.wins:
            return
        known = records.clears(board)
        for key, feat in moment.wins.items():
            best_so_far = known.get(key)
            if feat.best(best_so_far) != best_so_far:
                records.add_clear(board, key, feat)
