"""Sweeping something in a scenario, for the value that gives the odds that the GM wants."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from witsend.adventure.chances import read_chance
from witsend.adventure.model import ANYONE, PartyTest
from witsend.core.errors import InvalidInput, quoted
from witsend.core.values import read_text
from witsend.odds.progress import Watcher
from witsend.odds.story.methods import risks_of
from witsend.odds.story.work import Work
from witsend.odds.workings import Workings
from witsend.planning.adventure_yaml.who_reader import WhoReader
from witsend.planning.scenario.files import ScenarioSource, as_scenario
from witsend.planning.scenario.model import Scenario
from witsend.planning.tuning.knob_lookup import find_knob
from witsend.planning.tuning.ranges import read_range
from witsend.planning.tuning.sweep import Sweep
from witsend.planning.tuning.targets import Goal

if TYPE_CHECKING:
    from witsend.table import Campaign

TypedTarget = str | tuple[str, object] | Mapping[str, object]


class Tuning(Sweep):
    """`knob.turned_to(best.value)` is the tuned scenario."""

    def chart(self, image_format: str = "svg") -> bytes:
        """The curve and the target, as an `svg` or `png` picture."""
        from witsend.planning.tuning.charts import sweep_chart  # brings in matplotlib

        return sweep_chart(self, image_format)


def tune(
    scenario: ScenarioSource,
    campaign: "Campaign | None" = None,
    *,
    vary: str,
    values: str | Iterable[object],
    target: TypedTarget,
    by: str | int = ANYONE,
    label: str | None = None,
    keys: Collection[str] = (),
    character: str | None = None,
    cores: int = 1,
    progress: Watcher | None = None,
    workings: Workings | None = None,
) -> Tuning:
    """Find the value at which the chance of reaching a milestone is nearest to a target.

    `vary` is a field of events, `chance`, `chance_each`, `repeat`, a sheet field, a counter to start from, or an
    option. It is set on the steps with this `label` or these `keys`, or else wherever it applies; with `character`,
    for them alone. `values` are listed, or typed as a range: '-6..2', '1h..8h by 30m'. The `target` is typed as
    'breaking=25%', or is a milestone with its chance, and `by` says who must reach it, as in a party test. The other
    arguments are those of `forecast`.
    """
    scenario = as_scenario(scenario, campaign)
    test, wanted = _read_target(scenario, target, by)
    knob = find_knob(scenario, vary, label, character, keys)
    tried = read_range(knob.field, values, scenario.rules.round_length)
    room, turned = knob.room_for(tried), list(map(knob.turned_to, tried))
    goal = Goal.of(test, turned)
    risks = risks_of([one.story for one in turned], goal.target, Work(workings or Workings(), progress, cores), room)
    return Tuning(knob, goal, wanted, tried, risks)


def _read_target(scenario: Scenario, typed: TypedTarget, by: str | int) -> tuple[PartyTest, float]:
    milestones = scenario.rules.milestones
    if isinstance(typed, Mapping):
        parts: list[object] = [part for pair in typed.items() for part in pair]
    else:
        parts = [*(re.split("[=:]", read_text(typed)) if isinstance(typed, str) else typed)]
    if len(parts) != 2:
        raise InvalidInput(
            f"{quoted(typed)} is not a target. Give a milestone and its chance, as in {next(iter(milestones))}=25%."
        )
    who = WhoReader(scenario.vocabulary).by(by)
    if who in scenario.bystanders:
        raise InvalidInput(f"{who} is not in the party. Aim at someone who is.")
    return PartyTest(scenario.milestone(parts[0]), who), read_chance(parts[1])
