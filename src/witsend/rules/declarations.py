"""Checking what a rule set declares, so that a slip is an error when it loads and never a wrong number later."""

import ast
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator

from msgspec import structs

from witsend.core.actions.lengths import parse_lasts
from witsend.core.errors import RuleSetError, WitsEndError
from witsend.core.events import RESERVED_FIELDS, Event, Wait
from witsend.core.fields import Declared, fields_of, summary_of
from witsend.core.limits import MAX_MILESTONES
from witsend.core.names import public_name
from witsend.core.rule_set import SINGLE_FILES, AnyRuleSet
from witsend.core.rulebook import rulebook_of
from witsend.core.steps import Mind
from witsend.core.values import build, read_value

_NEEDED_TO_PLAY = (
    "name",
    "round_length",
    "sheet_type",
    "mind_type",
    "options_type",
    "events",
    "counters",
    "milestones",
)
_NEEDED_TO_SHOW = ("title", "game", "source", "demo")
_SOURCES_OF_CHANCE = ("random", "secrets", "numpy.random")

_Fault = tuple[str, str]
"""What is wrong, and the rule that it breaks."""


def check_declarations(rules: AnyRuleSet) -> None:
    """Raises RuleSetError for the first fault that play or the odds would trip on."""
    _check(rules, _NEEDED_TO_PLAY, (_mind, _events, _choices, _tables))


def check_descriptions(rules: AnyRuleSet) -> None:
    """As `check_declarations`, for what only help, pages and the demo need."""
    _check(rules, _NEEDED_TO_SHOW, (_fields, _citations, _demo))


def _check(
    rules: AnyRuleSet, needed: Iterable[str], checks: Iterable[Callable[[AnyRuleSet], Iterator[_Fault]]]
) -> None:
    name = getattr(rules, "name", type(rules).__name__)
    if missing := [part for part in needed if not hasattr(rules, part)]:
        raise RuleSetError(name, f"they have no `{missing[0]}`", f"A set must give {', '.join(needed)}")
    for check in checks:
        try:
            fault = next(check(rules), None)
        except (WitsEndError, TypeError, KeyError, ValueError, AttributeError, ImportError, OSError) as error:
            fault = f"checking their {check.__name__[1:]} gave {error!r}", "See 'Adding a rule set' in the manual"
        if fault:
            raise RuleSetError(name, *fault)


def check_imports(rules: AnyRuleSet) -> None:
    """A step with dice of its own would play well enough, and give wrong odds."""
    homes = {kind.__module__ for kind in (type(rules), *rules.events)} | set(rules.rulebooks)
    for name, module in list(sys.modules.items()):
        is_ours = name.startswith("witsend.") and not name.startswith(SINGLE_FILES)
        if is_ours or not any(f"{name}.".startswith(f"{home}.") for home in homes):
            continue
        try:
            source = inspect.getsource(module)
        except (OSError, TypeError):  # no source, as in a frozen program; the odds still notice as they run
            continue
        if used := next((one for one in _imported(source) if one in _SOURCES_OF_CHANCE), None):
            rule = "All chance must come from `turn.roll`, or the odds cannot follow it"
            raise RuleSetError(rules.name, f"{name.removeprefix(f'{SINGLE_FILES}.')} imports `{used}`", rule)


def _imported(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names))


def _mind(rules: AnyRuleSet) -> Iterator[_Fault]:
    if not issubclass(rules.mind_type, Mind) or not rules.mind_type.__struct_config__.frozen:
        yield "`mind_type` is not a frozen Mind", "It must subclass `witsend.core.steps.Mind` with frozen=True"
    held = {field.name for field in structs.fields(rules.mind_type)}
    for counter in rules.counters:
        if counter not in held:
            yield f"the mind has no field for the counter '{counter}'", "Each counter is a field of the same name"
    if len(rules.milestones) > MAX_MILESTONES:
        yield f"they have {len(rules.milestones)} milestones", f"A set can have at most {MAX_MILESTONES}"


def _fields(rules: AnyRuleSet) -> Iterator[_Fault]:
    for declared in (rules.sheet_type, rules.options_type, *rules.events, *rules.purchases):
        yield from _declared(declared)


def _declared(declared: type[Declared]) -> Iterator[_Fault]:
    if not summary_of(declared):
        yield f"{declared.__name__} has no docstring", "It is the help that users see"
    for name, field in fields_of(declared).items():
        called = f"the field `{name}` of {declared.__name__}"
        if name != name.lower() or not re.fullmatch(r"[^\W\d_]\w*", name):
            yield f"{called} is not in snake_case", "Commands and files use a field's name as it is"
        if not field.about.help:
            yield f"{called} has no help", "Give it in its About"
        if field.default is not None and read_value(field, field.default) != field.default:
            yield f"the default of {called} is not as a user's value would be read", "Write it as it is stored"


def _events(rules: AnyRuleSet) -> Iterator[_Fault]:
    names = [public_name(event) for event in rules.events]
    if not any(issubclass(event, Wait) and public_name(event) == "wait" for event in rules.events):
        yield "`events` has no Wait", "List `witsend.core.events.Wait`, by which time passes"
    for event in rules.events:
        if not issubclass(event, Event) or names.count(public_name(event)) > 1:
            yield f"{event.__name__} is not an Event, or is listed twice", "Each event has a name of its own"
        if reserved := RESERVED_FIELDS & fields_of(event).keys():
            yield f"{event.__name__} has a field `{min(reserved)}`", "No event may use a name in RESERVED_FIELDS"
        if unasked := [field.name for field in structs.fields(event) if field.name not in fields_of(event)]:
            yield f"the field `{unasked[0]}` of {event.__name__} has no About", "Write Annotated[int, About(...)]"


def _citations(rules: AnyRuleSet) -> Iterator[_Fault]:
    rulebook = rulebook_of(rules)
    for event in rules.events:
        if event.rule and event.rule not in rulebook:
            yield f"{event.__name__} cites the rule '{event.rule}'", "Each rule that is cited must be in the rulebook"


def _choices(rules: AnyRuleSet) -> Iterator[_Fault]:
    for choice in rules.choices:
        if choice.answer_for(choice.assumed) is None:
            yield f"the choice '{choice.name}' assumes '{choice.assumed}'", "A choice assumes one of its own options"


def _tables(rules: AnyRuleSet) -> Iterator[_Fault]:
    for name, table in rules.tables.items():
        if table is None:
            continue
        if table.name != name:
            yield f"the table '{table.name}' is listed as '{name}'", "A table is listed under its own name"
        possible = set(map(table.dice.value, table.dice.totals))
        for row, after in zip(table.rows, table.rows[1:], strict=False):
            if row.high >= after.low or any(row.high < total < after.low for total in possible):
                yield f"the {name} table has a gap or an overlap after {row.high}", "Rows follow each other in order"
        for row in table.rows:
            parse_lasts(row.lasts)


def _demo(rules: AnyRuleSet) -> Iterator[_Fault]:
    options = build(rules.options_type, {})
    for name, values in rules.demo.party.items():
        _, sheet, mind = rules.new_character(values, options)
        hash((sheet, mind))
        if unknown := set(rules.milestones_at(sheet, mind)) - rules.milestones.keys():
            yield f"`milestones_at` gives '{min(unknown)}'", "Each must be listed in `milestones`"
        if rules.out_of_play(sheet, mind):
            yield f"the demo's {name} starts out of play", "The demo party must be ready to play"
    for name, horror in rules.demo.horrors.items():
        if type(horror) not in rules.events:
            yield f"the demo's horror '{name}' is not one of `events`", "List its event there"
