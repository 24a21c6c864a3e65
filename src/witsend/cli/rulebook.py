"""`rules`: looking up a rule, and the tools of those who write their own."""

from collections.abc import Mapping
from pathlib import Path

import click

from witsend.cli.campaigns import campaign_if_any, campaign_option, open_campaign
from witsend.cli.terminal import json_option, printable, say, show_json
from witsend.core.errors import InvalidInput, Refused
from witsend.core.fields import Field, fields_of, summary_of
from witsend.core.names import find_name
from witsend.core.rule_set import AnyRuleSet
from witsend.core.rulebook import Rule, look_up, rulebook_of
from witsend.core.values import describe_field
from witsend.rule_files import SUFFIXES, example_files, find_rules
from witsend.rules import rule_set_in_file, rule_sets


@click.command()
@click.argument("topic", nargs=-1, metavar="[ID or topic | check NAME_OR_FILE]")
@click.option("--rules", "named", metavar="NAME", help="A rule set or file. Default: the campaign's, or else all.")
@click.option("--file", "own_file", is_flag=True, help="Print the campaign's rule file.")
@click.option("--example", metavar="NAME", help=f"Print a rule file to start from: {', '.join(example_files())}.")
@click.option("--schema", is_flag=True, help="Print the JSON Schema of rule files.")
@json_option
@campaign_option
def rules(
    topic: tuple[str, ...], named: str | None, own_file: bool, example: str | None, schema: bool, as_json: bool
) -> None:
    """Look up a rule and our rulings on it. Results cite rules by id, like [S15].

    \b
    Examples:
      witsend rules
      witsend rules S15
      witsend rules low stability
      witsend rules sheet
      witsend rules --example stress
      witsend rules check cypher
    """
    printing = own_file + bool(example) + schema
    checking = len(topic) == 2 and topic[0].lower() == "check"
    if printing + bool(topic or named) > 1 or (checking and named) or ((own_file or example) and as_json):
        raise InvalidInput("Those do not go together. Look up a rule, check a set, or print one file.")
    if printing:
        _print_file(example, schema)
    elif checking:
        _check(rule_set_in_file(Path(topic[1])) if topic[1].endswith(".py") else find_rules(topic[1]), as_json)
    elif not named and topic and topic[0].lower().endswith(SUFFIXES):
        _look_up([find_rules(topic[0])], " ".join(topic[1:]), as_json)
    elif named:
        _look_up([find_rules(named)], " ".join(topic), as_json)
    else:
        _look_up([campaign.rules] if (campaign := campaign_if_any()) else rule_sets(), " ".join(topic), as_json)


def _look_up(sets: list[AnyRuleSet], wanted: str, as_json: bool) -> None:
    if wanted.lower() == "sheet":
        _show_sheets({one.name: one.counter_fields() | fields_of(one.sheet_type) for one in sets}, as_json)
    elif as_json:
        show_json(look_up(sets, wanted))
    elif wanted:
        for rule_id, rule in look_up(sets, wanted).items():
            _show_rule(rule_id, rule)
    else:
        for one in sets:
            _show_contents(one)


def _print_file(example: str | None, schema: bool) -> None:
    if schema:
        from witsend.rule_files.schema import rule_file_schema

        show_json(rule_file_schema())
    elif example:
        click.echo(example_files()[find_name("example", example, example_files())].read_text("utf-8"), nl=False)
    elif text := open_campaign().rules.rule_file:
        click.echo("\n".join(map(printable, text.splitlines())))
    else:
        raise Refused("This campaign's rules are written in Python, so it has no rule file.")


def _check(rules: AnyRuleSet, as_json: bool) -> None:
    from witsend.conformance import CHECKS, first_fault

    faults = {}
    for check in CHECKS:
        fault = faults[check.__name__] = first_fault(check, rules)
        if not as_json:
            say(f"{'FAILED' if fault else 'ok':<6} {summary_of(check)}", fg="red" if fault else None)
        if fault:
            break  # the later checks would only trip on the same thing
    if as_json:
        show_json({"rules": rules.name, "passed": not fault, "faults": faults})
    if fault:
        raise Refused(fault)
    if not as_json:
        say(f"The {rules.name} rules pass all {len(CHECKS)} checks.", bold=True)


def _show_contents(rules: AnyRuleSet) -> None:
    say(f"{rules.name}: {rules.title}, for {rules.game}", bold=True)
    say(f"After {rules.source}. This is an unofficial game aid.", 2, dim=True)
    for rule_id, rule in rulebook_of(rules).items():
        if rules.rule_file and rule_id in rules.rulebook:  # a page of rules can be read whole
            _show_rule(rule_id, rule)
        else:
            say(f"{rule_id:<4} {rule.title}", 2)


def _show_rule(rule_id: str, rule: Rule) -> None:
    say(f"{rule.title} [{rule_id}]" if rule_id.islower() else f"{rule_id} {rule.title}", bold=True)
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
