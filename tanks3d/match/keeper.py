"""Storing a game as it is played: its save, its replay, its score and the stages that it wins."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Final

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


class Keeper:
    """It listens after the game's history. Files are written on one other thread, in order.

    Whatever could not be stored is tried again with the next save.
    """

    def __init__(self, game: Game, report: Callable[[str], None]) -> None:
        self._game, self._report = game, report
        self._writer = ThreadPoolExecutor(1, "keeper")
        self._writing: Future[list[str]] | None = None
        self._stored_changes, self._ticks = game.history.changes, 0
        self._wins: dict[int | str, Feat] = {}
        self._reported: list[str] = []

    def on_tick(self, commands: Sequence[Command], check: int) -> None:
        game, stage = self._game, self._game.stage
        if stage.over and stage.outcome is Outcome.WON:
            key = boards.stage_key(game.pack, game.campaign.number)
            feat = game.mode.feat(stage, game.seating.credit)
            self._wins[key] = feat.best(self._wins.get(key))
        if self._writing and self._writing.done():
            self._collect()
        self._ticks += 1
        if self._ticks >= AUTOSAVE_TICKS and not self._writing:
            self._start()

    def on_stage(self, opening: Opening) -> None:
        pass

    def keep(self) -> None:
        """Store it now, and wait for that. A game that has not moved is not written again."""
        self._collect()
        self._start()
        self._collect()

    def close(self) -> None:
        self.keep()
        self._writer.shutdown()
        self._game.release()

    def _collect(self) -> None:
        if self._writing:
            faults, self._writing = self._writing.result(), None
            for fault in faults:
                if fault not in self._reported:
                    self._report(fault)
            self._reported = faults
            if faults:
                self._stored_changes = -1

    def _start(self) -> None:
        game, self._ticks = self._game, 0
        if game.mid_tick or not game.under_way or game.history.changes == self._stored_changes:
            return
        self._stored_changes = game.history.changes
        retried = game.campaign.retries > 0
        scores = [
            Score(earned.points, earned.stage, earned.row, game.id, earned.name, retried)
            for earned in game.earnings().values()
            if earned.points > 0
        ]
        store_scores = partial(self._store_scores, scores, dict(self._wins))
        self._writing = self._writer.submit(self._store, record(game), game.finished, store_scores)

    def _store(
        self,
        make: Callable[[], Recording],
        finished: bool,
        store_scores: Callable[[Records], None],
    ) -> list[str]:
        game, recording, faults = self._game, make(), list[str]()

        def store_save() -> None:
            game.claim = game.claim or Claim(game.save_path)
            if finished:
                discard(game.save_path)
            else:
                SAVES.write(game.save_path, encode(recording))

        jobs: list[Callable[[], None]] = [store_save] * game.is_saved
        jobs += [partial(store_scores, Records(faults.append))] * bool(game.board)
        jobs += [lambda: replays.add_recent(game.id, encode(as_replay(recording)))]
        if path := game.record_to:
            jobs += [lambda: write_atomically(path, encode(as_replay(recording)))]
        for job in jobs:
            try:
                job()
            except UserError as error:
                faults.append(str(error))
        return faults

    def _store_scores(
        self, scores: list[Score], wins: dict[int | str, Feat], records: Records
    ) -> None:
        board = self._game.board
        for score in scores:
            records.add_score(board, score)
        known = records.clears(board) if wins else {}
        for key, feat in wins.items():
            if feat.best(known.get(key)) != known.get(key):
                records.add_clear(board, key, feat)
