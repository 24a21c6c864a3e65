"""What `tune` can vary: a field of some events, a step's chance or repeats, the party's sheets, or an option."""

from collections.abc import Collection, Iterator, Mapping

from msgspec import Struct, structs

from witsend.adventure.chances import repeat_chances, show_chance, way_chances
from witsend.adventure.editing import with_each_step
from witsend.adventure.events import Vocabulary
from witsend.adventure.model import MAX_STEPS, Adventure, AdventureStep, length_of
from witsend.core.errors import InvalidInput, Refused, quoted
from witsend.core.fields import About, Field, fields_of, given_values
from witsend.core.values import build, show_value
from witsend.planning.adventure_yaml.keys import STEP_KEYS
from witsend.planning.reports.findings import counted, listed
from witsend.planning.scenario.model import Scenario

Value = int | float | str
"""As a step or a sheet holds it. Only a chance is a float."""

CHANCE = Field("chance", "text", About(STEP_KEYS["chance"]), None, required=False)
CHANCE_EACH = Field(
    "chance_each", "text", About(STEP_KEYS["chance_each"], label="Chance for each"), 1.0, required=False
)

_MOST_STEPS_NAMED = 6


class Knob(Struct, frozen=True):
    scenario: Scenario
    field: Field
    keys: tuple[str, ...] = ()
    """Of the steps on which it is set."""
    character: str | None = None
    """If it is set for them alone."""

    def turned_to(self, value: Value) -> Scenario:
        return structs.replace(self.scenario, adventure=self.applied_to(self.scenario.adventure, value))

    def applied_to(self, adventure: Adventure, value: Value) -> Adventure:
        """Any adventure that has the knob's steps, with the value set on them."""
        return with_each_step(adventure, lambda step: self._changed(step, value) if step.key in self.keys else step)

    def room_for(self, values: Collection[Value]) -> Mapping[str, int]:
        """The most times that each step repeats, for those whose repeats vary."""
        return {}

    def show(self, value: Value) -> str:
        return show_chance(value) if isinstance(value, float) else show_value(value)

    @property
    def steps(self) -> list[AdventureStep]:
        return list(map(self.scenario.adventure.step, self.keys))

    def title_of(self, step: AdventureStep) -> str:
        titles = (one.title for one in self.scenario.steps if one.key == step.key)
        return next(titles, None) or self.scenario.vocabulary.title(step)

    def in_words(self) -> Iterator[str]:
        """Where each value was set."""
        titles = list(dict.fromkeys(map(self.title_of, self.steps)))
        if len(titles) > _MOST_STEPS_NAMED:
            titles[_MOST_STEPS_NAMED - 1 :] = [f"and {len(titles) - _MOST_STEPS_NAMED + 1} more"]
        whose = f" for {self.character}" if self.character else ""
        yield f"Each value was set{whose} on {counted(len(self.keys), 'step')}: {'; '.join(titles)}."

    def _changed(self, step: AdventureStep, value: Value) -> AdventureStep:
        return step


class FieldKnob(Knob, frozen=True):
    def in_words(self) -> Iterator[str]:
        yield from super().in_words()
        name, spelled_out = self.field.name, map(self.scenario.vocabulary.spelled_out, self.steps)
        exempt = dict.fromkeys(who for step in spelled_out for who, own in step.exceptions.items() if name in own)
        if exempt and not self.character:
            yield f"Where {' or '.join(exempt)} has a {name} of their own, it was kept."
        if name in fields_of(self.scenario.rules.sheet_type) or name in self.scenario.rules.counters:
            yield f"The characters' own {self.field.label} was left alone. That goes by the name party.{name}."

    def _changed(self, step: AdventureStep, value: Value) -> AdventureStep:
        own = {self.field.name: value}
        if name := self.character:
            changed = structs.replace(step, exceptions=step.exceptions | {name: step.exceptions.get(name, {}) | own})
        else:
            changed = structs.replace(step, fields=step.fields | own)
        try:
            for whose in ("", *changed.exceptions):
                self.scenario.vocabulary.event(changed, whose)
        except InvalidInput as error:
            raise InvalidInput(f"In the step {quoted(self.title_of(step))}: {error}") from None
        return changed


