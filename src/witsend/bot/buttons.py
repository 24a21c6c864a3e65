"""Buttons, menus and forms. Each carries all that it needs in its id, so they work alike after a restart."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import discord

from witsend.bot.channel.game import Seat
from witsend.bot.commands import adventure, claims, gm, players
from witsend.bot.interactions.respond import Handler, promptly, serve
from witsend.bot.messages.prompts import form


async def press(interaction: discord.Interaction, seat: Seat, action: str, subject: str) -> None:
    if action == "type":
        pending = await promptly(players.pending_with, seat, subject)
        await interaction.response.send_modal(form(seat.binding, pending))
        return
    message = interaction.message  # a form can outlast the message that opened it
    posted = message.id if message and not message.flags.ephemeral else 0
    # A player's result is about to be posted where the button was. The GM's reply holds numbers that it will not.
    quiet = action in ("roll", "roll-all", "typed") and bool(posted) and not seat.viewer.is_gm
    await interaction.response.defer(ephemeral=True, thinking=not quiet)
    answer = partial(players.answer, ticket=subject, quiet=quiet)
    feed = seat.game.feed(seat.binding.channel if interaction.guild_id else seat.user)
    handlers: dict[str, Handler] = {
        "roll": partial(answer, roll="one"),
        "roll-all": partial(answer, roll="all"),
        "typed": partial(answer, typed=_entered(interaction.data or {})),
        "details": partial(players.details, topic=feed.topic_of(posted)),
        "carry-on": players.carry_on.handler,
        "adventure": partial(adventure.press, subject=subject),
        "undo": partial(gm.confirm_undo, revision=subject),
        "amend": partial(gm.confirm_amend, seed=subject),
        "confirm": partial(claims.decide, key=subject, granted=True),
        "decline": partial(claims.decide, key=subject, granted=False),
    }
    await serve(interaction, seat, handlers[action])


def _entered(data: Mapping[str, Any]) -> str:
    """What was picked from a menu, or typed in a form."""
    boxes = (label["component"]["value"] for label in data.get("components", ()))
    return "".join(data.get("values") or boxes)
