"""Reading a scenario file."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import structs

from witsend.adventure.events import Vocabulary, step_doing
from witsend.adventure.model import Adventure, AdventureStep, length_of
from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import Declared, fields_of, given_values
from witsend.core.names import folded
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import build, read_text
from witsend.core.values.documents import LocatedError, MappingReader, at, by_key, each, mapping
from witsend.formats import Contents, read_path
from witsend.formats.files import naming
from witsend.formats.yaml_files import load_yaml_file
from witsend.planning.adventure_yaml.keys import SCENARIO_KEYS
from witsend.planning.adventure_yaml.reader import read_adventure
from witsend.planning.scenario.model import ChoicesByHorror, Scenario
from witsend.planning.scenario.party_reader import PartyReader
from witsend.rule_files import SUFFIXES, find_rules
from witsend.rules import rule_set_names

if TYPE_CHECKING:
    from witsend.table import Campaign
    from witsend.table.state.current import State

ScenarioSource = Scenario | Mapping[str, object] | str | Path
"""A scenario that has been read, what its file holds, or that file."""


def as_scenario(source: ScenarioSource, campaign: "Campaign | None" = None) -> Scenario:
    if isinstance(source, str | Path):
        return load_scenario(source, campaign)
    return source if isinstance(source, Scenario) else read_scenario(source, campaign, folder=Path())


def load_scenario(path: str | Path, campaign: "Campaign | None" = None) -> Scenario:
    """Raises InvalidInput, which gives the file and the line."""
    document = load_yaml_file(path)
    with naming(str(path)):
        return read_scenario(document, campaign, folder=Path(path).parent)


def read_scenario(document: object, campaign: "Campaign | None" = None, *, folder: Path | None = None) -> Scenario:
    """From what a scenario file holds. Unless given a `folder` to look in, it opens no file that the scenario names."""
    state = campaign.state() if campaign else None
    given = scenario_keys(document)
    rules = given.read("rules", lambda typed: named_rules(typed, state, folder), state.rules if state else None)
    if rules is None:
        names = ", ".join(rule_set_names())
        raise InvalidInput(f"It does not say which rules it is for. Add 'rules:' with a rule file or one of {names}.")
    return ScenarioReader(given, rules, state if state and state.rules is rules else None, folder).scenario()


def scenario_keys(document: object) -> MappingReader:
    if not isinstance(document, Mapping):
        raise InvalidInput("This is not a scenario, which has keys such as 'rules:', 'party:' and 'steps:'.")
    return MappingReader(document, "key", [*SCENARIO_KEYS, "$schema"], "in a scenario")


def named_rules(typed: object, state: "State | None", folder: Path | None) -> AnyRuleSet:
    """A campaign's rule file goes by its name, since the campaign holds it."""
    if isinstance(typed, str) and state and folded(typed) == folded(state.rules.name):
        return state.rules
    if isinstance(typed, str) and typed.lower().endswith(SUFFIXES):
        return find_rules(_path_of(typed, folder))
    return find_rules(typed)


def read_options(rules: AnyRuleSet, typed: object) -> dict[str, Any]:
    fields, given = fields_of(rules.options_type), mapping(typed, "options as {NAME: VALUE}")
    return MappingReader(given, "option", fields, f"in the {rules.name} rules").values(fields)


def horrors_of(state: "State") -> dict[str, AdventureStep]:
    return {
        name: AdventureStep(key=name, do=horror.event, fields=horror.fields, exceptions=horror.exceptions)
        for name, horror in state.horrors.items()
    }


def saved_choices(state: "State") -> ChoicesByHorror:
    return {name: horror.choices for name, horror in state.horrors.items()}


def horror_choices_in(adventure: Adventure, saved: ChoicesByHorror) -> ChoicesByHorror:
    return {step.use: saved[step.use] for step in adventure.every_step() if saved.get(step.use)}


