"""What correcting an early entry of a long campaign costs in time and in bytes, beside a plain `do`.

python benchmarks/amend.py [ENTRIES] [--beside OTHER_SRC]

With `--beside`, the same is run on the `src` folder of another checkout, such as a release, with its own campaign.
"""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

PARTY = ("Ada", "Bram", "Cleo", "Dan", "Eve")
EVENING = [("fear", {"dark": True}), ("battle", {}), ("rest", {"duration": "2 days"})]
LINES = [
    "do battle Ada",
    "amend 7 --private --yes",
    "amend 8 --private --yes",
    "amend 9 --private --yes",
    "amend 7 --roll Ada=17 --roll-missing --seed 1 --yes",
    "amend 8 --strike --roll-missing --seed 1 --yes",
]
"""Entries 7, 8 and 9 are a fright, a battle and a rest, each for the whole party."""


def play(path: Path, entries: int) -> None:
    """Through the released API alone, so that it runs on either checkout."""
    from witsend import Campaign

    campaign = Campaign.create(path, "stability")
    for name in PARTY:
        campaign.add(name, iq=12, will=14)
    for entry in range(entries - len(PARTY) - 1):
        event, fields = EVENING[entry % len(EVENING)]
        campaign.do(event, fields=fields, seed=entry, choose={"breakdown": "disadvantage"})


def seconds_for(src: str, path: Path, line: str) -> float:
    """Of the whole process."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "witsend", "-c", str(path), *line.split()]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": src}, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def bytes_used(path: Path) -> int:
    with closing(sqlite3.connect(path)) as connection:
        pages, free, size = (connection.execute(f"PRAGMA {one}").fetchone()[0] for one in _PAGE_FIGURES)
    return int((pages - free) * size)


_PAGE_FIGURES = ("page_count", "freelist_count", "page_size")


def measure(src: str, folder: Path, entries: int) -> dict[str, tuple[float, int, float]]:
    """For each line: its seconds, the bytes that it adds, and the seconds of a `log` after it."""
    played, path = folder / "played.witsend", folder / "campaign.witsend"
    making = [sys.executable, __file__, str(entries), "--play", str(played)]
    subprocess.run(making, env=os.environ | {"PYTHONPATH": src}, check=True)
    shutil.copy(played, path)
    seconds_for(src, path, LINES[0])  # makes the backup that would otherwise be timed
    figures = {}
    for line in LINES:
        shutil.copy(played, path)
        taken = seconds_for(src, path, line)
        figures[line] = taken, bytes_used(path) - bytes_used(played), seconds_for(src, path, "log")
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("entries", type=int, nargs="?", default=5_000)
    parser.add_argument("--beside")
    parser.add_argument("--play", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.play:
        play(arguments.play, arguments.entries)
        sys.exit()
    for src in filter(None, (str(Path(__file__).parents[1] / "src"), arguments.beside)):
        with tempfile.TemporaryDirectory() as folder:
            figures = measure(src, Path(folder), arguments.entries)
        print(f"\n{src}, {arguments.entries:,} entries\n{'':54}{'s':>7}{'x do':>7}{'kB added':>10}{'then log, s':>13}")
        for line, (taken, added, then_log) in figures.items():
            print(f"{line:54}{taken:7.2f}{taken / figures[LINES[0]][0]:7.1f}{added / 1000:10.0f}{then_log:13.2f}")
