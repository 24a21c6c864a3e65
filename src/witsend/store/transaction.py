"""The tables of a campaign file, and everything that is read from or written to them."""

import sqlite3
from collections.abc import Iterator, Mapping
from typing import NamedTuple

SCHEMA = (
    """CREATE TABLE log (
        id INTEGER PRIMARY KEY,
        request_id TEXT UNIQUE,
        last_action INTEGER NOT NULL,
        last_undo INTEGER NOT NULL,
        entry TEXT NOT NULL
    )""",
    "CREATE TABLE state (key TEXT PRIMARY KEY, document TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TRIGGER no_update BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END",
    "CREATE TRIGGER no_delete BEFORE DELETE ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END",
)
_ROWS = "SELECT id, request_id, last_action, last_undo, CAST(entry AS BLOB) FROM log"
_LARGEST_ID = 2**63 - 1


class Heads(NamedTuple):
    """Where undo and redo stand after an entry, or 0 for nowhere.

    The heads of the entry before one lead on to the next, so neither undo nor redo ever searches the log.
    """

    last_action: int = 0
    last_undo: int = 0


class LogRow(NamedTuple):
    id: int
    request_id: str | None
    heads: Heads
    entry: bytes


class Transaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def documents(self) -> dict[str, bytes]:
        return dict(self._connection.execute("SELECT key, CAST(document AS BLOB) FROM state"))

    def put(self, documents: Mapping[str, bytes | None]) -> None:
        """Write these documents of the current state. None removes one."""
        for key, document in documents.items():
            if document is None:
                self._connection.execute("DELETE FROM state WHERE key = ?", (key,))
            else:
                self._connection.execute("REPLACE INTO state VALUES (?, ?)", (key, document.decode()))

    def append(self, row: LogRow) -> None:
        values = (row.id, row.request_id, *row.heads, row.entry.decode())
        self._connection.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?)", values)

    def last_id(self) -> int:
        return int(self._connection.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()[0])

    def row(self, entry_id: int) -> LogRow | None:
        return next(self._rows("WHERE id = ?", entry_id), None) if 0 < entry_id <= _LARGEST_ID else None

    def heads_after(self, entry_id: int) -> Heads:
        query = "SELECT last_action, last_undo FROM log WHERE id = ?"
        return Heads(*self._connection.execute(query, (entry_id,)).fetchone() or ())

    def row_for_request(self, request_id: str) -> LogRow | None:
        return next(self._rows("WHERE request_id = ?", request_id), None)

    def oldest_first(self) -> Iterator[LogRow]:
        return self._rows("ORDER BY id")

    def newest_first(self) -> Iterator[LogRow]:
        return self._rows("ORDER BY id DESC")

    def damage(self) -> list[str]:
        """What SQLite finds wrong with the file."""
        return [problem for (problem,) in self._connection.execute("PRAGMA integrity_check(10)") if problem != "ok"]

    def _rows(self, clause: str, *parameters: object) -> Iterator[LogRow]:
        for entry_id, request_id, *heads, entry in self._connection.execute(f"{_ROWS} {clause}", parameters):
            yield LogRow(entry_id, request_id, Heads(*heads), entry)
