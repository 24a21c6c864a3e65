"""A campaign file of any released format, seen as one of the current format."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from witsend.core.campaign_names import SUFFIX, backups_folder
from witsend.store import FORMAT, CampaignFile, Transaction
from witsend.store.backups import TIME_IN_NAMES

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory


class MigratingFile(CampaignFile):
    """Reading an older file leaves it as it is. The first write migrates it, and keeps a copy for the older release."""

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with super().reading() as transaction:
            if transaction.format() == FORMAT:
                yield transaction
            else:
                with self._migrated_copy(transaction) as migrated:
                    yield migrated

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with super().writing() as transaction:
            if transaction.format() < FORMAT:
                with self._migrated_copy(transaction) as migrated:
                    self._keep_original()
                    transaction.replace_with(migrated)
            yield transaction

    @contextmanager
    def _migrated_copy(self, old: Transaction) -> Iterator[Transaction]:
        status = self.path.stat()  # it cannot change while a transaction is open
        version = (status.st_ino, status.st_size, status.st_mtime_ns, old.last_id())
        copy = _copies.get(self.path)
        if not copy or copy.version != version:
            copy = _copies[self.path] = _migrated(old, version)
        with copy.file.reading() as transaction:
            yield transaction

    def _keep_original(self) -> None:
        """Among the backups, named as format 1 named them. Those are never pruned."""
        folder = backups_folder(self.path)
        original = folder / f"{datetime.now(UTC):{TIME_IN_NAMES}}{SUFFIX}"
        with suppress(OSError):  # copying will say what is wrong
            folder.mkdir(exist_ok=True)
        if not original.exists():
            self.copy_to(original)


class _Copy(NamedTuple):
    version: tuple[int, ...]
    """Tells one content of the older file from another."""
    file: CampaignFile
    folder: "TemporaryDirectory[str]"
    """Deleted when nothing refers to it any more, or else when the program ends."""


_copies: dict[Path, _Copy] = {}


def _migrated(old: Transaction, version: tuple[int, ...]) -> _Copy:
    from tempfile import TemporaryDirectory  # few commands meet an older file, and all would wait for these

    from witsend.table.migration.format_1 import copy_file

    folder = TemporaryDirectory(prefix="witsend-", ignore_cleanup_errors=True)
    path = Path(folder.name) / f"migrated{SUFFIX}"
    with CampaignFile.creating(path, old.campaign_id()) as new:
        copy_file(old, new)
    return _Copy(version, CampaignFile(path), folder)
