"""A sweep against as many forecasts, and leaving out each of 270 steps against one forecast.

python benchmarks/tune.py
"""

import gc
from functools import partial
from pathlib import Path

from timing import medians

from witsend import forecast, tune, what_matters
from witsend.planning import Scenario, example_adventure, load_scenario
from witsend.rules import rule_set

CASES = Path(__file__).parents[1] / "tests/cases/forecast"
ROUNDS = 1


def sweep(title: str, scenario: Scenario, milestone: str, **asked: str) -> None:
    swept = partial(tune, scenario, target=(milestone, 0.25), **asked)
    tuning = swept()
    turned = [tuning.knob.turned_to(trial.value) for trial in tuning.tried]
    apart: list[float] = []

    def one_by_one() -> None:
        apart[:] = (forecast(one).anyone(milestone) for one in turned)

    times = medians({"sweep": swept, "apart": one_by_one}, ROUNDS)
    furthest = max(abs(trial.chance - chance) for trial, chance in zip(tuning.tried, apart, strict=True))
    print(
        f"{title}, {milestone}: {len(turned)} values in {times['sweep']:.2f} s, as many forecasts in "
        f"{times['apart']:.2f} s ({times['apart'] / times['sweep']:.1f} times as long); they differ by {furthest:.0e}"
    )


def leave_each_out(scenario: Scenario, *milestones: str) -> None:
    contenders = {milestone: partial(what_matters, scenario, milestone) for milestone in milestones}
    times = medians({"forecast": partial(forecast, scenario), **contenders}, ROUNDS)
    for milestone in milestones:
        print(
            f"Leaving out each of {len(scenario.order)} steps, {milestone}: {times[milestone]:.2f} s, "
            f"or {times[milestone] / times['forecast']:.2f} forecasts"
        )


if __name__ == "__main__":
    gc.set_threshold(1_000_000)  # as the commands do
    house = load_scenario(example_adventure(rule_set("stability")))
    nights = load_scenario(CASES / "speed-3-nights.yaml")
    for milestone in ("breaking", "scarred"):  # the second lies in the far tail
        sweep("One step of the example", house, milestone, vary="modifier", values="-7..2", label="The drowned")
        sweep("Every fear of three nights", nights, milestone, vary="modifier", values="-7..2", label="fear")
    leave_each_out(load_scenario(CASES / "speed-30-nights.yaml"), "breaking", "lost")
