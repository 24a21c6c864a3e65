"""The `party` of a scenario file, or the campaign's in its place."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec import structs

from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import Declared, fields_of
from witsend.core.limits import MAX_PARTY
from witsend.core.names import find_name, folded, tidy_name
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import read_text
from witsend.core.values.documents import MappingReader, each, mapping
from witsend.formats import Contents, FoundCharacter
from witsend.planning.scenario.model import Member

if TYPE_CHECKING:
    from witsend.table.state.current import Character, State

MEMBER_KEYS = {
    "name": "What they are called. With a file of several characters, which of them is meant",
    "file": "A character or party file, from the scenario's folder. Fields given beside it take the place of its own",
}


def as_they_stand(character: "Character") -> Member:
    return Member(character.name, character.sheet, character.mind, character.profile.given_values(), is_new=False)


def remarks_on(character: "Character") -> list[str]:
    pending = f"{character.name} has a roll or a choice pending, and what it may do is left out."
    return [pending] if character.underway else []


class PartyReader:
    def __init__(
        self, rules: AnyRuleSet, options: Declared, state: "State | None", open_file: Callable[[object], Contents]
    ) -> None:
        self._rules = rules
        self._options = options
        self._state = state
        self._open_file = open_file
        self.members: dict[str, Member] = {}
        self.remarks: list[str] = []

    def add_written(self, written: object) -> None:
        each(written, lambda entry: self.add_live([entry]) if isinstance(entry, str) else self._add_entry(entry))
        if not self.members:
            raise InvalidInput("The party is empty. Add someone, or leave it out to use the campaign's.")

    def add_live(self, who: Iterable[str]) -> None:
        if self._state is None:
            raise InvalidInput(
                f"There is no {self._rules.name} campaign to take characters from. Name one, or write "
                "them out under 'party', as in {name: Ada} with the fields of her sheet."
            )
        for character in self._state.party(who):
            self._add(as_they_stand(character).edited({}, self._rules, self._options))
            self.remarks += remarks_on(character)

    def _add_entry(self, entry: object) -> None:
        fields = self._rules.counter_fields() | fields_of(self._rules.sheet_type)
        given = mapping(entry, "a character such as {name: Ada}, {file: ada.gcs} or a name from the campaign")
        # Which members a group of counters has, such as Bonds, is known only from the sheet.
        groups = tuple(f"{folded(group)} " for group in self._rules.counter_groups)
        fields |= {key: self._rules.counter_field(key) for key in given if folded(key).startswith(groups)}
        written = MappingReader(given, "field", [*MEMBER_KEYS, *fields], f"on a {self._rules.name} sheet")
        name = written.read("name", lambda typed: tidy_name("character", read_text(typed)), "")
        values = written.values(fields)
        if "file" not in written:
            self._add_new(name, values)
        for found in written.read("file", lambda path: self._found_in(path, name), ()):
            self._add_new(found.name, {**found.counters, **found.sheet, **values})
            self.remarks += [f"{found.name}: {remark}" for remark in found.remarks]

    def _found_in(self, path: object, name: str) -> list[FoundCharacter]:
        contents = self._open_file(path)
        if not contents.characters:
            raise InvalidInput(f"{quoted(path)} holds no character. It was read as: {contents.kind}.")
        if not name:
            return list(contents.characters)
        if len(contents.characters) == 1:
            return [structs.replace(contents.characters[0], name=name)]
        by_name = {found.name: found for found in contents.characters}
        return [by_name[find_name("character", name, by_name, f"in {quoted(path)}")]]

    def _add_new(self, name: str, values: Mapping[str, Any]) -> None:
        self._add(Member.new(tidy_name("character", name), values, self._rules, self._options))

    def _add(self, member: Member) -> None:
        key = folded(member.name)
        if key == "all":
            raise InvalidInput("'all' stands for everyone, so it cannot be a name. Choose another.")
        if key in self.members:
            raise InvalidInput(f"{quoted(member.name)} is in the party twice. Give one of them another name.")
        if len(self.members) == MAX_PARTY:
            raise InvalidInput(f"A party can have at most {MAX_PARTY} characters.")
        self.members[key] = member
