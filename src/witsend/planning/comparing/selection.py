"""Working out, from the files and options that a GM gave, which variants to compare."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import structs

from witsend.core.errors import InvalidInput
from witsend.core.fields import given_values
from witsend.core.names import folded
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import build, show_values
from witsend.core.values.documents import by_key
from witsend.formats.files import naming
from witsend.formats.yaml_files import key_for, load_yaml_file
from witsend.planning.comparing.mappings import MappingSource, load_mappings
from witsend.planning.comparing.neutral import NEUTRAL, NeutralScenario, read_neutral
from witsend.planning.comparing.variants import (
    Variant,
    measured_variant,
    neutral_variant,
    ordinary_variant,
    with_downtime,
)
from witsend.planning.scenario.files import named_rules, read_options, read_scenario
from witsend.planning.scenario.model import Scenario
from witsend.rules import rule_sets

if TYPE_CHECKING:
    from witsend.table import Campaign

Options = Mapping[str, object]
Source = Mapping[str, object] | str | Path

_AS_WRITTEN = "as written"
_WRITE_NEUTRAL = "a neutral scenario: `witsend compare --example` prints one."


class ScenarioFile(NamedTuple):
    path: Path | None
    document: Mapping[str, Any]

    @classmethod
    def of(cls, source: Source) -> "ScenarioFile":
        if isinstance(source, Mapping):
            return cls(None, source)
        if not isinstance(document := load_yaml_file(source), Mapping):
            raise InvalidInput(f"{source}: This is not a scenario. `witsend compare --example` prints one.")
        return cls(Path(source), document)

    def neutral(self) -> NeutralScenario:
        with self._naming_errors():
            return read_neutral(self.document)

    def scenario(self, campaign: "Campaign | None", rules: AnyRuleSet | None = None) -> Scenario:
        """`rules` take the place of its own."""
        document = {**self.document, key_for("rules", self.document) or "rules": rules} if rules else self.document
        with self._naming_errors():
            return read_scenario(document, campaign, folder=self.path.parent if self.path else Path())

    def _naming_errors(self) -> AbstractContextManager[None]:
        return naming(str(self.path)) if self.path else nullcontext()


class Selection:
    def __init__(
        self,
        campaign: "Campaign | None",
        rules: Sequence[object],
        options: Sequence[Options],
        mapping: MappingSource | None,
    ) -> None:
        self._campaign, self._options, self._mapping = campaign, options, mapping
        self._state = campaign.state() if campaign else None
        self._sets = _by_name([named_rules(one, self._state, Path()) for one in rules])

    def is_neutral(self, file: ScenarioFile) -> bool:
        """One that does not say is for the campaign's rules, unless it has scenes."""
        if kind := by_key(file.document).get("rules"):
            return folded(str(kind)) == NEUTRAL
        return not self._campaign or _has_scene(file.document)

    def of_one(self, file: ScenarioFile) -> list[Variant]:
        if self.is_neutral(file):
            return self._of_neutral(file.neutral())
        written = file.scenario(self._campaign)
        if others := {name: rules for name, rules in self._sets.items() if rules is not written.rules}:
            if self._options:
                raise InvalidInput(f"This scenario is for the {written.rules.name} rules. Compare their options alone.")
            return self._side_by_side(
                {_AS_WRITTEN: written} | {name: self._under(one, file) for name, one in others.items()}
            )
        variants = self._side_by_side(self._with_each_option(written) if self._options else _against_the_book(written))
        mapping = load_mappings(self._mapping, [written.rules]).get(written.rules)
        return [with_downtime(variant, mapping) for variant in variants] if mapping else variants

    def of_drafts(self, files: Sequence[ScenarioFile]) -> list[Variant]:
        if self._options or len(self._sets) > 1:
            raise InvalidInput("Compare drafts, or options, or rule sets: one of those at a time.")
        by_name = dict(
            zip(_told_apart([file.path.name if file.path else "draft" for file in files]), files, strict=True)
        )
        if not any(map(self.is_neutral, files)):
            rules = next(iter(self._sets.values()), None)
            return self._side_by_side({name: file.scenario(self._campaign, rules) for name, file in by_name.items()})
        if not (all(map(self.is_neutral, files)) and self._sets):
            raise InvalidInput(
                "Neutral drafts are compared with each other, under one rule set, as in --rules stability."
            )
        return [structs.replace(self._of_neutral(file.neutral())[0], name=name) for name, file in by_name.items()]

    def _of_neutral(self, neutral: NeutralScenario) -> list[Variant]:
        """Unless told which, under all sets that have a mapping: those installed, and the campaign's rule file."""
        if self._options and len(self._sets) != 1:
            raise InvalidInput("Options belong to one rule set. Say which, as in --rules stability.")
        sets = list(self._sets.values()) or [*rule_sets(), *([self._state.rules] if self._state else [])]
        mappings = load_mappings(self._mapping, sets)
        if unmapped := [name for name, rules in self._sets.items() if rules not in mappings]:
            in_the_file = ", or give the rule file a 'comparison' section" * bool(self._sets[unmapped[0]].rule_file)
            raise InvalidInput(
                f"The {unmapped[0]} rules come with no mapping. Write one and pass it with --mapping{in_the_file}."
            )
        if self._options:
            (mapping,) = mappings.values()
            return [
                neutral_variant(name, neutral, mapping, one) for name, one in self._named_options(mapping.rules).items()
            ]
        return [neutral_variant(name, neutral, mappings[rules], {}) for name, rules in _by_name(list(mappings)).items()]

    def _under(self, rules: AnyRuleSet, file: ScenarioFile) -> Scenario:
        try:
            return file.scenario(self._campaign, rules)
        except InvalidInput as error:
            raise InvalidInput(
                f"It cannot be played under the {rules.name} rules. {error} Rules with other events or sheets are "
                f"compared on {_WRITE_NEUTRAL}"
            ) from None

    def _with_each_option(self, written: Scenario) -> dict[str, Scenario]:
        """Each set is laid over the scenario's own."""
        return {
            name: written.with_options(build(written.rules.options_type, given_values(written.options) | dict(one)))
            for name, one in self._named_options(written.rules).items()
        }

    def _named_options(self, rules: AnyRuleSet) -> dict[str, Options]:
        read = [
            read_options(rules, one) for one in ([{}, *self._options] if len(self._options) == 1 else self._options)
        ]
        named: dict[str, Options] = {show_values(one) or _AS_WRITTEN: one for one in read}
        if len(named) < len(read):
            raise InvalidInput("Two of the sets of options are the same. Change one, or leave it out.")
        return named

    def _side_by_side(self, scenarios: Mapping[str, Scenario]) -> list[Variant]:
        """On their milestones if they have the same, and else on the neutral measures if they all have a mapping."""
        sets = [scenario.rules for scenario in scenarios.values()]
        milestones = dict.fromkeys(name for rules in sets for name in rules.milestones)
        if not milestones:
            raise InvalidInput("These rules have no milestones to compare. Give them one, such as 'broken'.")
        if any(len(rules.milestones) < len(milestones) for rules in sets):
            mappings = load_mappings(self._mapping, sets)
            if all(rules in mappings for rules in sets):
                return [measured_variant(name, one, mappings[one.rules]) for name, one in scenarios.items()]
        return [ordinary_variant(name, scenario, milestones) for name, scenario in scenarios.items()]


