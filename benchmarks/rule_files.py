"""Forecasts of a rule file against the same rules in Python.

python benchmarks/rule_files.py
"""

from functools import partial
from pathlib import Path

from timing import medians

from witsend import forecast
from witsend.odds.subject import Optimisations
from witsend.planning import Forecast, Workings, read_scenario
from witsend.rule_files import find_rules
from witsend.rules import PACKAGES

NERVES = find_rules(Path(__file__).parents[1] / "tests/rule_files/cases/nerves.yaml")
ROUNDS = 5
NIGHT = [
    {"do": "scare"},
    {"do": "push"},
    {"do": "scare", "modifier": -2, "cost": "1d6"},
    {"do": "push"},
    {"do": "rest", "duration": "9h"},
]
VARIED = [{"do": "scare", "modifier": by, "cost": f"1d{4 + by % 3}+{by % 2}"} for by in range(-3, 4)] + NIGHT[1:]


def side_by_side(title: str, grits: list[int], steps: list[dict], simulate: int | None = None, **keys: object) -> None:
    party = [{"name": f"Grit {grit}", "grit": grit} for grit in grits]
    scenarios = {
        name: read_scenario({"rules": rules, "party": party, "steps": steps, **keys})
        for name, rules in (("file", NERVES), ("Python", "nerves"))
    }

    def run(name: str) -> Forecast:
        # A set from outside is denied two of the engine's shortcuts. Both have them here, as a built-in set would.
        return forecast(scenarios[name], simulate=simulate, workings=Workings(Optimisations()))

    forecasts = {name: partial(run, name) for name in scenarios}
    times = medians(forecasts, ROUNDS)
    ours, theirs = (one().party.anyone for one in forecasts.values())
    furthest = max(abs(ours[milestone] - chance) for milestone, chance in theirs.items())
    print(
        f"{title}: the file {times['file']:.3f} s, Python {times['Python']:.3f} s "
        f"({times['file'] / times['Python']:.1f} times as long); they differ by {furthest:.0e}"
    )


if __name__ == "__main__":
    PACKAGES["nerves"] = "nerves_in_python"
    side_by_side("Two characters, three nights", [8, 5], [{"repeat": 3, "steps": NIGHT}])
    side_by_side("Six characters, thirty nights", [7, 8, 9, 10, 11, 12], [{"repeat": 30, "steps": NIGHT}])
    side_by_side("Six characters, varied scares with no gap", [7, 8, 9, 10, 11, 12], VARIED * 3, gap=0)
    side_by_side("The same, simulated", [7, 8, 9, 10, 11, 12], VARIED * 3, simulate=40_000, gap=0)
