"""Matching the names that people type."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from witsend.core.errors import AmbiguousName, InvalidInput, UnknownName, quoted
from witsend.core.limits import MAX_NAME_LENGTH

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"\u00d7": "x"}
)
# Unicode does not split these into a letter and an accent.
_STROKED_AND_JOINED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"}
)


def plain_text(text: str) -> str:
    """On one line, with a keyboard's characters for the quotes, dashes and spaces of books and phones."""
    return " ".join(unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY)).split())


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """The form in which names are compared: 'Self Control', 'self-control' and 'self_control' are one."""
    return re.sub(r"[\s_-]+", " ", plain_text(name).casefold()).strip()


def unaccented(name: str) -> str:
    """Folded, and without accents. René and Rene can be two people, but either spelling finds one who is alone."""
    letters = unicodedata.normalize("NFKD", folded(name).translate(_STROKED_AND_JOINED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def capitalised(text: str) -> str:
    """With a capital first, and unlike `str.capitalize` leaving 'SP' and names alone."""
    return text[:1].upper() + text[1:]


def find_name(kind: str, typed: object, known: Iterable[str], where: str = "", *, prefix: bool = False) -> str:
    """The known name that was meant. With `prefix`, an unambiguous start of it, or else of a later word, will do."""
    names, wanted = list(known), str(typed)
    if wanted in names:
        return wanted
    if same := [name for name in names if folded(name) == folded(wanted)]:
        return same[-1]
    matches = [name for name in names if unaccented(name) == unaccented(wanted)]
    if prefix and not matches:
        matches = names_starting(wanted, names)
    if len(matches) > 1:
        raise AmbiguousName(f"{quoted(typed)} could be {' or '.join(matches)}. Type more of the name.")
    if not matches:
        raise UnknownName(kind, typed, names, where)
    return matches[0]


def names_starting(typed: str, known: Collection[str]) -> list[str]:
    """The names that start with what was typed, or else those with a later word that does."""
    if not (wanted := unaccented(typed)):
        return []
    # An accent that was typed narrows it down, but one that was left out does not.
    has_accents = wanted != folded(typed)
    return (
        [name for name in known if has_accents and folded(name).startswith(folded(typed))]
        or [name for name in known if unaccented(name).startswith(wanted)]
        or [name for name in known if f" {wanted}" in unaccented(name)]
    )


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
    return _kebab_case(declared.__name__)


@lru_cache(maxsize=4096)
def _kebab_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()
