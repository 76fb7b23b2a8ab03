"""High scores and progress. SQLite makes each write atomic, also between two running games."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any, Final, NamedTuple

from tanks3d.errors import UserError
from tanks3d.storage.files import data_folder, set_aside
from tanks3d.text import tr

VERSION: Final = 2
"""Since 2, a won stage of a player's pack is known by what it holds rather than by its number."""
_SCHEMA: Final = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS scores (
        board TEXT NOT NULL, game TEXT NOT NULL, player INTEGER NOT NULL,
        points INTEGER NOT NULL, stage INTEGER NOT NULL, day TEXT NOT NULL,
        PRIMARY KEY (board, game, player));
    CREATE TABLE IF NOT EXISTS cleared (
        board TEXT NOT NULL, stage INTEGER NOT NULL, ticks INTEGER NOT NULL,
        PRIMARY KEY (board, stage));
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


class Score(NamedTuple):
    points: int
    stage: int
    player: int
    day: str
    game: str


class Records:
    """A `board` names one mode, preset and pack. Faults go to `report`, and play goes on."""

    def __init__(self, report: Callable[[str], None], path: Path | None = None) -> None:
        self.path, self._report = path or data_folder() / "records.sqlite", report

    def add_score(self, board: str, game: str, player: int, points: int, stage: int) -> None:
        """A game has one entry, its best: trying a stage again never lowers it."""
        query = """INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (board, game, player) DO UPDATE
            SET points = excluded.points, stage = excluded.stage, day = excluded.day
            WHERE excluded.points >= points"""
        row = (board, game, player, points, stage, date.today().isoformat())
        self._run(query, row, writes=True)

    def best_scores(self, board: str, most: int = 10) -> list[Score]:
        query = """SELECT points + 0, stage + 0, player + 0, day || '', game FROM scores
            WHERE board = ? ORDER BY points DESC, rowid LIMIT ?"""
        return [Score(*row) for row in self._run(query, (board, most))]

    def add_clear(self, board: str, stage: int | str, ticks: int) -> None:
        query = """INSERT INTO cleared VALUES (?, ?, ?)
            ON CONFLICT (board, stage) DO UPDATE SET ticks = min(ticks, excluded.ticks)"""
        self._run(query, (board, stage, ticks), writes=True)

    def clears(self, board: str) -> dict[int | str, int]:
        """The best time, in ticks, of each stage that has been won."""
        return dict(self._run("SELECT stage, ticks + 0 FROM cleared WHERE board = ?", (board,)))

    def boards_of(self, pack_key: str) -> list[str]:
        rows = self._run("SELECT board || '' FROM scores UNION SELECT board || '' FROM cleared", ())
        return [board for (board,) in rows if board.split("/", 2)[-1] == pack_key]

    def move_clear(self, board: str, stage: int | str, to_board: str, to_stage: int | str) -> None:
        if (ticks := self.clears(board).get(stage)) is not None:
            self.add_clear(to_board, to_stage, ticks)
        if to_stage in self.clears(to_board):
            query = "DELETE FROM cleared WHERE board = ? AND stage = ?"
            self._run(query, (board, stage), writes=True)

    def move_scores(self, board: str, game: str, to_board: str) -> None:
        query = "UPDATE OR IGNORE scores SET board = ? WHERE board = ? AND game = ?"
        self._run(query, (to_board, board, game), writes=True)

    def _run(self, query: str, values: tuple[object, ...], writes: bool = False) -> list[Any]:
        try:
            try:
                return self._execute(query, values, writes)
            except sqlite3.DatabaseError as error:
                damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
                if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 255 not in damage:
                    raise
                self._report(
                    tr(
                        "The scores were damaged, and set aside as {path}",
                        path=set_aside(self.path),
                    )
                )
                return self._execute(query, values, writes)
        except (sqlite3.Error, OSError, UserError) as error:
            self._report(
                tr(
                    "Scores and progress are not being kept in {path}: {cause}",
                    path=self.path,
                    cause=error,
                )
            )
            return []

    def _execute(self, query: str, values: tuple[object, ...], writes: bool) -> list[Any]:
        if not writes and not self.path.exists():
            return []
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=5, isolation_level=None)) as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version > VERSION:
                raise UserError(tr("the file is from a newer Tanks 3D"))
            if version < VERSION and (writes or not version):
                database.executescript(_SCHEMA)
            return database.execute(query, values).fetchall()
