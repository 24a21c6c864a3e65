"""Sweeping a field of a scenario, for the value that gives the odds that the GM wants."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec import Struct, json, structs

from witsend.core.errors import InvalidInput, quoted
from witsend.core.events import Event
from witsend.core.fields import Field, fields_of, given_values
from witsend.core.names import find_name, folded, public_name
from witsend.core.percent import percent
from witsend.core.values import build, read_text, show_value
from witsend.odds.courses import Workings
from witsend.odds.progress import Watcher
from witsend.planning.forecasting.findings import Findings, Table, counted, milestone_label
from witsend.planning.scenario.files import ScenarioSource, as_scenario
from witsend.planning.scenario.model import PlannedStep, Scenario
from witsend.planning.scenario.step_reader import read_chance
from witsend.planning.tuning.ranges import Value, read_range
from witsend.planning.tuning.variations import Risks, Variation, risks_of

if TYPE_CHECKING:
    from witsend.table import Campaign

_KINDS = ("number", "duration", "dice", "choice", "flag")
_MOST_STEPS_NAMED = 6
_NO_DIFFERENCE = 1e-5
_A_TURN = 0.02


class Target(Struct, frozen=True):
    milestone: str
    chance: float


class Trial(Struct, frozen=True):
    value: Value
    chance: float
    """That anyone reaches the milestone."""
    characters: dict[str, float]


class Knob(Struct, frozen=True):
    """One field, on some of a scenario's steps."""

    scenario: Scenario
    field: Field
    places: tuple[int, ...]
    """In the scenario's `steps`."""
    character: str | None = None
    """If it is turned for them alone."""

    def turned_to(self, value: Value) -> Scenario:
        steps = list(self.scenario.steps)
        for place in self.places:
            try:
                steps[place] = self._changed(steps[place], value)
            except InvalidInput as error:
                raise InvalidInput(f"In the step {quoted(steps[place].title)}: {error}") from None
        return structs.replace(self.scenario, steps=tuple(steps))

    def _changed(self, step: PlannedStep, value: Value) -> PlannedStep:
        def changed(event: Event) -> Event:
            return build(type(event), given_values(event) | {self.field.name: value})

        if name := self.character:
            theirs = changed(step.exceptions.get(name, step.event))
            return structs.replace(step, exceptions={**step.exceptions, name: theirs})
        exceptions = {
            name: event if self.field.name in step.own_fields.get(name, ()) else changed(event)
            for name, event in step.exceptions.items()
        }
        return structs.replace(step, event=changed(step.event), exceptions=exceptions)


class Tuning:
    """`knob.turned_to(best.value)` is the tuned scenario."""

    def __init__(self, knob: Knob, target: Target, values: Sequence[Value], risks: Risks) -> None:
        self.knob = knob
        self.target = target
        self.risks = risks
        self.tried = list(map(Trial, values, risks.anyone, risks.characters))
        self.best = min(self.tried, key=lambda trial: round(abs(trial.chance - target.chance), 9))
        """Of those that are equally near, the first."""
        chances = risks.anyone
        self.within_reach = min(chances) - _NO_DIFFERENCE <= target.chance <= max(chances) + _NO_DIFFERENCE
        """Whether the target lies between the lowest chance and the highest."""

    @cached_property
    def findings(self) -> Findings:
        """The result in words."""
        scenario, best, milestone = self.knob.scenario, self.best, self.target.milestone
        return Findings(
            title=f"{scenario.title or 'Tuning'}: {counted(len(self.tried), 'value')}, {scenario.rules.title}",
            milestone=milestone,
            answer=f"Nearest to {percent(self.target.chance)} is {self.knob.field.name} {show_value(best.value)}: "
            f"the chance that {scenario.anyone} reaches '{milestone_label(milestone)}' is then {percent(best.chance)}.",
            details=(*self._warnings(), *self._what_was_changed()),
            most_damaging=None,
            tables=(self._table(),),
            assumptions=(self.risks.method_in_words, "All else is as in the scenario's forecast.", *scenario.remarks),
        )

    def to_json(self) -> bytes:
        knob = self.knob
        steps = [knob.scenario.steps[place] for place in knob.places]
        return json.encode(
            {"best": self.best, "tried": self.tried, "target": self.target, "within_reach": self.within_reach}
            | {"vary": knob.field.name, "for": knob.character}
            | {"steps": [{"label": step.title, "line": step.line} for step in steps]}
            | {"answer": self.findings.answer, "details": self.findings.details}
            | self.risks.method
        )

    def chart(self, image_format: str = "svg") -> bytes:
        """The curve and the target, as an `svg` or `png` picture."""
        from witsend.planning.tuning.charts import sweep_chart  # brings in matplotlib

        return sweep_chart(self, image_format)

    def __str__(self) -> str:
        return str(self.findings)

    def _warnings(self) -> Iterator[str]:
        lowest, highest = min(self.risks.anyone), max(self.risks.anyone)
        if len(self.tried) > 1 and highest - lowest < _NO_DIFFERENCE:
            yield "These values make no difference to that chance. Vary something else, or aim at another milestone."
        elif not self.within_reach:
            yield (
                f"The target lies outside what this range reaches, which is {percent(lowest)} to {percent(highest)}. "
                "Widen the range, or vary something else."
            )
        moves = [later - earlier for earlier, later in pairwise(self.risks.anyone)]
        kinds = {public_name(type(self.knob.scenario.steps[place].event)) for place in self.knob.places}
        if len(kinds) > 1 and moves and min(moves) < -_A_TURN and max(moves) > _A_TURN:
            yield (
                f"The chance goes both up and down, so {self.knob.field.name} may not pull the same way on all of "
                f"{', '.join(sorted(kinds))}. Give a label, or the name of one event, to vary fewer steps."
            )

    def _what_was_changed(self) -> Iterator[str]:
        knob, name = self.knob, self.knob.field.name
        steps = [knob.scenario.steps[place] for place in knob.places]
        titles = list(dict.fromkeys(step.title for step in steps))
        if len(titles) > _MOST_STEPS_NAMED:
            titles[_MOST_STEPS_NAMED - 1 :] = [f"and {len(titles) - _MOST_STEPS_NAMED + 1} more"]
        whose = f" for {knob.character}" if knob.character else ""
        yield f"Each value was set{whose} on {counted(len(steps), 'step')}: {'; '.join(titles)}."
        exempt = dict.fromkeys(who for step in steps for who, own in step.own_fields.items() if name in own)
        if exempt and not knob.character:
            yield f"Where 'for' gives {' or '.join(exempt)} a {name} of their own, it was kept."

    def _table(self) -> Table:
        names = list(self.best.characters) if len(self.best.characters) > 1 else []
        milestone, scenario = self.target.milestone, self.knob.scenario
        return Table(
            f"Chance of reaching '{milestone_label(milestone)}'",
            (self.knob.field.name, scenario.anyone, *names),
            tuple(
                (
                    f"{show_value(trial.value)}{' *' * (trial is self.best)}",
                    *map(percent, (trial.chance, *(trial.characters[name] for name in names))),
                )
                for trial in self.tried
            ),
            ("*: nearest to the target", f"{milestone_label(milestone)}: {scenario.rules.milestones[milestone]}"),
        )


