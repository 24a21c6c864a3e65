"""Writes a small campaign for each rule set in the current format. Run it once, when a new format is released.

python -m tests.formats_released.make
"""

import json
import shutil
from pathlib import Path

from tests.formats_released.stored_names import stored_names
from witsend import Amendment
from witsend.core.campaign_names import backups_folder
from witsend.rules import PACKAGES
from witsend.store import FORMAT
from witsend.table.demo import create_demo

for rules in PACKAGES:
    campaign = create_demo(Path(__file__).with_name(f"{FORMAT}-{rules}.witsend"), rules)
    first, second, *_ = campaign.status().characters
    horror = next(iter(campaign.rules.demo.horrors))
    assumed = {choice.name: choice.assumed for choice in campaign.rules.choices}
    if rules == "demonlord":  # no saved horror is sure to leave one
        campaign.do("add-madness", second, fields={"madness": "Fractured Personality", "stage": 2}, seed=0)
    struck = campaign.do(horror, choose=assumed, seed=1).entry
    campaign.do(horror, second, choose=assumed, seed=2, audience="gm")
    campaign.amend(struck, Amendment(strike=True, roll_missing=True, seed=3))
    campaign.do(horror, choose=assumed, seed=4)
    campaign.do("wait", fields={"duration": "1h"}, seed=5)
    campaign.undo()
    for horror in campaign.rules.demo.horrors:
        if not campaign.status().pending:
            campaign.do(horror, first, ask=True)
    status = campaign.status()
    expected = {
        "counters": {name: view.counters for name, view in status.characters.items()},
        "pending": [[one.character, one.question.purpose] for one in status.pending],
        "names": stored_names(campaign.rules),
    }
    shutil.rmtree(backups_folder(campaign.path))
    campaign.path.with_suffix(".json").write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")
