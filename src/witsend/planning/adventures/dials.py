"""What the planning page offers to tune, each with a range to start from."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct, structs

from witsend.adventure.editing import is_way
from witsend.adventure.model import AdventureStep, as_written
from witsend.core.dice import parse_dice
from witsend.core.errors import WitsEndError
from witsend.core.fields import Field, fields_of
from witsend.core.game_time import format_duration, parse_duration
from witsend.planning.adventure_yaml.keys import REPEAT
from witsend.planning.adventures.plans import Plan
from witsend.planning.scenario.model import Member
from witsend.planning.tuning.knobs import CHANCE, CHANCE_EACH, tunable_fields
from witsend.table.adventures.words import title_of

_EITHER_WAY = 4
_CHANCES = "0%..100% by 10%"
_EVERY_STEP = "Every step that has it"


class Dial(Struct, frozen=True):
    """One field of some steps, or of a character."""

    field: Field
    whose: str
    """The step or the character, in words."""
    start: str
    keys: tuple[str, ...] = ()
    character: str = ""

    @property
    def id(self) -> str:
        """Tells it from the others in a form."""
        return f"{self.field.name} {' '.join(self.keys)}/{self.character}"

    @property
    def name(self) -> str:
        """As `tune` takes it."""
        return f"party.{self.field.name}" if self.character else self.field.name

    def offer(self, value: str) -> str:
        """The words on the button that keeps a value."""
        if self.character:
            return f"Set {self.character}'s {self.field.label} to {value}"
        return f"Use {self.field.label.lower()} {value}"


def dials_of(plan: Plan) -> list[Dial]:
    """Those of each step that is left, then those that several steps share, then each character's."""
    steps = {step.key: step for step in as_written(plan.rest.adventure.steps)}
    own = [dial for step in steps.values() for dial in _dials_of_step(plan, step)]
    alike = defaultdict[str, list[Dial]](list)
    for dial in own:
        alike[dial.field.name].append(dial)
    shared = [
        structs.replace(dials[0], whose=_EVERY_STEP, keys=tuple(dial.keys[0] for dial in dials))
        for name, dials in alike.items()
        if len(dials) > 1 and name not in ("chance", "repeat")
    ]
    return [*own, *shared, *_dials_of_party(plan)]


def _dials_of_step(plan: Plan, step: AdventureStep) -> Iterator[Dial]:
    """The amounts of its event and the choices that have a value, the likeliest first. Then its chances and repeats."""
    ranges, fields = dict[Field, str](), tunable_fields(plan.vocabulary, step).values()
    for field in sorted(fields, key=lambda field: (not field.required, not field.about.common)):
        value = getattr(plan.vocabulary.event(step), field.name)
        if field.kind != "flag" and (field.kind != "choice" or value is not None):
            ranges[field] = _range_around(field, value, plan.state.rules.round_length)
    if step.chance is not None or is_way(plan.rest.adventure, step.key):
        ranges[CHANCE] = _CHANCES
    if step.chance_each != 1:
        ranges[CHANCE_EACH] = _CHANCES
    # Part-way through a repeat, a number of times would mean one thing for the odds and another for the plan.
    reached = plan.playthrough.progress.keys_reached
    if step.repeat != 1 and reached.isdisjoint(one.key for one in as_written([plan.adventure.step(step.key)])):
        ranges[REPEAT] = f"1..{max(6, 2 * parse_dice(step.repeat).most)}"
    return (Dial(field, title_of(step), start, keys=(step.key,)) for field, start in ranges.items())


def _dials_of_party(plan: Plan) -> Iterator[Dial]:
    rules, options = plan.state.rules, plan.state.options

    def can_have(member: Member, name: str, value: int) -> bool:
        with suppress(WitsEndError):
            return bool(member.edited({name: value}, rules, options))
        return False

    for member in plan.rest.party:
        now = rules.counters_of(member.mind) | structs.asdict(member.sheet)
        fields = rules.counter_fields(member.mind) | fields_of(rules.sheet_type)
        for field in (field for field in fields.values() if field.kind == "number"):
            around = _numbers_around(field, now[field.name])
            if len(values := [value for value in around if can_have(member, field.name, value)]) > 1:
                yield Dial(field, member.name, f"{values[0]}..{values[-1]}", character=member.name)


def _range_around(field: Field, value: Any, round_length: int) -> str:
    if field.choices:
        return ", ".join(map(str, field.choices))
    if field.kind == "duration":
        seconds = parse_duration(value or "1h", round_length)
        return ", ".join(format_duration(seconds * quarters // 4) for quarters in (1, 2, 4, 8, 16))
    if field.kind == "loss":
        return "0/1, 0/1d4, 0/1d6, 1/1d6, 1/1d8, 1/1d10"
    if isinstance(value, str):
        return "1d..4d"
    values = _numbers_around(field, value)
    return f"{values[0]}..{values[-1]}"


def _numbers_around(field: Field, value: int | None) -> range:
    lowest, highest = 0 if field.kind == "dice" else field.about.low, field.about.high
    middle = min(max(lowest, value or 0), highest)
    return range(max(lowest, middle - _EITHER_WAY), min(highest, middle + _EITHER_WAY) + 1)
