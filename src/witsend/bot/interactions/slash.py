"""Declaring a slash command as data, so that one can be made from an event as easily as from a function."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import discord
from discord import app_commands

from witsend.bot.channel.game import Seat
from witsend.bot.interactions.respond import Handler, explaining_faults, insist_on_gm, promptly, serve
from witsend.bot.messages.pages import MOST_OPTIONS, SHORT_TEXT, clipped
from witsend.core.errors import InvalidInput, WitsEndError
from witsend.core.fields import summary_of
from witsend.core.limits import MAX_FILE_BYTES

Suggester = Callable[[Seat, str, Mapping[str, Any]], Iterable[str]]
"""Is given what has been typed so far, and the other options."""
SeatFinder = Callable[[discord.Interaction], Seat]
SlashCommand = app_commands.Command[Any, ..., None]
File = tuple[str, bytes]
"""How a handler gets an attachment."""


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    type: Any = str
    required: bool = False
    choices: Sequence[str] = ()
    suggest: Suggester | None = None


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    options: Sequence[Option]
    handler: Handler
    """Gets the options that were given, by name."""
    for_gm: bool = True

    def built(self, seat_of: SeatFinder) -> SlashCommand:
        def seat_for(interaction: discord.Interaction) -> Seat:
            seat = seat_of(interaction)
            if self.for_gm:
                insist_on_gm(seat)
            return seat

        async def run(interaction: discord.Interaction, /, **values: Any) -> None:
            # The first response fixes who sees the rest, and a public one would name who gave the command.
            await interaction.response.defer(ephemeral=True)
            async with explaining_faults(interaction):
                seat = seat_for(interaction)
                given = {name: await _fetched(value) for name, value in values.items() if value is not None}
                await serve(interaction, seat, self.handler, **given)

        # discord.py learns a command's options from nothing but its callback's signature.
        run.__signature__ = _signature(self.options)  # type: ignore[attr-defined]
        app_commands.describe(**{one.name: clipped(one.help) for one in self.options})(run)
        app_commands.choices(**{one.name: _choices(one.choices) for one in self.options if one.choices})(run)
        suggested = {one.name: _suggesting(one.suggest, seat_for) for one in self.options if one.suggest}
        app_commands.autocomplete(**suggested)(run)
        return app_commands.Command(name=self.name, description=clipped(self.help), callback=run)


def command(name: str, *options: Option, for_gm: bool = True) -> Callable[[Handler], Command]:
    """The handler's docstring is the command's help."""
    return lambda handler: Command(name, summary_of(handler), options, handler, for_gm)


def _signature(options: Iterable[Option]) -> inspect.Signature:
    parameter, keyword = inspect.Parameter, inspect.Parameter.KEYWORD_ONLY
    named = (
        parameter(one.name, keyword, annotation=one.type, default=parameter.empty if one.required else None)
        for one in options
    )
    return inspect.Signature([parameter("_interaction", parameter.POSITIONAL_ONLY), *named])


def _choices(texts: Iterable[str]) -> list[app_commands.Choice[str]]:
    fitting = (text for text in texts if 0 < len(text) <= SHORT_TEXT)
    return [app_commands.Choice(name=text, value=text) for text in islice(fitting, MOST_OPTIONS)]


def _suggesting(suggest: Suggester, seat_for: SeatFinder) -> Callable[..., Any]:
    async def suggestions(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            seat, others = seat_for(interaction), dict(iter(interaction.namespace))
            return await promptly(lambda: _choices(suggest(seat, typed, others)))
        except WitsEndError:
            return []

    return suggestions


async def _fetched(value: object) -> object:
    if not isinstance(value, discord.Attachment):
        return value
    if value.size > MAX_FILE_BYTES:
        raise InvalidInput(f"{value.filename} is too large. A file can be at most {MAX_FILE_BYTES / 1e6:g} MB.")
    return value.filename, await value.read()
