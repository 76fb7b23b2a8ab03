"""High scores and progress. SQLite makes each write atomic, also between two running games."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from datetime import date
from itertools import chain
from pathlib import Path
from typing import Any, Final, NamedTuple

from tanks3d.errors import UserError
from tanks3d.storage.files import data_folder, set_aside
from tanks3d.text import tr

_MIGRATIONS: Final = (
    (
        """CREATE TABLE IF NOT EXISTS scores (
            board TEXT NOT NULL, game TEXT NOT NULL, player INTEGER NOT NULL,
            points INTEGER NOT NULL, stage INTEGER NOT NULL, day TEXT NOT NULL,
            PRIMARY KEY (board, game, player))""",
        """CREATE TABLE IF NOT EXISTS cleared (
            board TEXT NOT NULL, stage INTEGER NOT NULL, ticks INTEGER NOT NULL,
            PRIMARY KEY (board, stage))""",
    ),
    (
        "ALTER TABLE scores ADD name TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE scores ADD retried INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE cleared ADD medals INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE cleared ADD points INTEGER NOT NULL DEFAULT 0",
    ),
)
"""Each leads to the next version. Since 2, `boards.stage_key` may be text."""
VERSION: Final = len(_MIGRATIONS)


class Score(NamedTuple):
    points: int
    stage: int
    player: int
    game: str
    name: str = ""
    retried: bool = False
    day: str = ""


class Feat(NamedTuple):
    """How well a stage was won."""

    ticks: int
    medals: int = 0
    points: int = 0

    def best(self, other: "Feat | None") -> "Feat":
        ticks, medals, points = other or self
        return Feat(min(ticks, self.ticks), medals | self.medals, max(points, self.points))


def _migrate(database: sqlite3.Connection) -> None:
    database.execute("BEGIN IMMEDIATE")
    version = database.execute("PRAGMA user_version").fetchone()[
        0
    ]  # another copy may have been first
    for statement in chain(*_MIGRATIONS[max(version, 0) :]):
        database.execute(statement)
    database.execute(f"PRAGMA user_version = {max(version, VERSION)}")
    database.execute("COMMIT")


class Records:
    """A `board` names one mode, preset and pack. Faults go to `report`, and play goes on."""

    def __init__(self, report: Callable[[str], None], path: Path | None = None) -> None:
        self.path, self._report = path or data_folder() / "records.sqlite", report

    def add_score(self, board: str, score: Score) -> None:
        """A game has one entry, its best: trying a stage again never lowers it."""
        query = """INSERT INTO scores (points, stage, player, game, name, retried, day, board)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (board, game, player) DO UPDATE
            SET points = excluded.points, stage = excluded.stage, day = excluded.day,
                name = excluded.name, retried = excluded.retried
            WHERE (excluded.points, excluded.stage) > (points, stage)"""
        self._run(query, (*score._replace(day=date.today().isoformat()), board), writes=True)

    def sign(self, board: str, game: str, player: int, name: str) -> None:
        query = "UPDATE scores SET name = ? WHERE board = ? AND game = ? AND player = ?"
        self._run(query, (name, board, game, player), writes=True)

    def best_scores(self, board: str, most: int = 10) -> list[Score]:
        query = """SELECT points + 0, stage + 0, player + 0, game, name || '', retried != 0,
            day || '' FROM scores WHERE board = ? ORDER BY points DESC, rowid LIMIT ?"""
        return [Score(*row) for row in self._run(query, (board, most))]

    def add_clear(self, board: str, stage: int | str, feat: Feat) -> None:
        query = """INSERT INTO cleared VALUES (?, ?, ?, ?, ?) ON CONFLICT (board, stage) DO UPDATE
            SET ticks = min(ticks, excluded.ticks), medals = medals | excluded.medals,
                points = max(points, excluded.points)"""
        self._run(query, (board, stage, feat.ticks, int(feat.medals), feat.points), writes=True)

    def clears(self, board: str) -> dict[int | str, Feat]:
        """The best of each stage that has been won."""
        query = "SELECT stage, ticks + 0, medals & 7, points + 0 FROM cleared WHERE board = ?"
        return {stage: Feat(*feat) for stage, *feat in self._run(query, (board,))}

    def boards_of(self, pack_key: str) -> list[str]:
        rows = self._run("SELECT board || '' FROM scores UNION SELECT board || '' FROM cleared", ())
        return [board for (board,) in rows if board.split("/", 2)[-1] == pack_key]

    def move_clear(self, board: str, stage: int | str, to_board: str, to_stage: int | str) -> None:
        if feat := self.clears(board).get(stage):
            self.add_clear(to_board, to_stage, feat)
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
            if version < VERSION and not writes:  # reading leaves a file as it is
                with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
                    database.backup(copy)
                    _migrate(copy)
                    return copy.execute(query, values).fetchall()
            if version < VERSION:
                _migrate(database)
            return database.execute(query, values).fetchall()
