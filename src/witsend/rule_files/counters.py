"""Reading the counters that a rule file declares."""

from collections.abc import Collection, Mapping
from typing import Any

from witsend.core.actions.expressions import expression
from witsend.core.actions.vocabulary import Meaning, Vocabulary, meanings_of, read_name
from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import Field
from witsend.core.limits import MAX_NUMBER
from witsend.core.names import find_name
from witsend.core.steps import Mind
from witsend.core.values import whole_number
from witsend.core.values.documents import MappingReader
from witsend.rule_files.fields import about_of, by_name
from witsend.rule_files.model import Counter

MAX_COUNTERS = 20
COUNTER_KEYS = ("start", "min", "max", "worse", "each", "help", "label", "was")


def read_counters(
    section: object, sheet: Mapping[str, Field], taken: Collection[str], former_names: dict[str, str]
) -> dict[str, Counter]:
    """A start can use the counters above it, and a bound can use any. Each `was` is added to `former_names`."""
    names = list(by_name(section, "counter", MAX_COUNTERS, lambda name, _: None))
    if not names:
        raise InvalidInput("A rule file needs a counter, such as 'stress: {start: 0, min: 0, max: 10}'.")

    def read(name: str, value: object) -> Counter:
        if name in sheet or name in taken or hasattr(Mind, name):
            raise InvalidInput(f"The name {quoted(name)} is in use already. Call this counter something else.")
        given = value if isinstance(value, Mapping) else {"start": value}
        written = MappingReader(given, "key", COUNTER_KEYS, "in a counter")
        if "was" in written:
            former_names[name] = written.read("was", read_name, "")
        return _counter(name, written, sheet, names)

    return by_name(section, "counter", MAX_COUNTERS, read)


def _counter(name: str, written: MappingReader, sheet: Mapping[str, Field], names: list[str]) -> Counter:
    low, high = (written.read(end, _vocabulary(sheet, names).expression, None) for end in ("min", "max"))
    worse: Any = written.read("worse", lambda end: find_name("direction", end, ("high", "low")), None)
    usual_start = high if high and worse == "low" else "0"
    start = written.read("start", _vocabulary(sheet, names[: names.index(name)]).expression, usual_start)
    if "start" not in written and not expression(start).names.isdisjoint(names):
        raise InvalidInput("Say where this counter starts, since its max depends on other counters.")
    least, most = whole_number(low), whole_number(high)
    about = about_of(name, written, -MAX_NUMBER if least is None else least, MAX_NUMBER if most is None else most)
    lists = [field.name for field in sheet.values() if field.kind == "list"]
    each = written.read("each", lambda typed: find_name("list of names", typed, lists, "on the sheet"), "")
    return Counter(Field(name, "number", about, None, required=False), start, low, high, worse, each)


def _vocabulary(sheet: Mapping[str, Field], counters: list[str]) -> Vocabulary:
    numbers: dict[str, Meaning] = dict.fromkeys(counters, "number")
    return Vocabulary(meanings_of(sheet) | numbers)
