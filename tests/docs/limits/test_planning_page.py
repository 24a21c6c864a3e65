from tests.docs.limits.stated import missing_from
from witsend.adventure.model import MAX_DEPTH
from witsend.table.commands.adventures import MAX_WRITTEN_STEPS


def test_the_limits_in_planning_page_md_are_those_in_the_code():
    stated = [f"at most {MAX_WRITTEN_STEPS} steps", f"at most {MAX_DEPTH} deep"]
    assert missing_from("planning-page.md", stated) == []