class ChanceKnob(Knob, frozen=True):
    """`chance` or `chance_each`. The other ways of a `one_of` share what a way's new chance leaves."""

    def applied_to(self, adventure: Adventure, value: Value) -> Adventure:
        changed = super().applied_to(adventure, value)
        before = {step.key: step for step in adventure.every_step()}
        if self.field != CHANCE:
            return changed
        return with_each_step(changed, lambda step: self._with_shares(step, before[step.key]))

    def _changed(self, step: AdventureStep, value: Value) -> AdventureStep:
        return structs.replace(step, **{self.field.name: value})

    def _with_shares(self, step: AdventureStep, before: AdventureStep) -> AdventureStep:
        tuned = [way.chance or 0.0 for way in step.one_of if way.key in self.keys]
        if not tuned:
            return step
        others = {
            way.key: share
            for way, share in zip(step.one_of, way_chances(before.one_of), strict=True)
            if way.key not in self.keys
        }
        if sum(tuned) > 1 or not others:
            raise InvalidInput("The ways of a one_of cannot all have that chance. Vary one of them, by its label.")
        given = sum(way.chance or 0.0 for way in step.one_of)
        if given < 1 - 1e-9 and any(way.chance is None for way in step.one_of):
            return step
        whole, left = sum(others.values()), 1 - sum(tuned)
        shares = {key: left * (share / whole if whole else 1 / len(others)) for key, share in others.items()}
        ways = (structs.replace(way, chance=shares.get(way.key, way.chance)) for way in step.one_of)
        return structs.replace(step, one_of=tuple(ways))


class RepeatKnob(Knob, frozen=True):
    def room_for(self, values: Collection[Value]) -> Mapping[str, int]:
        most = max(max(repeat_chances(str(value))) for value in values)
        if length_of(self.turned_to(most).adventure.steps) > MAX_STEPS:
            raise InvalidInput(f"A scenario can have at most {MAX_STEPS:,} steps, with repeats written out.")
        return dict.fromkeys(self.keys, most)

    def _changed(self, step: AdventureStep, value: Value) -> AdventureStep:
        return structs.replace(step, repeat=value)


class PartyKnob(Knob, frozen=True):
    """A sheet field, or a counter to start from."""

    def turned_to(self, value: Value) -> Scenario:
        scenario, party = self.scenario, []
        for member in scenario.party:
            try:
                wanted = self.character in (None, member.name)
                party.append(
                    member.edited({self.field.name: value}, scenario.rules, scenario.options) if wanted else member
                )
            except (InvalidInput, Refused) as error:
                alone = " It can also be varied for one character alone." * (
                    not self.character and len(scenario.party) > 1
                )
                raise InvalidInput(f"For {member.name}: {error}{alone}") from None
        return structs.replace(scenario, party=tuple(party))

    def in_words(self) -> Iterator[str]:
        yield f"Each value was given to {self.character or listed(self.scenario.names)} before the first step."


class OptionKnob(Knob, frozen=True):
    def turned_to(self, value: Value) -> Scenario:
        options = self.scenario.options
        return self.scenario.with_options(build(type(options), given_values(options) | {self.field.name: value}))

    def in_words(self) -> Iterator[str]:
        yield "Each value was set as an option of the rules."


def tunable(fields: Mapping[str, Field]) -> dict[str, Field]:
    return {name: field for name, field in fields.items() if field.kind not in ("text", "list")}


def tunable_fields(vocabulary: Vocabulary, step: AdventureStep) -> dict[str, Field]:
    """Those of the step's event, if it has one."""
    return tunable(fields_of(vocabulary.event_type(step))) if step.is_event else {}
