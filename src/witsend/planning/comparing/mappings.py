"""How the neutral words are played under each rule set.

A set declares its own mapping as `comparison`. A GM's file takes the place of any part of it.
"""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from witsend.adventure.counter_tests import CounterTest, read_counter_test
from witsend.adventure.events import Vocabulary
from witsend.adventure.model import MAX_STEPS, AdventureStep, new_key
from witsend.core.errors import InvalidInput
from witsend.core.fields import About, Field, fields_of
from witsend.core.game_time import format_duration
from witsend.core.names import find_name, folded
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import read_text, read_value
from witsend.core.values.documents import MappingReader, by_key, each, mapping
from witsend.formats.files import naming
from witsend.formats.yaml_files import load_yaml_file
from witsend.planning.adventure_yaml.step_reader import StepReader
from witsend.planning.adventure_yaml.writer import as_yaml
from witsend.planning.comparing.neutral import INTENSITIES, MEASURES, NERVES, read_span
from witsend.planning.scenario.files import read_options
from witsend.rules import rule_set_names, rule_sets

_AT_MOST = Field("at_most", "number", About("How many times", 0, MAX_STEPS), None, required=False)
_NEEDED = (*NERVES, *INTENSITIES, "rest", "downtime", *MEASURES, "mends")
_PREFACE = """\
# How `witsend compare` plays a neutral scenario under each rule set. Change what you like, delete the rest if you
# like, and pass the file back with --mapping.
#
# characters, scenes   a sheet for each nerve, and one event for each intensity
# rest, downtime       steps. One with `every` happens once for each such span, up to `at_most` times. Any other
#                      happens once, and lasts as long as the rest if it takes a duration and is given none
# rattled, broken, marked   a milestone, a test of a counter, or never
# mends                the counter that is watched during downtime
# options, choices     as in a scenario
"""

Measure = str | CounterTest | None
"""A milestone; the first time that a counter passes a test; or what never happens."""
MappingSource = Mapping[str, object] | str | Path


