"""Reading a rule file section by section, so that each can use the names of those before it."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import structs

from witsend.core.actions.model import Actions, Change, RunEvent, Threshold
from witsend.core.actions.reading import ActionReader, names_given_by
from witsend.core.actions.vocabulary import Meaning, Vocabulary, meanings_of
from witsend.core.errors import InvalidInput, quoted
from witsend.core.events import RESERVED_FIELDS, Span, Start, Wait
from witsend.core.fields import Declared, Field, fields_of
from witsend.core.game_time import parse_duration
from witsend.core.limits import MAX_MILESTONES, MAX_NAMES
from witsend.core.names import folded, public_name, tidy_name
from witsend.core.roll_tables import RollTable
from witsend.core.rows import RollOnTable
from witsend.core.rows.performing import AddCondition, Perform
from witsend.core.steps import Elapse, Repeat
from witsend.core.values import read_text
from witsend.core.values.documents import LocatedError, MappingReader, at, each, mapping, read_title
from witsend.formats.tables.checking import checked_table
from witsend.formats.tables.yaml_tables import table_in_yaml
from witsend.formats.yaml_files import load_yaml
from witsend.rule_files.counters import read_counters
from witsend.rule_files.fields import by_name, read_fields
from witsend.rule_files.model import Counter, EventRules, RuleFile, State
from witsend.rules import PACKAGES

MAX_RULE_FILE_LENGTH = 100_000
MAX_BANDS = 20
MAX_EVENTS = 50
MAX_THRESHOLDS = 50
MAX_TABLES = 50
MAX_WORD_LENGTH = 32
"""Of a set, an event, a table or a milestone. Discord allows a command no more."""

SECTIONS = (
    *("rule_set", "title", "game", "source", "round", "sheet", "counters", "bands", "milestones", "out_of_play"),
    *("events", "thresholds", "tables", "example", "comparison"),
)
EVENT_KEYS = ("help", "fields", "every", "do")

_BUILT_IN_EVENTS = {public_name(event): fields_of(event) for event in (Wait, RollOnTable)}
_KEYS_OF_A_CHARACTER = ("name", "file", "absent", "npc")
_STORED_STEPS = [public_name(step) for step in (Perform, AddCondition, Start, Elapse, Repeat)]
"""An event that waits is stored under its name, as these are."""
_USUAL_ROUND = 6


def read_rule_file(text: str) -> RuleFile:
    if len(text) > MAX_RULE_FILE_LENGTH:
        raise InvalidInput(f"A rule file can be at most {MAX_RULE_FILE_LENGTH:,} characters long.")
    document = load_yaml(text.encode(errors="replace").decode())  # a lone surrogate is no text
    if not isinstance(document, Mapping) or "rule set" not in map(folded, document):
        raise InvalidInput("This is not a rule file. One starts with its name, such as 'rule_set: nerves'.")
    return _Reader(MappingReader(document, "section", (*SECTIONS, "$schema"), "in a rule file")).read()


class _Reader:
    def __init__(self, written: MappingReader) -> None:
        self._written = written
        self._round = written.read("round", lambda span: _period(span, _USUAL_ROUND), _USUAL_ROUND)
        self._former_names: dict[str, str] = {}
        self._sheet: dict[str, Field] = {}
        self._counters: dict[str, Counter] = {}
        self._milestones: dict[str, State] = {}
        self._events: dict[str, EventRules] = {}
        self._table_names: list[str] = []
        self._shared: dict[str, Meaning] = {}
        """The names of all events, for rows and thresholds."""

    def read(self) -> RuleFile:
        written = self._written
        name = written.read("rule_set", _set_name, "")
        if missing := [section for section in ("rule_set", "counters", "events") if section not in written]:
            raise InvalidInput(f"A rule file needs something under '{missing[0]}'.")
        taken = (*_KEYS_OF_A_CHARACTER, *dir(Declared))
        self._sheet = written.read("sheet", lambda sheet: read_fields(sheet, taken, self._former_names), {})
        self._counters = written.read(
            "counters", lambda counters: read_counters(counters, self._sheet, taken, self._former_names), {}
        )
        bands = written.read("bands", lambda bands: by_name(bands, "band", MAX_BANDS, self._band, _band_name), {})
        self._milestones = written.read(
            "milestones", lambda all_: by_name(all_, "milestone", MAX_MILESTONES, self._state, _snake_word), {}
        )
        out_of_play = written.read("out_of_play", self._vocabulary().expression, None)
        self._table_names = list(written.read("tables", lambda all_: _entries(all_, "table", MAX_TABLES), {}))
        written.read("events", lambda events: self._read_events(events, can_end=out_of_play is not None), None)
        thresholds = written.read("thresholds", self._thresholds, {})
        return RuleFile(
            name=name,
            title=written.read("title", read_title, name.replace("-", " ").capitalize()),
            game=written.read("game", read_title, "any game"),
            source=written.read("source", read_title, "this table's own house rules"),
            round_length=self._round,
            sheet=self._sheet,
            counters=self._counters,
            former_names=self._former_names,
            bands=bands,
            milestones=self._milestones,
            out_of_play=out_of_play,
            events=self._events,
            thresholds=tuple(thresholds),
            threshold_help={threshold.rule: help for threshold, help in thresholds.items()},
            tables=written.read(
                "tables", lambda all_: by_name(all_, "table", MAX_TABLES, self._table, _snake_word), {}
            ),
            example=written.read("example", lambda example: mapping(example, "an adventure"), None),
            comparison=written.read("comparison", lambda comparison: mapping(comparison, "a mapping"), None),
        )

    def _vocabulary(self, of_event: Mapping[str, Meaning] | None = None) -> Vocabulary:
        groups = [name for name, counter in self._counters.items() if counter.each]
        events = _BUILT_IN_EVENTS | {name: _all_fields(event) for name, event in self._events.items()}
        of_character = meanings_of(self._sheet | {name: counter.field for name, counter in self._counters.items()})
        return Vocabulary(
            of_character, self._counters, groups, self._milestones, events, self._table_names, dict(of_event or {})
        )

    def _state(self, name: str, value: object) -> State:
        written = MappingReader(
            value if isinstance(value, Mapping) else {"when": value}, "key", ("when", "help"), "here"
        )
        return State(written.read("when", self._vocabulary().expression, None), written.read("help", read_title, ""))

    def _band(self, name: str, value: object) -> State:
        if (band := self._state(name, value)).when is None:
            raise InvalidInput(f"Say when a character is {name}, such as 'stress < 3', or 'true' for the last band.")
        return band

    def _read_events(self, section: Any, can_end: bool) -> None:
        """Their fields come first, since any event can run any other."""
        entries = _entries(section, "event", MAX_EVENTS, _event_name)
        keys = dict(zip(entries, section, strict=True))
        written = {}
        for name, value in entries.items():
            with at(section, keys[name]):
                given = value if isinstance(value, Mapping) else {"do": value}
                written[name] = MappingReader(given, "key", EVENT_KEYS, "in an event")
                self._events[name] = self._event(written[name])
        for name, event in self._events.items():
            do = written[name].read("do", ActionReader(self._vocabulary(meanings_of(event.fields))).actions, ())
            self._events[name] = structs.replace(event, do=do)
            self._shared |= names_given_by(event.fields, do)
        if len(self._shared) > MAX_NAMES:
            raise InvalidInput(f"The events can have at most {MAX_NAMES} fields and named rolls between them.")
        if endless := _endless_event(self._events, can_end):
            with at(section, keys[endless]):
                raise InvalidInput(f"{endless} always leads back to itself, so it is endless. Put that under an 'if'.")

    def _event(self, written: MappingReader) -> EventRules:
        every = written.read("every", lambda span: _period(span, self._round) and read_text(span), "")
        taken = (*RESERVED_FIELDS, *self._sheet, *self._counters, *dir(Span), "actions", "every", "names")
        fields = written.read("fields", lambda fields: read_fields(fields, taken), {})
        return EventRules(written.read("help", read_title, ""), fields, every or "")

    def _thresholds(self, section: object) -> dict[Threshold, str]:
        """Each with its help."""
        if isinstance(section, list) and len(section) > MAX_THRESHOLDS:
            raise InvalidInput(f"There can be at most {MAX_THRESHOLDS} thresholds.")
        thresholds: dict[Threshold, str] = {}

        def read(item: object) -> None:
            given = mapping(item, "a threshold, such as {when: stress == 10, do: [...]}")
            written = MappingReader(given, "key", ("when", "do", "help"), "in a threshold")
            if "when" not in written or "do" not in written:
                raise InvalidInput("A threshold needs 'when' and 'do'.")
            when, do = written.read("when", self._vocabulary().expression, ""), written.read("do", self._shared_do, ())
            thresholds[Threshold(f"threshold-{len(thresholds) + 1}", when, do)] = written.read("help", read_title, "")

        each(section, read)
        return thresholds

    def _table(self, name: str, value: object) -> RollTable:
        given = mapping(value, "a table, with its dice and rows")
        if "rows" not in MappingReader(given, "key", ("dice", "rows", "title"), "in a table"):
            raise InvalidInput("A table needs 'rows', each like '- {roll: 4-5, name: Dazed}'.")
        try:
            return checked_table(name, table_in_yaml(given), None, self._shared_do)
        except InvalidInput as error:
            # A fault in a row has its own line, and one in the dice is given the table's.
            raise (LocatedError(str(error)) if re.search(r"\bline \d", str(error)) else error) from None

    def _shared_do(self, written: object) -> Actions:
        return ActionReader(self._vocabulary(self._shared)).actions(written)


def _entries(section: object, what: str, most: int, name_of: Any = None) -> dict[str, Any]:
    return by_name(section, what, most, lambda _, value: value, name_of or _snake_word)


def _all_fields(event: EventRules) -> Mapping[str, Field]:
    return fields_of(Span) | dict(event.fields) if event.every else event.fields


def _endless_event(events: Mapping[str, EventRules], can_end: bool) -> str | None:
    """One that runs itself whatever the dice say. With `can_end`, any change may stop it by ending play."""
    always: dict[str, set[str]] = {name: set() for name in events}
    for name, event in events.items():
        for action in event.do:
            if can_end and isinstance(action, Change):
                break
            if isinstance(action, RunEvent) and action.event in events:
                always[name].add(action.event)
    for between in events:
        for reached in always.values():
            if between in reached:
                reached |= always[between]
    return next((name for name in events if name in always[name]), None)


def _word(typed: object) -> str:
    word = folded(read_text(typed)).replace(" ", "-")
    if not re.fullmatch(r"[^\W\d_][\w-]*", word) or len(word) > MAX_WORD_LENGTH:
        raise InvalidInput(f"{quoted(typed)} will not do as a name. Use up to {MAX_WORD_LENGTH} letters, digits and -.")
    return word


def _snake_word(typed: object) -> str:
    return _word(typed).replace("-", "_")


def _set_name(typed: object) -> str:
    if (name := _word(typed)) in (*PACKAGES, "neutral"):
        raise InvalidInput(f"{quoted(name)} is the name of a built-in rule set. Give yours another.")
    return name


def _event_name(typed: object) -> str:
    if (name := _word(typed)) in (*_BUILT_IN_EVENTS, *_STORED_STEPS):
        raise InvalidInput(f"Every rule set has {quoted(name)} already. Call this event something else.")
    return name


def _band_name(typed: object) -> str:
    return tidy_name("band", read_text(typed))


def _period(written: object, round_length: int) -> int:
    if not (seconds := parse_duration(read_text(written), round_length)):
        raise InvalidInput("Give a time of at least a second, such as 4h.")
    return seconds
