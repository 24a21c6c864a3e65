"""What matters most: how the chance of a milestone changes when each step in turn is left out."""

from typing import TYPE_CHECKING

from witsend.adventure.model import PartyTest
from witsend.odds.progress import Watcher
from witsend.odds.story.methods import risks_without_each_step
from witsend.odds.story.work import Work
from witsend.odds.workings import Workings
from witsend.planning.scenario.files import ScenarioSource, as_scenario
from witsend.planning.tuning.omissions import Omissions
from witsend.planning.tuning.targets import Goal

if TYPE_CHECKING:
    from witsend.table import Campaign


class WhatMatters(Omissions):
    def chart(self, image_format: str = "svg") -> bytes:
        """The changes as bars, in an `svg` or `png` picture."""
        from witsend.planning.tuning.charts import omission_chart  # brings in matplotlib

        return omission_chart(self, image_format)


def what_matters(
    scenario: ScenarioSource,
    milestone: str,
    campaign: "Campaign | None" = None,
    *,
    cores: int = 1,
    progress: Watcher | None = None,
    workings: Workings | None = None,
) -> WhatMatters:
    """For each step, the chance of anyone reaching the milestone without it. The arguments are those of `forecast`.

    Those who are there already do not count. Raises Refused if that is everyone.
    """
    scenario = as_scenario(scenario, campaign)
    goal, work = (
        Goal.of(PartyTest(scenario.milestone(milestone)), [scenario]),
        Work(workings or Workings(), progress, cores),
    )
    return WhatMatters(scenario, goal, risks_without_each_step(scenario.story, scenario.program, goal.target, work))
