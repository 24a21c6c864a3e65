"""The bot itself: which campaign is played in which channel, and the commands that it offers."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from secrets import token_hex

import aiohttp
import discord
from discord import app_commands

from witsend.bot.bindings import Binding, BindingFile
from witsend.bot.buttons import press
from witsend.bot.channel.game import Game, Seat, name_of
from witsend.bot.commands import adventure, claims, events, forecast, gm, players
from witsend.bot.commands.event_groups import event_groups
from witsend.bot.interactions.respond import explaining_faults, reply
from witsend.bot.messages.layout import person
from witsend.bot.messages.pages import Page, bold
from witsend.core.errors import InvalidInput, OutOfDate, Refused
from witsend.table import Campaign

_IN_A_CHANNEL = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
_IN_A_THREAD = discord.Permissions(view_channel=True, send_messages_in_threads=True, attach_files=True)

_COMMANDS = (
    *(events.do, events.begin, events.end, events.catch_up, events.odds),
    *(adventure.adventure, adventure.next_, forecast.forecast),
    *(claims.claim, claims.release),
    *(players.status, players.history, players.pending, players.roll, players.pause, players.carry_on),
    *(gm.add, gm.import_, gm.set_, gm.rename, gm.night, gm.story, gm.undo, gm.redo, gm.amend),
)


class Bot(discord.Client):
    def __init__(
        self,
        campaigns: Sequence[Campaign],
        config: Path,
        say: Callable[[str], None],
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        """The `config` folder keeps the bindings and pauses. `say` speaks to whoever runs the bot."""
        # Commands and presses arrive without any intent, so the bot gets nobody's messages.
        intents = discord.Intents(guilds=True)
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none(), connector=connector)
        self._config, self._say = config, say
        self._games: dict[int, Game] = {}
        self.unbound: dict[str, Campaign] = {}
        """By the code that binds it. Only whoever runs the bot is shown that."""
        for campaign in {campaign.path.resolve(): campaign for campaign in campaigns}.values():
            binding = BindingFile(config, campaign.path).read()
            if binding and binding.channel not in self._games:
                self._open(campaign, binding)
            else:
                self.unbound[token_hex(8)] = campaign

        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.command(name="bind")(self._bind)
        for command in _COMMANDS:
            self.tree.add_command(command.built(self._seat_of))
        for rules in dict.fromkeys(campaign.rules for campaign in campaigns):
            for group in event_groups(rules, self._seat_of, self.tree):
                if not self.tree.get_command(group.name):  # a table's own rules can be called anything, and have /do
                    self.tree.add_command(group)

    @property
    def invitation(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=_IN_A_CHANNEL | _IN_A_THREAD)

    async def setup_hook(self) -> None:
        await self.tree.sync()
        self._say(f"Connected as {self.user}. To invite the bot to a server, open:")
        self._say(self.invitation)
        for game in self._games.values():
            self._say(f"{game.campaign.path.stem} is played in channel {game.binding.channel}.")
            game.watch.start()
        for code, campaign in self.unbound.items():
            self._say(f"To play {campaign.path.stem}, type this in its channel, and name the GM: /bind code:{code}")

    async def close(self) -> None:
        for game in self._games.values():
            game.watch.cancel()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if custom_id := dict(interaction.data or ()).get("custom_id"):
            async with explaining_faults(interaction):
                action, key, subject = str(custom_id).split(":")
                game = next((game for game in self._games.values() if game.binding.key == key), None)
                if not game:
                    raise OutOfDate("That belongs to a campaign which the bot is not running now.")
                await press(interaction, Seat.of(game, interaction), action, subject)

    @app_commands.describe(code="The one that Wit's End showed", gm="Who runs the game. Default: you")
    async def _bind(self, interaction: discord.Interaction, code: str, gm: discord.User | None = None) -> None:
        """Play a campaign in this channel, and name its GM."""
        await interaction.response.defer(ephemeral=True)
        async with explaining_faults(interaction):
            campaign = self.unbound.get(code)
            last_entry = await asyncio.to_thread(campaign.last_entry) if campaign else 0
            chosen, channel = gm or interaction.user, interaction.channel_id
            if not (channel and campaign and code in self.unbound):
                raise Refused("That is not a code that the bot is waiting for. Each works once.")
            if channel in self._games:
                raise Refused("A campaign is already played in this channel. Use another.")
            if chosen.bot:
                raise InvalidInput("A bot cannot be the GM. Name a person.")
            needed = _IN_A_THREAD if isinstance(interaction.channel, discord.Thread) else _IN_A_CHANNEL
            if lacking := [name.replace("_", " ") for name, held in needed & ~interaction.app_permissions if held]:
                raise Refused(f"In this channel I need leave to: {', '.join(lacking)}. Allow that, then repeat this.")
            game = self._open(self.unbound.pop(code), Binding(channel, chosen.id, relayed=last_entry))
            game.binding.names[chosen.id] = name_of(chosen)
            gm_name = person(game.binding, chosen.id)
            welcome = f"{bold(campaign.path.stem)} is played here, and {gm_name} is the GM. Players, use `/claim`."
            game.channel.post("welcome", [Page(welcome)])
            game.watch.start()
            self._say(f"{campaign.path.stem} is now played in #{interaction.channel}, with {chosen} as the GM.")
            advice = "Choices and private events go by direct message. Whoever refuses those can use `/pending`."
            await reply(interaction, [Page(f"Done. {advice}")])

    def _open(self, campaign: Campaign, binding: Binding) -> Game:
        self._games[binding.channel] = Game(self, campaign, self._config, binding)
        return self._games[binding.channel]

    def _seat_of(self, interaction: discord.Interaction) -> Seat:
        """The channel alone decides which campaign a command reaches."""
        if interaction.channel_id not in self._games:
            raise Refused("No campaign is played in this channel. Whoever runs the bot can start one with /bind.")
        return Seat.of(self._games[interaction.channel_id], interaction)
