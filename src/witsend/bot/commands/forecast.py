"""`/forecast`."""

import asyncio
import sys
from subprocess import PIPE

import discord
from msgspec import msgpack

from witsend.bot.channel.game import Seat
from witsend.bot.commands import forecast_process
from witsend.bot.interactions.slash import File, Option, command
from witsend.bot.messages.layout import chances_in_words
from witsend.bot.messages.pages import Page, bold, paged, plain
from witsend.core.errors import InvalidInput, Refused

_MOST_MINUTES = 10  # Discord takes a reply for 15


@command("forecast", Option("scenario", "A scenario file, in YAML", discord.Attachment, required=True))
async def forecast(seat: Seat, scenario: File) -> list[Page]:
    """Work out what an adventure will do to the party. Only you see it."""
    filename, written = scenario
    if seat.game.forecasting.locked():
        raise Refused("A forecast is already being worked out. Wait for it.")
    async with seat.game.forecasting:
        answer = await _worked_out(str(seat.game.campaign.path), written)
    if answer.refusal:
        raise InvalidInput(f"{filename}: {answer.refusal}")
    pages = paged(
        [
            f"### {plain(answer.title)}",
            *map(plain, answer.findings),
            *(f"{bold(name)}: {chances_in_words(ever)}" for name, ever in answer.ever.items()),
            *(f"> {plain(assumption)}" for assumption in answer.assumptions),
        ]
    )
    pages[0].files["forecast.png"] = answer.chart
    return pages


async def _worked_out(campaign_path: str, written: bytes) -> forecast_process.Answer:
    # -P keeps whatever is in the current folder from being imported. In a session of its own, it hears no Ctrl-C.
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        "-P",
        "-m",
        forecast_process.__name__,
        campaign_path,
        stdin=PIPE,
        stdout=PIPE,
        start_new_session=True,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(written), _MOST_MINUTES * 60)
    except TimeoutError:
        raise Refused(f"That takes over {_MOST_MINUTES} minutes. Shorten it, or use `witsend forecast`.") from None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        raise Refused("The forecast stopped before it was done. The bot's terminal may say why.")
    return msgpack.decode(output, type=forecast_process.Answer)
