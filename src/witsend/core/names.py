"""Matching the names that people type."""

import re
import unicodedata
from collections.abc import Iterable

from witsend.core.errors import AmbiguousName, InvalidInput, UnknownName, quoted
from witsend.core.limits import MAX_NAME_LENGTH


def folded(name: str) -> str:
    """The form in which names are compared: 'Self Control', 'self-control' and 'self_control' are one."""
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", name).casefold()).strip()


def find_name(kind: str, typed: object, known: Iterable[str], where: str = "", *, prefix: bool = False) -> str:
    """The known name that was meant. With `prefix`, an unambiguous start of it will do."""
    by_folded = {folded(name): name for name in known}
    wanted = folded(str(typed))
    if wanted in by_folded:
        return by_folded[wanted]
    matches = [name for key, name in by_folded.items() if prefix and wanted and key.startswith(wanted)]
    if len(matches) > 1:
        raise AmbiguousName(f"{quoted(typed)} could be {' or '.join(matches)}. Type more of the name.")
    if not matches:
        raise UnknownName(kind, typed, by_folded.values(), where)
    return matches[0]


def tidy_name(kind: str, typed: str) -> str:
    """A new name as it will be kept: one line of printable text."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not folded(name):
        raise InvalidInput(f"A {kind} needs a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise InvalidInput(f"The name of a {kind} can be at most {MAX_NAME_LENGTH} characters long.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise InvalidInput(f"The name {quoted(name)} holds a character that cannot be printed. Leave it out.")
    return name


def public_name(declared: type) -> str:
    """What a class is called in commands and files: SelfControl is `self-control`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "-", declared.__name__).lower()
