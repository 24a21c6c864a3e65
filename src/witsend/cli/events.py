"""Commands that take an event: `do fear`, `odds fear` and `horror save` all get their options from its declaration."""

from collections.abc import Callable

import click

from witsend.cli.campaigns import campaign_if_any, campaign_option, complete_who, names_and_pairs, open_campaign
from witsend.cli.declared import DeclaredCommand
from witsend.cli.terminal import printable
from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import fields_of, summary_of
from witsend.core.names import public_name
from witsend.core.ordeals import OrdealSwitch, ordeal_event, ordeals_in
from witsend.table.play.requests import read_event


def _only_names(ctx: click.Context, parameter: click.Parameter, words: tuple[str, ...]) -> tuple[str, ...]:
    if any("=" in word for word in words) and (fields := names_and_pairs(open_campaign(ctx), words)[1]):
        raise InvalidInput(f"An event takes its fields as options, so write {quoted('--' + fields[0])}.")
    return words


who_argument = click.argument("who", nargs=-1, required=True, callback=_only_names, shell_complete=complete_who)
for_option = click.option(
    "--for", "exceptions", multiple=True, metavar="WHO:FIELD=VALUE", help="A field for one character: Ada:victim=loved."
)
choose_option = click.option("--choose", multiple=True, metavar="CHOICE=ANSWER", help="Make a choice: breakdown=lsp.")


class EventGroup(click.Group):
    """Has a subcommand for each event and saved horror of the campaign. Each runs `each`, with `name` and `fields`.

    With the `verb` 'begin' or 'end', it has one for each ordeal instead.
    """

    def __init__(self, name: str, help: str | None, each: click.Command, verb: str) -> None:
        super().__init__(name, help=help, subcommand_metavar=f"{'ORDEAL' if verb else 'EVENT'} [ARGS]...")
        self.each, self.verb = each, verb

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The event's options depend on the campaign, so a `-c` among them has to be read first.
        scout = campaign_option(click.Command(None, add_help_option=False))
        # Not knowing the other options, it would find a -c among the letters of `--note "-2 for the corpse"`.
        words = [word for word in args if not word.startswith("-") or word.lower().startswith(("--", "-c"))]
        scout.make_context(None, words, parent=ctx, ignore_unknown_options=True, allow_extra_args=True)
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        if not (campaign := campaign_if_any(ctx)):
            return []
        state = campaign.state()
        if self.verb:
            return list(ordeals_in(state.rules.events))
        return [*(public_name(one) for one in state.rules.events if not issubclass(one, OrdealSwitch)), *state.horrors]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        state = open_campaign(ctx).state()
        typed = public_name(ordeal_event(state.rules.events, self.verb, cmd_name)) if self.verb else cmd_name
        saved_as, horror = read_event(state, typed, {})
        declared = state.rules.event_type(horror.event)
        help = f"Saved: {printable(str(horror))}." if saved_as else f"{summary_of(declared)} [{declared.rule}]"
        name = saved_as or horror.event
        return DeclaredCommand(self.each, name, help.removesuffix(" []"), fields_of(declared), horror.fields)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [(name, self.get_command(ctx, name).help or "") for name in self.list_commands(ctx)]
        if rows:
            listed = "Ordeals" if self.verb else "Events and saved horrors"
            with formatter.section(f"{listed} in this campaign (each has its own --help)"):
                formatter.write_dl(rows)


def event_group(name: str, verb: str = "") -> Callable[[Callable[..., None]], click.Group]:
    """Turns a function with click options into such a group, which takes the function's docstring as its help."""

    def group_for(function: Callable[..., None]) -> click.Group:
        group = EventGroup(name, help=function.__doc__, each=click.command()(campaign_option(function)), verb=verb)
        return campaign_option(group)

    return group_for
