"""What a page can ask of the program that serves it, as opposed to the campaign."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from witsend.table import Campaign


class DiscordStatus(NamedTuple):
    stage: Literal["off", "connecting", "connected"] = "off"
    has_token: bool = False
    problem: str = ""
    """Why it is off, unless the GM turned it off."""
    name: str = ""
    invitation: str = ""
    """The link that brings the bot into a server."""
    code: str = ""
    """For /bind. Empty once the campaign has a channel."""


class Discord(Protocol):
    """The bot, run beside the web table. The two front ends know nothing of each other, so it is handed in."""

    def status(self) -> DiscordStatus: ...

    def connect(self, campaign: Campaign, token: str, on_change: Callable[[], None]) -> None:
        """Returns at once. An empty token stands for the one that is kept."""

    def disconnect(self) -> None: ...

    def forget_token(self) -> None: ...

    def forget_channel(self, campaign: Campaign) -> None: ...


class Program(Protocol):
    """The server, as views see it. Its methods are called from a view's thread."""

    discord: Discord | None
    """None where the bot is not installed."""

    def play(self, campaign: Campaign) -> None:
        """Switch the pages to this campaign, now and after a restart."""

    def let_phones_join(self, allowed: bool) -> None: ...

    def refresh_pages(self) -> None: ...

    def quit(self) -> None: ...
