"""Setting up the Discord bot, and turning it on and off."""

from witsend.core.errors import Refused
from witsend.table import Campaign
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import page, post
from witsend.web.pages.layout import gm_page
from witsend.web.program import Discord


def discord(request: PageRequest) -> str:
    bot = request.site.program.discord
    return gm_page(request, "discord.html", bot=bot and bot.status())


def connect(request: PageRequest) -> str:
    _bot(request).connect(_own_copy(request), request.text("token"), request.site.program.refresh_pages)
    return request.notice("Connecting to Discord.")


def disconnect(request: PageRequest) -> str:
    _bot(request).disconnect()
    return request.notice("The bot has left Discord for now.")


def forget_token(request: PageRequest) -> str:
    _bot(request).forget_token()
    return request.notice("The token is no longer on this computer.")


def forget_channel(request: PageRequest) -> str:
    _bot(request).forget_channel(request.campaign)
    return request.notice("The channel, the GM and the claims are forgotten. Connect to get a new code.")


def _bot(request: PageRequest) -> Discord:
    if not request.site.program.discord:
        raise Refused("This copy of Wit's End was installed without the bot.")
    return request.site.program.discord


def _own_copy(request: PageRequest) -> Campaign:
    """The request's campaign carries the id of this one request."""
    return Campaign.open(request.campaign.path)


ROUTES = [
    page("/discord", discord),
    post("/discord", connect),
    post("/discord/disconnect", disconnect),
    post("/discord/forget-token", forget_token),
    post("/discord/forget-channel", forget_channel),
]
