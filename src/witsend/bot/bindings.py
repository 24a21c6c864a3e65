"""Where a campaign is played and by whom. It is kept in the user's config folder, because campaign files get shared."""

from hashlib import blake2s
from pathlib import Path
from secrets import token_hex

import msgspec
from msgspec import Struct

from witsend.core.errors import InvalidInput
from witsend.formats.files import file_bytes, replace_file
from witsend.table import GM, SCREEN, Amendment, Viewer


class Posted(Struct):
    """The bot's messages in a channel, or to one person."""

    topics: dict[str, list[int]] = {}
    """The messages on each topic, the oldest topic first."""
    prompts: dict[int, list[str]] = {}
    """The tickets that each message has buttons for."""
    litter: list[int] = []
    """Messages that are yet to be deleted."""


class Claim(Struct, frozen=True):
    user: int
    character: str
    """The name that they joined under, which a rename leaves alone."""
    joined: int
    """The entry that brought the character in. A later one of the same name is not theirs."""


class Proposal(Struct, frozen=True):
    """An amendment that was shown to the GM, and waits for them to confirm it."""

    revision: int
    entry: int
    amendment: Amendment


class Binding(Struct):
    channel: int
    gm: int
    relayed: int
    """Everyone has been told of the campaign up to this entry."""
    campaign: str = ""
    revision: int = 0
    """The id and the revision that the file had when it was last read, by which a replaced file is noticed."""
    key: str = msgspec.field(default_factory=lambda: token_hex(6))
    """Is in the id of every button, since a direct message does not say which campaign it is about."""
    members: dict[str, tuple[str, int]] = {}
    """For each character in the campaign now, the name that they joined under and the entry that brought them in."""
    granted: list[Claim] = []
    """Those of removed characters too, since a removal can be undone."""
    claims: dict[str, Claim] = {}
    """Those that wait for the GM."""
    names: dict[int, str] = {}
    """Of the GM, and of whoever has made a claim."""
    proposal: Proposal | None = None
    posted: dict[int, Posted] = {}
    """By channel or user."""

    @property
    def players(self) -> dict[str, int]:
        """The user who plays each character."""
        users = {(claim.character, claim.joined): claim.user for claim in self.granted}
        return {name: users[member] for name, member in self.members.items() if member in users}

    def claimed_in(self, claim: Claim) -> str | None:
        """What the character is called now. None if they have left."""
        return next((name for name, member in self.members.items() if member == (claim.character, claim.joined)), None)

    def release(self, character: str) -> None:
        self.granted = [claim for claim in self.granted if self.claimed_in(claim) != character]

    def viewer(self, user: int) -> Viewer:
        """Being in the server gives a person no more than the channel shows anyway."""
        characters = [name for name, player in self.players.items() if player == user]
        return GM if user == self.gm else Viewer.player(*characters) if characters else SCREEN

    def button_id(self, action: str, subject: object = "") -> str:
        return f"{action}:{self.key}:{subject}"


class BindingFile:
    def __init__(self, config: Path, campaign: Path) -> None:
        self._path = config / "discord" / f"{blake2s(bytes(campaign.resolve()), digest_size=12).hexdigest()}.json"

    def read(self) -> Binding | None:
        try:
            return msgspec.json.decode(file_bytes(self._path), type=Binding) if self._path.exists() else None
        except msgspec.DecodeError as error:
            raise InvalidInput(
                f"{self._path} is damaged ({error}). To start afresh, press Forget the channel on the web table's "
                "Discord page, or run `witsend bot --unbind`."
            ) from None

    def write(self, encoded: bytes) -> None:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(self._path, encoded)

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)
