"""How fast adventures are that nobody has tuned the engine to: their parties and steps are drawn at random.

python benchmarks/random_adventures.py CHECKOUT [--seed N] [--each N]

CHECKOUT is as for forecast.py. Each side runs each command once. With six adventures for each rule set, that takes
about four minutes.
"""

import argparse
import json
import random
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from forecast import CASES, Adventure, commands, witsend

NAMES = ("Ada", "Bram", "Cleo", "Dev", "Edie", "Finn")
THREATS, SCORES = ["ghouls", "cultists", "hounds"], [*range(10, 15)]
SHARE_WITH_A_CHANCE = 0.1


class Kind(NamedTuple):
    """In a sheet or a step, a list holds the values to draw from."""

    milestone: str
    knob: str
    lengths: range
    sheet: dict
    steps: list[dict]


KINDS = {
    "stability": Kind(
        "scarred",
        "modifier -6..3",
        range(18, 39),
        {"iq": SCORES, "will": SCORES, "fearlessness": [0, 0, 0, 2], "combat_reflexes": [False, False, False, True]},
        [
            *[{"do": "fear", "threat": THREATS, "looks": ["alien", "disgusting"], "count": [*range(1, 10)]}] * 3,
            {"do": "fear", "body": ["violent", "mutilated"]},
            {"do": "fear", "modifier": [*range(-3, 2)]},
            {"do": "disturbance"},
            *[{"do": "battle", "injured": [False, False, True], "intense": [False, False, True]}] * 2,
            {"do": "dread", "level": SCORES, "monster_will": SCORES, "threat": THREATS},
            {"do": "attack", "damage": [1, 2, "1d-2"], "hazard": ["cold", "hunger", "missed sleep"]},
            {"do": "mend"},
            {"do": "isolation", "duration": "3 days"},
            {"do": "strain", "duration": "2 days"},
            {"do": "exertion", "duration": "16h", "hard": True, "who": ("Ada", "Dev")},
            *[{"do": "rest", "duration": "8h"}] * 2,
            {"do": "rest", "duration": ["1h", "3 days", "1 week", "2 weeks"]},
            {"do": "therapy", "skill": 13, "duration": ["2 weeks", "4 weeks"], "when": {"lsp": "> 0"}},
            {"do": "first-aid", "skill": 13, "when": {"sp": "< 3"}},
        ],
    ),
    "demonlord": Kind(
        "long_term",
        "banes 0..9",
        range(25, 46),
        {"will": [*range(9, 14)], "insanity": [0, 1, 2]},
        [
            *[{"do": "horror", "intensity": ["minor", "moderate", "major", "severe"]}] * 3,
            *[{"do": "creatures", "difficulty": [10, 25, 100], "count": [*range(1, 7)], "threat": THREATS}] * 2,
            {"do": "challenge", "frightens": "1d3"},
            {"do": "gain", "amount": "1d3"},
            *[{"do": "rest", "shake_off": True, "recover": True}] * 2,
            {"do": "quirk", "when": {"insanity": ">= 7"}},
            {"do": "cure", "amount": "1d3", "when": {"insanity": ">= 4"}},
            {"do": "restore-mind"},
            {"do": "wait", "duration": "2 weeks"},
        ],
    ),
    "fearfulness": Kind(
        "unplayable",
        "modifier -6..3",
        range(30, 61),
        {"iq": SCORES, "will": SCORES},
        [
            {"do": "fright", "threat": THREATS, "count": [*range(1, 10)], "danger": True, "temporary": [False, True]},
            {"do": "fright", "body": "mutilated"},
            *[{"do": "fright", "kind": "cosmic", "threat": THREATS}] * 2,
            {"do": "wait", "duration": "8h"},
            {"do": "end-adventure"},
            {"do": "treatment", "months": 3, "when": {"fearfulness": ">= 3"}},
            {"do": "downtime", "duration": "6 months"},
        ],
    ),
    "cypher": Kind(
        "unhinged",
        "level 1..10",
        range(30, 61),
        {"intellect": [*range(9, 21)], "edge": [0, 1, 2], "defense": [-1, 0, 1]},
        [
            *[{"do": "attack", "damage": [2, 3, 4, 5], "level": [3, 4, 5], "effort": [0, 1]}] * 3,
            {"do": "spend", "points": [1, 2, 3]},
            {"do": "resist-impulse", "when": {"track": ">= 1"}},
            *[{"do": "recovery"}] * 3,
        ],
    ),
}


def drawn_adventure(rules, draw):
    def drawn(fields):
        return {name: draw.choice(value) if isinstance(value, list) else value for name, value in fields.items()}

    kind = KINDS[rules]
    steps = [
        drawn(step | ({"chance": [0.3, 0.5, 0.6]} if draw.random() < SHARE_WITH_A_CHANCE else {}))
        for step in draw.choices(kind.steps, k=draw.choice(kind.lengths))
    ]
    party = [{"name": name} | drawn(kind.sheet) for name in NAMES[: draw.randint(4, 6)]]
    return {"rules": rules, "party": party, "steps": steps}


def summary(pairs):
    """Of pairs of our timing and the release's."""
    seconds, ratios = [now.seconds for now, _ in pairs], [then.seconds / now.seconds for now, then in pairs]
    simulated = [then for now, then in pairs if now.printed.runs]
    return (
        f"median {statistics.median(seconds):4.2f} s, slowest {max(seconds):4.2f} s, "
        f"{max(now.megabytes for now, _ in pairs):3.0f} MB, {min(ratios):4.1f}x to {max(ratios):4.1f}x. "
        f"{len(simulated)} simulated, where the release had {sum(not then.printed.runs for then in simulated)} exact."
    )


def main(options, folder):
    def side_by_side(*command):
        return witsend(*command), witsend(*command, source=options.release)

    side_by_side("forecast", CASES / "cypher.yaml")  # which writes the bytecode
    results = defaultdict(list)
    for rules, kind in KINDS.items():
        for number in range(options.each):
            adventure = Adventure(f"{rules}-{number}", kind.milestone, kind.knob)
            story = drawn_adventure(rules, random.Random(f"{adventure.name} {options.seed}"))
            Path(folder, f"{adventure.name}.yaml").write_text(json.dumps(story), encoding="utf-8")
            for command in commands(adventure, folder):
                now, then = side_by_side(*command)
                results[rules, command[0]].append((now, then))
                print(f"{command[0]:9}{adventure.name:15}{now}| release {then}", flush=True)
    for (rules, command), pairs in results.items():
        print(f"{command:9}{rules:15}{summary(pairs)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release", type=Path, metavar="CHECKOUT")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--each", type=int, default=6, help="adventures for each rule set")
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args(), Path(scratch))
