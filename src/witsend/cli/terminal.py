"""Writing to the terminal."""

import re
import shlex
import shutil
import sys
import textwrap
from typing import TYPE_CHECKING, Any

import click
from msgspec import json

if TYPE_CHECKING:
    from witsend.table import Report, Telling

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_STYLES: dict[str, dict[str, Any]] = {
    "success": {"fg": "green"},
    "failure": {"fg": "red"},
    "reminder": {"fg": "cyan"},
    "change": {"bold": True},
    "condition": {"fg": "yellow"},
    "waiting": {"fg": "magenta", "bold": True},
}
_LINES_AT_EACH_END = 20

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead.")


def printable(text: str) -> str:
    """Users' text stays text: it cannot move the cursor, recolour the screen or forge a line."""
    return _CONTROL.sub(" ", text)


def shell_word(text: str) -> str:
    """As it has to be typed in a command. Windows's cmd knows no single quotes."""
    if sys.platform == "win32":
        return text if re.fullmatch(r"[\w.:\\/-]+", text) else f'"{text}"'
    return shlex.quote(text)


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def say(text: str = "", indent: int = 0, **style: Any) -> None:
    """One paragraph. It is wrapped for a person, and left on one line for a pipe."""
    text = " " * indent + printable(text)
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, 120)
        text = textwrap.fill(text, width, subsequent_indent=" " * (indent + 2), break_on_hyphens=False)
    click.secho(text, **style)


def show_json(data: object) -> None:
    click.echo(json.format(json.encode(data)))


def show(report: "Report", as_json: bool = False, *, in_full: bool = False) -> None:
    if as_json:
        show_json(report)
        return
    say(report.heading, bold=True)
    for remark in filter(None, (report.note, *report.remarks)):
        say(remark, 2)
    for telling in report.results:
        _show_telling(telling, in_full)
    if report.revised:
        say("These entries then read:", dim=True)
    for revised in report.revised:
        show(revised, in_full=in_full)


def _show_telling(telling: "Telling", in_full: bool) -> None:
    say(telling.character, 2, bold=True)
    left_out = 0 if in_full else max(0, len(telling.lines) - 2 * _LINES_AT_EACH_END)
    for place, line in enumerate(telling.lines):
        if not _LINES_AT_EACH_END <= place < _LINES_AT_EACH_END + left_out:
            say(str(line), 4, **_STYLES.get(line.tone, {}))
        elif place == _LINES_AT_EACH_END:
            say(f"({left_out} more lines: `witsend log --full` has them all)", 4, dim=True)


def bar(filled: float, width: int) -> str:
    full, empty = "█░" if (sys.stdout.encoding or "").lower().startswith("utf") else "#."
    cells = round(filled * width)
    return full * cells + empty * (width - cells)
