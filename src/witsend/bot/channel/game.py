"""A campaign that is bound to a channel, and keeping the channel and its players up to date.

Nothing is posted because a command was given on Discord. Posts follow from the campaign file alone, so an event reads
the same wherever it was made, and a secret one cannot show.
"""

import asyncio
import logging
from collections.abc import Container
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

import aiohttp
import discord
import msgspec
from discord.ext import tasks

from witsend.bot.bindings import Binding, BindingFile
from witsend.bot.channel.feed import Feed
from witsend.bot.messages.layout import only_waits, report_lines
from witsend.bot.messages.pages import button, paged, plain
from witsend.core.errors import CampaignFileError, WitsEndError
from witsend.table import GM, SCREEN, Campaign, Viewer
from witsend.table.safety_pause import PauseFlag
from witsend.table.views.bulletins import Bulletin

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

_POLL_SECONDS = 0.5
_RETRY_SECONDS = 10
_LONG_ABSENCE = timedelta(seconds=30)
_MOST_NEWS = 20
_log = logging.getLogger(__name__)


class Game:
    def __init__(self, client: discord.Client, campaign: Campaign, config: Path, binding: Binding) -> None:
        self.campaign, self.binding = campaign, binding
        self.forecasting = asyncio.Lock()
        self.pause = PauseFlag(config, campaign.path)
        self._client, self._file = client, BindingFile(config, campaign.path)
        self._pause_told: float | None = 0  # unlike any, so that what was posted before a restart is put right
        self._party_read_at: int | None = None
        self._feeds = {recipient: Feed(client, binding, recipient) for recipient in binding.posted}
        self._gathered = binding.relayed
        self._gathered_for: dict[int, Viewer] = {}
        self._saved = b""
        self._trouble = ""
        self._turn = asyncio.Lock()

    def feed(self, recipient: int) -> Feed:
        if recipient not in self._feeds:
            self._feeds[recipient] = Feed(self._client, self.binding, recipient)
        return self._feeds[recipient]

    @property
    def channel(self) -> Feed:
        return self.feed(self.binding.channel)

    @tasks.loop(seconds=_POLL_SECONDS)
    async def watch(self) -> None:
        """Notices what is done on the web table and the command line, and retries what could not be sent."""
        await self.catch_up()
        self.watch.change_interval(seconds=_RETRY_SECONDS if self._trouble else _POLL_SECONDS)
        due = self.watch.next_iteration
        if due and discord.utils.utcnow() - due > _LONG_ABSENCE:
            self.watch.restart()  # or it would make up for every poll that a sleeping laptop missed

    async def catch_up(self) -> bool:
        """Whether the channel is now up to date."""
        async with self._turn:
            troubles = []
            for step in (self._tell_pause, self._gather, self._save, self._deliver, self._save):
                try:
                    await step()
                except (WitsEndError, *SEND_FAILURES) as error:
                    troubles.append(str(error) or repr(error))
            before, self._trouble = self._trouble, "; ".join(troubles)
            if self._trouble not in ("", before):
                _log.warning("%s is behind on Discord, and will be tried again: %s", self.campaign.path, self._trouble)
            return not (troubles and self.channel.is_behind)

    async def read_party(self) -> int:
        """Learn who has joined or left, as that decides which claims hold. Gives the revision."""
        revision = await asyncio.to_thread(self.campaign.revision)
        if revision != self._party_read_at:
            state = await asyncio.to_thread(self.campaign.state)
            self.binding.party = {name: one.profile.joined for name, one in state.characters.items()}
            self._party_read_at = revision
        return revision

    async def _tell_pause(self) -> None:
        asked_at = await asyncio.to_thread(self.pause.asked_at)
        if asked_at == self._pause_told:
            return
        self._pause_told = asked_at
        lines = ["### Pause", f"Someone has asked to stop the game in <#{self.binding.channel}> for a moment."]
        for feed in (self.channel, self.feed(self.binding.gm)):
            if asked_at:
                feed.post("pause", paged(lines, [button("Carry on", self.binding.button_id("carry-on"))]))
            else:
                feed.withdraw("pause")

    async def _gather(self) -> None:
        revision = await self.read_party()
        binding, party = self.binding, self.binding.party
        players = {user: binding.viewer(user) for user in binding.players.values() if user != binding.gm}
        viewers = {binding.channel: SCREEN, **players, binding.gm: GM}
        if (revision, viewers) == (self._gathered, self._gathered_for):
            return
        # A revision that went down means that the file was replaced with an older copy.
        each = await asyncio.to_thread(self.campaign.bulletins, viewers.values(), min(self._gathered, revision))
        await self.read_party()
        if binding.party != party:  # it changed meanwhile, so some of this may be about a namesake
            return
        bulletins = dict(zip(viewers, each, strict=True))
        public = bulletins[binding.channel]
        self._tell(self.channel, public)
        for user in players:
            self._tell(self.feed(user), bulletins[user], known=public.news)
        # Each question goes to the first of the channel, the player and the GM who may know of it.
        asked: set[str] = set()
        for recipient, bulletin in bulletins.items():
            self.feed(recipient).ask([one for one in bulletin.waiting if one.ticket not in asked])
            asked |= {one.ticket for one in bulletin.waiting}
        for former_player in self._feeds.keys() - bulletins.keys():
            self.feed(former_player).ask([])
        self._gathered, self._gathered_for = public.revision, viewers

    def _tell(self, feed: Feed, bulletin: Bulletin, known: Container[int] = ()) -> None:
        """What no longer holds is deleted, and what was corrected is posted again, where people will see it."""
        news = {entry: one for entry, one in bulletin.news.items() if entry not in known}
        taken_back: dict[str, dict[str, None]] = {}
        for entry, one in news.items():
            if feed.withdraw(f"entry {entry}") and one.before and not one.now:
                names = taken_back.setdefault(one.before.title, {})
                names |= dict.fromkeys(telling.character for telling in one.before.results)
        notices = [plain(f"Taken back: {title} ({', '.join(names)}).") for title, names in taken_back.items()]
        prompted = {one.character for one in bulletin.waiting}
        reports = [
            (entry, one.now, "corrected" if one.before else "")
            for entry, one in news.items()
            # Where it only says whose roll it is, the buttons say that already.
            if one.now and not all(only_waits(part) and part.character in prompted for part in one.now.results)
        ]
        if skipped := len(reports[:-_MOST_NEWS]):
            notices.append(f"Only the latest entries follow. `/history` has the {skipped} before them.")
        if notices:
            feed.post(f"notice {self._gathered}", paged(notices))
        for entry, report, mark in reports[-_MOST_NEWS:]:
            details = button("Details", self.binding.button_id("details"))
            feed.post(f"entry {entry}", paged(report_lines(report, mark=mark), [details]))

    async def _deliver(self) -> None:
        """One recipient's failure does not hold up the others."""
        behind = [feed.deliver() for feed in self._feeds.values() if feed.is_behind]
        for failure in await asyncio.gather(*behind, return_exceptions=True):
            if failure:
                raise failure
        self.binding.relayed = self._gathered

    async def _save(self) -> None:
        if (encoded := msgspec.json.encode(self.binding)) != self._saved:
            await asyncio.to_thread(self._file.write, encoded)
            self._saved = encoded


