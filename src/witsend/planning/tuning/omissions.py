"""What leaving out each step has shown, as figures and in words."""

from functools import cached_property

from msgspec import Struct, json

from witsend.core.percent import percent
from witsend.odds.story.results import Risks
from witsend.planning.reports.findings import Findings, Table, counted
from witsend.planning.scenario.model import Scenario
from witsend.planning.tuning.targets import Goal, assumptions_of, meaning_of, method_as_data

_NOTICEABLE = 0.0005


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
        notes = [meaning_of(scenario, self.milestone)]
        if len(self.ranked) < len(self.steps):
            notes.append("A repeated step is left out once, and listed for the time when that matters most.")
        rows = tuple((f"{one.step}. {one.label}", percent(one.chance), one.points) for one in self.ranked)
        return Findings(
            title=f"{scenario.title or 'What matters'}: {counted(len(self.steps), 'step')}, {scenario.rules.title}",
            milestone=self.milestone,
            answer=f"With every step, the chance that {self.goal} is {percent(self.chance)}.",
            details=(*self.goal.remarks, *(details or ["No single step makes a noticeable difference to it."])),
            tables=(Table("If one step is left out", ("", "chance", "change in points"), rows, tuple(notes)),),
            assumptions=assumptions_of(scenario, self.risks),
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
