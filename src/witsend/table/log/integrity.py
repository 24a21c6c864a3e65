"""Checking that a campaign file is sound."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta

from witsend.core.facts import Changed
from witsend.store import Transaction
from witsend.table.log.entries import Action, read_entry
from witsend.table.log.history import entry_at
from witsend.table.log.revisions import read_revision
from witsend.table.state.codec import state_of
from witsend.table.state.documents import Documents, written_by

_Moment = Annotated[datetime, Meta(tz=True)]


def faults(transaction: Transaction) -> list[str]:
    """What is wrong with the file, its log, or the state stored beside the log."""
    problems = [f"SQLite: {damage}" for damage in transaction.damage()]
    led_to: dict[str, bytes | None] = {}
    counters_told: dict[frozenset[str], int] = {}
    for expected_id, row in enumerate(transaction.oldest_first(), 1):
        try:
            entry = read_entry(row.entry)
            msgspec.convert(entry.at, _Moment)
            revisions = map(read_revision, transaction.revisions_by(row.id))
            revised = [revision.applied_to(entry_at(transaction, revision.id).action) for revision in revisions]
        except msgspec.DecodeError as error:
            return [*problems, f"Entry {row.id} cannot be read: {error}."]
        action = entry.action
        if not expected_id == row.id == action.id >= max(row.heads) or row.heads.last_action < 1:
            return [*problems, f"Entry {expected_id} is missing or out of place."]
        if any(written_by((change.reversed(),)) != {change.key: led_to.get(change.key)} for change in action.changes):
            return [*problems, f"Entry {row.id} does not follow from the entries before it."]
        led_to |= written_by(action.changes)
        for one in (action, *revised):
            counters_told |= dict.fromkeys(_counters_in(one), row.id)
    stored = transaction.documents()
    problems += [
        f"The stored {key} is not what the log leads to."
        for key in sorted({*led_to, *stored})
        if led_to.get(key) != stored.get(key)
    ]
    return problems or _unreadable(stored, counters_told)


def _counters_in(action: Action) -> Iterator[frozenset[str]]:
    """For each account, those that it ends with, and then with those that it says have changed."""
    for result in action.results:
        for account in filter(None, (result.account, *result.believed.values())):
            yield (held := frozenset(account.counters))
            yield held.union(fact.counter for fact in account.facts if isinstance(fact, Changed))


def _unreadable(documents: Documents, counters_told: Mapping[frozenset[str], int]) -> list[str]:
    try:
        rules = state_of(documents).rules
    except msgspec.DecodeError as error:
        return [f"The stored state cannot be read: {error}."]
    if rules.rule_file:  # its counters can have changed since
        return []
    return [
        f"Entry {entry} does not hold the counters of the {rules.name} rules."
        for counters, entry in counters_told.items()
        if {key for key in counters if key.partition(" ")[0] not in rules.counter_groups} != rules.counters.keys()
    ]
