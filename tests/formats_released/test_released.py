"""Every campaign that a release could write opens as it was left, and plays on."""

import json
import shutil
from pathlib import Path

import pytest

from tests.formats_released.stored_names import stored_names
from witsend import Campaign
from witsend.rules import rule_set

KEPT = sorted(Path(__file__).parent.glob("*.witsend"))


@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.stem)
def test_it_opens_as_it_was_left_and_plays_on(kept, tmp_path):
    expected = json.loads(kept.with_suffix(".json").read_bytes())
    campaign = Campaign.open(shutil.copy(kept, tmp_path))
    status = campaign.status()
    assert {name: view.counters for name, view in status.characters.items()} == expected["counters"]
    assert [[one.character, one.question.purpose] for one in status.pending] == expected["pending"]
    assert {"undone", "struck"} <= {report.mark for report in campaign.log(limit=None)}
    campaign.answer(roll="all", seed=1)
    campaign.undo()
    campaign.undo()
    assert campaign.status().pending == []
    assert campaign.check() == []


MIGRATED = {1: {"begin", "streak", "leftover"}, 2: set()}
"""The steps and fields of each format that its migration takes away."""
BASE_CLASSES = {"attributed", "challenging", "ordeal", "scene", "trial"}
"""Format 1's lists have these, though only their subclasses were ever stored."""


@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.stem)
def test_no_stored_name_has_gone_without_a_migration(kept):
    released, rules = kept.stem.split("-")
    then, now = json.loads(kept.with_suffix(".json").read_bytes())["names"], stored_names(rule_set(rules))
    gone = {
        name: set(fields.split()) - set(now[name].split()) if name in now else {name}
        for name, fields in then.items()
        if name not in BASE_CLASSES
    }
    assert {name: lost for name, fields in gone.items() if (lost := fields - MIGRATED[int(released)])} == {}
