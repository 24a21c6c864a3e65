"""What an adventure will do to the party."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import Raw, json

from witsend.core.errors import InvalidInput
from witsend.odds.progress import Watcher
from witsend.odds.story.methods import odds_of
from witsend.odds.story.work import Work
from witsend.odds.workings import Workings
from witsend.planning.forecasting.findings import ForecastFindings, findings_of
from witsend.planning.forecasting.results import Branch, Figures
from witsend.planning.scenario.files import ScenarioSource, as_scenario

if TYPE_CHECKING:
    from witsend.table import Campaign

MAX_RUNS = 1_000_000

_QUICK_RUNS, _FEWEST_QUICK_RUNS = 500, 100
_QUICK_CHARACTER_STEPS = 25_000
"""Over all the runs of an estimate."""


class Forecast(Figures):
    @cached_property
    def findings(self) -> ForecastFindings:
        """The forecast in words."""
        return findings_of(self)

    def to_json(self) -> bytes:
        scenario, findings = self.scenario, self.findings
        # Each is encoded at once, since all of a long forecast's figures would be large as Python objects.
        steps = [Raw(json.encode(self._step_as_data(number))) for number in range(1, self.length + 1)]
        return json.encode(
            {"title": scenario.title, "rules": scenario.rules.name, "method": self.method}
            | {"error_bound": self.error_bound, "runs": self.runs, "seed": self.seed}
            | {"answer": findings.answer, "most_damaging": findings.most_damaging, "assumptions": findings.assumptions}
            | {"already": self.already}
            | self._figures(self.length)
            | {"branches": [self._branch_as_data(branch) for branch in self.branches.values() if branch.label]}
            | {"steps": steps}
        )

    def to_html(self) -> str:
        """One page with charts, which needs no other file."""
        from witsend.planning.forecasting.page import page_of  # brings in matplotlib

        return page_of(self, self.findings)

    def chart(self, image_format: str = "svg") -> bytes:
        """The milestones by step and each character's course, as one `svg` or `png` picture."""
        from witsend.planning.forecasting.charts import overview

        return overview(self, image_format)

    def __str__(self) -> str:
        return str(self.findings)

    def _step_as_data(self, number: int) -> dict[str, Any]:
        step = self.scenario.step(number)
        return {"step": number, "do": step.do, "label": step.title, "line": step.line} | self._figures(number)

    def _branch_as_data(self, branch: Branch) -> dict[str, Any]:
        about = {"label": branch.label, "line": branch.line, "chance": branch.chance, "anyone": branch.anyone}
        return about | {"newly": branch.taken, "newly_if_not": branch.not_taken}

    def _figures(self, step: int) -> dict[str, Any]:
        characters = {
            name: self._with_intervals({"final": odds.final, "ever": odds.ever}) | {"tallies": odds.tallies}
            for name, odds in self.characters_after(step).items()
        }
        party = self.party_after(step)
        chances = {name: getattr(party, name) for name in ("anyone", "everyone", "at_least", "newly", "worst")}
        return {"characters": characters, "party": self._with_intervals(chances) | {"tallies": party.tallies}}

    def _with_intervals(self, chances: dict[str, Any]) -> dict[str, Any]:
        def around(figures: dict[Any, Any]) -> dict[Any, Any]:
            return {name: around(one) if isinstance(one, dict) else self.interval(one) for name, one in figures.items()}

        return chances | {"intervals": around(chances)} if self.runs else chances


def forecast(
    scenario: ScenarioSource,
    campaign: "Campaign | None" = None,
    *,
    simulate: int | None = None,
    quick: bool = False,
    seed: int = 0,
    cores: int = 1,
    progress: Watcher | None = None,
    workings: Workings | None = None,
) -> Forecast:
    """Forecast a scenario: its file, what such a file holds, or one that has been read.

    The `campaign` lends its party, options, horrors, tables and ruled-out topics. The odds are exact where they can
    be, unless `simulate` gives a number of runs or `quick` asks for a rough estimate. Long work uses up to `cores`
    processes. `progress` can stop the work by raising Cancelled. Forecasts that are given the same `workings` share
    what they work out.
    """
    if simulate is not None and not 1 <= simulate <= MAX_RUNS:
        raise InvalidInput(f"A simulation has 1 to {MAX_RUNS:,} runs, not {simulate:,}.")
    scenario = as_scenario(scenario, campaign)
    if quick and simulate is None:
        affordable = _QUICK_CHARACTER_STEPS // max(1, len(scenario.program.steps) * len(scenario.party))
        simulate = max(_FEWEST_QUICK_RUNS, min(_QUICK_RUNS, round(affordable, -2)))
    work = Work(workings or Workings(), progress, cores)
    return Forecast(scenario, odds_of(scenario.story, scenario.program, work, simulate, seed), seed)
