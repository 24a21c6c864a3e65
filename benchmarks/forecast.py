"""How fast forecasts are: whole processes beside icepool, long and awkward scenarios, and simulation.

python benchmarks/forecast.py [icepool] [scaling] [simulation] [--nights 3 10 30] [--rounds N]

Icepool needs minutes for 10 and for 30 nights. No result is kept on disk from one process to the next.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

import msgspec
from timing import WITSEND, medians

from witsend.core.answers import TableAnswers
from witsend.core.play import play
from witsend.planning import forecast, read_scenario

HERE = Path(__file__).parent
CASES = HERE.parent / "tests" / "cases" / "forecast"

ADA = {"name": "Ada", "iq": 12, "will": 12}
SIX = [
    ADA,
    {"name": "Bram", "iq": 10},
    {"name": "Cleo", "iq": 14, "will": 11},
    {"name": "Dov", "iq": 11, "will": 13, "grounded": 2},
    {"name": "Edda", "iq": 13, "unhinged": 1},
    {"name": "Finn", "iq": 9, "will": 14},
]
NIGHT = [
    {"do": "fear"},
    {"do": "fear", "modifier": -2},
    {"do": "battle", "injured": True},
    {"do": "rest", "duration": "30m"},
    {"do": "fear", "modifier": -1},
    {"do": "fear", "modifier": -4},
    {"do": "rest", "duration": "24h", "repeat": 3},
]
BAD_YEAR = [
    {"do": "fear", "modifier": -6, "repeat": 3},
    {"do": "attack", "damage": "2d"},
    {"do": "rest", "duration": "1 year"},
]


def stability(times, steps, party=(ADA,)):
    return {"rules": "stability", "party": party, "steps": [{"repeat": times, "steps": steps}]}


def demonlord(adventures, **resting):
    steps = [
        {"do": "horror", "intensity": "minor"},
        {"do": "creatures", "difficulty": 50, "count": 4},
        {"do": "horror", "intensity": "extreme"},
        {"do": "rest", "shake_off": True, **resting},
    ]
    party = [{"name": "Ada", "will": 9}, {"name": "Bram", "will": 12, "insanity": 4}]
    return {"rules": "demonlord", "gap": "2 weeks", "party": party, "steps": [{"repeat": adventures, "steps": steps}]}


SCALING = {
    "30 nights": stability(30, NIGHT),
    "300 nights": stability(300, NIGHT),
    "a party of six, 10 nights": stability(10, NIGHT, SIX),
    "5 rests of a year": stability(5, BAD_YEAR),
    "strain for a year": stability(1, [{"do": "strain", "duration": "1 year"}]),
    "Demon Lord, 5 adventures": demonlord(5),
    "Demon Lord, 50 adventures": demonlord(50, recover=True),
}
SIMULATED = {
    "Stability, 10 nights": stability(10, NIGHT),
    "Demon Lord, 5 adventures": demonlord(5),
    "Demon Lord, 20 adventures": demonlord(20, recover=True),
}


class Printed(msgspec.Struct):
    """No more is read than is needed, since a process's peak memory starts from that of the one that started it."""

    ever: dict = {}
    characters: dict = {}
    error_bound: float | None = None
    runs: int | None = None


def timed(*command):
    """Seconds, peak megabytes of the largest process (0 where the system does not say), and what it printed."""
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        peak = os.wait4(process.pid, 0)[2].ru_maxrss if hasattr(os, "wait4") else 0
    seconds = time.perf_counter() - started
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), msgspec.json.decode(printed, type=Printed)


def beside_icepool(options):
    timed(WITSEND, "forecast", CASES / "speed-3-nights.yaml", "--json")  # so that both start with their bytecode
    for nights in options.nights:
        path = CASES / f"speed-{nights}-nights.yaml"
        ours, theirs = [], []
        for _ in range(options.rounds):
            ours.append(timed(WITSEND, "forecast", path, "--json"))
            theirs.append(timed(sys.executable, HERE / "icepool_campaign.py", path))
        (_, our_peak, found), (_, their_peak, expected) = ours[0], theirs[0]
        apart = max(abs(found.characters["Ada"]["ever"][name] - chance) for name, chance in expected.ever.items())
        our_time, their_time = (statistics.median(seconds for seconds, *_ in runs) for runs in (ours, theirs))
        print(
            f"{nights:3} nights: {our_time:.2f} s and {our_peak:.0f} MB against icepool's {their_time:.1f} s and "
            f"{their_peak:.0f} MB: {their_time / our_time:.0f}x. The odds differ by {apart:.1e}, "
            f"and the bound is {found.error_bound:.1e}."
        )


def scaling(options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scenario.json")
        for name, scenario in SCALING.items():
            path.write_text(json.dumps(scenario), encoding="utf-8")
            seconds, peak, result = timed(WITSEND, "forecast", path, "--json")
            method = f"{result.runs:,} runs" if result.runs else f"exact to {result.error_bound:.1e}"
            print(f"{name:28}{seconds:6.2f} s{peak:6.0f} MB  {method}")


def plain_loop(scenario, runs):
    """The same rules, played one run at a time."""
    assumed = {choice.name: choice.assumed for choice in scenario.rules.choices}
    answers = TableAnswers((), assumed, Random(0))
    for journey in map(scenario.journey, scenario.party):
        for _ in range(runs):
            mind = journey.mind
            for scene in journey.scenes:
                mind = play(scenario.rules, journey.subject.setting, mind, scene.steps + journey.gap, answers).mind


def simulation(options, runs=10_000, plain_runs=200):
    for name, written in SIMULATED.items():
        scenario = read_scenario(written)
        contenders = {
            "plain": partial(plain_loop, scenario, plain_runs),
            "one core": partial(forecast, scenario, simulate=runs),
            "all cores": partial(forecast, scenario, simulate=runs, cores=os.cpu_count()),
        }
        times = medians(contenders, options.rounds)
        plain = times.pop("plain") * runs / plain_runs
        ratios = ", ".join(f"{seconds:.2f} s on {cores} ({plain / seconds:.1f}x)" for cores, seconds in times.items())
        print(f"{name}, {runs:,} runs: {ratios}. A plain loop, scaled up from {plain_runs} runs: {plain:.0f} s.")


if __name__ == "__main__":
    parts = {"icepool": beside_icepool, "scaling": scaling, "simulation": simulation}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)}; all of them by default")
    parser.add_argument("--nights", nargs="+", type=int, choices=[3, 10, 30], default=[3, 10, 30])
    parser.add_argument("--rounds", type=int, default=1, help="how many times to take the median of")
    options = parser.parse_args()
    for part in options.parts or parts:
        parts[part](options)
