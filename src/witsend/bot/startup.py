"""Starting the bot, and saying plainly why it would not start."""

import logging
from collections.abc import Callable, Sequence

import aiohttp
import discord
import platformdirs

from witsend.bot.bindings import BindingFile
from witsend.bot.client import Bot
from witsend.core.errors import InvalidInput, Refused
from witsend.table import Campaign


def run(campaigns: Sequence[Campaign], token: str, say: Callable[[str], None], *, unbind: bool = False) -> None:
    """Until it is interrupted. The token goes to discord.py and nowhere else."""
    config = platformdirs.user_config_path("witsend")
    for campaign in campaigns if unbind else ():
        BindingFile(config, campaign.path).forget()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
    try:
        Bot(campaigns, config, say).run(token, log_level=logging.WARNING, root_logger=True)
    except discord.LoginFailure:
        raise InvalidInput(
            "Discord rejected the token. Open your application at https://discord.com/developers/applications, "
            "press Reset Token on its Bot page, and use the new one."
        ) from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise Refused(f"The bot could not connect to Discord ({error}). Check the network, and try again.") from None
