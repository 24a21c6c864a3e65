"""Making the classes of a rule set from a rule file: the same kinds that an author in Python writes by hand."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal
from weakref import WeakValueDictionary

from msgspec import NODEFAULT, Struct, defstruct, structs

from witsend.core.actions.model import Choose
from witsend.core.errors import InvalidInput
from witsend.core.events import Span, Wait
from witsend.core.facts import Choice
from witsend.core.fields import Declared, Field
from witsend.core.limits import MAX_WORK
from witsend.core.rows.performing import CHARACTERS_PER_STEP, ScriptedEvent
from witsend.core.rule_set import AnyRuleSet, Demo, RuleSet
from witsend.core.steps import Mind, MindT, Outcome
from witsend.core.turn import Turn
from witsend.rule_files.file_rules import FileRules, actions_in
from witsend.rule_files.model import EventRules, RuleFile
from witsend.rule_files.reading import read_rule_file
from witsend.rule_files.rulebook import milestone_meanings, rulebook_for

_TYPES: dict[str, Any] = {"flag": bool, "number": int, "dice": str | int, "loss": str, "list": tuple[str, ...]}
_SHOWN_FIRST = 8
MAX_PERIODS = MAX_WORK // 10
_DEMO_PARTY = ("Ada", "Bram", "Cleo")


class PeriodicEvent(ScriptedEvent, Span, frozen=True, kw_only=True):
    """An event with `every`. Its actions run as each period ends."""

    every: ClassVar[str]

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        period = turn.seconds(self.every)
        if turn.seconds(self.duration) // period > MAX_PERIODS:
            raise InvalidInput(f"That is more than {MAX_PERIODS:,} periods of {self.every}. Give a shorter time.")
        return self.each_period(turn, mind, period, *self.steps(turn))


_in_use: WeakValueDictionary[str, AnyRuleSet] = WeakValueDictionary()
"""A second set for a text would have classes of its own, and its minds would equal none of the first's."""


@lru_cache(maxsize=32)
def rules_of(text: str) -> AnyRuleSet:
    return _in_use.get(text) or _in_use.setdefault(text, _built(text))


def _built(text: str) -> AnyRuleSet:
    file = read_rule_file(text)
    fixed = {name: counter.field.about for name, counter in file.counters.items() if not counter.each}
    groups = {name: counter.field.about for name, counter in file.counters.items() if counter.each}
    held = [(name, int, 0) for name in fixed] + [(name, tuple[tuple[str, int], ...], ()) for name in groups]
    demo = Demo(dict.fromkeys(_DEMO_PARTY, _sample_sheet(file)), {})
    declarations = {
        "file": file,
        "rule_file": text,
        "name": file.name,
        "title": file.title,
        "game": file.game,
        "source": file.source,
        "round_length": file.round_length,
        "rulebook": rulebook_for(file),
        "sheet_type": _struct(text, "Sheet", Declared, _declared(file.sheet), __doc__="A character."),
        "options_type": _struct(text, "Options", Declared, [], __doc__="These rules have no options."),
        "mind_type": _struct(text, "Mind", Mind, held),
        "events": (*(_event(text, file, name, event) for name, event in file.events.items()), Wait),
        "counters": fixed,
        "counter_groups": groups,
        "milestones": milestone_meanings(file),
        "choices": _choices(file),
        "tables": file.tables,
        "thresholds": file.thresholds,
        "action_cost": RuleSet.action_cost + _upkeep(file) // CHARACTERS_PER_STEP,
        "demo": demo,
        "example": file.example or _sample_adventure(file, demo),
        "comparison": file.comparison and {file.name: file.comparison},
        "__reduce__": lambda _: (rules_of, (text,)),
    }
    rules: AnyRuleSet = type(file.name, (FileRules,), declarations)()
    return rules


def _event(text: str, file: RuleFile, name: str, event: EventRules) -> type[Struct]:
    """A class is known by the kebab-case form of its name, which this one has already."""
    class_values = {"rule": name, "actions": event.do, "common": list(file.events).index(name) < _SHOWN_FIRST}
    if event.every:
        restful = name in ("rest", "downtime") and not any(field.required for field in event.fields.values())
        class_values |= {"every": event.every, "restful": restful}
    help = event.help or f"{name.replace('-', ' ').capitalize()}."
    base = PeriodicEvent if event.every else ScriptedEvent
    return _struct(text, name, base, _declared(event.fields), __doc__=help, **class_values)


def _struct(text: str, name: str, base: type[Struct], fields: list[Any], /, **class_values: Any) -> type[Struct]:
    """Its instances can be pickled: another process makes the class again from the file's text."""
    namespace = class_values | {"__reduce__": lambda self: (_unpickled, (text, name, structs.asdict(self)))}
    return defstruct(name, fields, bases=(base,), namespace=namespace, module=__name__, frozen=True, kw_only=True)


def _unpickled(text: str, name: str, values: Mapping[str, Any]) -> Struct:
    rules = rules_of(text)
    kinds = (rules.sheet_type, rules.options_type, rules.mind_type, *rules.events)
    made: Struct = next(kind for kind in kinds if kind.__name__ == name)(**values)
    return made


def _declared(fields: Mapping[str, Field]) -> list[Any]:
    def annotation(field: Field) -> Any:
        return Annotated[Literal[field.choices] if field.choices else _TYPES[field.kind], field.about]

    return [(name, annotation(field), NODEFAULT if field.required else field.default) for name, field in fields.items()]


def _choices(file: RuleFile) -> tuple[Choice, ...]:
    """Where several actions put a choice of one name, it has the options of them all."""
    choices: dict[str, Choice] = {}
    for choice in (action.choice for action in actions_in(file) if isinstance(action, Choose)):
        first = choices.get(choice.name, choice)
        if first.by != choice.by:
            raise InvalidInput(f"The choice '{choice.name}' is put to both the GM and a player. Use two names.")
        options = tuple((dict(first.options) | dict(choice.options)).items())
        choices[choice.name] = structs.replace(first, options=options, open=first.open or choice.open)
    return tuple(choices.values())


def _upkeep(file: RuleFile) -> int:
    """The length of the expressions that any change can have worked out."""
    bounds = [bound for counter in file.counters.values() for bound in (counter.low, counter.high)]
    tests = [state.when for state in file.milestones.values()] + [threshold.when for threshold in file.thresholds]
    return sum(len(text) for text in (*bounds, *tests, file.out_of_play) if text)


def _sample_sheet(file: RuleFile) -> dict[str, object]:
    def middling(field: Field) -> object:
        low, high = field.about.low, field.about.high
        return (
            field.choices[0] if field.choices else (low + high) // 2 if high - low <= 100 else max(low, min(10, high))
        )

    return {name: middling(field) for name, field in file.sheet.items() if field.required}


def _sample_adventure(file: RuleFile, demo: Demo) -> dict[str, Any] | None:
    """For a file with no example of its own: each event that needs nothing filled in, three times over."""
    steps = [
        {"do": name} | ({"duration": event.every} if event.every else {})
        for name, event in file.events.items()
        if not any(field.required for field in event.fields.values())
    ]
    party = [{"name": name, **values} for name, values in demo.party.items()]
    return {"title": "Three of everything", "party": party, "steps": [{"repeat": 3, "steps": steps}]} if steps else None
