"""The `steps` of a scenario file."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Protocol

from witsend.core.errors import InvalidInput, quoted
from witsend.core.events import Event
from witsend.core.fields import About, Field, fields_of, given_values
from witsend.core.names import find_name, folded, public_name, tidy_name
from witsend.core.values import build, read_text, read_value
from witsend.formats.yaml_files import line_of
from witsend.odds.scenes import Between
from witsend.planning.scenario.model import MAX_STEPS, PlannedStep
from witsend.planning.scenario.yaml_mapping import Written, at, each, mapping

STEP_KEYS = {
    "do": "The event",
    "use": "A saved horror. Fields given beside it take the place of its own",
    "label": "What reports call this step",
    "who": "Those who take part. The others wait for as long as it takes",
    "for": "Fields that differ for one character, by name",
    "when": "Only for someone whose counters are all like this, as in {sp: '< 5'}",
    "chance": "That it happens, for each character separately: 0.3 or 30%",
    "repeat": "How many times",
}
GROUP_KEYS = {
    "steps": "The steps of the group",
    "repeat": STEP_KEYS["repeat"],
    "label": "What reports call those of its steps that have no label",
    "who": "Those who take part in the steps that do not say",
}
REPEAT = Field("repeat", "number", About(STEP_KEYS["repeat"], 0, MAX_STEPS), 1, required=False)

_A_STEP = "a step such as {do: wait, duration: 1h}, {use: NAME} or {repeat: 3, steps: [...]}"
_COMPARISON = re.compile(r"(?P<sign>[<>!=]=|[<>=]|) ?(?P<number>[+-]?\d{1,9})(?:[.,]0{1,2})?", re.ASCII)
_RANGE = re.compile(r"([+-]?\d{1,9}) ?(?:\.\.|to) ?([+-]?\d{1,9})", re.ASCII)
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e"
_TYPESET = str.maketrans({"\u2212": "-", "\u2264": "<=", "\u2265": ">=", "\u2260": "!="} | dict.fromkeys(_CURLY_QUOTES))
_CHANCE = re.compile(r"(?P<number>\d{0,9}[.,]?\d{1,30}(e-\d{1,3})?) ?(?P<percent>%?)", re.ASCII)


class Vocabulary(Protocol):
    """What steps are written in: a rule set, or the neutral words of a comparison."""

    name: ClassVar[str]
    counters: ClassVar[Mapping[str, About]]

    def event_type(self, name: object) -> type[Event]: ...


class StepReader:
    def __init__(self, rules: Vocabulary, names: Sequence[str], horrors: Mapping[str, Event]) -> None:
        self._rules = rules
        self._names = names
        self._horrors = horrors
        self.steps: list[PlannedStep] = []

    def order(self, written: object, label: str = "", who: tuple[str, ...] | None = None) -> list[int]:
        """Add these to `steps`, and give their places there in the order in which they happen."""
        order: list[int] = []

        def add(item: object) -> None:
            once, times = self._item(mapping(item, _A_STEP), label, who)
            if len(order) + len(once) * times > MAX_STEPS:
                raise InvalidInput(f"A scenario can have at most {MAX_STEPS:,} steps, with repeats written out.")
            order.extend(once * times)

        each(written, add)
        return order

    def _item(self, item: Mapping[str, Any], label: str, who: tuple[str, ...] | None) -> tuple[list[int], int]:
        if start := self._starting_point(item):
            event_type, horror = start
            known, where = [*STEP_KEYS, *fields_of(event_type)], f"in {public_name(event_type)}"
            written = Written(item, "field", known, where)
        else:
            written, horror = Written(item, "key", [*GROUP_KEYS, "do", "use"], "in a step that has no event"), ""
        label = written.read("label", _label, "") or horror or label
        who = written.read("who", self._who, who)
        times = written.read("repeat", lambda typed: read_value(REPEAT, typed), 1)
        if not start:
            if "steps" not in written:
                raise InvalidInput(f"This step has no event. Give {_A_STEP}.")
            return written.read("steps", lambda steps: self.order(steps, label, who), []), times
        values = (given_values(self._horrors[horror]) if horror else {}) | written.values(fields_of(event_type))
        event = build(event_type, values)
        exceptions = written.read("for", lambda typed: self._exceptions(typed, event_type, values, who), {})
        step = PlannedStep(
            event=event,
            label=label,
            who=who,
            exceptions={name: theirs for name, (theirs, _) in exceptions.items()},
            own_fields={name: own for name, (_, own) in exceptions.items()},
            when=written.read("when", self._when, ()),
            chance=written.read("chance", read_chance, 1.0),
            line=line_of(item),
        )
        self.steps.append(step)
        return [len(self.steps) - 1], times

    def _starting_point(self, item: Mapping[str, Any]) -> tuple[type[Event], str] | None:
        """The kind of event, and the name of the saved horror if it is one."""
        keys = [key for key, value in item.items() if folded(str(key)) in ("do", "use") and value is not None]
        if not keys:
            return None
        with at(item, keys[-1]):
            if len(keys) > 1:
                raise InvalidInput("A step has either 'do' or 'use'. Leave one out.")
            if folded(keys[0]) == "do":
                return self._rules.event_type(item[keys[0]]), ""
            horror = find_name("saved horror", item[keys[0]], self._horrors, prefix=True)
            return type(self._horrors[horror]), horror

    def _name(self, typed: object) -> str:
        return find_name("character", typed, self._names, "in the party", prefix=True)

    def _who(self, typed: object) -> tuple[str, ...] | None:
        if isinstance(typed, str) and typed not in self._names:
            typed = typed.split(",")
        names = each(typed, lambda name: None if folded(str(name)) == "all" else self._name(name))
        if not names:
            raise InvalidInput("who is empty. Name someone, or leave it out for everyone.")
        return None if None in names else tuple(filter(None, names))

    def _exceptions(
        self, typed: object, event_type: type[Event], usual: Mapping[str, object], who: tuple[str, ...] | None
    ) -> dict[str, tuple[Event, frozenset[str]]]:
        wanted, fields = "a name and its fields, as in {Ada: {modifier: -2}}", fields_of(event_type)
        exceptions = {}
        for name, own in mapping(typed, wanted).items():
            with at(typed, name):
                member = self._name(name)
                if who and member not in who:
                    raise InvalidInput(f"{member} is not in this step. Add them to 'who', or drop this.")
                values = Written(mapping(own, wanted), "field", fields, f"in {public_name(event_type)}").values(fields)
                exceptions[member] = build(event_type, {**usual, **values}), frozenset(values)
        return exceptions

    def _when(self, typed: object) -> tuple[Between, ...]:
        counters = self._rules.counters
        if not counters:
            raise InvalidInput(f"The {self._rules.name} rules have no counter for 'when' to test. Leave it out.")
        tests = mapping(typed, f"a counter and a test, as in {{{next(iter(counters))}: '< 5'}}")
        written = Written(tests, "counter", counters, f"in the {self._rules.name} rules")
        return tuple(written.each_value(read_test).values())


def _label(typed: object) -> str:
    text = read_text(typed)
    return text and tidy_name("step", text)


def read_test(counter: str, typed: object) -> Between:
    text = " ".join(read_text(typed).translate(_TYPESET).split())
    if ends := _RANGE.fullmatch(text):
        return Between(counter, min(map(int, ends.groups())), max(map(int, ends.groups())))
    comparison = _COMPARISON.fullmatch(text)
    if not comparison:
        raise InvalidInput(f"{quoted(typed)} is not a test. Write it in quotes, like '< 5', '>= 0', '3' or '1..4'.")
    number, sign = int(comparison["number"]), comparison["sign"]
    low, high = (-math.inf if sign in ("<=", ">") else number), (math.inf if sign in (">=", "<") else number)
    return Between(counter, low, high, negated=sign in ("<", ">", "!="))


def read_chance(typed: object) -> float:
    match = _CHANCE.fullmatch(read_text(typed))
    chance = float(match["number"].replace(",", ".")) / (100 if match["percent"] else 1) if match else None
    if chance is None or chance > 1:
        raise InvalidInput(f"{quoted(typed)} is not a chance. Give 0 to 1, such as 0.3, or a percentage: 30%.")
    return chance
