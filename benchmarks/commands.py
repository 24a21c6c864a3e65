"""How long commands take at the table: whole processes beside a bare dice roll, and calls of the Python API.

python benchmarks/commands.py
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import WITSEND, medians, process

from witsend import Amendment, Campaign
from witsend.store import CampaignFile
from witsend.table.play.dice_sources import PeopleAtTheTable
from witsend.table.play.requests import request_event
from witsend.table.session import Snapshot, log
from witsend.table.state.codec import state_of

EVENING = [("fear", {"dark": True}), ("battle", {}), ("rest", {"duration": "2 days"})]
LINES = [
    "do battle Ada",
    "do rest all --duration 1h",
    "status",
    "log",
    "log Ada",
    "undo",
    "redo",
    "odds fear all",
    "do rest all --duration 10y",
]


def played(path: Path, characters: int, entries: int) -> Campaign:
    """Real entries by the real rules, but in one transaction, as waiting for the disk 100,000 times takes long."""
    campaign = Campaign.create(path, "stability")
    names = ["Ada", *(f"Player {number}" for number in range(1, characters))]
    for name in names:
        campaign.add(name, iq=12, will=14, traits="Cowardice (12), Chummy", skills="Meditation 12")
    with CampaignFile(path).writing() as transaction:
        state = state_of(transaction.documents())
        for revision in range(transaction.last_id(), entries):
            turn, event = divmod(revision, len(EVENING))
            name, fields = EVENING[event]
            do = request_event(state, name, [names[turn % characters]], fields, {}, {"breakdown": "disadvantage"})
            snapshot = Snapshot(transaction, transaction.documents(), state)
            log(transaction, snapshot.run(do, PeopleAtTheTable(seed=revision)), "gm")
    return campaign


def one_command(short: Campaign, long: Campaign) -> None:
    def do(campaign: Campaign, event: str) -> list[object]:
        return [WITSEND, "-c", campaign.path, "do", *event.split()]

    fear = "fear Ada --modifier 2 --choose breakdown=disadvantage"
    d20, few, many = medians(
        {
            "d20": process(sys.executable, "-c", "import d20; d20.roll('3d6')"),
            "few": process(*do(short, fear)),
            "many": process(*do(long, fear)),
        },
        rounds=21,
    ).values()
    print(f"import d20 and roll: {d20 * 1000:.0f} ms")
    print(f"witsend do, 100 entries: {few * 1000:.0f} ms, {few / d20:.2f}x d20 (target: at most 2)")
    print(f"witsend do, 100,000 entries: {many * 1000:.0f} ms, {many / few:.2f}x 100 entries (target: at most 1.2)")


def every_command(usual: Campaign, large: Campaign) -> None:
    def amend(campaign: Campaign, back: int) -> None:
        target = next(report.entry for report in campaign.log(limit=back) if report.kind == "do" and not report.mark)
        campaign.amend(target, Amendment(strike=True), preview=True)

    contenders = {}
    for line in LINES:
        contenders |= {(line, one): process(WITSEND, "-c", one.path, *line.split()) for one in (usual, large)}
    calls = {
        "API do": lambda one: one.do("rest", fields={"duration": "1h"}),
        "API status": Campaign.status,
        "API odds": lambda one: one.odds("fear"),
        "API amend, 500 back": partial(amend, back=500),
        "API check": Campaign.check,
    }
    contenders |= {(name, one): partial(call, one) for name, call in calls.items() for one in (usual, large)}
    taken = medians(contenders, rounds=5)
    print(f"\n{'ms':30}{'5 characters, 1,000 entries':>30}{'50 and 10,000':>16}{'ratio':>8}")
    for name in (*LINES, *calls):
        small, big = taken[name, usual], taken[name, large]
        print(f"{name:30}{small * 1000:30.0f}{big * 1000:16.0f}{big / small:8.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        one_command(played(folder / "short.witsend", 5, 100), played(folder / "long.witsend", 5, 100_000))
        every_command(played(folder / "usual.witsend", 5, 1_000), played(folder / "large.witsend", 50, 10_000))
