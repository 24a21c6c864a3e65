"""Copying the log and the state of a format 1 campaign into the current format.

No rule is run. Every document and command is rewritten wherever it appears, so that old entries can still be undone and
amended.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from msgspec import Struct, ValidationError, json, structs

from witsend.store import Transaction
from witsend.table.log.append import append
from witsend.table.log.entries import Action, Entry
from witsend.table.migration.format_1_parts import upgraded_action, upgraded_document
from witsend.table.state.documents import changes_between


class _OldEntry(Struct):
    at: str
    author: str
    action: dict[str, Any]
    revisions: list[dict[str, Any]] = []


def copy_file(old: Transaction, new: Transaction) -> None:
    copy_log(((row.request_id, row.entry) for row in old.oldest_first()), new)
    # The state comes from the file, and not from its log, so that `check` still finds any difference between them.
    new.put(dict.fromkeys(new.documents()))
    with _as_damage():
        documents = old.documents()
        rules = json.decode(documents["campaign"])["rules"]
        for key, document in documents.items():
            new.put(dict(_documents(rules, key, document)))


def copy_log(rows: Iterable[tuple[str | None, bytes]], new: Transaction) -> None:
    """`rows` are each entry's request id and JSON, oldest first."""
    rules = ""
    with _as_damage():
        for request_id, stored in rows:
            old = json.decode(stored, type=_OldEntry)
            rules = rules or old.action["command"]["rules"]
            revised = (_action(rules, revision) for revision in old.revisions)
            append(new, Entry(old.at, old.author, _action(rules, old.action)), revised, request_id)


def _action(rules: str, old: dict[str, Any]) -> Action:
    before: dict[str, bytes] = {}
    after: dict[str, bytes] = {}
    for change in old.get("changes", ()):
        for documents, document in ((before, change["before"]), (after, change["after"])):
            if document is not None:
                documents.update(_documents(rules, change["key"], json.encode(document)))
    action = json.decode(json.encode(upgraded_action(old) | {"changes": []}), type=Action)
    return structs.replace(action, changes=changes_between(before, after))


@lru_cache(maxsize=1024)  # what one entry leaves is what a later one finds
def _documents(rules: str, key: str, document: bytes) -> tuple[tuple[str, bytes], ...]:
    upgraded = upgraded_document(rules, key, json.decode(document))
    return tuple((new_key, json.encode(new)) for new_key, new in upgraded.items())


@contextmanager
def _as_damage() -> Iterator[None]:
    """The parts are plain JSON while they are rewritten, so one of the wrong shape fails in any of these ways."""
    try:
        yield
    except ValidationError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ValidationError(f"Part of it is not as format 1 stored it: {error!r}") from error
