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

import discord
import msgspec
from discord.ext import tasks

from witsend.bot.bindings import Binding, BindingFile
from witsend.bot.channel.feed import Feed
from witsend.bot.messages.layout import only_waits, report_lines
from witsend.bot.messages.pages import button, paged, plain
from witsend.core.errors import CampaignFileError, Refused, WitsEndError
from witsend.table import GM, SCREEN, Campaign, Viewer
from witsend.table.safety_pause import PauseFlag
from witsend.table.views.bulletins import Bulletin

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
        self._gathered_for: tuple[int, dict[int, Viewer]] | None = None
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
                except Exception as error:  # whatever fails, the watch must go on, since it also carries the pause
                    troubles.append(str(error) if isinstance(error, WitsEndError) else repr(error))
            before, self._trouble = self._trouble, "; ".join(troubles)
            if self._trouble not in ("", before):
                _log.warning("%s is behind on Discord, and will be tried again: %s", self.campaign.path, self._trouble)
            return not (troubles and self.channel.is_behind)

    async def read_party(self) -> int:
        """Learn who has joined or left, as that decides which claims hold. Gives the revision."""
        campaign, binding = self.campaign, self.binding
        revision = await asyncio.to_thread(campaign.revision)
        if revision != self._party_read_at:
            state, campaign_id, last_entry, goes_on = await asyncio.to_thread(
                lambda: (campaign.state(), campaign.id, campaign.last_entry(), campaign.has_revision(binding.revision))
            )
            if binding.revision and not goes_on:
                self._start_over(last_entry, same_campaign=campaign_id == binding.campaign)
            profiles = (character.profile for character in state.characters.values())
            binding.members = {profile.name: (profile.joined_as, profile.joined) for profile in profiles}
            binding.campaign, binding.revision, self._party_read_at = campaign_id, revision, revision
        return revision

    def _start_over(self, last_entry: int, *, same_campaign: bool) -> None:
        """The file was replaced, so an entry's number no longer means what was posted under it."""
        binding = self.binding
        if not same_campaign:
            binding.granted, binding.claims = [], {}
        binding.proposal, self._gathered = None, last_entry
        for feed in self._feeds.values():
            feed.forget("entry ")
        what = "another copy" if same_campaign else "another campaign, whose characters have to be claimed"
        self.channel.post("replaced", paged([f"The campaign file was replaced with {what}. See `/history`."]))

    async def _tell_pause(self) -> None:
        asked_at = await asyncio.to_thread(self.pause.asked_at)
        if asked_at == self._pause_told:
            return
        self._pause_told = asked_at
        lines = ["### Pause", f"Someone has asked to stop the game in <#{self.binding.channel}> for a moment."]
        for feed in (self.channel, self.feed(self.binding.gm)):
            if asked_at:
                feed.post("pause", paged(lines, [button("Carry on", self.binding.button_id("carry-on"))]), first=True)
            else:
                feed.withdraw("pause")

    async def _gather(self) -> None:
        revision = await self.read_party()
        binding, party = self.binding, self.binding.members
        players = {user: binding.viewer(user) for user in binding.players.values() if user != binding.gm}
        viewers = {binding.channel: SCREEN, **players, binding.gm: GM}
        if (revision, viewers) == self._gathered_for:
            return
        after = self._gathered
        each = await asyncio.to_thread(self.campaign.bulletins, viewers.values(), after)
        await self.read_party()
        if (binding.members, self._gathered) != (party, after):  # some of this may be about a namesake by now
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
        self._gathered, self._gathered_for = public.revision, (revision, viewers)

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

    def refuse_if_paused(self) -> None:
        """The post that tells of a pause can scroll out of sight."""
        if self.game.pause.asked_at():
            raise Refused(
                "Someone has asked for a pause. Play goes on when the GM presses Carry on, or uses /carry-on."
            )

    def campaign(self, last_seen: int | None = None) -> Campaign:
        author = f"{'the GM' if self.viewer.is_gm else 'a player'} on Discord"
        return self.game.campaign.used_by(self.viewer, author=author, request_id=self.request_id, last_seen=last_seen)
