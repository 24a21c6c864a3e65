from tests.docs.limits.stated import MB, missing_from
from witsend.table import safety_pause as pauses
from witsend.web.framework import routing
from witsend.web.pages.play import corrections, events, screen


def test_the_limits_in_web_table_md_are_those_in_the_code():
    stated = [
        f"| {routing.MAX_FORM_BYTES // MB} MB in {routing._MOST_FIELDS:,} fields",
        f"| {routing.MAX_UPLOAD_BYTES // MB} MB in {routing._MOST_FILES} files",
        f"| The latest {screen._MOST_IN_THE_LOG:,} entries",
        f"first {corrections._MOST_ROLLS_EACH}, and {corrections._MOST_ROLLS_IN_ALL:,} in all",
        f"more than {events._SECONDS_FOR_ODDS} seconds",
        f"after {pauses.LAPSES_AFTER_SECONDS // 3600} hours",
    ]
    assert missing_from("web-table.md", stated) == []
