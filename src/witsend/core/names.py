"""Matching the names that people type."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from witsend.core.errors import AmbiguousName, InvalidInput, UnknownName, quoted
from witsend.core.limits import MAX_NAME_LENGTH


def folded(name: str) -> str:
    """The form in which names are compared: 'Self Control', 'self-control' and 'self_control' are one."""
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", name).casefold()).strip()


def find_name(kind: str, typed: object, known: Iterable[str], where: str = "", *, prefix: bool = False) -> str:
    """The known name that was meant. With `prefix`, an unambiguous start of it, or else of a later word, will do."""
    by_folded = {folded(name): name for name in known}
    wanted = folded(str(typed))
    if wanted in by_folded:
        return by_folded[wanted]
    matches = names_starting(wanted, by_folded.values()) if prefix else []
    if len(matches) > 1:
        raise AmbiguousName(f"{quoted(typed)} could be {' or '.join(matches)}. Type more of the name.")
    if not matches:
        raise UnknownName(kind, typed, by_folded.values(), where)
    return matches[0]


def names_starting(typed: str, known: Collection[str]) -> list[str]:
    if not (wanted := folded(typed)):
        return []
    at_the_start = [name for name in known if folded(name).startswith(wanted)]
    return at_the_start or [name for name in known if f" {wanted}" in folded(name)]


def tidy_name(kind: str, typed: str) -> str:
    """A new name as it will be kept: one line of printable text."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not folded("".join(letter for letter in name if unicodedata.category(letter) != "Cf")):
        raise InvalidInput(f"A {kind} needs a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise InvalidInput(f"The name of a {kind} can be at most {MAX_NAME_LENGTH} characters long.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise InvalidInput(f"The name {quoted(name)} holds a character that cannot be printed. Leave it out.")
    return name


def public_name(declared: type) -> str:
    """What a class is called in commands and files: SelfControl is `self-control`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "-", declared.__name__).lower()
