"""Importing dropped files, and downloads."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from starlette.responses import Response

from witsend.core.errors import InvalidInput, Refused, WitsEndError
from witsend.core.names import find_name
from witsend.formats.contents import HorrorSettings
from witsend.formats.horrors import save_horror
from witsend.formats.recognise import purpose_of
from witsend.formats.tables.yaml_tables import table_as_yaml
from witsend.planning.adventures.files import load_adventures
from witsend.table import exports
from witsend.table.commands.importing import read_files
from witsend.table.exports import Download
from witsend.web.framework.errors import WouldReplace
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, go_to, post
from witsend.web.pages.backups import open_copy


def import_files(request: PageRequest) -> str | Response:
    """Whatever was dropped on any page."""
    files = request.uploads()
    purposes = [purpose_of(content) for _, content in files]
    if "campaign" in purposes:
        if len(files) > 1:
            raise InvalidInput(f"{files[purposes.index('campaign')][0]} is a whole campaign. Drop it by itself.")
        return open_copy(request, *files[0])
    scenarios = [file for file, purpose in zip(files, purposes, strict=True) if purpose == "scenario"]
    others = [file for file in files if file not in scenarios]
    replace = request.flag("replace")
    if not others:
        adventures, _ = load_adventures(request.campaign, scenarios, replace=replace)
        return go_to(f"/plans/{adventures[-1].key}")
    name, table = request.text("name") or None, request.text("table") or None
    ask_before_replacing_tables(request, others, table)
    reports = [request.campaign.import_files(*others, name=name, table=table, replace=replace)]
    if scenarios:
        # Afterwards, since they may name the characters and horrors that have just come in. A request id serves once.
        try:
            reports.append(load_adventures(request.campaign.used_by(request_id=None), scenarios, replace=replace)[1])
        except WitsEndError as error:
            return request.render("panels/imported.html", reports=reports, left_out=str(error))
    return request.render("panels/imported.html", reports=reports, left_out="")


def ask_before_replacing_tables(request: PageRequest, files: list[tuple[str, bytes]], name: str | None) -> None:
    """A table that was pasted or edited on the page has no file to come back from."""
    state = request.campaign.state()
    if state.tables and not request.flag("replace"):
        arriving = (table for _, contents in read_files(state, files, name) for table in contents.tables)
        if taken := [table.name for table in arriving if state.tables.get(table.name, table) != table]:
            raise WouldReplace(
                f"You already have a different table called {' and one called '.join(taken)}. Replace it?"
            )


def download(request: PageRequest) -> Response:
    return attachment(_DOWNLOADS[find_name("download", request.text("kind"), _DOWNLOADS)](request))


def gcs_copy(request: PageRequest) -> Response:
    return attachment(exports.gcs_copy(request.campaign, request.text("who"), *request.uploads()[0]))


def attachment(download: Download) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(download.filename, safe='')}"
    return Response(download.content, media_type=download.media_type, headers={"Content-Disposition": disposition})


def _written(filename: str, media_type: str, write: Callable[[Path], None]) -> Download:
    with TemporaryDirectory() as folder:
        write(path := Path(folder, filename))
        return Download(filename, media_type, path.read_bytes())


def _backup(request: PageRequest) -> Download:
    return _written(request.campaign.path.name, "application/vnd.sqlite3", request.campaign.backup)


def _horrors(request: PageRequest) -> Download:
    state = request.campaign.state()
    if not state.horrors:
        raise Refused("No horror has been saved yet.")

    def write(path: Path) -> None:
        for name, horror in state.horrors.items():
            event = state.rules.event(horror.event, horror.fields)
            save_horror(path, name, event, state.rules, HorrorSettings(horror.audience, horror.choices))

    return _written(f"{request.campaign.path.stem}-horrors.yaml", "application/yaml", write)


def _roll_table(request: PageRequest) -> Download:
    in_use = request.campaign.state().roll_tables
    name = find_name("roll table", request.text("table"), in_use)
    return Download(f"{name}.yaml", "application/yaml", table_as_yaml(in_use[name]).encode())


_DOWNLOADS: dict[str, Callable[[PageRequest], Download]] = {
    "backup": _backup,
    "json": lambda request: exports.campaign_json(request.campaign),
    "log": lambda request: exports.log(request.campaign),
    "recap": lambda request: exports.recap(
        request.campaign, request.text("who") or None, last_night=request.flag("last_night"), html=request.flag("page")
    ),
    "sheet": lambda request: exports.party_sheet(request.campaign, for_players=request.flag("for_players")),
    "horrors": _horrors,
    "table": _roll_table,
}

ROUTES = [
    post("/import", import_files, uploads=True),
    get("/download/{kind}", download),
    post("/gcs", gcs_copy, uploads=True, writes=False),
]
