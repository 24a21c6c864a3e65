"""One side of a comparison: an adventure under one rule set and its options, and the downtime that follows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct, structs

from witsend.core.errors import InvalidInput
from witsend.core.game_time import DAY, MONTH, WEEK, YEAR
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import build
from witsend.odds.scenes import Between
from witsend.planning.comparing.mappings import Measure, PauseStep, SetMapping
from witsend.planning.comparing.neutral import NeutralScenario, Pause, Rest, Scene
from witsend.planning.scenario.model import MAX_CHARACTER_STEPS, MAX_STEPS, Member, PlannedStep, Scenario

MENDING_TIMES = {
    "1 day": DAY,
    "2 days": 2 * DAY,
    "3 days": 3 * DAY,
    "1 week": WEEK,
    "2 weeks": 2 * WEEK,
    "1 month": MONTH,
    "3 months": 3 * MONTH,
    "6 months": 6 * MONTH,
    "1 year": YEAR,
    "2 years": 2 * YEAR,
}
"""When the mending is looked at, from the end of the adventure."""


class Side(Struct, frozen=True, kw_only=True):
    name: str
    scenario: Scenario
    points: tuple[int, ...]
    """How many of its steps are over at the start, and at each point that the sides have in common."""
    milestones: Mapping[str, str | None]
    """The one that stands for each measure, if any does."""
    mending_points: tuple[int, ...] = ()
    """At the end of the adventure, and after each of MENDING_TIMES."""
    mapping: SetMapping | None = None


def neutral_side(name: str, neutral: NeutralScenario, mapping: SetMapping, options: Mapping[str, object]) -> Side:
    """Its points are the neutral scenes."""
    rules = _watching(mapping.rules, mapping.measures)
    gap = [PlannedStep(event=rules.wait(neutral.gap))] if neutral.gap else []
    translated = [_translated(step, mapping) for step in neutral.steps]
    steps: list[PlannedStep] = []
    points = [0]
    for place in neutral.order:
        steps += translated[place]
        if isinstance(neutral.steps[place].event, Scene):
            steps += gap
            points.append(len(steps))
        _check_length(steps, len(neutral.party), rules)
    in_force = build(rules.options_type, {**mapping.options, **options})
    scenario = Scenario(
        title=neutral.title,
        rules=rules,
        options=in_force,
        party=tuple(
            Member(who, *rules.new_character(mapping.characters[nerve], in_force)[1:])
            for who, nerve in neutral.party.items()
        ),
        steps=tuple(steps),
        order=tuple(range(len(steps))),
        choices=mapping.choices,
        gap=0,  # or the parts of one pause would not add up
    )
    milestones = {name: _tested(name) if isinstance(one, Between) else one for name, one in mapping.measures.items()}
    return _with_downtime(Side(name=name, scenario=scenario, points=tuple(points), milestones=milestones), mapping)


def ordinary_side(name: str, scenario: Scenario, mapping: SetMapping | None) -> Side:
    """Its points are the scenario's steps, and its measures the rule set's milestones."""
    milestones = {milestone: milestone for milestone in scenario.rules.milestones}
    side = Side(name=name, scenario=scenario, points=tuple(range(len(scenario.order) + 1)), milestones=milestones)
    return _with_downtime(side, mapping) if mapping else side


def _translated(step: PlannedStep, mapping: SetMapping) -> list[PlannedStep]:
    def played(scene: Any) -> PlannedStep:
        return mapping.scenes[scene.intensity]

    if isinstance(step.event, Pause):
        pause = mapping.rest if isinstance(step.event, Rest) else mapping.downtime
        return [structs.replace(part, who=step.who) for part in _pause(pause, 0, step.event.seconds)]
    usual = played(step.event)
    exceptions = {name: played(scene).event for name, scene in step.exceptions.items()}
    return [structs.replace(usual, who=step.who, exceptions=exceptions, chance=step.chance * usual.chance)]


def _pause(parts: Iterable[PauseStep], start: int, end: int) -> list[PlannedStep]:
    """The steps that recur take turns, as the days do."""
    lists = [part.between(start, end) for part in parts]
    return [one[turn] for turn in range(max(map(len, lists), default=0)) for one in lists if turn < len(one)]


def _with_downtime(side: Side, mapping: SetMapping) -> Side:
    scenario, steps = side.scenario, list[PlannedStep]()
    points, start = [len(scenario.order)], 0
    for end in MENDING_TIMES.values():
        steps += _pause(mapping.downtime, start, end)
        points.append(len(scenario.order) + len(steps))
        start = end
    order = (*scenario.order, *range(len(scenario.steps), len(scenario.steps) + len(steps)))
    _check_length(order, len(scenario.party), scenario.rules)
    longer = structs.replace(scenario, steps=(*scenario.steps, *steps), order=order)
    return structs.replace(side, scenario=longer, mending_points=tuple(points), mapping=mapping)


def _check_length(steps: Sequence[object], characters: int, rules: AnyRuleSet) -> None:
    if len(steps) > (most := min(MAX_STEPS, MAX_CHARACTER_STEPS // characters)):
        raise InvalidInput(
            f"Under the {rules.name} rules this comes to more than {most:,} steps, with the downtime that follows. "
            "Give fewer scenes, characters or days. A mapping's steps that have 'every' can be held down by 'at_most'."
        )


def _watching(rules: AnyRuleSet, measures: Mapping[str, Measure]) -> AnyRuleSet:
    """The same rules, with a milestone for each measure that tests a counter."""
    tests = {_tested(name): test for name, test in measures.items() if isinstance(test, Between)}
    if not tests:
        return rules

    def milestones_at(self: AnyRuleSet, sheet: Any, mind: Any) -> Iterable[str]:
        yield from rules.milestones_at(sheet, mind)
        for name, test in tests.items():
            if test.holds(getattr(mind, test.counter)):
                yield name

    changes = {
        "milestones": {**{name: name for name in tests}, **rules.milestones},
        "milestones_at": milestones_at,
        "accruing": "" if any(test.counter == rules.accruing for test in tests.values()) else rules.accruing,
    }
    watching: AnyRuleSet = type(type(rules).__name__, (type(rules),), changes)()
    return watching


def _tested(measure: str) -> str:
    """With a space, which no milestone of a rule set's own has."""
    return f"being {measure}"
