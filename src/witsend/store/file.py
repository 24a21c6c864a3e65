"""Opening, creating and copying a campaign file safely.

People copy, e-mail and sync this file, so it uses the rollback journal and short connections: between two commands it
is always whole by itself, which a write-ahead log would not be.
"""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path, PurePath

from witsend.core.campaign_names import pointer_to_backups
from witsend.core.errors import CampaignFileError
from witsend.store.transaction import FORMAT, Transaction

_APPLICATION_ID = b"WITS"
_BUSY_SECONDS = 15
_LOOK_ONLY = "mode=ro&immutable=1"
_SETTINGS = "PRAGMA trusted_schema = OFF; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON"

DAMAGED = "is damaged, and was left as it is. To go back to a backup, see `witsend restore --help`."
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "is being held by another program. Close that, or try again.",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is. Allow writing, or work on a copy.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that its folder exists and that you may write there.",
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full. Nothing was changed. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Nothing was changed. Check the disk, which may be full.",
}


class CampaignFile:
    def __init__(self, path: Path) -> None:
        """Refuses a file that is not a campaign before a connection, which might repair or lock it, is made."""
        try:
            self.path = path.absolute()
            is_ours = is_campaign(path)
        except FileNotFoundError:
            advice = pointer_to_backups(path) or "Start one with `witsend new`."
            raise CampaignFileError(f"There is no campaign at {path}. {advice}") from None
        except OSError as error:
            raise CampaignFileError(f"{path} cannot be read: {error.strerror}.") from None
        if not is_ours:
            raise CampaignFileError(f"{path} is not a Wit's End campaign. It was left as it is.")

    @staticmethod
    @contextmanager
    def creating(path: Path, campaign_id: str) -> Iterator[Transaction]:
        """The first transaction of a new file, which appears whole or not at all."""
        with _new_file(path) as draft, _connected(draft, path) as connection:
            connection.execute("BEGIN IMMEDIATE")
            connection.execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}")
            transaction = Transaction(connection)
            transaction.create_tables(campaign_id)
            yield transaction
            connection.execute("COMMIT")

    def reading(self) -> AbstractContextManager[Transaction]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Transaction]:
        """Takes the write lock at once, so that what is read inside cannot go stale."""
        return self._transaction("BEGIN IMMEDIATE")

    def copy_to(self, path: Path) -> None:
        """A consistent copy, even while others write. A damaged file is refused, lest it pass for a backup."""
        with _new_file(path) as draft, _connected(self.path, self.path) as source, _connected(draft, path) as copy:
            source.backup(copy)
            if Transaction(copy).damage():
                raise CampaignFileError(f"{self.path} {DAMAGED}")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Transaction]:
        with _connected(self.path, self.path) as connection:
            connection.execute(begin)
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise CampaignFileError(
                    f"{self.path} was saved by a newer Wit's End (format {version}). Upgrade to open it."
                )
            yield Transaction(connection)
            connection.execute("COMMIT")


def is_campaign(path: Path) -> bool:
    """By its header, whatever it is called and even if it is damaged. Raises OSError if it cannot be read."""
    # On POSIX, closing a file frees every lock that the process has on it, so another program could write in the middle
    # of another thread's transaction. SQLite knows to put its own closing off, and so is asked first.
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri_of(path.absolute(), _LOOK_ONLY), uri=True)) as glance:
        glance.execute("PRAGMA writable_schema = ON")  # or a file that is in the middle of growing counts as corrupt
        if glance.execute("PRAGMA application_id").fetchone() == (int.from_bytes(_APPLICATION_ID),):
            return True
    with path.open("rb") as file:
        header = file.read(100)
    return header.startswith(b"SQLite format 3\0") and header[68:72] == _APPLICATION_ID


def uri_of(path: PurePath, query: str) -> str:
    """SQLite takes no host, so the server of a Windows share has to be part of the path."""
    return f"{re.sub('^file://(?!/)', 'file:////', path.as_uri())}?{query}"


@contextmanager
def _connected(path: Path, known_as: Path) -> Iterator[sqlite3.Connection]:
    """Closing the connection rolls back whatever was not committed."""
    try:
        uri = uri_of(path.absolute(), "mode=rw")
        with closing(sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None)) as connection:
            try:
                connection.executescript(_SETTINGS)
            except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes
                raise sqlite3.DatabaseError("malformed database schema") from None
            yield connection
    except sqlite3.DatabaseError as error:
        if not path.exists():
            gone = f"{known_as} is no longer there: it was moved or deleted. {pointer_to_backups(known_as)}"
            raise CampaignFileError(gone.strip()) from error
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise CampaignFileError(f"{known_as} {_TROUBLES.get(primary_code, DAMAGED)} (SQLite: {error})") from error


@contextmanager
def _new_file(path: Path) -> Iterator[Path]:
    """A draft beside `path` that takes its name once it is complete."""
    draft = path.parent / f".{os.urandom(8).hex()}.draft"
    if not path.name:
        raise CampaignFileError("The file needs a name, such as nightfall.witsend.")
    try:
        if path.exists():
            raise CampaignFileError(f"{path} already exists, and was left as it is. Choose another name.")
        draft.touch(exist_ok=False)
        try:
            yield draft
            path.touch(exist_ok=False)  # claims the name, so that of two rivals only one succeeds
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CampaignFileError(f"{path} cannot be created: {error.strerror}.") from None
