"""Files coming in and going out."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from starlette.responses import Response

from witsend.core.errors import Refused
from witsend.core.names import find_name
from witsend.formats.tables.files import table_as_yaml
from witsend.table import exports
from witsend.table.exports import Download
from witsend.web.routing import get, post
from witsend.web.visits import Visit


def take_in(visit: Visit) -> str:
    name, table = visit.text("name") or None, visit.text("table") or None
    report = visit.campaign.import_files(*visit.uploads(), name=name, table=table)
    return visit.render("panels/imported.html", report=report)


def give_out(visit: Visit) -> Response:
    return attachment(_DOWNLOADS[find_name("download", visit.text("kind"), _DOWNLOADS)](visit))


def gcs_copy(visit: Visit) -> Response:
    return attachment(exports.gcs_copy(visit.campaign, visit.text("who"), *visit.uploads()[0]))


def attachment(download: Download) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(download.filename, safe='')}"
    return Response(download.content, media_type=download.media_type, headers={"Content-Disposition": disposition})


def _written(filename: str, media_type: str, write: Callable[[Path], None]) -> Download:
    with TemporaryDirectory() as folder:
        write(path := Path(folder, filename))
        return Download(filename, media_type, path.read_bytes())


def _backup(visit: Visit) -> Download:
    return _written(visit.campaign.path.name, "application/vnd.sqlite3", visit.campaign.backup)


def _horrors(visit: Visit) -> Download:
    campaign = visit.campaign
    if not (horrors := campaign.status().horrors):
        raise Refused("No horror has been saved yet.")

    def write(path: Path) -> None:
        for name, horror in horrors.items():
            campaign.share_horror(path, name, horror.event, horror.fields)

    return _written(f"{campaign.path.stem}-horrors.yaml", "application/yaml", write)


def _roll_table(visit: Visit) -> Download:
    in_use = visit.campaign.state().roll_tables
    name = find_name("roll table", visit.text("table"), in_use)
    return Download(f"{name}.yaml", "application/yaml", table_as_yaml(in_use[name]).encode())


_DOWNLOADS: dict[str, Callable[[Visit], Download]] = {
    "backup": _backup,
    "json": lambda visit: exports.campaign_json(visit.campaign),
    "log": lambda visit: exports.log(visit.campaign),
    "recap": lambda visit: exports.recap(
        visit.campaign, visit.text("who") or None, last_night=visit.flag("last_night")
    ),
    "sheet": lambda visit: exports.party_sheet(visit.campaign, for_players=visit.flag("for_players")),
    "horrors": _horrors,
    "table": _roll_table,
}

ROUTES = [
    post("/import", take_in, uploads=True),
    get("/download/{kind}", give_out),
    post("/gcs", gcs_copy, uploads=True, writes=False),
]
