"""A campaign file of any released format, seen as one of the current format."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from witsend.core.campaign_names import SUFFIX, backups_folder
from witsend.store import FORMAT, CampaignFile, Transaction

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
                with self._migrated_copy() as migrated:
                    yield migrated

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with super().writing() as transaction:
            if transaction.format() < FORMAT:
                with self._migrated_copy() as migrated:
                    self._keep_original()
                    transaction.replace_with(migrated)
            yield transaction

    @contextmanager
    def _migrated_copy(self) -> Iterator[Transaction]:
        """Called inside a transaction, so the file cannot change meanwhile."""
        status = self.path.stat()
        copy = _migrated(self.path, (status.st_ino, status.st_size, status.st_mtime_ns))
        with copy.file.reading() as transaction:
            yield transaction

    def _keep_original(self) -> None:
        """Among the backups, named as format 1 named them. Those are never pruned."""
        folder = backups_folder(self.path)
        original = folder / f"{datetime.now(UTC):%Y-%m-%d-%H%M}Z{SUFFIX}"
        with suppress(OSError):  # copying will say what is wrong
            folder.mkdir(exist_ok=True)
        if not original.exists():
            self.copy_to(original)


class _Copy(NamedTuple):
    file: CampaignFile
    folder: "TemporaryDirectory[str]"
    """Deleted when nothing refers to it any more."""


@lru_cache(maxsize=2)
def _migrated(path: Path, version: tuple[int, ...]) -> _Copy:
    """`version` tells one content of the file from another, for the cache."""
    from tempfile import TemporaryDirectory  # few commands meet an older file, and all would wait for these

    from witsend.table.migration.format_1 import copy_file

    folder = TemporaryDirectory(prefix="witsend-", ignore_cleanup_errors=True)
    copy = Path(folder.name) / path.name
    with CampaignFile(path).reading() as old, CampaignFile.creating(copy, old.campaign_id()) as new:
        copy_file(old, new)
    return _Copy(CampaignFile(copy), folder)
