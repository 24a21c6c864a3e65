"""The whole campaign as JSON, and making a campaign file from that or from a backup."""

import codecs
from pathlib import Path

import msgspec
from msgspec import Raw, Struct, json

from witsend.core.errors import InvalidInput
from witsend.core.limits import MAX_ARCHIVE_BYTES
from witsend.store import FORMAT, CampaignFile, Transaction, format_1_id, is_campaign
from witsend.store.backups import is_backups_folder, restore_newest
from witsend.table.log.append import append
from witsend.table.log.entries import read_entry
from witsend.table.log.history import entry_at
from witsend.table.log.integrity import faults
from witsend.table.log.revisions import read_revision
from witsend.table.migration.file import MigratingFile

_MARK = "witsend-campaign"


class _Row(Struct, omit_defaults=True):
    entry: Raw
    request_id: str | None = None
    revisions: list[Raw] = []


class _Archive(Struct):
    format: str
    version: int
    log: list[_Row]
    id: str = ""


def dump(transaction: Transaction) -> bytes:
    """The log is the whole campaign, since the state is its changes applied in order. One entry to a line."""
    rows = (
        json.encode(_Row(Raw(row.entry), row.request_id, list(map(Raw, transaction.revisions_by(row.id)))))
        for row in transaction.oldest_first()
    )
    head = json.encode({"format": _MARK, "version": FORMAT, "id": transaction.campaign_id()}).removesuffix(b"}")
    return b'%b,"log":[\n%b\n]}\n' % (head, b",\n".join(rows))


def restore(source: Path | bytes, path: Path) -> None:
    """Make a new campaign file from a dump, a backup, or the newest of a folder of backups, if it is sound."""
    if isinstance(source, Path) and is_backups_folder(source):
        restore_newest(source, lambda backup: restore(backup, path))
        return
    try:
        archive = json.decode(_in_utf_8(source if isinstance(source, bytes) else _dump_in(source)), type=_Archive)
        if archive.format != _MARK or archive.version > FORMAT:
            raise InvalidInput("That is not an exported campaign, or a newer Wit's End exported it.")
        campaign_id = archive.id or format_1_id(_compact(row.entry) for row in archive.log)
        with CampaignFile.creating(path, campaign_id) as transaction:
            _copy_log(archive, transaction)
            if problems := faults(transaction):
                raise InvalidInput(f"That exported campaign is damaged. {problems[0]}")
    except (msgspec.DecodeError, RecursionError, UnicodeError, OverflowError) as error:
        raise InvalidInput(f"That is not a whole exported campaign: {error}.") from None


def _copy_log(archive: _Archive, transaction: Transaction) -> None:
    if archive.version < FORMAT:
        from witsend.table.migration.format_1 import copy_log

        copy_log(((row.request_id, _compact(row.entry)) for row in archive.log), transaction)
        return
    for row in archive.log:
        revisions = (read_revision(_compact(revision)) for revision in row.revisions)
        revised = (revision.applied_to(entry_at(transaction, revision.id).action) for revision in revisions)
        append(transaction, read_entry(_compact(row.entry)), revised, row.request_id)


def _compact(stored: Raw) -> bytes:
    """An editor may have laid the JSON out anew and escaped its accents, and documents are compared as bytes."""
    return json.encode(json.decode(stored))


def _in_utf_8(content: bytes) -> bytes:
    """PowerShell saves what it is piped as UTF-16."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16").encode()
    return content.removeprefix(codecs.BOM_UTF8)


def _dump_in(source: Path) -> bytes:
    """The start of the file is looked at first, so that a large one of another kind is never loaded."""
    try:
        if source.is_file() and is_campaign(source):
            with MigratingFile(source).reading() as transaction:
                return dump(transaction)
        with source.open("rb") as file:
            if not file.peek().lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):  # after any byte order mark
                raise InvalidInput(f"{source} is not a backup, nor a whole exported campaign as JSON.")
            if source.stat().st_size > MAX_ARCHIVE_BYTES:
                raise InvalidInput(
                    f"{source} is too large. A campaign as JSON can be at most {MAX_ARCHIVE_BYTES / 1e6:g} MB. "
                    "Restore from a backup, which has no limit."
                )
            return file.read()
    except OSError as error:
        raise InvalidInput(f"{source} cannot be read: {error.strerror}.") from None
