"""All that a running server knows: the campaign being played, the seats at it, and whether someone wants a pause."""

from dataclasses import dataclass, field
from pathlib import Path

from witsend.core.errors import CampaignFileError
from witsend.planning.workshop import Workshop
from witsend.table import GM, SCREEN, Campaign, Viewer
from witsend.web.addresses import Addresses
from witsend.web.keys import Key, slug
from witsend.web.live import Live

GM_SEAT = "gm"
DISPLAY_SEAT = "display"
"""A player's seat is the slug of their character's name."""


@dataclass
class Venue:
    folder: Path
    """Where campaigns are looked for and made."""
    addresses: Addresses
    keyring: Path
    campaign: Campaign | None = None
    proposed_name: str = ""
    paused: bool = False
    """Kept in memory only, with nothing of who asked."""
    live: Live = field(default_factory=Live)
    workshop: Workshop = field(default_factory=Workshop)

    def play(self, campaign: Campaign) -> None:
        campaign.status()  # a damaged or newer file is refused here, and the table stays as it was
        self.campaign, self.paused = campaign, False

    def revision(self) -> int | None:
        try:
            return self.campaign.revision() if self.campaign else None
        except CampaignFileError:  # it may be in the middle of being synced, and come back
            return None

    def key(self, seat: str) -> Key:
        """The GM's belongs to the folder, so that it works before there is a campaign, and across several."""
        return Key(self.keyring, self.campaign.path if self.campaign and seat != GM_SEAT else self.folder, seat)

    def link(self, seat: str) -> str:
        """The path that leads to a seat. Empty if it was revoked."""
        token = self.key(seat).token()
        return token and f"/join/{seat}/{token}"

    def viewer_at(self, seat: str, token: str) -> Viewer | None:
        """None for a wrong token, and for a character who has left the party or become an NPC."""
        if not self.key(seat).fits(token):
            return None
        if seat in (GM_SEAT, DISPLAY_SEAT):
            return GM if seat == GM_SEAT else SCREEN
        party = self.campaign.used_by(SCREEN).status().characters if self.campaign else ()
        return next((Viewer.player(name) for name in party if slug(name) == seat), None)


def home_of(seat: str) -> str:
    return "/" if seat == GM_SEAT else f"/at/{seat}"
