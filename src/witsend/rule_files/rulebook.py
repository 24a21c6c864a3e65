"""A rule file explained, from its own help texts and its actions put into words."""

from collections.abc import Iterator, Mapping

from witsend.core.actions.writing import actions_in_lines, actions_in_words
from witsend.core.fields import Field
from witsend.core.roll_tables import RollTable
from witsend.core.rows.performing import table_rule
from witsend.core.values import describe_field
from witsend.formats.tables.ranges import OPEN, show_range
from witsend.rule_files.model import Counter, EventRules, RuleFile


def rulebook_for(file: RuleFile) -> dict[str, dict[str, str]]:
    """Results cite these ids. The file's events come last, so that none loses its own to a section."""
    rules = {
        "characters": ("The sheet and the counters", [*_fields(file.sheet), *map(_counter, file.counters.values())]),
        "states": ("Bands and milestones", list(_states(file))),
    }
    for threshold in file.thresholds:
        lines = [file.threshold_help[threshold.rule], *actions_in_lines(threshold.do)]
        rules[threshold.rule] = f"When {threshold.when}", lines
    for name, table in file.tables.items():
        rules[table_rule(name)] = f"The {name.replace('_', ' ')} table", list(_table(table))
    for name, event in file.events.items():
        rules[name] = name.replace("-", " ").capitalize(), list(_event(event))
    return {
        rule_id: {"title": title, "text": "\n".join(filter(None, lines))}
        for rule_id, (title, lines) in rules.items()
        if lines
    }


def milestone_meanings(file: RuleFile) -> dict[str, str]:
    """In words that can follow 'the chance of'."""
    return {
        name: state.help.rstrip(".") or f"being {name.replace('_', ' ')}" + (f" ({state.when})" if state.when else "")
        for name, state in file.milestones.items()
    }


def _fields(fields: Mapping[str, Field]) -> Iterator[str]:
    return (f"`{name}`: {describe_field(field)}." for name, field in fields.items())


def _counter(counter: Counter) -> str:
    field = counter.field
    bounds = [f"{word} {bound}" for word, bound in (("below", counter.low), ("above", counter.high)) if bound]
    sentences = (
        field.about.help if field.about.help != field.label else "",
        f"There is one for each of the {counter.each}" if counter.each else "",
        f"It starts at {counter.start}" + (f", and never goes {' or '.join(bounds)}" if bounds else ""),
        f"{counter.worse.capitalize()} is worse" if counter.worse else "",
    )
    return f"`{field.name}`: {'. '.join(filter(None, sentences))}."


def _states(file: RuleFile) -> Iterator[str]:
    for place, (name, band) in enumerate(file.bands.items()):
        test = "" if band.when == "true" else f" while {band.when}"
        yield f"{'Otherwise a' if place else 'A'} character is {name}{test}. {band.help}".strip()
    for name, state in file.milestones.items():
        how = f"when {state.when}" if state.when else "when a rule says so"
        yield f"The milestone `{name}` is reached {how}." + (f" It means {state.help}." if state.help else "")
    if file.out_of_play:
        yield f"A character is out of play when {file.out_of_play}."


def _table(table: RollTable) -> Iterator[str]:
    yield f"Roll {table.dice}."
    for row in table.rows:
        # The first and the last row also take whatever lies beyond them.
        low, high = -OPEN if row is table.rows[0] else row.low, OPEN if row is table.rows[-1] else row.high
        parts = [f"{show_range(low, high) if table.rows[1:] else 'Always'}: {row.name}", row.text.rstrip(".")]
        parts += [f"It lasts {row.lasts}" + (f", at {row.modifier:+}" if row.modifier else "")] if row.lasts else []
        parts += [f"Then {actions_in_words(row.do)}"] if row.do else []
        yield f"{'. '.join(filter(None, parts))}."


def _event(event: EventRules) -> Iterator[str]:
    yield event.help
    yield from _fields(event.fields)
    if event.every:
        yield f"As each {event.every} ends:"
    yield from actions_in_lines(event.do) if event.do else ["Nothing happens."]
