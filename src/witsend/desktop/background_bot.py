"""The Discord bot in a thread of its own, turned on and off from the web table."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from importlib.util import find_spec
from pathlib import Path
from threading import RLock, Thread
from typing import TYPE_CHECKING

from witsend.bot.bindings import BindingFile
from witsend.bot.tokens import KeptToken, is_token
from witsend.core.errors import InvalidInput, WitsEndError
from witsend.table import Campaign
from witsend.web.program import DiscordStatus

if TYPE_CHECKING:
    from witsend.bot.client import Bot


def bot_if_installed(config: Path) -> "BackgroundBot | None":
    return BackgroundBot(config) if find_spec("discord") else None


class BackgroundBot:
    def __init__(self, config: Path) -> None:
        self._config, self._token = config, KeptToken(config)
        self._switch = RLock()
        self._running: tuple[Thread, Future[None]] | None = None
        """The thread, and the request that it stop."""
        self._bot: Bot | None = None
        self._problem = ""

    def status(self) -> DiscordStatus:
        bot, has_token = self._bot, self._token.is_there()
        if bot:
            code = next(iter(bot.unbound), "")
            return DiscordStatus("connected", has_token, name=str(bot.user), invitation=bot.invitation, code=code)
        return DiscordStatus("connecting" if self._running and not self._problem else "off", has_token, self._problem)

    def connect(self, campaign: Campaign, token: str, on_change: Callable[[], None]) -> None:
        if not is_token(token := token or self._token.read()):
            raise InvalidInput("That is not a token. Copy it again from the Bot page of your Discord application.")
        with self._switch:
            self.disconnect()
            stop: Future[None] = Future()
            thread = Thread(target=self._run, args=(campaign, token, stop, on_change), daemon=True)
            self._running = thread, stop
            thread.start()

    def disconnect(self) -> None:
        with self._switch:
            if self._running:
                thread, stop = self._running
                stop.set_result(None)
                thread.join()
            self._running, self._problem = None, ""

    def forget_token(self) -> None:
        self.disconnect()
        self._token.forget()

    def forget_channel(self, campaign: Campaign) -> None:
        self.disconnect()
        BindingFile(self._config, campaign.path).forget()

    def _run(self, campaign: Campaign, token: str, stop: Future[None], on_change: Callable[[], None]) -> None:
        from witsend.bot.startup import logged_in  # discord.py takes half a second to load

        async def stay_connected() -> None:
            task = asyncio.current_task()
            assert task
            asyncio.wrap_future(stop).add_done_callback(lambda _: task.cancel())
            async with logged_in([campaign], token, self._config, lambda _: on_change()) as bot:
                self._token.write(token)  # only now, so that a slip does not replace one that works
                self._bot = bot
                on_change()
                await bot.connect()

        problem = "The bot stopped unexpectedly. Connect it again."
        try:
            asyncio.run(stay_connected())
        except asyncio.CancelledError:
            problem = ""
        except WitsEndError as error:
            problem = str(error)
        finally:
            self._bot, self._problem = None, problem
            on_change()
