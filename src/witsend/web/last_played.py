"""Remembering which of a folder's campaigns was open, so that phones find it again after a restart."""

from contextlib import suppress
from pathlib import Path

from witsend.core.errors import WitsEndError
from witsend.table import Campaign
from witsend.web.access.seats import slug


class LastPlayed:
    """It is a convenience, so a failure to remember or to reopen only means that the GM picks the campaign."""

    def __init__(self, config: Path, folder: Path) -> None:
        self._folder = folder
        self._note = config / "last-played" / slug(str(folder.resolve()))

    def remember(self, campaign: Campaign) -> None:
        with suppress(OSError):
            self._note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._note.write_text(campaign.path.name, "utf-8", "surrogateescape")

    def reopen(self) -> Campaign | None:
        try:
            campaign = Campaign.open(self._folder / self._note.read_text("utf-8", "surrogateescape"))
            campaign.status()
        except (OSError, WitsEndError):
            return None
        return campaign
