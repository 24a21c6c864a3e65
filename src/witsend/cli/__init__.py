"""The command line. Each command is one call of the library, and is imported only when it is run."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from witsend.core.errors import WitsEndError
from witsend.core.frames import with_room_for_calls
from witsend.core.names import find_name

_COMMANDS = {
    "Open": {"app": "serve", "demo": "demo", "serve": "serve", "bot": "bot"},
    "Set up": {"new": "setup", "add": "party", "import": "party"},
    "Play": {
        "do": "play",
        "answer": "play",
        "begin": "play",
        "end": "play",
        "catch-up": "play",
        "status": "status",
        "log": "history",
        "night": "setup",
        "adventure": "adventure",
        "story": "setup",
    },
    "Put right": {
        "undo": "history",
        "redo": "history",
        "amend": "history",
        "set": "party",
        "rename": "party",
        "remove": "party",
    },
    "Prepare": {
        "odds": "odds",
        "forecast": "forecast",
        "tune": "tune",
        "matters": "tune",
        "compare": "compare",
        "horror": "horrors",
        "table": "roll_tables",
        "options": "setup",
    },
    "Look up": {"rules": "rulebook", "cost": "cost"},
    "Keep": {"export": "export", "check": "upkeep", "restore": "upkeep", "completion": "upkeep"},
}
_MODULES = {name: module for section in _COMMANDS.values() for name, module in section.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES and ctx.resilient_parsing:
            return None
        name = find_name("command", cmd_name, _MODULES)
        members = vars(import_module(f"witsend.cli.{_MODULES[name]}")).values()
        return next(member for member in members if isinstance(member, click.Command) and member.name == name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in _COMMANDS.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(heading):
                formatter.write_dl([(name, one.get_short_help_str(100)) for name, one in commands.items() if one])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WitsEndError as error:
            from witsend.cli.terminal import printable

            raise click.ClickException("\n".join(map(printable, str(error).splitlines()))) from None
        except BrokenPipeError:
            raise  # click leaves quietly, as `witsend log | head` expects
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'The output'}: {error.strerror}.") from None


@click.group(
    cls=_Commands,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 110,
        "token_normalize_func": lambda token: token.lower().replace("_", "-"),
    },
)
@click.option("-c", "--campaign", metavar="FILE", help="Default: $WITSEND_CAMPAIGN, or the only .witsend file here.")
@click.version_option(package_name="witsend", prog_name="witsend")
@click.pass_context
def witsend(ctx: click.Context, campaign: str | None) -> None:
    """Wit's End runs the sanity rules of horror role-playing games, and forecasts what an adventure will do.

    \b
    Examples:
      witsend new nightfall --rules stability
      witsend add Ada iq=12 will=11
      witsend do fear all --modifier -3
      witsend status
    """
    if os.environ.get("NO_COLOR"):
        ctx.color = False


@with_room_for_calls
def main() -> None:
    # Most of a command is imports, which make many objects and no garbage. Nor need any be collected at the end.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if not (sys.stdout and sys.stderr):  # there is none if it was closed
        nowhere = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
        sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that the console cannot show must not fail a saved command
    try:
        witsend(prog_name="witsend")
    except WitsEndError:  # commands report their own, so this is Tab completion with nothing to offer
        sys.exit(1)
