"""What a sweep and the leaving out of steps have found, as figures and in words."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from msgspec import Struct, json

from witsend.core.percent import percent
from witsend.odds.story.results import Risks
from witsend.planning.forecasting.assumptions import remarks_on_party
from witsend.planning.reports.findings import Findings, Table, counted, milestone_label
from witsend.planning.scenario.model import Scenario
from witsend.planning.tuning.knobs import FieldKnob, Knob, Value
from witsend.planning.tuning.targets import Goal, method_as_data, method_in_words

_NO_DIFFERENCE = 1e-5
_A_TURN = 0.02
_NOTICEABLE = 0.0005


class Wanted(Struct, frozen=True):
    milestone: str
    chance: float
    by: str | int


class Trial(Struct, frozen=True):
    value: Value
    chance: float
    """Of the target."""
    characters: dict[str, float]


class Sweep:
    def __init__(self, knob: Knob, goal: Goal, wanted: float, values: Sequence[Value], risks: Risks) -> None:
        self.knob, self.goal, self.risks = knob, goal, risks
        self.target = Wanted(goal.test.reached, wanted, goal.test.by)
        self.tried = [
            Trial(value, chance, dict(zip(goal.party, characters, strict=True)))
            for value, chance, characters in zip(values, risks.chances, risks.characters, strict=True)
        ]
        self.best = min(self.tried, key=lambda trial: round(abs(trial.chance - wanted), 5))
        """Of those that are equally near, the first."""
        self.within_reach = min(risks.chances) - _NO_DIFFERENCE <= wanted <= max(risks.chances) + _NO_DIFFERENCE
        """Whether the target lies between the lowest chance and the highest."""

    @cached_property
    def findings(self) -> Findings:
        """The result in words."""
        knob, scenario, best = self.knob, self.knob.scenario, self.best
        return Findings(
            title=f"{scenario.title or 'Tuning'}: {counted(len(self.tried), 'value')}, {scenario.rules.title}",
            milestone=self.target.milestone,
            answer=f"Nearest to {percent(self.target.chance)} is {knob.field.name} {knob.show(best.value)}: "
            f"the chance that {self.goal} is then {percent(best.chance)}.",
            details=(*self.goal.remarks, *self._warnings(), *knob.in_words()),
            tables=(self._table(),),
            assumptions=_assumptions(scenario, self.risks),
        )

    @property
    def others(self) -> list[str]:
        """Those whose own chances are worth showing beside the target's."""
        names = [name for name in self.goal.party if name not in self.goal.already]
        return [name for name in names if name != self.goal.who]

    def to_json(self) -> bytes:
        knob = self.knob
        steps = [{"label": knob.title_of(step), "line": knob.scenario.lines.get(step.key)} for step in knob.steps]
        return json.encode(
            {"best": self.best, "tried": self.tried, "target": self.target, "within_reach": self.within_reach}
            | {"vary": knob.field.name, "for": knob.character, "steps": steps, "already": self.goal.already}
            | {"answer": self.findings.answer, "details": self.findings.details}
            | method_as_data(self.risks)
        )

    def __str__(self) -> str:
        return str(self.findings)

    def _warnings(self) -> Iterator[str]:
        knob, chances = self.knob, self.risks.chances
        lowest, highest = min(chances), max(chances)
        if len(self.tried) > 1 and highest - lowest < _NO_DIFFERENCE:
            yield "These values make no difference to that chance. Vary something else, or aim at another milestone."
        elif not self.within_reach:
            yield (
                f"The target lies outside what this range reaches, which is {percent(lowest)} to {percent(highest)}. "
                "Widen the range, or vary something else."
            )
        moves = [later - earlier for earlier, later in pairwise(chances)]
        kinds = {knob.scenario.vocabulary.spelled_out(step).do for step in knob.steps if isinstance(knob, FieldKnob)}
        if len(kinds) > 1 and moves and min(moves) < -_A_TURN and max(moves) > _A_TURN:
            yield (
                f"The chance goes both up and down, so {knob.field.name} may not pull the same way on all of "
                f"{', '.join(sorted(kinds))}. Vary one step, or one kind of event."
            )

    def _table(self) -> Table:
        milestone, knob = self.target.milestone, self.knob
        return Table(
            f"Chance of reaching '{milestone_label(milestone)}'",
            (knob.field.name, self.goal.who, *self.others),
            tuple(
                (
                    f"{knob.show(trial.value)}{' *' * (trial is self.best)}",
                    *map(percent, (trial.chance, *(trial.characters[name] for name in self.others))),
                )
                for trial in self.tried
            ),
            ("*: nearest to the target", _meaning(knob.scenario, milestone)),
        )


