import subprocess
import sys
from pathlib import Path

import pytest
from msgspec import ValidationError, convert

from witsend.core.roll_tables import RollTable


@pytest.mark.skipif(sys.platform != "linux", reason="The cap on memory is one that only Linux keeps.")
def test_no_rule_file_hangs_the_table_or_reaches_outside_it():
    command = [sys.executable, "-m", "tests.rule_files.hostile", "1", "200"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("dice", "action"),
    [
        ({"count": 10**9}, {"action": "note", "text": ""}),
        ({"count": 1, "sides": 10**9}, {"action": "note", "text": ""}),
        ({"count": 1}, {"action": "pool", "size": "1", "sides": 10**9, "faces": [1, 1], "name": "x"}),
        ({"count": 1}, {"action": "pool", "size": "1", "sides": 6, "faces": [5, 1], "name": "x"}),
        ({"count": 1}, {"action": "choose", "choice": {"name": "x", "question": "", "options": [], "assumed": ""}}),
    ],
)
def test_a_table_that_was_forged_inside_a_campaign_does_not_load(dice, action):
    with pytest.raises(ValidationError):
        convert({"name": "t", "dice": dice, "rows": [{"low": 1, "high": 6, "name": "A", "do": [action]}]}, RollTable)
