"""What a forecast took for granted, in words."""

from collections.abc import Iterator

from witsend.adventure.model import AdventureStep
from witsend.core.fields import fields_of, given_values
from witsend.core.game_time import format_duration
from witsend.core.values import show_values
from witsend.planning.forecasting.results import Figures
from witsend.planning.reports.findings import counted, listed, milestone_label
from witsend.planning.scenario.model import Scenario


def assumptions_of(forecast: Figures) -> tuple[str, ...]:
    scenario, refusal = forecast.scenario, forecast.assumptions.refusal
    made_do = f"Where play would refuse a step, as much of it is done as can be. For example: {refusal}"
    return (
        _method(forecast),
        *_choices(forecast),
        *_house_rules(scenario),
        *_story(scenario),
        *([made_do] if refusal else []),
        *remarks_on_party(scenario),
    )


def remarks_on_party(scenario: Scenario) -> Iterator[str]:
    adventure, size = scenario.adventure, len(scenario.party)
    tests = [test for test in (*(step.test for step in adventure.every_step()), adventure.end_when) if test]
    named = [name for step in adventure.every_step() for name in _named_in(step, scenario)]
    named += [test.by for test in tests if test.by in scenario.bystanders and isinstance(test.by, str)]
    if away := [name for name in dict.fromkeys(named) if name not in ("all", *scenario.names)]:
        is_not, takes = ("is not", "takes") if len(away) == 1 else ("are not", "take")
        yield f"{listed(away)} {is_not} in the party, and {takes} no part where the adventure names them."
    for test in dict.fromkeys(test for test in tests if isinstance(test.by, int) and test.by > size):
        yield f"With a party of {size}, it never comes true that {test}."
    yield from scenario.remarks


def _named_in(step: AdventureStep, scenario: Scenario) -> Iterator[str]:
    yield from (*(step.who if isinstance(step.who, tuple) else ()), *step.exceptions)
    for name, field in fields_of(scenario.vocabulary.event_type(step)).items() if step.is_event else ():
        if field.about.names_character and step.fields.get(name):
            yield step.fields[name]


def _method(forecast: Figures) -> str:
    if forecast.runs:
        low, high = forecast.interval(0.5)
        return (
            f"The odds are simulated, from {counted(forecast.runs, 'run')} with seed {forecast.seed}. Their 95% "
            f"intervals reach at most {50 * (high - low):.1f} percentage points either way."
        )
    if not forecast.error_bound:
        return "The odds are exact."
    return f"The odds are exact, but for unlikely turns of events with a total chance of {forecast.error_bound:.1e}."


def _choices(forecast: Figures) -> Iterator[str]:
    scenario = forecast.scenario
    given, declared = scenario.choices, scenario.rules.choices_with(scenario.tables)
    meanings = {choice.name: dict(choice.options) for choice in declared}
    for name, answer in {**given, **forecast.assumptions.choices}.items():
        meaning = f" ({meanings[name][answer]})" if answer in meanings.get(name, ()) else ""
        hint = "" if given.get(name) == answer else " The adventure's choices can say otherwise."
        yield f"Whenever the choice '{name}' comes up, the answer is '{answer}'{meaning}.{hint}"
    for horror, own in scenario.horror_choices.items():
        for name in (name for name, answer in own.items() if answer != given[name]):
            yield f"{horror} is saved with '{own[name]}' for '{name}', which Play follows. These odds do not."


def _house_rules(scenario: Scenario) -> Iterator[str]:
    if options := given_values(scenario.options):
        yield f"Options: {show_values(options)}."
    if scenario.tables:
        yield f"Your own tables are used: {', '.join(table.name for table in scenario.tables)}."
    if scenario.ruled_out:
        yield f"Table rows on these topics are rolled again: {', '.join(scenario.ruled_out)}."


def _story(scenario: Scenario) -> Iterator[str]:
    adventure = scenario.adventure
    if scenario.gap:
        yield f"Everyone waits {format_duration(scenario.gap)} after each step, with no rest."
    else:
        yield "No time passes between steps."
    if adventure.stop_at:
        yield f"Whoever reaches '{milestone_label(adventure.stop_at)}' is left as they are after that step."
    for reaction in adventure.reactions:
        event = scenario.vocabulary.title(reaction.others)
        yield f"When someone reaches '{milestone_label(reaction.reached)}', everyone else in play takes this: {event}."
    if test := adventure.end_when:
        yield f"The adventure ends once {test}."