class ScenarioReader:
    """`state` is that of a campaign with these rules, which lends whatever the file leaves out."""

    def __init__(self, given: MappingReader, rules: AnyRuleSet, state: "State | None", folder: Path | None) -> None:
        self._given = given
        self._rules = rules
        self._state = state
        self._folder = folder
        own = given.read("options", lambda typed: read_options(rules, typed), {})
        self._options: Declared = build(rules.options_type, (given_values(state.options) if state else {}) | own)
        self._tables: dict[str, RollTable] = dict(state.tables) if state else {}

    def scenario(self) -> Scenario:
        given, state = self._given, self._state
        given.read("tables", lambda typed: each(typed, self._add_tables), None)
        party = PartyReader(self._rules, self._options, state, self._open_file)
        if "party" in given:
            given.read("party", party.add_written, None)
        else:
            party.add_live(["all"])
        members, (horrors, saved) = party.members, self.horrors()
        # With a party from the campaign, a step can name someone who is absent tonight.
        known = state.characters if state and not all(member.is_new for member in members.values()) else {}
        bystanders = {name: one.sheet for name, one in known.items() if folded(name) not in members}
        sheets = {member.name: member.sheet for member in members.values()} | bystanders
        adventure, lines = read_adventure(given, Vocabulary(self._rules, sheets, horrors))
        scenario = Scenario(
            rules=self._rules,
            options=self._options,
            party=tuple(members.values()),
            adventure=structs.replace(adventure, choices=given.read("choices", self.choices, {})),
            horrors=horrors,
            horror_choices=horror_choices_in(adventure, saved),
            bystanders=bystanders,
            tables=tuple(self._tables.values()),
            ruled_out=tuple(map(folded, state.table_options.ruled_out)) if state else (),
            remarks=tuple(party.remarks),
            lines=lines,
        )
        if not length_of(adventure.steps) or not any(step.is_event for step in adventure.every_step()):
            raise InvalidInput("It has no steps. List them under 'steps:', as in '- {do: wait, duration: 1h}'.")
        return scenario

    def horrors(self) -> tuple[dict[str, AdventureStep], ChoicesByHorror]:
        """With the answers that are saved with them. The scenario's own take the place of the campaign's."""
        lent, saved = (horrors_of(self._state), dict(saved_choices(self._state))) if self._state else ({}, {})
        by_name = {folded(name): (name, step) for name, step in lent.items()}
        for source in self._given.read("horrors", lambda typed: each(typed, self._horrors_in), ()):
            by_name |= {folded(name): (name, step_doing(event)) for name, event in source.horrors.items()}
            saved |= {name: settings.choices for name, settings in source.horror_settings.items()}
        return dict(by_name.values()), saved

    def choices(self, typed: object) -> dict[str, str]:
        choices: dict[str, str] = {}
        for name, answer in mapping(typed, "choices as {NAME: ANSWER}").items():
            with at(typed, name):
                choices |= self._rules.read_choices({name: answer}, self._tables.values())
                self._rules.insist_on_tables(choices, self._tables)
        return choices

    def _horrors_in(self, source: Any) -> Contents:
        from witsend.formats.horrors import read_horrors, read_settings

        if isinstance(source, Mapping) and list(source) == ["file"] and isinstance(source["file"], str):
            source = source["file"]
        if isinstance(source, str):
            if not (contents := self._open_file(source)).horrors:
                raise InvalidInput(f"{quoted(source)} holds no horrors.")
            return contents
        given = mapping(source, "a file, or names with their events, as in {Long night: {do: wait, duration: 8h}}")
        try:
            events = read_horrors(given, self._rules)
            settings = read_settings(given, self._rules, self._tables.values())
            return Contents("saved horrors", horrors=events, horror_settings=settings)
        except InvalidInput as error:
            raise LocatedError(str(error)) from None

    def _add_tables(self, source: Any) -> None:
        """A file, one table written out, or table names with either of those."""
        if isinstance(source, Mapping) and "rows" not in by_key(source):
            for name, table in source.items():
                with at(source, name):
                    self._add_table(table, name)
        else:
            self._add_table(source, None)

    def _add_table(self, source: Any, name: str | None) -> None:
        if isinstance(source, Mapping) and "rows" in by_key(source):
            from witsend.formats.tables.checking import read_table
            from witsend.formats.tables.yaml_tables import table_in_yaml

            try:
                tables = read_table(table_in_yaml(source), self._rules, name, "", self._tables).tables
            except InvalidInput as error:
                raise (LocatedError if str(error).startswith("line ") else InvalidInput)(str(error)) from None
        elif not (tables := read_path(_path_of(source, self._folder), self._rules, table=name).tables):
            raise InvalidInput(f"{quoted(source)} holds no roll table.")
        self._tables |= {table.name: table for table in tables}

    def _open_file(self, typed: object) -> Contents:
        return read_path(_path_of(typed, self._folder), self._rules, options=self._options)


def _path_of(typed: object, folder: Path | None) -> Path:
    if folder is None:
        raise InvalidInput(f"{quoted(typed)} is not opened, as this scenario is not a file. Write out what it holds.")
    # A path typed on Windows should work when the folder is passed on.
    return folder / read_text(typed).replace("\\", "/").replace("\0", "")
