"""What matters most: how the chance of a milestone changes when each step in turn is left out."""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct, json

from witsend.core.percent import percent
from witsend.odds.courses import Workings
from witsend.odds.progress import Watcher
from witsend.planning.forecasting.findings import Findings, Table, counted, milestone_label
from witsend.planning.scenario.files import ScenarioSource, as_scenario
from witsend.planning.scenario.model import Scenario
from witsend.planning.tuning.variations import Risks, Variation, risks_of

if TYPE_CHECKING:
    from witsend.table import Campaign

_NOTICEABLE = 0.0005


class Omission(Struct, frozen=True):
    step: int
    """Counted from 1, with repeats written out."""
    label: str
    line: int | None
    chance: float
    """That anyone reaches the milestone without this step and its gap."""
    change: float
    """From the chance with it. Below 0 for a step that does harm."""

    @property
    def points(self) -> str:
        return f"{100 * self.change:+.1f}" if abs(self.change) >= _NOTICEABLE else "0.0"


class WhatMatters:
    def __init__(self, scenario: Scenario, milestone: str, risks: Risks) -> None:
        self.scenario = scenario
        self.milestone = milestone
        self.risks = risks
        *without, chance = risks.anyone
        self.chance = chance
        """With every step."""
        self.steps = [
            Omission(number, scenario.step(number).title, scenario.step(number).line, one, one - chance)
            for number, one in enumerate(without, 1)
        ]

    @cached_property
    def ranked(self) -> list[Omission]:
        """The greatest change first. A step that is repeated is here once, for the time when it matters most."""
        strongest: dict[int, Omission] = {}
        for omission in sorted(self.steps, key=lambda omission: -round(abs(omission.change), 6)):
            strongest.setdefault(self.scenario.order[omission.step - 1], omission)
        return list(strongest.values())

    @cached_property
    def findings(self) -> Findings:
        """The result in words."""
        scenario, label = self.scenario, milestone_label(self.milestone)
        harmful = [omission for omission in self.ranked if omission.change <= -_NOTICEABLE]
        helpful = [omission for omission in self.ranked if omission.change >= _NOTICEABLE]
        details = [
            f"{one.label} (step {one.step}) {does} most: without it, the chance is {percent(one.chance)}."
            for does, omissions in (("harms", harmful), ("helps", helpful))
            for one in omissions[:1]
        ]
        notes = [f"{label}: {scenario.rules.milestones[self.milestone]}"]
        if len(self.ranked) < len(self.steps):
            notes.append("A repeated step is left out once, and listed for the time when that matters most.")
        rows = tuple((f"{one.step}. {one.label}", percent(one.chance), one.points) for one in self.ranked)
        return Findings(
            title=f"{scenario.title or 'What matters'}: {counted(len(self.steps), 'step')}, {scenario.rules.title}",
            milestone=self.milestone,
            answer=f"With every step, the chance that {scenario.anyone} reaches '{label}' is {percent(self.chance)}.",
            details=tuple(details) or ("No single step makes a noticeable difference to it.",),
            most_damaging=None,
            tables=(Table("If one step is left out", ("", "chance", "change in points"), rows, tuple(notes)),),
            assumptions=(self.risks.method_in_words, "All else is as in the scenario's forecast.", *scenario.remarks),
        )

    def to_json(self) -> bytes:
        return json.encode(
            {"milestone": self.milestone, "chance": self.chance, "steps": self.steps}
            | {"answer": self.findings.answer, "details": self.findings.details}
            | self.risks.method
        )

    def chart(self, image_format: str = "svg") -> bytes:
        """The changes as bars, in an `svg` or `png` picture."""
        from witsend.planning.tuning.charts import omission_chart  # brings in matplotlib

        return omission_chart(self, image_format)

    def __str__(self) -> str:
        return str(self.findings)


def what_matters(
    scenario: ScenarioSource,
    milestone: str,
    campaign: "Campaign | None" = None,
    *,
    progress: Watcher | None = None,
    workings: Workings | None = None,
) -> WhatMatters:
    """For each step, the chance of anyone reaching the milestone without it. The arguments are those of `forecast`."""
    scenario = as_scenario(scenario, campaign)
    milestone, length = scenario.milestone(milestone), len(scenario.order)
    variations = [*(Variation(place, place + 1) for place in range(length)), Variation(length, length)]
    return WhatMatters(scenario, milestone, risks_of(scenario, milestone, variations, progress, workings))
