"""One of the things that are compared: an adventure under one rule set and its options, and the downtime after it."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct, structs

from witsend.adventure.counter_tests import CounterTest
from witsend.adventure.editing import with_each_step
from witsend.adventure.model import MAX_STEPS, AdventureStep, PartyTest, Reaction, length_of, new_key
from witsend.core.errors import InvalidInput
from witsend.core.game_time import DAY, MONTH, WEEK, YEAR
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import build
from witsend.planning.comparing.mappings import Measure, RecoveryStep, SetMapping
from witsend.planning.comparing.neutral import NeutralScenario, NeutralWords, Recovery, Rest, Scene
from witsend.planning.scenario.model import MAX_CHARACTER_STEPS, Member, Scenario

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


class Variant(Struct, frozen=True, kw_only=True):
    name: str
    scenario: Scenario
    points: tuple[int, ...]
    """How many of its steps are over at the start, and at each point that is reported."""
    milestones: Mapping[str, str | None]
    """The one that stands for each measure, if any does."""
    mending_points: tuple[int, ...] = ()
    """At the end of the adventure, and after each of MENDING_TIMES."""
    mapping: SetMapping | None = None


def neutral_variant(name: str, neutral: NeutralScenario, mapping: SetMapping, options: Mapping[str, object]) -> Variant:
    """Its points are the neutral scenes."""
    translation = _Translation(neutral, mapping)
    adventure = with_each_step(structs.replace(neutral.adventure, reactions=()), translation.step)
    adventure = structs.replace(
        adventure,
        choices=dict(mapping.choices),
        gap="0",  # or the parts of one rest would not add up
        stop_at=adventure.stop_at and _standing_for(adventure.stop_at, mapping),
        end_when=translation.test(adventure.end_when),
        reactions=tuple(
            Reaction(_standing_for(one.reached, mapping), translation.scene(one.others))
            for one in neutral.adventure.reactions
        ),
    )
    _check_length(length_of(adventure.steps), len(neutral.party), mapping.rules)
    rules, in_force = _watching(mapping), build(mapping.rules.options_type, {**mapping.options, **options})
    party = tuple(Member.new(who, mapping.characters[nerve], rules, in_force) for who, nerve in neutral.party.items())
    scenario = Scenario(rules=rules, options=in_force, party=party, adventure=adventure)
    points = (number for number, step in enumerate(scenario.steps, 1) if step.key in translation.ends_of_scenes)
    return with_downtime(
        Variant(name=name, scenario=scenario, points=(0, *points), milestones=_measures(mapping)), mapping
    )


def ordinary_variant(name: str, scenario: Scenario, milestones: Collection[str]) -> Variant:
    """Its points are the scenario's steps, and its measures these milestones."""
    own = {milestone: milestone if milestone in scenario.rules.milestones else None for milestone in milestones}
    return Variant(name=name, scenario=scenario, points=tuple(range(len(scenario.steps) + 1)), milestones=own)


def measured_variant(name: str, scenario: Scenario, mapping: SetMapping) -> Variant:
    """For setting beside other rules, with which it has only the neutral measures in common."""
    variant = ordinary_variant(name, structs.replace(scenario, rules=_watching(mapping)), ())
    return structs.replace(variant, milestones=_measures(mapping), mapping=mapping)


def with_downtime(variant: Variant, mapping: SetMapping) -> Variant:
    scenario, steps = variant.scenario, list[AdventureStep]()
    points, start = [len(scenario.steps)], 0
    for end in MENDING_TIMES.values():
        steps += _recovery(mapping.downtime, start, end)
        points.append(len(scenario.steps) + len(steps))
        start = end
    _check_length(points[-1], len(scenario.party), scenario.rules)
    longer = structs.replace(scenario, epilogue=tuple(steps))
    return structs.replace(variant, scenario=longer, mending_points=tuple(points), mapping=mapping)


