"""Between a campaign's adventures and scenarios."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

from msgspec import structs, to_builtins

from witsend.adventure.editing import with_each_step
from witsend.adventure.events import Vocabulary
from witsend.adventure.model import Adventure, AdventureStep, Reaction
from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import fields_of, given_values
from witsend.core.names import folded, tidy_name
from witsend.core.rule_set import RuleSet
from witsend.core.values.documents import at, by_key
from witsend.formats.yaml_files import load_yaml
from witsend.planning.adventure_yaml.reader import read_adventure
from witsend.planning.adventure_yaml.writer import as_yaml, written_adventure
from witsend.planning.scenario.files import ScenarioReader, horror_choices_in, horrors_of, saved_choices, scenario_keys
from witsend.planning.scenario.model import Scenario, one_answer_each
from witsend.planning.scenario.party_reader import as_they_stand, remarks_on
from witsend.rule_files import SUFFIXES
from witsend.table.state.current import State


def vocabulary_of(state: State) -> Vocabulary:
    return Vocabulary(state.rules, {name: one.sheet for name, one in state.characters.items()}, horrors_of(state))


def scenario_of(
    adventure: Adventure,
    state: State,
    reached: Mapping[str, frozenset[str]] = MappingProxyType({}),
    due: Iterable[tuple[Reaction, str]] = (),
) -> Scenario:
    """For those at the table, as they stand. `reached` and `due` are left over from a part that has been played."""
    present = {one.name: one for one in state.party()}
    used = {step.use for step in adventure.every_step()}
    return Scenario(
        rules=state.rules,
        options=state.options,
        party=tuple(
            structs.replace(as_they_stand(one), reached=reached.get(name, frozenset())) for name, one in present.items()
        ),
        adventure=adventure,
        horrors={name: horror for name, horror in horrors_of(state).items() if name in used},
        horror_choices=horror_choices_in(adventure, saved_choices(state)),
        bystanders={name: one.sheet for name, one in state.characters.items() if name not in present},
        tables=tuple(state.tables.values()),
        ruled_out=tuple(map(folded, state.table_options.ruled_out)),
        remarks=tuple(remark for one in present.values() for remark in remarks_on(one)),
        due=tuple(due),
    )


def adventure_for_campaign(
    content: bytes | Mapping[str, Any], state: State, title: str, folder: Path | None = None
) -> Adventure:
    """The adventure in a scenario file. Its party, options and tables give way to the campaign's.

    A horror that the campaign does not have just so is spelled out in the steps that use it.
    """
    document = load_yaml(content) if isinstance(content, bytes) else content
    given, own = scenario_keys(document), vocabulary_of(state)
    given.read("rules", lambda typed: _check_rules(typed, state), None)
    reader = ScenarioReader(given, state.rules, state, folder)
    # The file's own characters can be named too, so that a step for one of them is kept for the GM to mend.
    sheets = {
        name: sheet
        for name, sheet in _sheets_in(by_key(document).get("party"), state)
        if folded(name) not in map(folded, own.sheets)
    }
    horrors, saved = reader.horrors()
    vocabulary = Vocabulary(state.rules, {**own.sheets, **sheets}, horrors)
    adventure, _ = read_adventure(given, vocabulary)
    if not adventure.steps:
        raise InvalidInput("It has no steps. List them under 'steps:', as in '- {do: wait, duration: 1h}'.")

    def with_campaigns_horror(step: AdventureStep) -> AdventureStep:
        name = next((name for name in own.horrors if step.use and folded(name) == folded(step.use)), "")
        if name and own.event(own.horrors[name]) == vocabulary.event(vocabulary.horrors[step.use]):
            return structs.replace(step, use=name)
        return vocabulary.spelled_out(step) if step.use else step

    # The campaign will not know the answers that the file saves with its horrors, so the adventure takes them on.
    known = saved_choices(state)
    brought = {name: one for name, one in horror_choices_in(adventure, saved).items() if one != known.get(name)}
    return structs.replace(
        with_each_step(adventure, with_campaigns_horror),
        title=tidy_name("adventure", adventure.title or title),
        choices=one_answer_each(given.read("choices", reader.choices, {}), brought),
    )


def adventure_as_yaml(adventure: Adventure, state: State) -> bytes:
    """A scenario file with no party, which is therefore for the campaign's."""
    vocabulary = vocabulary_of(state)

    def with_horrors_exceptions(step: AdventureStep) -> AdventureStep:
        """A file's horrors cannot hold fields for one character."""
        if step.use not in vocabulary.horrors:
            return step
        exceptions = vocabulary.spelled_out(step).exceptions
        names = step.who if isinstance(step.who, tuple) and step.who not in ((), ("all",)) else vocabulary.sheets
        kept = {name: own for name, own in exceptions.items() if name in names or name in step.exceptions}
        return structs.replace(step, exceptions=kept)

    choices = one_answer_each(adventure.choices, horror_choices_in(adventure, saved_choices(state)))
    adventure = structs.replace(with_each_step(adventure, with_horrors_exceptions), choices=choices)
    options = to_builtins(given_values(state.options))
    return as_yaml(written_adventure(adventure, vocabulary.horrors, state.rules.name, options))


def _check_rules(typed: object, state: State) -> None:
    """A rule file is taken to be the campaign's, if that has one: it may lie anywhere, under any name."""
    name = typed.name if isinstance(typed, RuleSet) else str(typed)
    if folded(name) != folded(state.rules.name) and not (state.rules.rule_file and name.lower().endswith(SUFFIXES)):
        raise InvalidInput(f"It is for the rules {quoted(name)}, not for {state.rules.name}.")


def _sheets_in(party: object, state: State) -> Iterator[tuple[str, Any]]:
    """Of those whom a scenario's party names. No file is opened for them."""
    on_sheet = set(map(folded, fields_of(state.rules.sheet_type)))
    for entry in party if isinstance(party, list) else [party]:
        if isinstance(entry, Mapping) and "name" in (given := by_key(entry)):
            with at(entry):
                values = {key: value for key, value in given.items() if key in on_sheet}
                yield tidy_name("character", str(given["name"])), state.rules.make_sheet(values, state.options)