def _against_the_book(written: Scenario) -> dict[str, Scenario]:
    rules, choices = written.rules, written.choices
    if not (given_values(written.options) or written.tables):
        raise InvalidInput(
            f"This scenario is for the {rules.name} rules alone, with no house rule. Give a second draft, or options "
            f"to compare as in --options NAME=VALUE, or write {_WRITE_NEUTRAL}"
        )
    # The answer 'table' means nothing where the book has no such table.
    kept = {name: answer for name, answer in choices.items() if answer != "table" or rules.tables.get(name, True)}
    book = structs.replace(
        written, tables=(), horror_choices={}, adventure=structs.replace(written.adventure, choices=kept)
    )
    return {"by the book": book.with_options(rules.options_type()), "house rules": written}


def _has_scene(value: object) -> bool:
    if isinstance(value, Mapping):
        return folded(str(by_key(value).get("do"))) == "scene" or any(map(_has_scene, value.values()))
    return isinstance(value, list) and any(map(_has_scene, value))


def _by_name(sets: Sequence[AnyRuleSet]) -> dict[str, AnyRuleSet]:
    distinct = list(dict.fromkeys(sets))
    return dict(zip(_told_apart([rules.name for rules in distinct]), distinct, strict=True))


def _told_apart(names: Sequence[str]) -> list[str]:
    """Those that come more than once are numbered."""
    return [
        f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]
