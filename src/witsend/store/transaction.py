"""The tables of a campaign file, and everything that is read from or written to them."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from hashlib import blake2s
from itertools import islice
from typing import NamedTuple

FORMAT = 2
_APPEND_ONLY = ("log", "revisions", "undone")
_TABLES = {
    "campaign": "(id TEXT NOT NULL)",
    "state": "(key TEXT PRIMARY KEY, document TEXT NOT NULL) WITHOUT ROWID",
    "log": """(
        id INTEGER PRIMARY KEY,
        request_id TEXT UNIQUE,
        last_action INTEGER NOT NULL,
        last_undo INTEGER NOT NULL,
        digest INTEGER NOT NULL,
        entry TEXT NOT NULL
    )""",
    "revisions": "(action INTEGER, since INTEGER, revision TEXT NOT NULL, PRIMARY KEY (action, since))",
    "undone": "(action INTEGER, since INTEGER, undone INTEGER NOT NULL, PRIMARY KEY (action, since)) WITHOUT ROWID",
    "subjects": "(subject TEXT, action INTEGER, PRIMARY KEY (subject, action)) WITHOUT ROWID",
}
_LAST = 2**63 - 1
_DIGESTS = 10**9
"""A revision is an entry's number followed by nine digits of digest, which JavaScript can still hold exactly."""

_UNDONE = "coalesce((SELECT undone FROM undone WHERE action = {} AND since <= :as_of ORDER BY since DESC LIMIT 1), 0)"
_PAST_ROWS = f"""
    SELECT CAST(entry AS BLOB), {_UNDONE.format("log.id")}, (
        SELECT CAST(revision AS BLOB) FROM revisions
        WHERE action = log.id AND since <= :as_of AND NOT {_UNDONE.format("revisions.since")}
        ORDER BY since DESC LIMIT 1
    ) FROM log"""
# Each subject is found by one step in the index, where DISTINCT would walk through all of it.
_SUBJECTS_BETWEEN = """
    WITH RECURSIVE known(subject) AS (
        SELECT min(subject) FROM subjects
        UNION ALL
        SELECT (SELECT min(subject) FROM subjects WHERE subject > known.subject) FROM known WHERE subject IS NOT NULL
    )
    SELECT subject FROM known
    WHERE EXISTS (SELECT 1 FROM subjects WHERE subject = known.subject AND action > ? AND action < ?)"""


class Heads(NamedTuple):
    """The entries that undo and redo would act on after an entry, or 0 for none.

    The heads of the entry before one lead on to the next, so neither undo nor redo ever searches the log.
    """

    last_action: int = 0
    last_undo: int = 0


class LogRow(NamedTuple):
    id: int
    request_id: str | None
    heads: Heads
    entry: bytes


class PastRow(NamedTuple):
    """An entry, and what later entries have done to it."""

    entry: bytes
    undone: bool
    revision: bytes | None
    """By the latest amendment that has not been undone."""


def format_1_id(entries: Iterable[bytes]) -> str:
    """Format 1 stored no id, so a campaign from then is known by its first entries, which every copy shares."""
    return blake2s(b"".join(islice(entries, 2)), digest_size=16).hexdigest()


class Transaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    # The file

    def format(self) -> int:
        return self._number("PRAGMA user_version")

    def campaign_id(self) -> str:
        """The same in every copy of a campaign."""
        if self.format() == 1:
            return format_1_id(row.entry for row in self.oldest_first())
        return str(self._connection.execute("SELECT max(id) FROM campaign").fetchone()[0])

    def create_tables(self, campaign_id: str) -> None:
        """Empty ones of the current format, in place of any that the file has."""
        execute = self._connection.execute
        execute(f"PRAGMA user_version = {FORMAT}")
        for table, columns in _TABLES.items():
            execute(f"DROP TABLE IF EXISTS {table}")
            execute(f"CREATE TABLE {table} {columns}")
        execute("CREATE INDEX revisions_since ON revisions (since)")
        for table in _APPEND_ONLY:
            for verb in ("update", "delete"):
                refusal = "SELECT RAISE(ABORT, 'the log is append-only')"
                execute(f"CREATE TRIGGER no_{verb}_{table} BEFORE {verb} ON {table} BEGIN {refusal}; END")
        execute("INSERT INTO campaign VALUES (?)", (campaign_id,))

    def replace_with(self, other: "Transaction") -> None:
        """Make this file hold what the other does."""
        self.create_tables(other.campaign_id())
        for table in _TABLES.keys() - {"campaign"}:
            rows = other._connection.execute(f"SELECT * FROM {table}")
            self._connection.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)

    def damage(self) -> list[str]:
        """What SQLite finds wrong with the file."""
        return [problem for (problem,) in self._connection.execute("PRAGMA integrity_check(10)") if problem != "ok"]

    # The current state

    def documents(self) -> dict[str, bytes]:
        return dict(self._connection.execute("SELECT key, CAST(document AS BLOB) FROM state"))

    def put(self, documents: Mapping[str, bytes | None]) -> None:
        """Write these documents. None removes one."""
        for key, document in documents.items():
            if document is None:
                self._connection.execute("DELETE FROM state WHERE key = ?", (key,))
            else:
                self._connection.execute("REPLACE INTO state VALUES (?, ?)", (key, document.decode()))

    # The log, as it was written

    def append(self, row: LogRow) -> None:
        digest = blake2s(b"%d%b" % (self.revision(), row.entry), digest_size=8).digest()
        values = (row.id, row.request_id, *row.heads, int.from_bytes(digest) % _DIGESTS, row.entry.decode())
        self._connection.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", values)

    def last_id(self) -> int:
        return self._number("SELECT max(id) FROM log")

    def revision(self) -> int:
        """A number for the whole history. Two copies that have gone different ways have different ones."""
        return self._number(f"SELECT id * {_DIGESTS} + digest FROM log ORDER BY id DESC LIMIT 1")

    def has_revision(self, revision: int) -> bool:
        query = "SELECT 1 FROM log WHERE id = ? AND digest = ?"
        return 0 < revision <= _LAST and bool(self._number(query, *divmod(revision, _DIGESTS)))

    def row(self, entry_id: int) -> LogRow | None:
        return next(self._rows("WHERE id = ?", entry_id), None) if 0 < entry_id <= _LAST else None

    def row_for_request(self, request_id: str) -> LogRow | None:
        return next(self._rows("WHERE request_id = ?", request_id), None)

    def oldest_first(self) -> Iterator[LogRow]:
        return self._rows("ORDER BY id")

    def heads_after(self, entry_id: int) -> Heads:
        query = "SELECT last_action, last_undo FROM log WHERE id = ?"
        return Heads(*self._connection.execute(query, (entry_id,)).fetchone() or ())

    # What later entries did to earlier ones

    def add_revision(self, action: int, since: int, revision: bytes) -> None:
        self._connection.execute("INSERT INTO revisions VALUES (?, ?, ?)", (action, since, revision.decode()))

    def revisions_by(self, entry_id: int) -> Iterator[bytes]:
        query = "SELECT CAST(revision AS BLOB) FROM revisions WHERE since = ? ORDER BY action"
        return (revision for (revision,) in self._connection.execute(query, (entry_id,)))

    def mark_undone(self, action: int, since: int, *, undone: bool) -> None:
        self._connection.execute("INSERT INTO undone VALUES (?, ?, ?)", (action, since, undone))

    def touched_since(self, entry_id: int) -> list[int]:
        """The older entries that those after this one undo, redo or revise, directly or by undoing an amendment."""
        query = """
            WITH moved(action) AS (SELECT action FROM undone WHERE since > :after)
            SELECT action FROM moved UNION SELECT action FROM revisions WHERE since > :after OR since IN moved"""
        return [action for (action,) in self._connection.execute(query, {"after": entry_id})]

    def past_row(self, entry_id: int, as_of: int | None = None) -> PastRow | None:
        return next(self._past_rows("WHERE id = :id AND id <= :as_of", as_of, id=entry_id), None)

    def newest_first(self, as_of: int | None = None) -> Iterator[PastRow]:
        """With `as_of`, the log as it read when that entry was the latest."""
        return self._past_rows("WHERE id <= :as_of ORDER BY id DESC", as_of)

    # An index of what each action is about

    def index(self, action: int, subjects: Iterable[str]) -> None:
        rows = ((subject, action) for subject in subjects)
        self._connection.executemany("INSERT OR IGNORE INTO subjects VALUES (?, ?)", rows)

    def next_about(self, subjects: Collection[str], after: int) -> int | None:
        query = "SELECT min(action) FROM subjects WHERE subject = ? AND action > ?"
        return min(filter(None, (self._number(query, subject, after) for subject in subjects)), default=None)

    def last_about(self, subject: str, before: int) -> int | None:
        query = "SELECT max(action) FROM subjects WHERE subject = ? AND action < ?"
        return self._number(query, subject, before) or None

    def subjects_between(self, after: int, before: int) -> list[str]:
        return [subject for (subject,) in self._connection.execute(_SUBJECTS_BETWEEN, (after, before))]

    def _number(self, query: str, *parameters: object) -> int:
        """The first value of the first row, or 0 if there is none."""
        row = self._connection.execute(query, parameters).fetchone()
        return int(row[0] or 0) if row else 0

    def _rows(self, clause: str, *parameters: object) -> Iterator[LogRow]:
        query = f"SELECT id, request_id, last_action, last_undo, CAST(entry AS BLOB) FROM log {clause}"
        for entry_id, request_id, *heads, entry in self._connection.execute(query, parameters):
            yield LogRow(entry_id, request_id, Heads(*heads), entry)

    def _past_rows(self, clause: str, as_of: int | None, **parameters: object) -> Iterator[PastRow]:
        parameters["as_of"] = _LAST if as_of is None else as_of
        return map(PastRow._make, self._connection.execute(f"{_PAST_ROWS} {clause}", parameters))
