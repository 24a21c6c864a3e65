"""Reading a scenario file."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from witsend.core.errors import InvalidInput, quoted
from witsend.core.events import Event
from witsend.core.fields import Declared, fields_of, given_values
from witsend.core.game_time import parse_duration
from witsend.core.names import find_name, folded
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import build, read_text
from witsend.formats import Contents, read_path
from witsend.formats.files import naming
from witsend.formats.horrors import read_horrors
from witsend.formats.yaml_files import load_yaml_file
from witsend.planning.scenario.model import DEFAULT_GAP, MAX_CHARACTER_STEPS, Scenario
from witsend.planning.scenario.party_reader import PartyReader
from witsend.planning.scenario.step_reader import StepReader
from witsend.planning.scenario.yaml_mapping import PlacedFault, Written, at, each, mapping, read_title
from witsend.rules import PACKAGES, rule_set

if TYPE_CHECKING:
    from witsend.table import Campaign
    from witsend.table.state.current import State

SCENARIO_KEYS = {
    "title": "What reports call the adventure",
    "rules": "The rule set. Without it, the campaign's",
    "options": "The rule set's options",
    "choices": "How the GM and the players would decide",
    "gap": "Plain waiting after every step: 10m unless given, and 0 for none",
    "stop_at": "A character is left as they are after the step in which they reach this milestone",
    "party": "Who goes in. Without it, the campaign's characters as they stand",
    "horrors": "Events by name, for steps to use; or files that hold them",
    "steps": "What happens, in order",
}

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
    if not isinstance(document, Mapping):
        raise InvalidInput("This is not a scenario, which has keys such as 'rules:', 'party:' and 'steps:'.")
    written = Written(document, "key", [*SCENARIO_KEYS, "$schema"], "in a scenario")
    state = campaign.state() if campaign else None
    rules = written.read("rules", rule_set, state.rules if state else None)
    if rules is None:
        raise InvalidInput(f"It does not say which rules it is for. Add 'rules:' and one of {', '.join(PACKAGES)}.")
    return _Reading(written, rules, state if state and state.rules is rules else None, folder).scenario()


def read_options(rules: AnyRuleSet, typed: object) -> dict[str, Any]:
    fields, given = fields_of(rules.options_type), mapping(typed, "options as {NAME: VALUE}")
    return Written(given, "option", fields, f"in the {rules.name} rules").values(fields)


class _Reading:
    def __init__(self, written: Written, rules: AnyRuleSet, state: "State | None", folder: Path | None) -> None:
        self._written = written
        self._rules = rules
        self._state = state
        self._folder = folder
        self._options: Declared = written.read("options", self._read_options, None) or self._read_options({})

    def scenario(self) -> Scenario:
        written, rules, state = self._written, self._rules, self._state
        party = self._party()
        members = tuple(party.members.values())
        steps = StepReader(rules, [member.name for member in members], self._horrors())
        order = written.read("steps", steps.order, ())
        if not order:
            raise InvalidInput("It has no steps. List them under 'steps:', as in '- {do: wait, duration: 1h}'.")
        if len(order) * len(members) > MAX_CHARACTER_STEPS:
            raise InvalidInput(
                f"{len(order):,} steps for {len(members)} characters are too many: multiplied, they can come to at "
                f"most {MAX_CHARACTER_STEPS:,}. Forecast a part of the party at a time."
            )
        return Scenario(
            title=written.read("title", read_title, ""),
            rules=rules,
            options=self._options,
            party=members,
            steps=tuple(steps.steps),
            order=tuple(order),
            choices=written.read("choices", self._choices, {}),
            gap=written.read("gap", lambda typed: parse_duration(read_text(typed), rules.round_length), DEFAULT_GAP),
            stop_at=written.read("stop_at", lambda typed: find_name("milestone", typed, rules.milestones), None),
            tables=tuple(state.tables.values()) if state else (),
            ruled_out=tuple(map(folded, state.table_options.ruled_out)) if state else (),
            remarks=tuple(party.remarks),
        )

    def _read_options(self, typed: object) -> Declared:
        values = read_options(self._rules, typed)
        options: type[Declared] = self._rules.options_type
        return build(options, (given_values(self._state.options) if self._state else {}) | values)

    def _choices(self, typed: object) -> dict[str, str]:
        choices: dict[str, str] = {}
        for name, answer in mapping(typed, "choices as {NAME: ANSWER}").items():
            with at(typed, name):
                choices |= self._rules.read_choices({name: answer})
                self._rules.insist_on_tables(choices, self._state.tables if self._state else ())
        return choices

    def _party(self) -> PartyReader:
        party = PartyReader(self._rules, self._options, self._state, self._open_file)
        if "party" in self._written:
            self._written.read("party", party.add_written, None)
        else:
            party.add_live(["all"])
        return party

    def _horrors(self) -> dict[str, Event]:
        """The scenario's own take the place of the campaign's."""
        state = self._state
        sources: list[Mapping[str, Event]] = [dict(map(state.horror, state.horrors))] if state else []
        sources += self._written.read("horrors", lambda typed: each(typed, self._horrors_in), ())
        return dict({folded(name): (name, event) for source in sources for name, event in source.items()}.values())

    def _horrors_in(self, source: Any) -> Mapping[str, Event]:
        if isinstance(source, Mapping) and list(source) == ["file"] and isinstance(source["file"], str):
            source = source["file"]
        if isinstance(source, str):
            if not (horrors := self._open_file(source).horrors):
                raise InvalidInput(f"{quoted(source)} holds no horrors.")
            return horrors
        given = mapping(source, "a file, or names with their events, as in {Long night: {do: wait, duration: 8h}}")
        try:
            return read_horrors(given, self._rules)
        except InvalidInput as error:
            raise PlacedFault(str(error)) from None

    def _open_file(self, typed: object) -> Contents:
        if self._folder is None:
            raise InvalidInput(
                f"{quoted(typed)} is not opened, as this scenario is not a file. Write out what it holds."
            )
        # A path typed on Windows should work when the folder is passed on.
        path = self._folder / read_text(typed).replace("\\", "/").replace("\0", "")
        return read_path(path, self._rules, options=self._options)
