"""What a sweep of values has found, as figures and in words."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import pairwise

from msgspec import Struct, json

from witsend.core.percent import percent
from witsend.odds.story.results import Risks
from witsend.planning.forecasting.results import certain_if_nearly
from witsend.planning.reports.findings import Findings, Table, counted, milestone_label
from witsend.planning.tuning.knobs import FieldKnob, Knob, Value
from witsend.planning.tuning.targets import Goal, assumptions_of, meaning_of, method_as_data

_NO_DIFFERENCE = 1e-5
_A_TURN = 0.02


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
        rounded = partial(certain_if_nearly, error_bound=risks.error_bound)
        self.tried = [
            Trial(value, rounded(chance), dict(zip(goal.party, map(rounded, characters), strict=True)))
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
            assumptions=assumptions_of(scenario, self.risks),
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
            ("*: nearest to the target", meaning_of(knob.scenario, milestone)),
        )
