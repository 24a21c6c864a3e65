"""How fast forecasts are, as whole processes: beside an earlier release, icepool, or the Stability example.

python benchmarks/forecast.py --release CHECKOUT [--short] [--only TEXT]
python benchmarks/forecast.py --icepool [--short]
python benchmarks/forecast.py --bonds
python benchmarks/forecast.py --sweeps

CHECKOUT holds the earlier release's source, which must run with the packages that are installed. The short form leaves
out the cases that take the other side longest. No result is kept on disk from one process to the next.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import msgspec

HERE = Path(__file__).parent
ADVENTURES, CASES = HERE / "adventures", HERE.parent / "tests" / "cases" / "forecast"
ROUNDS = 3
"""Of our own side, whose median is taken. The other side runs once."""

# An installed copy has its bytecode, so a checkout must be let to write some.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


class Adventure(NamedTuple):
    name: str
    milestone: str
    knob: str = ""
    """The field to tune, ten values for it, and any other options."""
    slow: tuple[str, ...] = ()
    """The commands that the short form does not ask of the release."""
    in_release: bool = True


ALL = (
    Adventure("stability-weekend", "scarred", "modifier -6..3"),
    Adventure("stability-arc", "scarred", "modifier -6..3"),
    Adventure("stability-siege", "scarred", "modifier -6..3", slow=("matters",)),
    Adventure("stability-medley", "scarred", "modifier -6..3"),
    Adventure("demonlord-arc", "long_term", "banes 0..9"),
    Adventure("demonlord-arc-stopping", "long_term", "banes 0..9", slow=("tune", "matters")),
    Adventure("demonlord-delve", "long_term", "banes 0..9", slow=("tune", "matters")),
    Adventure("demonlord-medley", "long_term", "banes 0..9"),
    Adventure("fearfulness-campaign", "unplayable", "modifier -6..3"),
    Adventure("cypher-expedition", "unhinged", "level 1..10"),
    Adventure("bonds-operation", "disorder", "modifier -5..4", in_release=False),
    Adventure("bonds-operation-projecting", "disorder", "modifier -5..4", in_release=False),
)
SWEEPS = (
    Adventure("demonlord-arc", "long_term", "chance 0%..90%"),
    Adventure("demonlord-arc", "long_term", "repeat 1..10"),
    Adventure("demonlord-arc", "long_term", "party.will 8..17"),
    Adventure("stability-siege", "scarred", "repeat 1..10"),
    Adventure("stability-weekend", "scarred", "party.will 8..17"),
    Adventure("stability-arc", "scarred", "party.will 8..17"),
    Adventure("stability-arc", "scarred", "party.will 8..17 --for Ada"),
    Adventure("bonds-operation-projecting", "disorder", "party.pow 8..17"),
)


class Printed(msgspec.Struct):
    """No more is read than is needed, since a process's peak memory starts from that of the one that started it."""

    ever: dict = {}
    characters: dict = {}
    error_bound: float | None = None
    runs: int | None = None


class Timed(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest process."""
    printed: Printed

    def __str__(self):
        method = f"{self.printed.runs:,} runs" if self.printed.runs else "exact"
        return f"{self.seconds:6.2f} s ({self.cpu_seconds:6.2f} CPU) {self.megabytes:4.0f} MB {method:12}"


def timed(*arguments, source=HERE.parent):
    command, environment = [sys.executable, *map(str, arguments)], os.environ | {"PYTHONPATH": str(source / "src")}
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    seconds, megabytes = time.perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Timed(seconds, usage.ru_utime + usage.ru_stime, megabytes, msgspec.json.decode(printed, type=Printed))


def witsend(*arguments, source=HERE.parent):
    return timed("-m", "witsend", *arguments, "--json", source=source)


def ours(*arguments, rounds):
    return sorted(witsend(*arguments) for _ in range(rounds))[rounds // 2]


def commands(adventure, folder=ADVENTURES):
    path, (field, values, *options) = folder / f"{adventure.name}.yaml", adventure.knob.split()
    yield "forecast", path
    yield "tune", path, "--vary", field, "--range", values, *options, "--target", f"{adventure.milestone}=0.25"
    yield "matters", path, adventure.milestone


def beside_the_release(options):
    if options.release:
        witsend("forecast", CASES / "cypher.yaml", source=options.release)
    for adventure in ALL:
        forecast = None
        for command in commands(adventure):
            if options.only not in f"{command[0]} {adventure.name}":
                continue
            now = ours(*command, rounds=options.rounds)
            forecast = now if command[0] == "forecast" else forecast
            line = f"{command[0]:9}{adventure.name:27}{now}"
            line += f"{now.seconds / forecast.seconds:4.1f} forecasts" if forecast and forecast is not now else " " * 14
            if options.release and adventure.in_release and not (options.short and command[0] in adventure.slow):
                then = witsend(*command, source=options.release)
                line += f" | release {then}{then.seconds / now.seconds:5.1f}x"
            print(line.rstrip(), flush=True)


def beside_icepool(options):
    for nights in (3, 10) if options.short else (3, 10, 30):
        path = CASES / f"speed-{nights}-nights.yaml"
        now, theirs = ours("forecast", path, rounds=options.rounds), timed(HERE / "icepool_campaign.py", path)
        found = now.printed.characters["Ada"]["ever"]
        apart = max(abs(found[name] - chance) for name, chance in theirs.printed.ever.items())
        print(
            f"{nights:3} nights {now}| icepool {theirs}{theirs.seconds / now.seconds:4.0f}x. "
            f"The odds differ by {apart:.1e}, and the bound is {now.printed.error_bound:.1e}.",
            flush=True,
        )


def bonds_beside_stability(options):
    operation = (ADVENTURES / "bonds-operation.yaml").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        for policy in ("never", "when_it_matters", "always"):
            path = Path(folder, f"{policy}.yaml")
            path.write_text(operation.replace("project: never", f"project: {policy}"), encoding="utf-8")
            example = ours("forecast", "--example", "stability", rounds=options.rounds)
            now = ours("forecast", path, rounds=options.rounds)
            print(
                f"{policy:16}{now}| the Stability example {example}{now.seconds / example.seconds:4.1f} times as long"
            )


def sweeps_beside_forecasts(options):
    for adventure in SWEEPS:
        forecasting, tuning, _ = commands(adventure)
        forecast, now = ours(*forecasting, rounds=options.rounds), ours(*tuning, rounds=options.rounds)
        print(f"{adventure.name:27}{adventure.knob:28}{now}{now.seconds / forecast.seconds:4.1f} forecasts", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--release", type=Path, metavar="CHECKOUT", help="without it, only our own times are given")
    parser.add_argument("--icepool", action="store_true", help="time the icepool model of one character's nights")
    parser.add_argument("--bonds", action="store_true", help="time a 15-check operation with each policy")
    parser.add_argument("--sweeps", action="store_true", help="time a tune of a chance, a repeat or a sheet")
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--only", default="", metavar="TEXT", help="such as 'matters stability'")
    parser.add_argument("--rounds", type=int, help=f"{ROUNDS} by default, and 1 in the short form")
    options = parser.parse_args()
    options.rounds = options.rounds or (1 if options.short else ROUNDS)
    ours("forecast", CASES / "cypher.yaml", rounds=1)  # which writes the bytecode
    if options.release or not (options.icepool or options.bonds or options.sweeps):
        beside_the_release(options)
    if options.icepool:
        beside_icepool(options)
    if options.bonds:
        bonds_beside_stability(options)
    if options.sweeps:
        sweeps_beside_forecasts(options)
