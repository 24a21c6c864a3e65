"""Answering a command or a press in time, privately, and without holding up the event loop."""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import aiohttp
import discord

from witsend.bot.channel.game import Seat
from witsend.bot.messages.layout import report_lines
from witsend.bot.messages.pages import Page, paged, plain
from witsend.bot.messages.prompts import batches, prompt
from witsend.core.errors import CampaignFileError, Refused, WitsEndError
from witsend.table import SCREEN, Report

Handler = Callable[..., Any]
"""Takes a Seat, and gives the pages of the reply. A plain function runs in a thread. A coroutine must not block."""
T = TypeVar("T")

_PROMPT_SECONDS = 2  # Discord allows 3, and the reply has to get there
_SEND_TRIES = 3
_SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_log = logging.getLogger(__name__)


async def serve(interaction: discord.Interaction, seat: Seat, handler: Handler, /, **values: Any) -> None:
    """The interaction must have been deferred."""
    seat = await seat.afresh()
    if inspect.iscoroutinefunction(handler):
        pages = await handler(seat, **values)
    else:
        pages = await asyncio.to_thread(handler, seat, **values)
    await reply(interaction, pages)
    if not await seat.game.catch_up():
        notice = "I cannot post in the channel just now, and will keep trying. Nothing is lost, so repeat nothing."
        await reply(interaction, [Page(notice)])


async def promptly(work: Callable[..., T], *arguments: Any) -> T:
    """For suggestions and forms, which Discord does not let us defer."""
    try:
        return await asyncio.wait_for(asyncio.to_thread(work, *arguments), _PROMPT_SECONDS)
    except TimeoutError:
        raise Refused("The campaign is busy. Try again in a moment.") from None


@asynccontextmanager
async def explaining_faults(interaction: discord.Interaction) -> AsyncIterator[None]:
    try:
        yield
    except CampaignFileError as error:
        _log.warning("%s", error)  # it names a path on this machine
        await reply(interaction, [Page("The campaign file cannot be used just now. The GM's computer says why.")])
    except WitsEndError as error:
        await reply(interaction, paged(map(plain, str(error).splitlines())))
    except Exception:
        await reply(interaction, [Page("Something went wrong. Look at `/history` before you repeat this.")])
        raise


async def reply(interaction: discord.Interaction, pages: list[Page]) -> None:
    """Only the one who asked sees it. What it tells of is saved by now, so a failure is retried and then let go."""
    for page in pages:
        for tries_left in reversed(range(_SEND_TRIES)):
            send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
            try:
                await send(**page.parts(), ephemeral=True)
                break
            except _SEND_FAILURES as error:
                if not tries_left:
                    _log.warning("A reply could not be sent: %s", error)


def outcome(seat: Seat, report: Report) -> list[Page]:
    """A report, and buttons for whatever it leaves this person to answer away from the channel."""
    public, own = seat.game.campaign.bulletins([SCREEN, seat.viewer])
    in_channel = {one.ticket for one in public.waiting}
    concerned = {telling.character for part in (report, *report.revised) for telling in part.results}
    private = [one for one in own.waiting if one.character in concerned and one.ticket not in in_channel]
    return [*paged(report_lines(report)), *(prompt(seat.binding, batch) for batch in batches(private))]


def insist_on_gm(seat: Seat) -> None:
    if not seat.viewer.is_gm:
        raise Refused("Only the GM can do that.")
