"""Writes an evening that holds all that format 1 could store. It runs on the last release of that format:

PYTHONPATH=RELEASE/src python tests/formats_released/make_format_1.py
"""

from pathlib import Path

from msgspec import json

from witsend import SCREEN, Amendment, Campaign, Viewer
from witsend.table.adventures import Adventure, AdventureStep, Cue

path = Path(__file__).with_name("evening") / "format-1.witsend"
campaign = Campaign.create(path, "stability", {"players_see": "numbers"})
campaign.add("Ada", iq=12, will=11, combat_reflexes="false")
campaign.add("Bram", iq=10)
campaign.import_files(("party.csv", "Name,IQ,Fearlessness,Traits\nCleo,13,2,Chummy\nDan,11,,\nZoë,12,,\n".encode()))
campaign.add("Gone")
campaign.remove("Gone")
campaign.save_horror("The cellar", "fear", {"body": "mutilated", "dark": True})
campaign.start_night("The house")

steps = (
    AdventureStep(key="porch", do="fear"),
    AdventureStep(key="night", repeat=2, steps=(AdventureStep(key="dream", do="fear", chance=0.25),)),
)
campaign.save_adventure(Adventure(key="house", title="The house", steps=steps))
porch = campaign.do("fear", "Ada", "Bram", dice=[14, 9], cue=Cue("house", "porch", 0)).entry
campaign.do("lose", "Ada", fields={"sp": 2}, audience="gm")
campaign.do("cellar", "Bram", dice=12, audience="player")
campaign.do("fear", "Cleo", ask=True)
campaign.answer("Cleo", dice=17)
campaign.undo()  # format 1 took the answer back together with its event
campaign.amend(porch, Amendment(rolls={"Ada": 16}, why="Luck"))
campaign.amend(porch, Amendment(fields={"modifier": -5}, roll_missing=True, seed=1))
campaign.undo()
held = campaign.do("battle", "Zoë").entry
campaign.do("battle", "Zoë")
campaign.do("lose", "Dan", fields={"sp": 3})
campaign.do("strain", "Dan", fields={"duration": "20h"})
campaign.do("strain", "Cleo", fields={"duration": "3 days"}, ask=True)
campaign.answer("Cleo", dice=9)
campaign.set("Zoë", sp=2)
campaign.amend(held, Amendment(strike=True))
shock = campaign.do("fear", "Zoë", dice=5).entry
campaign.do("battle", "Zoë", dice=5)
campaign.amend(shock, Amendment(rolls={"Zoë": 17}))  # leaves a roll open, with the battle held behind it
campaign.do("wait", "Ada", fields={"duration": "1h"})
campaign.undo()

viewers = {"gm": campaign, "screen": campaign.used_by(SCREEN), "Bram": campaign.used_by(Viewer.player("Bram"))}
expected = {
    "counters": {
        who: {name: view.counters for name, view in seen.status().characters.items()} for who, seen in viewers.items()
    },
    "titles": {who: [report.title for report in seen.log(limit=None)] for who, seen in viewers.items()},
    "marks": [report.mark for report in campaign.log(limit=None)],
    "pending": [[one.character, one.question.purpose] for one in campaign.status().pending],
}
path.with_name("expected.json").write_bytes(json.format(json.encode(expected), indent=1) + b"\n")
path.with_name("format-1.json").write_bytes(campaign.dump())