def tune(
    scenario: ScenarioSource,
    campaign: "Campaign | None" = None,
    *,
    vary: str,
    values: str | Iterable[object],
    target: str | tuple[str, object] | Mapping[str, object],
    label: str | None = None,
    character: str | None = None,
    progress: Watcher | None = None,
    workings: Workings | None = None,
) -> Tuning:
    """Find the value of a field at which the chance of anyone reaching a milestone is nearest to a target.

    The field is set on the steps with this `label`, or else on every step that takes it; with `character`, for them
    alone. `values` are listed, or typed as a range: '-6..2', '1h..8h by 30m'. The `target` is typed as 'breaking=25%',
    or is a milestone with its chance. The other arguments are those of `forecast`.
    """
    scenario = as_scenario(scenario, campaign)
    wanted, knob = _read_target(scenario, target), _find_knob(scenario, vary, label, character)
    tried = read_range(knob.field, values, scenario.rules.round_length)
    changed = [number for number, place in enumerate(scenario.order) if place in knob.places]
    start, stop = changed[0], changed[-1] + 1
    variations = [
        Variation(start, stop, [turned.steps[place] for place in scenario.order[start:stop]])
        for turned in map(knob.turned_to, tried)
    ]
    return Tuning(knob, wanted, tried, risks_of(scenario, wanted.milestone, variations, progress, workings))


def tunable_fields(event: Event) -> dict[str, Field]:
    return {name: field for name, field in fields_of(type(event)).items() if field.kind in _KINDS}


def _read_target(scenario: Scenario, typed: str | tuple[str, object] | Mapping[str, object]) -> Target:
    milestones = scenario.rules.milestones
    if isinstance(typed, Mapping):
        parts: Sequence[object] = [part for pair in typed.items() for part in pair]
    else:
        parts = re.split("[=:]", read_text(typed)) if isinstance(typed, str) else typed
    if len(parts) != 2:
        raise InvalidInput(
            f"{quoted(typed)} is not a target. Give a milestone and its chance, as in {next(iter(milestones))}=25%."
        )
    return Target(scenario.milestone(parts[0]), read_chance(parts[1]))


def _find_knob(scenario: Scenario, vary: str, label: str | None, character: str | None) -> Knob:
    steps = {place: scenario.steps[place] for place in scenario.order}
    where = "that can be varied on any step"
    if label:
        steps, where = _labelled(steps, label), f"that can be varied on {quoted(label)}"
    if character:
        names = [member.name for member in scenario.party]
        character = find_name("character", character, names, "in the party", prefix=True)
        steps = {place: step for place, step in steps.items() if step.who is None or character in step.who}
        if not steps:
            raise InvalidInput(f"{character} takes part in none of those steps. Name someone else, or another step.")
    takes = {place: tunable_fields(step.event) for place, step in steps.items()}
    name = find_name("field", vary, [name for fields in takes.values() for name in fields], where)
    places = tuple(place for place, fields in takes.items() if name in fields)
    return Knob(scenario, takes[places[0]][name], places, character or None)


def _labelled(steps: Mapping[int, PlannedStep], label: str) -> dict[int, PlannedStep]:
    """The start of a label will do, and so will the name of an event."""
    labelled = {place: step for place, step in steps.items() if folded(step.label) == folded(label)}
    of_kind = {place: step for place, step in steps.items() if folded(public_name(type(step.event))) == folded(label)}
    if labelled or of_kind:
        return labelled or of_kind
    title = find_name("step", label, [step.title for step in steps.values()], prefix=True)
    return {place: step for place, step in steps.items() if folded(step.title) == folded(title)}
