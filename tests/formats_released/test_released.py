"""Every campaign that a release could write opens as it was left, and plays on."""

import json
import shutil
from pathlib import Path

import pytest

from witsend import Campaign


@pytest.mark.parametrize("kept", sorted(Path(__file__).parent.glob("*.witsend")), ids=lambda path: path.stem)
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