def name_of(user: discord.User | discord.Member) -> str:
    """Anyone can take any display name, so the account's own name goes with it."""
    return user.name if user.display_name.lower() == user.name else f"{user.display_name} / {user.name}"


@dataclass(frozen=True)
class Seat:
    """Someone's place in a game, for one command or press."""

    game: Game
    user: int
    viewer: Viewer
    request_id: str
    user_name: str = ""

    @classmethod
    def of(cls, game: Game, interaction: discord.Interaction) -> "Seat":
        user = interaction.user
        return cls(game, user.id, game.binding.viewer(user.id), f"discord-{interaction.id}", name_of(user))

    async def afresh(self) -> "Seat":
        """With the claims that hold at this moment. If that cannot be known none does, but a pause still works."""
        try:
            await self.game.read_party()
        except CampaignFileError:
            return self if self.viewer.is_gm else replace(self, viewer=SCREEN)
        return replace(self, viewer=self.binding.viewer(self.user))

    @property
    def binding(self) -> Binding:
        return self.game.binding

    def campaign(self, last_seen: int | None = None) -> Campaign:
        author = f"{'the GM' if self.viewer.is_gm else 'a player'} on Discord"
        return self.game.campaign.used_by(self.viewer, author=author, request_id=self.request_id, last_seen=last_seen)
