"""The story so far in Markdown, from reports that have already been filtered for the players."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from witsend.table.views.reports import Report
from witsend.table.views.status import Status

# Players are not shown where the GM marked a game night, so a long pause stands for the end of one.
_BETWEEN_NIGHTS = timedelta(hours=8)
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#@$!]|:(?=//)|(?<=www)\.|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def recap_as_markdown(title: str, reports: Iterable[Report], status: Status, last_night: bool) -> str:
    blocks = [f"# {_escaped(title)}: the story so far"]
    nights = _nights(reports)
    for night in nights[-1:] if last_night else nights:
        blocks.append(f"## {datetime.fromisoformat(night[0].at).astimezone():%Y-%m-%d}")
        for report in night:
            blocks += [f"### {_escaped(report.title)}", "\n".join(_tellings(report))]
    if not nights:
        blocks.append("Nothing has happened yet.")
    if status.characters:
        blocks += ["## The party now", "\n".join(f"- {_escaped(str(view))}" for view in status.characters.values())]
    return "\n\n".join(blocks) + "\n"


def _nights(reports: Iterable[Report]) -> list[list[Report]]:
    nights: list[list[Report]] = []
    for report in reports:
        if nights and datetime.fromisoformat(report.at) - datetime.fromisoformat(nights[-1][-1].at) < _BETWEEN_NIGHTS:
            nights[-1].append(report)
        else:
            nights.append([report])
    return nights


def _tellings(report: Report) -> Iterator[str]:
    for telling in report.results:
        yield f"- **{_escaped(telling.character)}**: {_escaped(telling.summary)}"
        for line in telling.lines:
            yield f"  - {_escaped(line.text)}"
            if line.tone == "standing":  # the rest repeats what is in force
                break


def _escaped(text: str) -> str:
    """Text that stays text: no emphasis, link, tag, list or mention."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
