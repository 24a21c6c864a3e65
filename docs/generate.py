"""Write the reference pages from the declarations. A test fails when they are stale.

python docs/generate.py
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import click

from witsend.cli import witsend
from witsend.core.fields import Declared, Field, fields_of, summary_of
from witsend.core.names import public_name
from witsend.core.rule_set import AnyRuleSet
from witsend.core.rulebook import rulebook_of
from witsend.core.values import describe_field
from witsend.formats.tables.ranges import show_range
from witsend.planning.scenario.schema import scenario_schema
from witsend.rule_files.schema import rule_file_schema
from witsend.rules import PACKAGES, rule_set

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by docs/generate.py. Change the source, and run that again. -->"


def pages() -> dict[Path, str]:
    blocks = {DOCS / "rules" / f"{name}.md": rule_set_page(rule_set(name)) for name in PACKAGES}
    blocks[DOCS / "commands.md"] = commands_page()
    written = {path: "\n\n".join([NOTICE, *page]) + "\n" for path, page in blocks.items()}
    schemas = {DOCS / "scenario.schema.json": scenario_schema(), DOCS / "rule-file.schema.json": rule_file_schema()}
    return written | {path: json.dumps(schema, indent=2, ensure_ascii=False) + "\n" for path, schema in schemas.items()}


def rule_set_page(rules: AnyRuleSet) -> Iterator[str]:
    yield f"# `{rules.name}`: {rules.title}"
    yield (
        f"For {rules.game}, after {rules.source}. This is an unofficial summary in our own words. **Ruling** "
        f"marks where the source is silent or unclear, and what we decided. "
        f"To try it: `witsend demo --rules {rules.name}`."
    )
    yield "## Characters"
    yield field_table("Counter", rules.counter_fields())
    yield field_table("Sheet field", fields_of(rules.sheet_type))
    yield table(("Milestone", "The chance of"), ((f"`{name}`", text) for name, text in rules.milestones.items()))
    if rules.tallies:
        yield table(("Tally", "Meaning"), ((f"`{name}`", text) for name, text in rules.tallies.items()))
    if options := fields_of(rules.options_type):
        yield "## Options"
        yield field_table("Option", options)
    yield "## Rules"
    for rule_id, rule in rulebook_of(rules).items():
        yield f"### {rule_id} {rule.title}"
        yield rule.text.strip()
        if rule.rulings:
            yield "\n".join(f"- **Ruling:** {ruling}" for ruling in rule.rulings)
    yield from declarations("Events", "do", rules.events)
    for choice in rules.choices:
        yield f"## The choice `{choice.name}`"
        decider = "GM" if choice.by == "gm" else "player"
        yield f"{choice.question} The {decider} decides. Odds assume `{choice.assumed}`."
        yield table(("Answer", "Meaning"), ((f"`{answer}`", meaning) for answer, meaning in choice.options))
    for one in filter(None, rules.tables.values()):
        yield f"## The table `{one.name}`"
        rows = ((show_range(row.low, row.high), row.name, row.text, ", ".join(row.topics)) for row in one.rows)
        yield table((str(one.dice), "Result", "Effect", "Topics"), rows)
    yield from declarations("Point costs", "cost", rules.purchases)


def declarations(heading: str, command: str, declared: Iterable[type[Declared]]) -> Iterator[str]:
    """A field that several of them share is explained at the first."""
    explained: dict[Field, str] = {}
    for place, kind in enumerate(declared):
        if not place:
            yield f"## {heading}"
        name, fields = public_name(kind), fields_of(kind)
        yield f"### `{command} {name}`"
        yield f"{summary_of(kind)} ({rule})" if (rule := getattr(kind, "rule", "")) else summary_of(kind)
        as_in: dict[str, list[str]] = {}
        for field in fields.values():
            as_in.setdefault(explained.setdefault(field, name), []).append(field.name)
        if own := as_in.pop(name, None):
            yield field_table("Field", {field: fields[field] for field in own})
        yield from (f"As in `{other}`: {', '.join(f'`{field}`' for field in same)}." for other, same in as_in.items())


def commands_page() -> Iterator[str]:
    yield "# Commands"
    yield "This is what `--help` prints. The fields of each event are on the page of its rule set."
    root = click.Context(witsend, info_name="witsend", terminal_width=110, help_option_names=[])
    yield f"```text\n{witsend.get_help(root)}\n```"
    for name in witsend.list_commands(root):
        command = witsend.get_command(root, name)
        assert command
        # A group of events lists those of the campaign at hand, so its page shows the options that they all share.
        command = getattr(command, "each", command)
        yield f"## {name}"
        info_name = f"{name} EVENT" if command is not witsend.get_command(root, name) else name
        yield f"```text\n{command.get_help(click.Context(command, root, info_name=info_name))}\n```"


def field_table(heading: str, fields: Mapping[str, Field]) -> str:
    kinds = {"flag": "yes or no", "dice": "dice or number"}
    rows = ((f"`{name}`", kinds.get(field.kind, field.kind), describe_field(field)) for name, field in fields.items())
    return table((heading, "Takes", "Meaning"), rows)


def table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (headings, ("---",) * len(headings), *rows)
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
