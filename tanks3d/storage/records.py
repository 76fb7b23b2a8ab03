"""High scores and won stages. SQLite makes each write atomic, also between two running games.

Both are kept by `board`, a name for one mode under one set of rules on one pack.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any, Final, NamedTuple

from tanks3d.errors import UserError
from tanks3d.storage.files import data_folder, set_aside
from tanks3d.text import tr


def _mark_later_laps(boards: str, stages: int) -> str:
    """Until version 3, stage 1 of a second lap was stored as the stage after the last."""
    return f"""UPDATE cleared
        SET stage = ((stage - 1) % {stages} + 1) || '/lap ' || ((stage - 1) / {stages} + 1)
        WHERE board LIKE '{boards}' AND board NOT LIKE '%:%'
            AND typeof(stage) = 'integer' AND stage > {stages}"""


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
    (
        "CREATE TABLE done (job TEXT NOT NULL PRIMARY KEY)",
        "CREATE TABLE earned (tank TEXT NOT NULL PRIMARY KEY)",
        _mark_later_laps("battle/%/campaign", stages=35),
        _mark_later_laps("expedition/%/campaign", stages=16),
        _mark_later_laps("onslaught/%", stages=1),
    ),
)
"""The statements that make each version from the one before."""
VERSION: Final = len(_MIGRATIONS)

_SECONDS_TO_WAIT: Final = 5
"""For another copy of the game to finish writing."""
_DAMAGE: Final = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_PRIMARY_CODE: Final = 0xFF
"""The bits of an SQLite error code that give its kind."""
_KEEP_THE_BEST: Final = """ON CONFLICT (board, stage) DO UPDATE
    SET ticks = min(ticks, excluded.ticks), medals = medals | excluded.medals,
        points = max(points, excluded.points)"""

StageKey = int | str
_Statement = tuple[str, tuple[object, ...]]
"""SQL, and the values for its question marks."""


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
        """The shorter time, the medals of both, and the higher points."""
        if other is None:
            return self
        return Feat(
            min(self.ticks, other.ticks), self.medals | other.medals, max(self.points, other.points)
        )


class Records:
    """The file of scores and wins. Faults go to `report`, and play goes on."""

    def __init__(
        self, report: Callable[[str], None], path: Path | None = None, repairs: bool = True
    ) -> None:
        """With `repairs`, a damaged file is set aside and a new one begun."""
        self.path = path or data_folder() / "records.sqlite"
        self._report = report
        self._repairs = repairs

    def add_score(self, board: str, score: Score) -> None:
        """A game has one entry for each player, its best: trying a stage again never lowers it."""
        query = """INSERT INTO scores (points, stage, player, game, name, retried, day, board)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (board, game, player) DO UPDATE
            SET points = excluded.points, stage = excluded.stage, day = excluded.day,
                name = excluded.name, retried = excluded.retried
            WHERE (excluded.points, excluded.stage) > (points, stage)"""
        dated = score._replace(day=date.today().isoformat())
        self._write((query, (*dated, board)))

    def sign(self, board: str, game: str, player: int, name: str) -> None:
        query = "UPDATE scores SET name = ? WHERE board = ? AND game = ? AND player = ?"
        self._write((query, (name, board, game, player)))

    def best_scores(self, board: str, most: int = 10, retried: bool | None = None) -> list[Score]:
        """The highest first. With `retried`, only those that were, or were not, tried again."""
        # SQLite lets a column hold anything. Adding 0, or '', makes it a number, or text.
        query = """SELECT points + 0, stage + 0, player + 0, game, name || '', retried != 0,
            day || '' FROM scores WHERE board = ? AND (retried != 0) IS NOT ?
            ORDER BY points DESC, rowid LIMIT ?"""
        unwanted = None if retried is None else not retried
        return [Score(*row) for row in self._read(query, board, unwanted, most)]

    def games_on(self, board: str) -> list[str]:
        rows = self._read("SELECT DISTINCT game || '' FROM scores WHERE board = ?", board)
        return [game for (game,) in rows]

    def move_scores(self, board: str, game: str, to_board: str) -> None:
        query = "UPDATE OR IGNORE scores SET board = ? WHERE board = ? AND game = ?"
        self._write((query, (to_board, board, game)))

    def add_clear(self, board: str, stage: StageKey, feat: Feat) -> None:
        self.add_clears(board, {stage: feat})

    def add_clears(self, board: str, feats: Mapping[Any, Feat]) -> None:
        """Store wins, by their stages' keys. Each stage keeps the best of old and new."""
        query = f"INSERT INTO cleared VALUES (?, ?, ?, ?, ?) {_KEEP_THE_BEST}"
        statements = [
            (query, (board, stage, feat.ticks, int(feat.medals), feat.points))
            for stage, feat in feats.items()
        ]
        self._write(*statements)

    def clears(self, board: str) -> dict[StageKey, Feat]:
        """The best win of each stage that has been won."""
        query = """SELECT CASE typeof(stage) WHEN 'integer' THEN stage ELSE stage || '' END,
            ticks + 0, medals & 7, points + 0 FROM cleared WHERE board = ?"""
        return {stage: Feat(*feat) for stage, *feat in self._read(query, board)}

    def rename_clears(self, board: str, renames: Mapping[StageKey, Sequence[str]]) -> None:
        """Move each win from its old key to its new ones, all in one step."""
        copy = f"""INSERT INTO cleared SELECT board, ?, ticks, medals, points FROM cleared
            WHERE board = ? AND stage = ? {_KEEP_THE_BEST}"""
        delete = "DELETE FROM cleared WHERE board = ? AND stage = ?"
        statements: list[_Statement] = []
        for old_key, new_keys in renames.items():
            statements += [(copy, (new_key, board, old_key)) for new_key in new_keys]
            statements.append((delete, (board, old_key)))
        self._write(*statements)

    def boards(self) -> list[str]:
        """Those that have any score or win."""
        rows = self._read("SELECT board || '' FROM scores UNION SELECT board || '' FROM cleared")
        return [board for (board,) in rows]

    def earned_tanks(self) -> set[str]:
        """The starting tanks of Expedition whose feats have been done."""
        return {tank for (tank,) in self._read("SELECT tank || '' FROM earned")}

    def add_earned_tank(self, tank: str) -> None:
        self._write(("INSERT OR IGNORE INTO earned VALUES (?)", (tank,)))

    def is_done(self, job: str) -> bool:
        """Whether a job that these records need only once, such as an upgrade, has been done."""
        return bool(self._read("SELECT job FROM done WHERE job = ?", job))

    def mark_done(self, job: str) -> None:
        self._write(("INSERT OR IGNORE INTO done VALUES (?)", (job,)))

    def _read(self, query: str, *values: object) -> list[Any]:
        return self._guarded(lambda: _read(self.path, (query, values)))

    def _write(self, *statements: _Statement) -> None:
        if statements:
            self._guarded(lambda: _write(self.path, statements))

    def _guarded(self, work: Callable[[], list[Any]]) -> list[Any]:
        """The rows that `work` gives, or none if it fails."""
        try:
            return self._repairing(work)
        except (sqlite3.Error, OSError, UserError) as error:
            about = {"path": self.path, "cause": error}
            self._report(tr("Scores and progress are not being kept in {path}: {cause}", **about))
            return []

    def _repairing(self, work: Callable[[], list[Any]]) -> list[Any]:
        try:
            return work()
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
            if not self._repairs or code & _PRIMARY_CODE not in _DAMAGE:
                raise
        moved = set_aside(self.path)
        self._report(tr("The scores were damaged, and set aside as {path}", path=moved))
        return work()


def _connect(path: Path | str) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT, isolation_level=None))


def _read(path: Path, statement: _Statement) -> list[Any]:
    """Reading leaves the file as it is: an old version is migrated in a copy."""
    if not path.exists():
        return []
    with _connect(path) as database:
        if _version_of(database) == VERSION:
            return database.execute(*statement).fetchall()
        with _connect(":memory:") as copy:
            database.backup(copy)
            _migrate(copy)
            return copy.execute(*statement).fetchall()


def _write(path: Path, statements: Sequence[_Statement]) -> list[Any]:
    """Run the statements, and any migration before them, as one transaction."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with _connect(path) as database:
        database.execute("BEGIN IMMEDIATE")
        _migrate(database)
        for statement in statements:
            database.execute(*statement)
        database.execute("COMMIT")
    return []


def _version_of(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise UserError(tr("the file is from a newer Tanks 3D"))
    return max(version, 0)


def _migrate(database: sqlite3.Connection) -> None:
    version = _version_of(database)
    if version == VERSION:
        return
    for migration in _MIGRATIONS[version:]:
        for statement in migration:
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {VERSION}")
