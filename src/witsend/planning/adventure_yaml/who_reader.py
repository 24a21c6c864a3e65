"""Reading what a step says of the party: names, `who` and party tests."""

import re
from collections.abc import Mapping
from typing import Any

from witsend.adventure.events import Vocabulary
from witsend.adventure.model import (
    ANYONE,
    EVERYONE,
    NOBODY,
    PartyTest,
    Pick,
)
from witsend.core.errors import InvalidInput
from witsend.core.names import find_name, folded
from witsend.core.values import read_text, read_value, whole_number
from witsend.core.values.documents import MappingReader, each, mapping
from witsend.planning.adventure_yaml import keys

_OTHER_WORDS = {"all": EVERYONE, "any": ANYONE, "someone": ANYONE, "no one": NOBODY, "none": NOBODY}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class WhoReader:
    def __init__(self, vocabulary: Vocabulary, *, whole_names: bool = False) -> None:
        self._vocabulary = vocabulary
        self._rules = vocabulary.rules
        self._whole_names = whole_names

    def party_test(self, written: object) -> PartyTest:
        """A milestone alone stands for anyone reaching it."""
        if isinstance(written, str):
            return PartyTest(self.milestone(written))
        wanted = f"a party test, as in {{reached: {next(iter(self._rules.milestones), 'MILESTONE')}, by: anyone}}"
        given = MappingReader(mapping(written, wanted), "key", keys.TEST_KEYS, "in a party test")
        if "reached" not in given:
            raise InvalidInput(f"A party test needs 'reached'. Give {wanted}.")
        return PartyTest(given.read("reached", self.milestone, ""), given.read("by", self.by, ANYONE))

    def milestone(self, typed: object) -> str:
        return find_name("milestone", typed, self._rules.milestones, f"in the {self._rules.name} rules")

    def by(self, typed: object) -> str | int:
        """The `by` of a party test."""
        word = folded(read_text(typed))
        if word in (ANYONE, EVERYONE, NOBODY):
            return word
        if self._is_word(typed, word) and word in _OTHER_WORDS:
            return _OTHER_WORDS[word]
        count = re.sub("^at least | or more$", "", read_text(typed).lower())
        if self._is_word(typed, word) and count in _NUMBERS:
            return _NUMBERS.index(count) + 1
        return self._name(typed) if whole_number(count) is None else int(read_value(keys.HEADCOUNT, count))

    def who(self, typed: object) -> tuple[str, ...] | Pick:
        if isinstance(typed, list) and len(typed) == 1 and isinstance(typed[0], Mapping):
            typed = typed[0]
        if isinstance(typed, Mapping):
            return self._pick(typed)
        if self._is_word(typed, "random"):
            return Pick("random")
        if isinstance(typed, str) and typed not in self._vocabulary.sheets:
            typed = typed.split(",")
        names = each(typed, lambda name: "all" if folded(str(name)) == "all" else self._name(name))
        if not names:
            raise InvalidInput("who is empty. Name someone, or leave it out for everyone.")
        return ("all",) if "all" in names else tuple(dict.fromkeys(names))

    def _pick(self, typed: Mapping[str, Any]) -> Pick:
        given = MappingReader(typed, "key", keys.PICK_KEYS, "in who")
        if sum(how in given for how in keys.PICK_KEYS) != 1:
            raise InvalidInput("who takes one of {random: N}, {lowest: COUNTER} and {highest: COUNTER}, or names.")
        if "random" in given:
            return Pick("random", given.read("random", lambda count: read_value(keys.HEADCOUNT, count), 1))
        how: Any = "lowest" if "lowest" in given else "highest"
        where = f"in the {self._rules.name} rules"
        return Pick(
            how, counter=given.read(how, lambda name: find_name("counter", name, self._counters(how), where), "")
        )

    def _counters(self, key: str) -> list[str]:
        if not self._rules.counters:
            raise InvalidInput(f"The {self._rules.name} rules have no counter for '{key}' to test. Leave it out.")
        return list(self._rules.counters)

    def _is_word(self, typed: object, word: str) -> bool:
        """A character's name comes before any word that a file need not use."""
        return folded(str(typed)) == word and word not in map(folded, self._vocabulary.sheets)

    def _name(self, typed: object) -> str:
        return find_name("character", typed, self._vocabulary.sheets, "in the party", prefix=not self._whole_names)