class RecoveryStep(Struct, frozen=True):
    """One part of what a rule set does with a rest or with downtime."""

    step: AdventureStep
    every: int | None
    at_most: int | None
    lasts: bool
    """As long as the rest or the downtime."""

    def between(self, start: int, end: int) -> list[AdventureStep]:
        """What happens from one moment of it to another, in seconds."""
        if self.every:
            before, after = (min(time // self.every, self.at_most or MAX_STEPS + 1) for time in (start, end))
            return [self.step] * (after - before)
        if self.lasts:
            fields = self.step.fields | {"duration": format_duration(end - start)}
            return [structs.replace(self.step, key=new_key(), fields=fields)]
        return [] if start else [self.step]


class SetMapping(Struct, frozen=True, kw_only=True):
    rules: AnyRuleSet
    characters: Mapping[str, Mapping[str, object]]
    scenes: Mapping[str, AdventureStep]
    rest: tuple[RecoveryStep, ...]
    downtime: tuple[RecoveryStep, ...]
    measures: Mapping[str, Measure]
    mends: str
    options: Mapping[str, object]
    choices: Mapping[str, str]
    notes: tuple[str, ...]
    written: Mapping[str, Any]
    """As a mapping file would hold it."""


def mapping_text(sets: Iterable[AnyRuleSet] = ()) -> str:
    """The mappings that these sets declare, or all that are installed, as one file for a GM to change."""
    texts = (
        declared.read_text(encoding="utf-8") if isinstance(declared, Path) else as_yaml(declared).decode()
        for rules in sets or rule_sets()
        if (declared := rules.comparison)
    )
    return "\n".join([_PREFACE, *texts])


def load_mappings(own: MappingSource | None = None, sets: Iterable[AnyRuleSet] = ()) -> dict[AnyRuleSet, SetMapping]:
    """Those of these rule sets, or of all, that have one."""
    readers = {rules: _Reader(rules) for rules in sets or rule_sets()}
    for rules, reader in readers.items():
        if declared := rules.comparison:
            with naming(f"In the comparison of the {rules.name} rules"):
                document = load_yaml_file(declared) if isinstance(declared, Path) else declared
                reader.read(document.get(rules.name, document))
    document = load_yaml_file(own) if isinstance(own, str | Path) else own
    with naming(str(own) if isinstance(own, str | Path) else "In the mapping"):
        if document:
            written = mapping(document, "rule sets by name, as `witsend compare --print-mapping` shows")
            given = MappingReader(written, "rule set", [*rule_set_names(), *(rules.name for rules in readers)], "")
            for rules, reader in readers.items():
                given.read(rules.name, reader.read, None)
        return {rules: reader.finish() for rules, reader in readers.items() if reader.parts}


class _Reader:
    """Each part that is read takes the place of the one before."""

    def __init__(self, rules: AnyRuleSet) -> None:
        self._rules = rules
        self.parts: dict[str, Any] = {}
        self._written: dict[str, Any] = {}

    def read(self, typed: object) -> None:
        readers: dict[str, Callable[[Any], object]] = {
            "characters": partial(self._section, "nerve", NERVES, self._character),
            "scenes": partial(self._section, "intensity", INTENSITIES, self._step),
            **dict.fromkeys(("rest", "downtime"), lambda typed: tuple(each(typed, self._recovery_step))),
            **dict.fromkeys(MEASURES, self._measure),
            "mends": self._counter,
            "options": partial(read_options, self._rules),
            "choices": lambda typed: self._rules.read_choices(mapping(typed, "choices as {NAME: ANSWER}")),
            "notes": lambda typed: tuple(each(typed, read_text)),
        }
        written = MappingReader(mapping(typed, f"keys such as {', '.join(readers)}"), "key", readers, "in a mapping")
        self.parts |= written.each_value(lambda key, value: readers[key](value))
        for key, value in written.each_value(lambda _, value: value).items():
            if key in ("characters", "scenes"):
                value = self._written.get(key, {}) | by_key(value)
            self._written[key] = value

    def finish(self) -> SetMapping:
        parts = self.parts
        if missing := [name for name in _NEEDED if name not in parts]:
            raise InvalidInput(f"The mapping for {self._rules.name} does not say what to do for: {', '.join(missing)}.")
        return SetMapping(
            rules=self._rules,
            characters={nerve: parts[nerve] for nerve in NERVES},
            scenes={intensity: parts[intensity] for intensity in INTENSITIES},
            rest=parts["rest"],
            downtime=parts["downtime"],
            measures={name: parts[name] for name in MEASURES},
            mends=parts["mends"],
            options=parts.get("options", {}),
            choices=parts.get("choices", {}),
            notes=parts.get("notes", ()),
            written=self._written,
        )

    def _section(self, kind: str, names: tuple[str, ...], read: Callable[[Any], object], typed: object) -> None:
        written = MappingReader(mapping(typed, f"{', '.join(names)} by name"), kind, names, "")
        self.parts |= written.each_value(lambda _, value: read(value))

    def _character(self, typed: object) -> Mapping[str, object]:
        sheet = mapping(typed, "the fields of a sheet, as in {will: 9}")
        self._rules.new_character(sheet, self._rules.options_type())
        return sheet

    def _step(self, typed: object) -> AdventureStep:
        step = StepReader(Vocabulary(self._rules, {})).step(mapping(typed, "one step, as in {do: wait, duration: 1h}"))
        if not step.is_event or step.repeat != 1 or step.chance is not None or step.test or step.who:
            raise InvalidInput("This must be one event, with no repeat, chance, if or who. It can have chance_each.")
        return step

    def _recovery_step(self, typed: object) -> RecoveryStep:
        step = copy(mapping(typed, "a step, as in {do: wait}"))  # a copy still knows its lines
        step = step if isinstance(step, dict) else dict(step)
        own = {key: step.pop(key) for key in list(step) if folded(key) in ("every", "at most")}
        timing = MappingReader(own, "key", ["every", "at_most"], "")
        every, at_most = (
            timing.read("every", read_span, None),
            timing.read("at_most", partial(read_value, _AT_MOST), None),
        )
        if every == 0 or at_most == 0 or (at_most and not every):
            raise InvalidInput("Give 'every' a span of time, and 'at_most' a number from 1 up, or leave them out.")
        named = by_key(step)
        takes_one = "do" in named and "duration" in fields_of(self._rules.event_type(named["do"]))
        if lasts := takes_one and "duration" not in named:
            step["duration"] = format_duration(every or 0)
        return RecoveryStep(self._step(step), every, at_most, lasts)

    def _measure(self, typed: object) -> Measure:
        if not isinstance(typed, Mapping):
            name = find_name("milestone", typed, [*self._rules.milestones, "never"], f"in the {self._rules.name} rules")
            return None if name == "never" else name
        if len(typed) != 1:
            raise InvalidInput("Give one counter and its test, or a milestone.")
        ((counter, test),) = typed.items()
        return read_counter_test(self._counter(counter), test)

    def _counter(self, typed: object) -> str:
        return find_name("counter", typed, self._rules.counters, f"in the {self._rules.name} rules")
