"""Everything that the bot sends unasked to one place. It is queued, so a failed send is retried and nothing else is."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from http import HTTPStatus

import discord

from witsend.bot.bindings import Binding, Posted
from witsend.bot.messages.pages import Page
from witsend.bot.messages.prompts import batches, prompt
from witsend.table import Pending

_MOST_TOPICS = 500
_log = logging.getLogger(__name__)

Channel = discord.PartialMessageable | discord.DMChannel


class Feed:
    """The campaign's channel, or the direct messages to one person."""

    def __init__(self, client: discord.Client, binding: Binding, recipient: int) -> None:
        self._client, self._binding, self._recipient = client, binding, recipient
        self._posted = binding.posted.setdefault(recipient, Posted())
        self._due: dict[str, list[Page]] = {}
        self._waiting: dict[str, Pending] | None = None
        """None once the prompts are up to date."""

    @property
    def is_behind(self) -> bool:
        return bool(self._due or self._posted.litter) or self._waiting is not None

    def post(self, topic: str, pages: list[Page], *, first: bool = False) -> None:
        """These take the place of whatever was said on the topic."""
        self.withdraw(topic)
        self._due = {topic: pages} | self._due if first else self._due | {topic: pages}

    def withdraw(self, topic: str) -> bool:
        """False if it was still in the queue, so that nobody ever saw it."""
        unsent, sent = self._due.pop(topic, None), self._posted.topics.pop(topic, [])
        self._posted.litter += sent
        return bool(sent) or unsent is None

    def forget(self, start_of_topic: str) -> None:
        """What was posted on these topics stays where it is for good, and what was not yet posted never is."""
        for topics in (self._due, self._posted.topics):
            for topic in [topic for topic in topics if topic.startswith(start_of_topic)]:
                del topics[topic]

    def ask(self, pending: Iterable[Pending]) -> None:
        """These, and no others, are to have buttons."""
        self._waiting = {one.ticket: one for one in pending}

    def topic_of(self, message: int) -> str | None:
        return next((topic for topic, messages in self._posted.topics.items() if message in messages), None)

    async def deliver(self) -> None:
        """What is left when a send fails stays in the queue."""
        if self._recipient == self._binding.channel:
            await self._deliver_to(self._client.get_partial_messageable(self._recipient))
            return
        try:
            if self._due or self._waiting or self._posted.litter or self._posted.prompts:
                await self._deliver_to(await self._client.create_dm(discord.Object(self._recipient)))
        except discord.Forbidden:
            # They take no direct messages. /pending and /history still have it all.
            self._due.clear()
            self._posted.litter.clear()
        self._waiting = None

    async def _deliver_to(self, channel: Channel) -> None:
        topics, litter = self._posted.topics, self._posted.litter
        while litter:
            with suppress(discord.NotFound):
                await channel.get_partial_message(litter[0]).delete()
            del litter[0]
        while self._due:
            topic, pages = next(iter(self._due.items()))
            message = await _send(channel, pages[0])
            if self._due.get(topic) is not pages:  # it was withdrawn while it was on its way
                litter += message
                continue
            topics.setdefault(topic, []).extend(message)
            del pages[0]
            if not pages:
                del self._due[topic]
        for topic in list(topics)[:-_MOST_TOPICS]:
            del topics[topic]
        if self._waiting is not None:
            await self._prompt(channel, self._waiting)
            self._waiting = None

    async def _prompt(self, channel: Channel, waiting: dict[str, Pending]) -> None:
        prompts = self._posted.prompts
        for message, tickets in list(prompts.items()):
            left = [ticket for ticket in tickets if ticket in waiting]
            try:
                if not left:
                    await channel.get_partial_message(message).delete()
                elif left != tickets:
                    page = prompt(self._binding, [waiting[ticket] for ticket in left])
                    await channel.get_partial_message(message).edit(**page.parts())
            except discord.NotFound:
                left = []
            if left:
                prompts[message] = left
            else:
                del prompts[message]
        asked = {ticket for tickets in prompts.values() for ticket in tickets}
        for batch in batches([one for ticket, one in waiting.items() if ticket not in asked]):
            for message in await _send(channel, prompt(self._binding, batch)):
                prompts[message] = [one.ticket for one in batch]


async def _send(channel: Channel, page: Page) -> list[int]:
    """The message's id, or none if Discord will never take it, as then it must not hold up the rest."""
    try:
        return [(await channel.send(**page.parts(), nonce=page.nonce)).id]
    except discord.HTTPException as error:
        if error.status != HTTPStatus.BAD_REQUEST:
            raise
        _log.warning("Discord refused a message, which /history still has: %s", error)
        return []
