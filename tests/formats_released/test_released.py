"""Every campaign that a release could write opens as it was left, and plays on."""

import json
import shutil
from pathlib import Path

import pytest

from tests.formats_released.stored_names import stored_names
from witsend import Campaign
from witsend.rules import PACKAGES, rule_set
from witsend.store import FORMAT


@pytest.mark.parametrize("rules", PACKAGES)
@pytest.mark.parametrize("released", range(1, FORMAT + 1))
def test_it_opens_as_it_was_left_and_plays_on(released, rules, tmp_path):
    kept = Path(__file__).with_name(f"{released}-{rules}.witsend")
    expected = json.loads(kept.with_suffix(".json").read_bytes())
    campaign = Campaign.open(shutil.copy(kept, tmp_path))
    status = campaign.status()
    assert {name: view.counters for name, view in status.characters.items()} == expected["counters"]
    assert [[one.character, one.question.purpose] for one in status.pending] == expected["pending"]
    assert {"undone", "struck"} <= {report.mark for report in campaign.log(limit=None)}
    campaign.answer(roll="all", seed=1)
    campaign.undo()
    assert campaign.status().pending == []
    assert campaign.check() == []


@pytest.mark.parametrize("rules", PACKAGES)
def test_no_stored_name_has_gone_without_a_new_format(rules):
    released = json.loads(Path(__file__).with_name(f"{FORMAT}-{rules}.json").read_bytes())["names"]
    now = stored_names(rule_set(rules))
    assert [name for name in released if name not in now or set(released[name].split()) - set(now[name].split())] == []
