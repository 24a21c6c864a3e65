"""The JSON documents that hold a campaign's state, and changes to them. Each changes alone, so entries stay small."""

from collections.abc import Iterable, Mapping

from msgspec import Raw, Struct, json

Documents = Mapping[str, bytes]
"""By key: 'campaign', or a folder and a name, as in 'play/Ada'."""

encode = json.Encoder(order="deterministic").encode
_ABSENT = Raw(b"null")


class Change(Struct, frozen=True):
    """One document before and after an entry, or null where there is none."""

    key: str
    before: Raw
    after: Raw

    def reversed(self) -> "Change":
        return Change(self.key, self.after, self.before)


def play_key(character: str) -> str:
    return f"play/{character}"


def folder_of(key: str) -> str:
    return key.partition("/")[0]


def character_of(key: str) -> str | None:
    """The character whom a document belongs to, if any."""
    folder, _, name = key.partition("/")
    return name if folder in ("profile", "play") else None


def changes_between(before: Documents, after: Documents) -> tuple[Change, ...]:
    keys = [key for key in before.keys() | after.keys() if before.get(key) != after.get(key)]
    return tuple(Change(key, Raw(before.get(key, _ABSENT)), Raw(after.get(key, _ABSENT))) for key in sorted(keys))


def written_by(changes: Iterable[Change]) -> dict[str, bytes | None]:
    """Each document as the changes leave it, or None if they remove it."""
    return {change.key: None if change.after == _ABSENT else bytes(change.after) for change in changes}


def with_written(documents: Documents, written: Mapping[str, bytes | None]) -> dict[str, bytes]:
    return {key: document for key, document in {**documents, **written}.items() if document is not None}


def changed(documents: Documents, changes: Iterable[Change]) -> dict[str, bytes]:
    return with_written(documents, written_by(changes))
