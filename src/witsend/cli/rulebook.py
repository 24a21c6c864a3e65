"""`rules`."""

from collections.abc import Mapping

import click

from witsend.cli.campaigns import campaign_if_any, campaign_option
from witsend.cli.terminal import json_option, say, show_json
from witsend.core.fields import Field, fields_of
from witsend.core.rule_set import AnyRuleSet
from witsend.core.rulebook import Rule, look_up, rulebook_of
from witsend.core.values import describe_field
from witsend.rules import PACKAGES, rule_set


@click.command()
@click.argument("topic", nargs=-1, metavar="[ID or topic]")
@click.option("--rules", "named", metavar="NAME", help="A rule set. Default: the campaign's, or with none, all.")
@json_option
@campaign_option
def rules(topic: tuple[str, ...], named: str | None, as_json: bool) -> None:
    """Look up a rule and our rulings on it. Results cite rules by id, like [S15].

    \b
    Examples:
      witsend rules
      witsend rules S15
      witsend rules low stability
      witsend rules sheet
    """
    campaign = None if named else campaign_if_any()
    rule_sets = [campaign.rules] if campaign else [rule_set(name) for name in ([named] if named else PACKAGES)]
    wanted = " ".join(topic)
    if wanted.lower() == "sheet":
        _show_sheets({one.name: one.counter_fields() | fields_of(one.sheet_type) for one in rule_sets}, as_json)
    elif as_json:
        show_json(look_up(rule_sets, wanted))
    elif wanted:
        for rule_id, rule in look_up(rule_sets, wanted).items():
            _show_rule(rule_id, rule)
    else:
        for one in rule_sets:
            _show_contents(one)


def _show_contents(rules: AnyRuleSet) -> None:
    say(f"{rules.name}: {rules.title}, for {rules.game}", bold=True)
    say(f"After {rules.source}. This is an unofficial game aid.", 2, dim=True)
    for rule_id, rule in rulebook_of(rules).items():
        say(f"{rule_id:<4} {rule.title}", 2)


def _show_rule(rule_id: str, rule: Rule) -> None:
    say(f"{rule_id} {rule.title}", bold=True)
    for paragraph in filter(None, rule.text.splitlines()):
        say(paragraph, 2)
    for ruling in rule.rulings:
        say(f"Ruling: {ruling}", 2, fg="cyan")


def _show_sheets(sheets: Mapping[str, Mapping[str, Field]], as_json: bool) -> None:
    described = {name: {key: describe_field(field) for key, field in fields.items()} for name, fields in sheets.items()}
    if as_json:
        show_json(described)
        return
    for name, fields in described.items():
        say(f"Counters and sheet fields under the {name} rules", bold=True)
        for key, help in fields.items():
            say(f"{key}: {help}", 2)
