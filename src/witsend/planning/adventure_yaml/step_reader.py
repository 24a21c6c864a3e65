"""Reading steps, groups and reactions."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from msgspec import structs, to_builtins

from witsend.adventure.chances import read_chance, way_chances
from witsend.adventure.counter_tests import plain_test, read_counter_test
from witsend.adventure.events import Vocabulary
from witsend.adventure.model import (
    MAX_STEPS,
    AdventureStep,
    Pick,
    Reaction,
    length_of,
)
from witsend.adventure.party import is_named
from witsend.core.errors import InvalidInput, UnknownName
from witsend.core.fields import Field, fields_of
from witsend.core.names import folded, public_name, tidy_name
from witsend.core.values import read_text, read_value
from witsend.core.values.documents import MappingReader, at, by_key, each, line_of, mapping
from witsend.formats.yaml_files import MAX_NESTING
from witsend.planning.adventure_yaml import keys
from witsend.planning.adventure_yaml.who_reader import WhoReader

_A_STEP = "a step such as {do: wait, duration: 1h}, {use: NAME} or {repeat: 3, steps: [...]}"


class StepReader(WhoReader):
    def __init__(self, vocabulary: Vocabulary, *, whole_names: bool = False) -> None:
        super().__init__(vocabulary, whole_names=whole_names)
        self._depth = 0
        self._of_group: tuple[str, ...] | Pick = ()
        """The `who` of the groups that are being read."""
        self.lines: dict[str, int] = {}
        """Where in the file each step was, by its key."""

    def steps(self, written: object, *, ways: bool = False) -> tuple[AdventureStep, ...]:
        """A list of steps, or with `ways` those of a `one_of`."""
        length = 0

        def read(item: object) -> AdventureStep:
            nonlocal length
            step = self.step(item, way=ways)
            length += length_of([step])
            if length > MAX_STEPS:
                raise InvalidInput(f"A scenario can have at most {MAX_STEPS:,} steps, with repeats written out.")
            return step

        if self._depth == MAX_NESTING:
            raise InvalidInput(f"This is nested too deeply. The limit is {MAX_NESTING} levels.")
        self._depth += 1
        steps = tuple(each(written, read))
        self._depth -= 1
        return steps

    def step(self, written: object, *, way: bool = False) -> AdventureStep:
        item = mapping({"steps": written} if way and isinstance(written, list) else written, _A_STEP)
        step, given = self._event(item, keys.STEP_KEYS) or self._group(item, way)
        step = structs.replace(
            step,
            label=given.read("label", _label, ""),
            who=given.read("who", self.who, ()),
            chance=given.read("chance", read_chance, None),
            test=given.read("if", self.party_test, None),
            repeat=given.read("repeat", lambda typed: read_value(keys.REPEAT, typed), 1),
            otherwise=given.read("else", self.steps, ()),
        )
        if "else" in given and not step.test and (way or step.chance is None):
            instead = "Add another way instead." if way else "Add one, or leave it out."
            raise InvalidInput(f"'else' needs {'an' if way else 'a chance or an'} 'if' that can fail. {instead}")
        return self._with_personal_keys(step, given, item)

    def reaction(self, written: object) -> Reaction:
        wanted = "a reaction such as {reached: MILESTONE, others: {do: EVENT}}"
        given = MappingReader(mapping(written, wanted), "key", keys.REACTION_KEYS, "in a reaction")
        if "reached" not in given or "others" not in given:
            raise InvalidInput(f"A reaction needs 'reached' and 'others'. Give {wanted}.")
        return Reaction(given.read("reached", self.milestone, ""), given.read("others", self._others, AdventureStep()))

    def _event(self, item: Mapping[str, Any], known: Iterable[str]) -> "_PartlyRead | None":
        """The step with only its event and that event's fields. None if it names no event."""
        named = [key for key, value in item.items() if folded(str(key)) in keys.EVENT_KEYS and value is not None]
        if not named:
            return None
        with at(item, named[-1]):
            if len(named) > 1:
                raise InvalidInput(f"A step has either '{folded(named[0])}' or '{folded(named[1])}'. Leave one out.")
            step = self._vocabulary.step_naming(folded(named[0]), item[named[0]], prefix=not self._whole_names)
        event_type = self._vocabulary.event_type(step)
        given = MappingReader(item, "field", [*known, *fields_of(event_type)], f"in {public_name(event_type)}")
        step = structs.replace(step, fields=self._values(given, fields_of(event_type)))
        self._vocabulary.event(step)
        return step, given

    def _group(self, item: Mapping[str, Any], way: bool) -> "_PartlyRead":
        typed = by_key(item)
        personal = [key for key in keys.PERSONAL_KEYS if folded(key) in typed]
        if personal and any(folded(key) in typed for key in keys.BRANCH_KEYS):
            raise InvalidInput(f"'{personal[0]}' goes on a step with an event. Move it to the steps within.")
        if "then" in typed:
            raise InvalidInput("What happens if the test passes goes under 'steps', not 'then'.")
        given = MappingReader(item, "key", [*keys.GROUP_KEYS, *keys.EVENT_KEYS], "in a step that has no event")
        if "steps" in given and "one_of" in given:
            raise InvalidInput("A step has either 'steps' or 'one_of'. Leave one out.")
        if not (way or "steps" in given or "one_of" in given or "else" in given):
            raise InvalidInput(f"This step has no event. Give {_A_STEP}.")
        outside = self._of_group
        self._of_group = given.read("who", self.who, outside)
        step = AdventureStep(steps=given.read("steps", self.steps, ()), one_of=given.read("one_of", self._ways, ()))
        self._of_group = outside
        return step, given

    def _ways(self, written: object) -> tuple[AdventureStep, ...]:
        if not (ways := self.steps(written, ways=True)):
            raise InvalidInput("one_of is empty. List the ways that the story can go.")
        way_chances(ways)
        return ways

    def _others(self, written: object) -> AdventureStep:
        item = mapping(written, "one event, as in {do: wait, duration: 1h}")
        if not (begun := self._event(item, [*keys.EVENT_KEYS, "label", *keys.PERSONAL_KEYS])):
            raise InvalidInput("A reaction is one event. Name it with 'do' or 'use'.")
        step, given = begun
        return self._with_personal_keys(structs.replace(step, label=given.read("label", _label, "")), given, item)

    def _with_personal_keys(self, step: AdventureStep, given: MappingReader, item: object) -> AdventureStep:
        if line := line_of(item):
            self.lines[step.key] = line
        return structs.replace(
            step,
            exceptions=given.read("for", lambda typed: self._exceptions(typed, step), {}),
            when=given.read("when", self._when, {}),
            chance_each=given.read("chance_each", read_chance, 1.0),
        )

    def _values(self, given: MappingReader, fields: Mapping[str, Field]) -> dict[str, Any]:
        def read(name: str, typed: object) -> Any:
            about = fields[name].about
            if about.skills and isinstance(typed, str) and typed.strip()[:1].isalpha():
                return self._name(typed)
            if about.names_character:
                with suppress(UnknownName):  # a healer can be a stranger, whom the forecast does not follow
                    return self._name(typed)
            return to_builtins(read_value(fields[name], typed))

        return given.each_value(read, fields)

    def _exceptions(self, typed: object, step: AdventureStep) -> dict[str, dict[str, Any]]:
        wanted, event_type = "a name and its fields, as in {Ada: {modifier: -2}}", self._vocabulary.event_type(step)
        fields, exceptions = fields_of(event_type), {}
        for key, own in mapping(typed, wanted).items():
            with at(typed, key):
                name = self._name(key)
                if not isinstance(who := step.who or self._of_group, Pick) and not is_named(who, name):
                    raise InvalidInput(f"{name} is not in this step. Add them to 'who', or drop this.")
                given = MappingReader(mapping(own, wanted), "field", fields, f"in {public_name(event_type)}")
                exceptions[name] = self._values(given, fields)
                self._vocabulary.event(structs.replace(step, exceptions=exceptions), name)
        return exceptions

    def _when(self, typed: object) -> dict[str, str]:
        def checked(counter: str, test: object) -> str:
            read_counter_test(counter, test)
            return plain_test(test)

        counters = self._counters("when")
        tests = mapping(typed, f"a counter and a test, as in {{{counters[0]}: '< 5'}}")
        return MappingReader(tests, "counter", counters, f"in the {self._rules.name} rules").each_value(checked)


_PartlyRead = tuple[AdventureStep, MappingReader]
"""A step as far as it has been read, and the keys that are left to read."""


def _label(typed: object) -> str:
    text = read_text(typed)
    return text and tidy_name("step", text)
