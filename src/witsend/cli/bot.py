"""`bot`."""

import logging
import os
from importlib.util import find_spec

import click

from witsend.bot.bindings import BindingFile
from witsend.bot.tokens import is_token
from witsend.cli.campaigns import campaign_option, open_campaign, with_suffix
from witsend.cli.serve import until_stopped
from witsend.cli.terminal import printable
from witsend.core.config_folder import config_folder
from witsend.core.errors import InvalidInput, Refused
from witsend.table import Campaign

_TOKEN = "WITSEND_DISCORD_TOKEN"


@click.command()
@click.argument("files", nargs=-1, metavar="[CAMPAIGN]...", type=click.Path())
@click.option("--unbind", is_flag=True, help="Forget their channels, GMs and players, to set them up afresh.")
@campaign_option
def bot(files: tuple[str, ...], unbind: bool) -> None:
    """Play on Discord.

    The bot's token is read from $WITSEND_DISCORD_TOKEN. It prints the link that invites it to your server, and a code
    that binds each campaign to a channel. Ctrl-C stops it.

    \b
    Examples:
      witsend bot
      witsend bot nightfall.witsend harbour.witsend
    """
    if not find_spec("discord"):
        raise Refused(
            'The bot needs the discord extra: install Wit\'s End again as "witsend[discord]". '
            'In its folder, that is: pipx install --force ".[discord]", or pip install ".[discord]"'
        )
    token = os.environ.pop(_TOKEN, "").strip()  # so that the processes which the bot starts do not inherit it
    if not is_token(token):
        raise InvalidInput(
            f"{_TOKEN} {'is not a token' if token else 'is not set'}. Create an application at "
            "https://discord.com/developers/applications, press Reset Token on its Bot page, and put the token in "
            "that environment variable."
        )
    campaigns = [Campaign.open(with_suffix(file)) for file in files] or [open_campaign()]

    from witsend.bot.startup import run

    config = config_folder()
    for campaign in campaigns if unbind else ():
        BindingFile(config, campaign.path).forget()
    logging.basicConfig(format="%(asctime)s %(message)s")
    with until_stopped():
        run(campaigns, token, config, lambda line: click.echo(printable(line)))
