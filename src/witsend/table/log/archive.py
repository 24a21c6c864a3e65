"""The whole campaign as JSON, and checking that a file is sound."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct, json

from witsend.core.errors import InvalidInput
from witsend.core.facts import Changed
from witsend.core.limits import MAX_ARCHIVE_BYTES
from witsend.store import FORMAT, CampaignFile, Heads, LogRow, Transaction, is_campaign
from witsend.store.backups import newest_first
from witsend.table.log.entries import Entry, read_entry
from witsend.table.state.documents import Documents, encode, state_of, written_by

_MARK = "witsend-campaign"
_Moment = Annotated[datetime, Meta(tz=True)]


class _Row(Struct):
    request_id: str | None
    last_action: int
    last_undo: int
    entry: Raw


class _Archive(Struct):
    format: str
    version: int
    log: list[_Row]


def dump(transaction: Transaction) -> bytes:
    """The log is the whole campaign, since the state is its changes applied in order. One entry to a line."""
    rows = (encode(_Row(row.request_id, *row.heads, Raw(row.entry))) for row in transaction.oldest_first())
    return b'{"format":"%b","version":%d,"log":[\n%b\n]}\n' % (_MARK.encode(), FORMAT, b",\n".join(rows))


def restore(source: Path | bytes, path: Path) -> None:
    """Make a new campaign file from a dump, a backup, or the newest of a folder of backups, if it is sound."""
    if isinstance(source, Path) and (source.is_dir() or source.suffix == ".backups"):
        if not (backups := newest_first(source)):
            raise InvalidInput(f"{source} holds no automatic backups. The first is made in a campaign's second hour.")
        source = backups[0]
    content = source if isinstance(source, bytes) else _dump_in(source)
    try:
        archive = json.decode(content.removeprefix(BOM_UTF8), type=_Archive)
        if archive.format != _MARK or archive.version > FORMAT:
            raise InvalidInput("That is not an exported campaign, or a newer Wit's End exported it.")
        with CampaignFile.creating(path) as transaction:
            for entry_id, row in enumerate(archive.log, 1):
                # Encoded afresh, as an editor may have laid the JSON out anew, and documents are compared as bytes.
                entry = json.format(row.entry, indent=-1)
                transaction.append(LogRow(entry_id, row.request_id, Heads(row.last_action, row.last_undo), entry))
                transaction.put(written_by(read_entry(entry).action.changes))
            if problems := faults(transaction):
                raise InvalidInput(f"That exported campaign is damaged. {problems[0]}")
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError, OverflowError) as error:
        raise InvalidInput(f"That is not a whole exported campaign: {error}.") from None


def _dump_in(source: Path) -> bytes:
    """The start of the file is looked at first, so that a large one of another kind is never loaded."""
    try:
        if source.is_file() and is_campaign(source):
            with CampaignFile(source).reading() as transaction:
                return dump(transaction)
        with source.open("rb") as file:
            if not file.peek().removeprefix(BOM_UTF8).lstrip().startswith(b"{"):
                raise InvalidInput(f"{source} is not a backup, nor a whole exported campaign as JSON in UTF-8.")
            if source.stat().st_size > MAX_ARCHIVE_BYTES:
                raise InvalidInput(
                    f"{source} is too large. A campaign as JSON can be at most {MAX_ARCHIVE_BYTES / 1e6:g} MB. "
                    "Restore from a backup, which has no limit."
                )
            return source.read_bytes()
    except OSError as error:
        raise InvalidInput(f"{source} cannot be read: {error.strerror}.") from None


def faults(transaction: Transaction) -> list[str]:
    """What is wrong with the file, its log, or the state stored beside the log."""
    problems = [f"SQLite: {damage}" for damage in transaction.damage()]
    folded: dict[str, bytes | None] = {}
    counters_told: dict[frozenset[str], int] = {}
    for expected_id, row in enumerate(transaction.oldest_first(), 1):
        try:
            entry = read_entry(row.entry)
            msgspec.convert(entry.at, _Moment)
        except msgspec.DecodeError as error:
            return [*problems, f"Entry {row.id} cannot be read: {error}."]
        action = entry.action
        if not expected_id == row.id == action.id >= max(row.heads) or row.heads.last_action < 1:
            return [*problems, f"Entry {expected_id} is missing or out of place."]
        if any(written_by((change.reversed(),)) != {change.key: folded.get(change.key)} for change in action.changes):
            return [*problems, f"Entry {row.id} does not follow from the entries before it."]
        folded |= written_by(action.changes)
        counters_told |= dict.fromkeys(_counters_in(entry), row.id)
    stored = transaction.documents()
    problems += [
        f"The stored {key} is not what the log leads to."
        for key in {*folded, *stored}
        if folded.get(key) != stored.get(key)
    ]
    return problems or _unreadable(stored, counters_told)


def _counters_in(entry: Entry) -> Iterator[frozenset[str]]:
    """For each account, those that it ends with, and then with those that it says have changed."""
    for result in (result for action in (entry.action, *entry.revisions) for result in action.results):
        for account in filter(None, (result.account, *result.believed.values())):
            yield (held := frozenset(account.counters))
            yield held.union(fact.counter for fact in account.facts if isinstance(fact, Changed))


def _unreadable(documents: Documents, counters_told: Mapping[frozenset[str], int]) -> list[str]:
    try:
        rules = state_of(documents).rules
    except msgspec.DecodeError as error:
        return [f"The stored state cannot be read: {error}."]
    return [
        f"Entry {entry} does not hold the counters of the {rules.name} rules."
        for counters, entry in counters_told.items()
        if counters != rules.counters.keys()
    ]
