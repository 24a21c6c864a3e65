"""A box to paste a roll table into, which shows what was read before it is kept."""

from witsend.core.actions.writing import actions_in_words
from witsend.core.errors import InvalidInput
from witsend.core.names import capitalised
from witsend.formats.tables.ranges import show_range
from witsend.table.commands.importing import read_files
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post
from witsend.web.pages.files import ask_before_replacing_tables

_FILE_NAME = "The pasted text"


def panel(request: PageRequest) -> str:
    state = request.campaign.state()
    return request.render("panels/paste.html", names=list({**state.rules.tables, **state.tables}))


def preview(request: PageRequest) -> str:
    state = request.campaign.state()
    try:
        ((_, contents),) = read_files(state, [_pasted(request)], request.text("table") or "pasted")
    except InvalidInput as error:
        return request.render("panels/paste_preview.html", table=None, why_not=_without_file_name(error))
    (table,) = contents.tables
    return request.render(
        "panels/paste_preview.html",
        table=table,
        rows=[(show_range(row.low, row.high), row, actions_in_words(row.do) if row.do else "") for row in table.rows],
        remarks=contents.remarks,
        replaces="your own"
        if table.name in state.tables
        else "the built-in"
        if table.name in state.roll_tables
        else "",
    )


def keep(request: PageRequest) -> str:
    try:
        ask_before_replacing_tables(request, [_pasted(request)], _name(request))
        return request.notice(request.campaign.import_files(_pasted(request), table=_name(request)))
    except InvalidInput as error:
        raise InvalidInput(_without_file_name(error)) from None


def _pasted(request: PageRequest) -> tuple[str, bytes]:
    if not request.text("text"):
        raise InvalidInput("Paste the table first. Each row starts with its roll, such as 1-3.")
    return _FILE_NAME, request.texts("text")[-1].encode(errors="replace")


def _name(request: PageRequest) -> str:
    if not request.text("table"):
        raise InvalidInput("Give the table a name.")
    return request.text("table")


def _without_file_name(error: InvalidInput) -> str:
    return capitalised(str(error).removeprefix(f"{_FILE_NAME}: "))


ROUTES = [get("/paste", panel), post("/paste/preview", preview, writes=False), post("/paste", keep)]
