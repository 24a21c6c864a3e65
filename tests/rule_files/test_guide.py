"""The files and the limits in docs/house-rules.md are true."""

import re
from pathlib import Path

from tests.docs.limits.stated import missing_from
from witsend import Campaign
from witsend.core import limits
from witsend.odds.tracing.tracer import MAX_WAYS
from witsend.rule_files import building, counters, fields, reading, rules_from_text

GUIDE = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
TABLE, RULE_FILE = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)


def test_its_table_plays(tmp_path):
    campaign = Campaign.create(tmp_path / "night.witsend", "stability")
    campaign.add("Ada", iq=12, sp=5)
    campaign.import_files(("breakdown.yaml", TABLE.encode()))
    campaign.do("roll-on-table", "Ada", fields={"table": "breakdown"}, dice=[1, 4])
    assert campaign.status().characters["Ada"].counters["sp"] == 9


def test_its_rule_file_plays(tmp_path):
    campaign = Campaign.create(tmp_path / "night.witsend", rules_from_text(RULE_FILE))
    campaign.add("Ada", stress=8)
    campaign.do("scare", "Ada", dice=[9, 2])
    assert campaign.status().characters["Ada"].counters == {"stress": 5, "resolve": 3}


def test_its_limits_are_those_in_the_code():
    stated = [
        f"file | {reading.MAX_RULE_FILE_LENGTH:,} characters",
        *(f"tables | {most} of each" for most in (reading.MAX_EVENTS, reading.MAX_THRESHOLDS, reading.MAX_TABLES)),
        *(f"bands | {most} of each" for most in (counters.MAX_COUNTERS, reading.MAX_BANDS)),
        f"Milestones | {limits.MAX_MILESTONES} |",
        f"of an event | {fields.MAX_FIELDS} |",
        f"of all events | {limits.MAX_NAMES} |",
        f"choice | {limits.MAX_OPTIONS} |",
        f"{limits.MAX_EXPRESSION_LENGTH} characters, {limits.MAX_EXPRESSION_DEPTH} levels",
        f"in it {limits.MAX_NUMBER:,}, and a product {limits.MAX_PRODUCT:,} |",
        f"leads to | {limits.MAX_ACTIONS:,} |",
        f"in turn | {limits.MAX_PASSING_ROUNDS} |",
        f"can fall | {MAX_WAYS:,}.",
        f"duration | {building.MAX_PERIODS:,} |",
    ]
    assert missing_from("house-rules.md", stated) == []