class Omission(Struct, frozen=True):
    step: int
    """Counted from 1, with repeats written out."""
    key: str
    label: str
    line: int | None
    chance: float
    """That anyone reaches the milestone without this step and its gap."""
    change: float
    """From the chance with it. Below 0 for a step that does harm."""

    @property
    def points(self) -> str:
        return f"{100 * self.change:+.1f}" if abs(self.change) >= _NOTICEABLE else "0.0"


class Omissions:
    def __init__(self, scenario: Scenario, goal: Goal, risks: Risks) -> None:
        self.scenario, self.goal, self.risks = scenario, goal, risks
        self.milestone = goal.test.reached
        chance, *without = risks.chances
        self.chance = chance
        """With every step."""
        self.steps = [
            Omission(number, step.key, step.title, step.line, one, one - chance)
            for number, (step, one) in enumerate(zip(scenario.steps, without, strict=True), 1)
        ]

    @cached_property
    def ranked(self) -> list[Omission]:
        """The greatest change first. A step that is repeated is here once, for the time when it matters most."""
        strongest: dict[str, Omission] = {}
        for omission in sorted(self.steps, key=lambda omission: -round(abs(omission.change), 5)):
            strongest.setdefault(omission.key, omission)
        return list(strongest.values())

    @cached_property
    def findings(self) -> Findings:
        """The result in words."""
        scenario = self.scenario
        harmful = [omission for omission in self.ranked if omission.change <= -_NOTICEABLE]
        helpful = [omission for omission in self.ranked if omission.change >= _NOTICEABLE]
        details = [
            f"{one.label} (step {one.step}) {does} most: without it, the chance is {percent(one.chance)}."
            for does, omissions in (("harms", harmful), ("helps", helpful))
            for one in omissions[:1]
        ]
        notes = [_meaning(scenario, self.milestone)]
        if len(self.ranked) < len(self.steps):
            notes.append("A repeated step is left out once, and listed for the time when that matters most.")
        rows = tuple((f"{one.step}. {one.label}", percent(one.chance), one.points) for one in self.ranked)
        return Findings(
            title=f"{scenario.title or 'What matters'}: {counted(len(self.steps), 'step')}, {scenario.rules.title}",
            milestone=self.milestone,
            answer=f"With every step, the chance that {self.goal} is {percent(self.chance)}.",
            details=(*self.goal.remarks, *(details or ["No single step makes a noticeable difference to it."])),
            tables=(Table("If one step is left out", ("", "chance", "change in points"), rows, tuple(notes)),),
            assumptions=_assumptions(scenario, self.risks),
        )

    def to_json(self) -> bytes:
        shown = ("step", "label", "line", "chance", "change")
        return json.encode(
            {"milestone": self.milestone, "chance": self.chance, "already": self.goal.already}
            | {"steps": [{name: getattr(one, name) for name in shown} for one in self.steps]}
            | {"answer": self.findings.answer, "details": self.findings.details}
            | method_as_data(self.risks)
        )

    def __str__(self) -> str:
        return str(self.findings)


def _meaning(scenario: Scenario, milestone: str) -> str:
    return f"{milestone_label(milestone)}: {scenario.rules.milestones[milestone]}"


def _assumptions(scenario: Scenario, risks: Risks) -> tuple[str, ...]:
    return method_in_words(risks), "All else is as in the adventure's forecast.", *remarks_on_party(scenario)
