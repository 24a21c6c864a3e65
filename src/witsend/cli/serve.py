"""`serve` and `app`."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from witsend.cli.campaigns import campaign_if_any, campaign_option, named_path
from witsend.cli.terminal import printable, say
from witsend.core.config_folder import config_folder
from witsend.table import Campaign
from witsend.web.addresses import DEFAULT_PORT


def serving_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--no-browser", is_flag=True, help="Only print the link."),
        click.option("--public-url", metavar="URL", help="The address of your own tunnel or proxy to this port."),
        click.option("--lan", is_flag=True, help="Let in phones on the same network, not just this computer."),
        click.option("--port", type=click.IntRange(0, 65535), help=f"Default: {DEFAULT_PORT}. 0 takes any free one."),
    ):
        command = option(command)
    return command


@click.command()
@serving_options
@campaign_option
def serve(**serving: Any) -> None:
    """Open the web table: the GM's screen, players' phones and a shared display.

    It prints the GM's link, which is for nobody else. With no campaign yet, the page makes one.

    \b
    Examples:
      witsend serve
      witsend -c nightfall serve --lan
    """
    path = named_path()
    to_be_made = path is not None and path.parent.is_dir() and not path.exists()
    open_table(None if to_be_made else campaign_if_any(), **serving)


@click.command()
def app() -> None:
    """Open the start page, for the campaigns in your Documents folder.

    This is what a double-click on the bundled program does. If it is running already, it is only shown.
    """
    from witsend.desktop.launcher import launch

    with until_stopped():
        launch(lambda line: click.echo(printable(line)))


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl+C, or a service manager's SIGTERM, is how it is meant to end, and no failure."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGTERM, before)


@until_stopped()
def open_table(
    campaign: Campaign | None, port: int | None, lan: bool, public_url: str | None, no_browser: bool
) -> None:
    # These bring in the web libraries, which `--help` has no use for.
    from witsend.desktop.background_bot import bot_if_installed
    from witsend.desktop.launcher import open_in_browser
    from witsend.web.server import TableServer

    path = campaign.path if campaign else named_path()
    folder = path.absolute().parent if path else Path.cwd()
    config, port = config_folder(), DEFAULT_PORT if port is None else port
    server = TableServer(
        folder, campaign, port=port, lan=lan, public_url=public_url, config=config, discord=bot_if_installed(config)
    )
    if not path:
        server.reopen_last_played()
    server.site.proposed_name = path.stem if path and not campaign else ""
    click.echo(f"The GM's link, for you alone: {server.site.gm_link}")  # on one line, so that it can be clicked
    if server.site.campaign is None:
        say("No campaign is open yet. The page makes or opens one.")
    if others := server.site.addresses.for_others:
        say(f"Players reach the table at {others[0]}, with the QR codes on the Players page.")
    else:
        say("Only this computer can reach it. For phones, add --lan, or see the Players page.")
    say("Ctrl+C stops it. Everything is saved as you play.")
    if not no_browser:
        open_in_browser(server.site.gm_link)
    server.open_doors()
