"""From an edit on the planning page to its first figure, and to the sharpened one, against a real `witsend serve`.

    python benchmarks/planning_page.py

Each edit copies another step, so every forecast is new. A browser's time to lay the page out is not included.
"""

import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import httpx
from web import serving

from witsend import Campaign
from witsend.core.fields import given_values
from witsend.planning import load_scenario
from witsend.planning.adventures.files import add_sample_adventure, load_adventures
from witsend.rules import PACKAGES
from witsend.table.demo import create_demo

EDITS = 5
ADVENTURES = Path(__file__).with_name("adventures")


def campaigns(folder: Path) -> Iterator[Campaign]:
    for rules in PACKAGES:
        yield add_sample_adventure(create_demo(folder / f"{rules} demo.witsend", rules))
    for path in sorted(ADVENTURES.glob("*.yaml")):
        scenario = load_scenario(path)
        campaign = Campaign.create(folder / f"{path.stem}.witsend", scenario.rules, given_values(scenario.options))
        for member in scenario.party:
            campaign.add(member.name, given_values(member.sheet))
        load_adventures(campaign, [(str(path), path.read_bytes())], open_files=True)
        yield campaign


def seconds_after_each_edit(campaign: Campaign, link: str) -> Iterator[tuple[float, float]]:
    adventure, origin = campaign.adventures.find().adventure, link.split("/join")[0]
    events = [step for step in adventure.steps if step.is_event] or adventure.steps
    with httpx.Client(base_url=origin, headers={"Origin": origin}, timeout=120, trust_env=False) as gm:
        gm.get(link)
        with gm.stream("GET", "/plans", headers={"Accept": "text/event-stream"}) as stream:
            lines = stream.iter_lines()

            def wait_for(tiles: str) -> str:
                revision = f'data-revision=\\"{campaign.revision()}\\"'
                return next(line for line in lines if revision in line and re.search(rf'"{tiles}\\"', line))

            wait_for("tiles")
            for step in islice(cycle(events), EDITS):
                started = time.perf_counter()
                gm.post(f"/plans/{adventure.key}/steps/{step.key}/copy").raise_for_status()
                page = wait_for("tiles( estimate)?")
                first = time.perf_counter() - started
                if "tiles estimate" in page:
                    wait_for("tiles")
                yield first, time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for campaign in campaigns(Path(folder)):
            with serving(campaign.path) as link:
                first, sharp = map(statistics.median, zip(*seconds_after_each_edit(campaign, link), strict=True))
            print(f"{campaign.path.stem}: first figure {first:.2f} s, sharpened {sharp:.2f} s, {sharp / first:.1f}x")
    print("Target: a first figure within 0.3 s.")


if __name__ == "__main__":
    main()
