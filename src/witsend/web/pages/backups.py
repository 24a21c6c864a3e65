"""Listing the automatic backups, and restoring one or an uploaded copy. A restore never replaces a campaign."""

from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import Response

from witsend.core.campaign_names import SUFFIX, backups_folder, campaigns_in, lost_campaigns_in
from witsend.core.errors import InvalidInput, WitsEndError
from witsend.store.backups import Backup, backups_in
from witsend.table import Campaign
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post
from witsend.web.pages.start import path_for, switch_to, unused


def backups(request: PageRequest) -> str:
    """It needs no campaign, since a damaged or missing one is why a GM comes here."""
    site = request.site
    return request.render("backups.html", backups=_backups(site.folder), site=site)


def restore_backup(request: PageRequest) -> Response:
    name = request.text("campaign")
    for backup in _backups(request.site.folder).get(name, ()):
        if backup.path.name == request.text("backup"):
            return switch_to(request, Campaign.restore(backup.path, unused(request.site.folder / f"{name}{SUFFIX}")))
    raise InvalidInput("A newer backup has taken that one's place. Open this page again.")


def restore_upload(request: PageRequest) -> Response:
    filename, content = request.uploads()[0]
    return open_copy(request, filename, content)


def open_copy(request: PageRequest, filename: str, content: bytes) -> Response:
    """Switch to a new campaign that is made from an uploaded campaign file or JSON export."""
    typed = request.text("name")
    path = path_for(request, typed) if typed else unused(path_for(request, Path(filename).stem))
    with TemporaryDirectory() as folder:
        (source := Path(folder, "upload")).write_bytes(content)  # SQLite reads a backup from a file
        try:
            restored = Campaign.restore(source, path)
        except WitsEndError as error:
            raise InvalidInput(str(error).replace(str(source), filename)) from None
    return switch_to(request, restored)


def _backups(folder: Path) -> dict[str, list[Backup]]:
    """By campaign, with the lost ones first."""
    campaigns = (*lost_campaigns_in(folder), *campaigns_in(folder))
    return {path.stem: found for path in campaigns if (found := backups_in(backups_folder(path)))}


ROUTES = [
    get("/backups", backups),
    post("/backups/restore", restore_backup),
    post("/start/restore", restore_upload, uploads=True),
]