class _Translation:
    """Each neutral event becomes a group of the rule set's own, and the story around it stays as it is."""

    def __init__(self, neutral: NeutralScenario, mapping: SetMapping) -> None:
        self._neutral, self._mapping = neutral, mapping
        self._gap = neutral.adventure.gap_in_seconds(NeutralWords.round_length)
        self.ends_of_scenes: set[str] = set()
        """The key of the last step of each."""

    def step(self, step: AdventureStep) -> AdventureStep:
        step = structs.replace(step, test=self.test(step.test))
        if not step.is_event:
            return step
        event, mapping = self._neutral.vocabulary.event(step), self._mapping
        if isinstance(event, Recovery):
            within = _recovery(mapping.rest if isinstance(event, Rest) else mapping.downtime, 0, event.seconds)
        else:
            within = [self.scene(step)]
            within += [AdventureStep(do="wait", fields={"duration": f"{self._gap}s"}, who=("all",))] * bool(self._gap)
            self.ends_of_scenes.add(within[-1].key)
        return structs.replace(step, do="", fields={}, exceptions={}, chance_each=1.0, steps=tuple(within))

    def test(self, test: PartyTest | None) -> PartyTest | None:
        return test and PartyTest(_standing_for(test.reached, self._mapping), test.by)

    def scene(self, step: AdventureStep) -> AdventureStep:
        def played(name: str) -> AdventureStep:
            scene = self._neutral.vocabulary.event(step, name)
            assert isinstance(scene, Scene)
            return self._mapping.scenes[scene.intensity]

        usual = played("")
        exceptions = {name: {"do": played(name).do, **played(name).fields} for name in step.exceptions}
        return structs.replace(
            usual, key=new_key(), chance_each=usual.chance_each * step.chance_each, exceptions=exceptions
        )


def _recovery(parts: Iterable[RecoveryStep], start: int, end: int) -> list[AdventureStep]:
    """The steps that recur take turns, as the days do."""
    lists = [part.between(start, end) for part in parts]
    return [one[turn] for turn in range(max(map(len, lists), default=0)) for one in lists if turn < len(one)]


def _check_length(length: int, characters: int, rules: AnyRuleSet) -> None:
    if length > (most := min(MAX_STEPS, MAX_CHARACTER_STEPS // characters)):
        raise InvalidInput(
            f"Under the {rules.name} rules this comes to more than {most:,} steps, with the downtime that follows. "
            "Give fewer scenes, characters or days. A mapping's steps that have 'every' can be held down by 'at_most'."
        )


def _measures(mapping: SetMapping) -> dict[str, str | None]:
    return {name: _standing_for(name, mapping) if measure else None for name, measure in mapping.measures.items()}


def _standing_for(measure: str, mapping: SetMapping) -> str:
    """The set's own milestone, or else one that `_watching` adds. That has a space, which none of a set's own has."""
    stated: Measure = mapping.measures[measure]
    return stated if isinstance(stated, str) else f"being {measure}"


def _watching(mapping: SetMapping) -> AnyRuleSet:
    """The same rules, with a milestone for each measure that tests a counter or that never happens."""
    added = [(_standing_for(name, mapping), one) for name, one in mapping.measures.items() if not isinstance(one, str)]
    return _with_milestones(mapping.rules, tuple(added)) if added else mapping.rules


@lru_cache(maxsize=64)  # so that variants under the same rules share their workings
def _with_milestones(rules: AnyRuleSet, added: tuple[tuple[str, CounterTest | None], ...]) -> AnyRuleSet:
    def milestones_at(self: AnyRuleSet, sheet: Any, mind: Any) -> Iterable[str]:
        yield from rules.milestones_at(sheet, mind)
        yield from (name for name, test in added if test and test.holds(getattr(mind, test.counter)))

    changes = {
        "milestones": {**{name: name for name, _ in added}, **rules.milestones},
        "milestones_at": milestones_at,
        "__reduce__": lambda self: (_with_milestones, (rules, added)),
    }
    watching: AnyRuleSet = type(type(rules).__name__, (type(rules),), changes)()
    return watching
