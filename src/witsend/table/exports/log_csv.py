"""The log for a spreadsheet: a row for each character in each entry."""

import csv
import io
import re
from collections.abc import Iterable

from witsend.core.rule_set import AnyRuleSet
from witsend.formats.files import one_line
from witsend.table.views.reports import Report
from witsend.table.views.tellings import Telling

# After a semicolon too, which is where Excel starts a new cell in much of Europe.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[=+\-@])")


def log_as_csv(reports: Iterable[Report], rules: AnyRuleSet) -> str:
    written = io.StringIO()
    writer = csv.writer(written)
    of_entry = ("entry", "time", "author", "command", "title", "details", "audience", "mark", "note")
    writer.writerow([*of_entry, "character", "summary", *rules.counters, "explanation"])
    for report in reports:
        texts = (report.at, report.author, report.kind, report.title, report.details, report.audience, report.mark)
        for telling in report.results or [Telling("")]:
            writer.writerow(
                [
                    report.entry,
                    *map(_as_text, (*texts, report.note, telling.character, telling.summary)),
                    *map(telling.counters.get, rules.counters),
                    _as_text(" ".join([*report.remarks, *map(str, telling.lines)])),
                ]
            )
    return written.getvalue()


def _as_text(text: str) -> str:
    """On one line, and with an apostrophe before anything that a spreadsheet would run as a formula."""
    return _FORMULA.sub("'", one_line(text))
