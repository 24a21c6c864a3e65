from tests.docs.limits.stated import MB, missing_from
from witsend.core import limits
from witsend.table.views.event_odds import SECONDS_FOR_ODDS


def test_the_limits_in_limits_md_are_those_in_the_code():
    stated = [
        f"| {limits.MAX_DICE} dice of {limits.MAX_SIDES} sides |",
        f"| {limits.MAX_NUMBER:,} either side of 0 |",
        f"| {limits.MAX_YEARS} years |",
        f"| A name | {limits.MAX_NAME_LENGTH} characters |",
        f"text | {limits.MAX_TEXT_LENGTH:,} characters |",
        f"| {limits.MAX_LIST_LENGTH:,} items |",
        f"campaign | {limits.MAX_PARTY} |",
        f"horrors in a campaign | {limits.MAX_HORRORS:,} |",
        f"| A total of {limits.MAX_LASTS_ROLL} |",
        f"| A total of {limits.MAX_TABLE_ROLL:,} |",
        f"JSON | {limits.MAX_ARCHIVE_BYTES // MB} MB",
        f"| {limits.MAX_WORK:,} dice and steps",
        f"| {SECONDS_FOR_ODDS} seconds",
    ]
    assert missing_from("limits.md", stated) == []
