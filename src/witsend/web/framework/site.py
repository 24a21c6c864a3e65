"""All that a running server knows: the campaign being played, the seats at it, and whether someone wants a pause."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from witsend.core.campaign_names import campaigns_in
from witsend.core.errors import CampaignFileError
from witsend.planning.worker import Worker
from witsend.table import GM, SCREEN, Campaign, Viewer
from witsend.table.safety_pause import PauseFlag
from witsend.table.state.current import Profile
from witsend.web.access.seats import DISPLAY_SEAT, GM_SEAT, player_seats, slug
from witsend.web.access.tokens import TokenFile
from witsend.web.addresses import Addresses
from witsend.web.framework.live import Live
from witsend.web.program import Program


@dataclass
class Site:
    folder: Path
    """Where campaigns are looked for and made."""
    addresses: Addresses
    config: Path
    """The user's config folder, which keeps the links and the pause."""
    campaign: Campaign | None = None
    proposed_name: str = ""
    live: Live = field(default_factory=Live)
    worker: Worker = field(default_factory=Worker)
    program: Program = field(init=False)
    """The server sets it."""
    _played: set[Path] = field(default_factory=set)

    def play(self, campaign: Campaign) -> None:
        campaign.status()  # a damaged or newer file is refused here, and the table stays as it was
        self.campaign = campaign
        self._played.add(campaign.path)

    @property
    def file_id(self) -> str:
        """Tells the open campaign from its copies, which have the same id."""
        return slug(str(self.campaign.path.resolve())) if self.campaign else ""

    @property
    def paused(self) -> bool:
        return bool(self.campaign and PauseFlag(self.config, self.campaign.path).asked_at())

    def version(self) -> tuple[int, bool] | None:
        """Changes with all that another program can do to the pages."""
        try:
            return (self.campaign.revision(), self.paused) if self.campaign else None
        except CampaignFileError:  # it may be in the middle of being synced, and come back
            return None

    def seat_id(self, seat: str) -> str:
        """The GM's belongs to the folder, so that it works before there is a campaign, and across several."""
        return _seat_id(self.campaign.path if self.campaign and seat != GM_SEAT else self.folder, seat)

    def token_file(self, seat: str) -> TokenFile:
        return self._token_file(seat, self._character_at(seat))

    @property
    def gm_link(self) -> str:
        return self.addresses.local + self.link(GM_SEAT)

    def link(self, seat: str) -> str:
        """The path that leads to a seat. Empty if it was revoked."""
        token = self.token_file(seat).token()
        return token and f"/join/{seat}/{token}"

    def viewer_at(self, seat: str, token: str) -> Viewer | None:
        """None for a wrong token, and for a character who has left the party or become an NPC."""
        character = self._character_at(seat)
        if not self._token_file(seat, character).fits(token):
            return None
        if seat in (GM_SEAT, DISPLAY_SEAT):
            return GM if seat == GM_SEAT else SCREEN
        return Viewer.player(character.name) if character and not character.npc else None

    def is_for_closed_campaign(self, seat: str, tokens: Collection[str]) -> bool:
        """Whether one of the tokens opens this seat in a campaign other than the one being played."""
        ids = {_seat_id(path, seat) for path in (*campaigns_in(self.folder), *self._played)} - {self.seat_id(seat)}
        files = (file for seat_id in ids for file in (self.config / "links").glob(f"{seat_id}*"))
        return any(TokenFile(file).fits(token) for file in files for token in tokens)

    def seats_by_name(self) -> dict[str, str]:
        """Each character's seat, in the order of the party."""
        seats = self._player_seats()
        first = {profile.name: seat for seat, profile in reversed(seats.items())}
        return {profile.name: first[profile.name] for profile in sorted(seats.values(), key=lambda one: one.seat)}

    def _player_seats(self) -> dict[str, Profile]:
        return player_seats(one.profile for one in self.campaign.state().characters.values()) if self.campaign else {}

    def _character_at(self, seat: str) -> Profile | None:
        return None if seat in (GM_SEAT, DISPLAY_SEAT) else self._player_seats().get(seat)

    def _token_file(self, seat: str, character: Profile | None) -> TokenFile:
        """A player's belongs to the character and the campaign, so a later one of either name has another."""
        name = f"{self.seat_id(slug(character.joined_as))}-{character.joined}" if character else self.seat_id(seat)
        file = self.config / "links" / name
        if seat == GM_SEAT or not self.campaign:
            return TokenFile(file)
        own = file.with_name(f"{name}-{self.campaign.id}")
        with suppress(OSError):
            file.rename(own)  # a link from before campaigns had ids goes to the one that is here now
        return TokenFile(own)


def _seat_id(scope: Path, seat: str) -> str:
    return slug(f"{scope.resolve()}\0{seat}")
