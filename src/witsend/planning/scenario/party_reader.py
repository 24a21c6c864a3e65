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
from witsend.formats import Contents, FoundCharacter
from witsend.planning.scenario.model import Member
from witsend.planning.scenario.yaml_mapping import Written, each, mapping

if TYPE_CHECKING:
    from witsend.table.state.current import Character, State

MEMBER_KEYS = {
    "name": "What they are called. With a file of several characters, which of them is meant",
    "file": "A character or party file, from the scenario's folder. Fields given beside it take the place of its own",
}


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
                f"There is no {self._rules.name} campaign to take characters from. Name one with -c FILE, or write "
                "them out under 'party', as in {name: Ada} with the fields of her sheet."
            )
        for character in self._state.party(who):
            self._add_as_they_stand(character)

    def _add_as_they_stand(self, character: "Character") -> None:
        # The scenario's options can change what follows from a sheet.
        sheet = self._rules.make_sheet(character.profile.given_values(), self._options)
        mind = character.mind if sheet == character.sheet else self._rules.override(sheet, character.mind, {})
        self._add(Member(character.name, sheet, mind))
        if character.underway:
            self.remarks.append(f"{character.name} has a roll or a choice pending, and what it may do is left out.")

    def _add_entry(self, entry: object) -> None:
        fields = self._rules.counter_fields() | fields_of(self._rules.sheet_type)
        given = mapping(entry, "a character such as {name: Ada}, {file: ada.gcs} or a name from the campaign")
        written = Written(given, "field", [*MEMBER_KEYS, *fields], f"on a {self._rules.name} sheet")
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
        _, sheet, mind = self._rules.new_character(values, self._options)
        self._add(Member(tidy_name("character", name), sheet, mind))

    def _add(self, member: Member) -> None:
        key = folded(member.name)
        if key == "all":
            raise InvalidInput("'all' stands for everyone, so it cannot be a name. Choose another.")
        if key in self.members:
            raise InvalidInput(f"{quoted(member.name)} is in the party twice. Give one of them another name.")
        if len(self.members) == MAX_PARTY:
            raise InvalidInput(f"A party can have at most {MAX_PARTY} characters.")
        self.members[key] = member
