"""Editing a roll table row by row. The form becomes a table file, which is imported like any other."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from io import StringIO
from typing import Any

from witsend.core.actions.writing import actions_in_words
from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import fields_of
from witsend.core.names import capitalised, public_name
from witsend.core.roll_tables import RollTable
from witsend.formats.tables.ranges import show_range
from witsend.formats.tables.written import ROW_KEYS
from witsend.formats.tables.yaml_tables import table_as_yaml
from witsend.formats.yaml_files import load_yaml, yaml_writer
from witsend.table.commands.importing import read_files
from witsend.table.state.current import State
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post
from witsend.web.pages.house_rules.versions import refuse_if_stale, version_of

_FILE_NAME = "Written on the House rules page"
_LINES_BEFORE_THE_ROWS = 3
_NEW_ROWS = ({"roll": "1-3"}, {"roll": "4-5"}, {"roll": "6"})


def editor(request: PageRequest) -> str:
    state, name = request.campaign.state(), request.text("table")
    table, built_in = state.roll_tables.get(name), state.rules.tables.get(name)
    return request.render(
        "house_rules/table.html",
        name=name,
        version=version_of(table),
        dice=table.dice if table else "1d6",
        rows=_rows_for_the_form(table) if table else _NEW_ROWS,
        built_in_rows=[row.name for row in built_in.rows] if built_in and not state.rules.rule_file else [],
        effects=dict(_effects_to_offer(state)),
    )


def preview(request: PageRequest) -> str:
    try:
        with _naming_rows():
            ((_, contents),) = read_files(request.campaign.state(), [_as_file(request)], None)
    except InvalidInput as error:
        return request.render("house_rules/table_preview.html", table=None, why_not=str(error))
    (table,) = contents.tables
    rows = [(show_range(row.low, row.high), row, actions_in_words(row.do) if row.do else "") for row in table.rows]
    return request.render("house_rules/table_preview.html", table=table, rows=rows)


def save(request: PageRequest) -> str:
    with _naming_rows():
        file = _as_file(request)
        ((_, contents),) = read_files(state := request.campaign.state(), [file], None)
        (table,) = contents.tables
        in_use = state.roll_tables.get(table.name)
        if request.flag("new") and in_use not in (None, table):
            raise InvalidInput(f"There is a table called {quoted(request.text('table'))} already. Use another name.")
        refuse_if_stale(request, in_use, table)
        return request.notice(request.campaign.import_files(file))


def _as_file(request: PageRequest) -> tuple[str, bytes]:
    """Each row is one line, so that the line of a fault says which row it is in."""
    if not request.text("table"):
        raise InvalidInput("Give the table a name.")
    lines = [f"table: {json.dumps(request.text('table'))}", f"dice: {json.dumps(request.text('dice'))}", "rows:"]
    for number, cells in enumerate(zip(*(request.texts(f"row.{key}") for key in ROW_KEYS), strict=False), 1):
        row: dict[str, Any] = {key: cell.strip() for key, cell in zip(ROW_KEYS, cells, strict=True) if cell.strip()}
        if "do" in row:
            row["do"] = [_effect(line, number) for line in row["do"].splitlines() if line.strip()]
        lines.append(f"- {json.dumps(row)}" if row else "")
    return _FILE_NAME, "\n".join(lines).encode()


def _effect(line: str, row: int) -> object:
    """One action, whose outer braces can be left off."""
    text = line.strip().removeprefix("- ")
    for written in (text, f"{{{text}}}"):
        with suppress(InvalidInput):
            if isinstance(action := load_yaml(written), Mapping):
                return action
    raise InvalidInput(f"Row {row}: {quoted(line)} is not an effect. Pick one from the list, and change its values.")


@contextmanager
def _naming_rows() -> Iterator[None]:
    def row(line: re.Match[str]) -> str:
        number = int(line[1]) - _LINES_BEFORE_THE_ROWS
        return f"row {number}" if number > 0 else "the heading"

    try:
        yield
    except InvalidInput as error:
        message = re.sub(r"\bline (\d+)", row, str(error).removeprefix(f"{_FILE_NAME}: "))
        raise InvalidInput(capitalised(message)) from None


def _rows_for_the_form(table: RollTable) -> list[dict[str, object]]:
    return [
        row | {"topics": ", ".join(row.get("topics", ())), "do": "\n".join(map(_on_one_line, row.get("do", ())))}
        for row in load_yaml(table_as_yaml(table))["rows"]
    ]


def _on_one_line(action: Mapping[str, object]) -> str:
    writer, written = yaml_writer(width=10**6), StringIO()
    writer.default_flow_style = True
    writer.dump(json.loads(json.dumps(action)), written)
    return written.getvalue().strip()[1:-1]


def _effects_to_offer(state: State) -> Iterator[tuple[str, str]]:
    """What each does, and a line to start from."""
    rules = state.rules
    for name, field in rules.counter_fields().items():
        yield f"Raise {field.label}", f"change: {{{name}: 1d6}}"
        yield f"Lower {field.label}", f"change: {{{name}: -1}}"
    yield "Start a condition", "start: Shaken, lasts: 1d6 minutes, modifier: -1"
    yield "Say something", "note: They drop what they are holding."
    for name in state.roll_tables:
        yield f"Roll on the {name.replace('_', ' ')} table", f"table: {name}"
    for name in rules.milestones:
        yield f"Count as {name.replace('_', ' ')}", f"reach: {name}"
    for event in (event for event in rules.events if not event.takes_time and not event.group):
        needed = "".join(f", {name}: " for name, field in fields_of(event).items() if field.required)
        yield f"Go through {public_name(event)}", f"event: {{do: {public_name(event)}{needed}}}"
        if event.common:
            yield f"Put the others through {public_name(event)}", f"others: {{do: {public_name(event)}{needed}}}"


ROUTES = [
    get("/house-rules/table", editor),
    post("/house-rules/table/preview", preview, writes=False),
    post("/house-rules/table", save),
]
