"""`table`."""

import click

from witsend.cli.campaigns import campaign_option, open_campaign
from witsend.cli.terminal import json_option, printable, say, show, show_json
from witsend.core.errors import InvalidInput, Refused
from witsend.core.names import find_name
from witsend.formats.tables.yaml_tables import table_as_yaml


@click.command()
@click.argument("name", required=False)
@click.option("--reset", is_flag=True, help="Go back to the built-in table.")
@json_option
@campaign_option
def table(name: str | None, reset: bool, as_json: bool) -> None:
    """List the roll tables, or print one as YAML to edit and import.

    \b
    Examples:
      witsend table
      witsend table short_term > madness.yaml
      witsend import madness.yaml
      witsend table short_term --reset
    """
    campaign = open_campaign()
    if reset:
        if not name:
            raise InvalidInput("Say which table to reset.")
        show(campaign.forget_table(name), as_json)
        return
    state = campaign.state()
    in_use, every_name = state.roll_tables, list({**state.rules.tables, **state.tables})
    if name:
        name = find_name("roll table", name, every_name)
        if name not in in_use:
            raise Refused(
                f"The rules have no built-in {name} table. Import your own: `witsend import FILE --table {name}`."
            )
    if as_json:
        show_json(in_use[name] if name else in_use)
    elif name:
        click.echo("\n".join(map(printable, table_as_yaml(in_use[name]).splitlines())).encode())
    elif not every_name:
        say(f"The {state.rules.name} rules roll on no tables.")
    else:
        for one in every_name:
            whose = "the campaign's own" if one in state.tables else "built in"
            say(f"{one}: {f'{whose}, {in_use[one].dice}' if one in in_use else 'none until you import one'}")
