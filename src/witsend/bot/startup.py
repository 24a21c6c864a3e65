"""Starting the bot, and saying plainly why it would not start."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import certifi
import discord

from witsend.bot.client import Bot
from witsend.core.errors import InvalidInput, Refused
from witsend.table import Campaign


def run(campaigns: Sequence[Campaign], token: str, config: Path, say: Callable[[str], None]) -> None:
    """Until it is interrupted."""

    async def stay_connected() -> None:
        async with logged_in(campaigns, token, config, say) as bot:
            await bot.connect()

    asyncio.run(stay_connected())


@asynccontextmanager
async def logged_in(
    campaigns: Sequence[Campaign], token: str, config: Path, say: Callable[[str], None]
) -> AsyncIterator[Bot]:
    """A bot that is ready to `connect`. The token goes to discord.py and nowhere else."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
    trusted = ssl.create_default_context()
    trusted.load_verify_locations(certifi.where())  # python.org's macOS build and bundled programs find no others
    try:
        async with (
            aiohttp.TCPConnector(ssl=trusted, limit=0) as connector,
            Bot(campaigns, config, say, connector) as bot,
        ):
            await bot.login(token)
            yield bot
    except discord.LoginFailure:
        raise InvalidInput(
            "Discord rejected the token. Open your application at https://discord.com/developers/applications, "
            "press Reset Token on its Bot page, and use the new one."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise Refused(
            f"This computer does not trust the certificate that it got for Discord ({error.certificate_error}). Check "
            "its clock, and whether a security program or a Wi-Fi sign-in page is in the way."
        ) from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise Refused(f"The bot could not connect to Discord ({error}). Check the network, and try again.") from None
