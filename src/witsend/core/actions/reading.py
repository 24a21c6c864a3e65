"""Reading actions from a loaded YAML document. Every name is checked, and a fault is given its line."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal

from witsend.core.actions.lengths import parse_lasts
from witsend.core.actions.model import (
    Action,
    Actions,
    Amount,
    Change,
    Choose,
    If,
    Note,
    Pool,
    Reach,
    Roll,
    RollOn,
    RunEvent,
    StartCondition,
    every_action,
)
from witsend.core.actions.scope import MEMBER_POLICIES, answer_values, is_a_name
from witsend.core.actions.vocabulary import Meaning, Vocabulary, meanings_of, read_name
from witsend.core.dice import DIE_LETTERS, Dice, parse_dice
from witsend.core.errors import InvalidInput, UnknownName, quoted
from witsend.core.facts import Choice
from witsend.core.fields import Field
from witsend.core.limits import MAX_ACTIONS, MAX_OPTIONS
from witsend.core.names import find_name, folded, plain_text, tidy_name
from witsend.core.values import read_text, read_value, show_value, whole_number
from witsend.core.values.documents import MappingReader, at, each, mapping

KEYS = {
    "roll": ("as",),
    "pool": ("of", "count", "as"),
    "change": (),
    "set": (),
    "if": ("then", "else"),
    "table": ("plus",),
    "event": (),
    "others": (),
    "choose": ("as", "ask", "by", "assume"),
    "start": ("lasts", "modifier", "text"),
    "reach": (),
    "note": (),
}
"""Each action, and the other keys that it can have."""

_FACES = re.compile(
    r"(\d{1,3})(?: ?(?:-|to|\.\.) ?(\d{1,3})|( ?\+| or more| or higher)|( or less| or lower))?", re.ASCII
)
_DICE_LIKE = re.compile(rf"(\d+ ?[-+] ?)?(\d*d(\d+|%)|\d+[{DIE_LETTERS}]\d*)(?=$|\W|x ?\d)")


def names_given_by(fields: Mapping[str, Field], actions: Actions) -> dict[str, Meaning]:
    """Those of an event that the rows and thresholds which it leads to can use."""
    names = meanings_of(fields)
    for action in every_action(actions):
        if isinstance(action, Roll | Pool):
            names[action.name] = "number"
        elif isinstance(action, Choose):
            names[action.choice.name] = _meaning_of(action)
    return names


class ActionReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._known = vocabulary

    def actions(self, written: object) -> Actions:
        """A list of actions, or one by itself."""
        actions = tuple(action for some in each([] if written is None else written, self._action) for action in some)
        if sum(1 for _ in every_action(actions)) > MAX_ACTIONS:
            raise InvalidInput(f"There can be at most {MAX_ACTIONS:,} actions here.")
        return actions

    def _action(self, item: object) -> Actions:
        given = mapping(item, "an action, such as {change: {stress: 1}}")
        keys = {folded(str(key)): key for key in given}
        verbs = [verb for verb in keys if verb in KEYS]
        if "do" in keys and not verbs:
            return (self._run_event(given, others=False),)
        if verbs[:1] in (["event"], ["others"]) and not isinstance(event := given[keys[verbs[0]]], Mapping):
            fields = {key: value for key, value in given.items() if key != keys[verbs[0]]}
            return (self._run_event({"do": event, **fields}, others=verbs[0] == "others"),)
        if not verbs:
            raise UnknownName("action", next(iter(given), ""), KEYS)
        if len(verbs) > 1:
            raise InvalidInput(f"{' and '.join(verbs)} are separate actions. Give each its own item in the list.")
        verb = verbs[0]
        written = MappingReader(given, "key", (verb, *KEYS[verb]), f"in a {verb} action")
        if verb not in written:
            raise InvalidInput(f"{verb} needs a value.")
        if verb == "choose":
            return self._choose(written)
        readers: dict[str, Callable[[], Action]] = {
            "roll": lambda: Roll(written.read("roll", self._dice, ""), self._named(written, "number")),
            "pool": lambda: self._pool(written),
            "change": lambda: Change(written.read("change", self._amounts, ())),
            "set": lambda: Change(written.read("set", self._amounts, ()), sets=True),
            "if": lambda: self._if(written),
            "table": lambda: RollOn(written.read("table", self._known.table, ""), self._number(written, "plus")),
            "event": lambda: self._run_event(given[keys[verb]], others=False),
            "others": lambda: self._run_event(given[keys[verb]], others=True),
            "start": lambda: self._start(written),
            "reach": lambda: Reach(find_name("milestone", given[keys[verb]], self._known.milestones)),
            "note": lambda: Note(written.read("note", _line, "")),
        }
        return (readers[verb](),)

    def _number(self, written: MappingReader, key: str) -> str:
        return written.read(key, self._known.expression, "0")

    def _named(self, written: MappingReader, meaning: Meaning) -> str:
        if "as" not in written:
            raise InvalidInput("Give it a name with 'as', such as 'as: nerve'.")
        return written.read("as", lambda name: self._known.declare(name, meaning), "")

    def _dice(self, written: object) -> str:
        text = read_text(written).lower()
        if is_a_name(text):
            return find_name("dice field", text, self._known.called("dice"), "here")
        if used := next((word for word in re.findall(r"\w+", text) if word in self._known.meanings), None):
            raise InvalidInput(f"Dice cannot have {used} in them. Roll them first, and add it to the roll's name.")
        return str(parse_dice(text))

    def _pool(self, written: MappingReader) -> Pool:
        size, die = self._number(written, "pool"), written.read("of", _die, None)
        if die is None or "count" not in written or die != Dice(1, die.sides):
            raise InvalidInput("A pool needs one kind of die and the faces to count, such as 'of: d6, count: 5-6'.")
        faces = written.read("count", lambda text: _faces(text, die.sides), (1, 1))
        return Pool(size, die.sides, faces, self._named(written, "number"))

    def _amounts(self, written: object) -> tuple[Amount, ...]:
        given = mapping(written, "counters and amounts, such as {stress: 1}")
        amounts = MappingReader(given, "counter", (*self._known.counters, *self._known.called("member")), "")
        if not (read := amounts.each_value(self._amount)) or len(read) < len(given):
            raise InvalidInput("Give each counter an amount, such as {stress: 1}.")
        return tuple(read.values())

    def _amount(self, counter: str, written: object) -> Amount:
        text = plain_text(read_text(written)).lower() if isinstance(written, str) else ""
        sign, unsigned = "-" * text.startswith("-"), text.lstrip("+- ") if text[1:2] not in "+-" else text
        if unsigned in self._known.called("dice") or _DICE_LIKE.match(unsigned):
            return Amount(counter, sign + self._dice(unsigned), rolled=True)
        return Amount(counter, self._known.expression(written))

    def _if(self, written: MappingReader) -> If:
        if "then" not in written and "else" not in written:
            raise InvalidInput("Say what follows from this 'if' with 'then', in line with it.")
        test = written.read("if", self._known.expression, "")
        return If(test, written.read("then", self.actions, ()), written.read("else", self.actions, ()))

    def _run_event(self, given: Mapping[str, Any], others: bool) -> RunEvent:
        key = next((key for key in given if folded(str(key)) == "do"), None)
        if key is None:
            raise InvalidInput("Name the event with 'do', such as {do: scare, modifier: -1}.")
        with at(given, key):
            event = find_name("event", given[key], self._known.events)
        fields = self._known.events[event]
        written = MappingReader(given, "field", ("do", *fields), f"in {event}")
        if missing := [name for name, field in fields.items() if field.required and name not in written]:
            raise InvalidInput(f"{event} needs {' and '.join(missing)}.")
        if others and "duration" in fields and fields["duration"].required:
            raise InvalidInput(f"{event} takes time, and only what happens at once can pass to the others.")
        read = written.each_value(lambda name, value: self._argument(fields[name], value), fields)
        values, computed, copied = (
            tuple((name, value) for name, (how, value) in read.items() if how == wanted)
            for wanted in ("value", "computed", "copied")
        )
        return RunEvent(event, values, computed, copied, others)

    def _argument(self, field: Field, written: object) -> tuple[Literal["value", "computed", "copied"], Any]:
        name = written.lower() if isinstance(written, str) else ""
        if name not in field.choices and self._known.meanings.get(name, "number") not in ("number", "member"):
            return "copied", name
        try:
            value = read_value(field, written)
        except InvalidInput:
            if field.kind in ("number", "flag", "dice", "loss") and name and whole_number(name) is None:
                return "computed", self._known.expression(written)
            raise
        return "value", show_value(value) if isinstance(value, tuple) else value

    def _choose(self, written: MappingReader) -> Actions:
        """Where an option has actions of its own, they become an `if` for it."""
        group = written.read("choose", self._group, "")
        options = dict(MEMBER_POLICIES) if group else written.read("choose", _options, {})
        if "as" not in written:
            raise InvalidInput("Give the choice a name with 'as'. Scenarios answer it by that name.")
        name = written.read("as", read_name, "")
        choice = Choice(
            name,
            written.read("ask", _line, f"{name.replace('_', ' ').capitalize()}: which is it to be?"),
            tuple((option, _line(meaning) if isinstance(meaning, str) else "") for option, meaning in options.items()),
            written.read("assume", lambda typed: find_name("answer", _option(typed), options), next(iter(options))),
            "player"
            if written.read("by", lambda who: find_name("chooser", who, ("gm", "player")), "gm") != "gm"
            else "gm",
            open=bool(group),
        )
        choose = Choose(choice, group)
        self._named(written, _meaning_of(choose))
        values = answer_values(choice)
        branches = {option: listed for option, listed in options.items() if isinstance(listed, list | Mapping)}
        return choose, *(If(f"{name} == {values[option]!r}", self.actions(do)) for option, do in branches.items())

    def _group(self, written: object) -> str:
        if isinstance(written, Mapping | list):
            return ""
        if not self._known.groups:
            raise InvalidInput("List the options, such as 'choose: [endure, flinch]', and put any question in 'ask'.")
        return find_name("group of counters", written, self._known.groups)

    def _start(self, written: MappingReader) -> StartCondition:
        name = written.read("start", lambda name: tidy_name("condition", read_text(name)), "")
        lasts = written.read("lasts", _lasts, "")
        return StartCondition(name, lasts, self._number(written, "modifier"), written.read("text", _line, ""))


def _meaning_of(choose: Choose) -> Meaning:
    if choose.group:
        return "member"
    values = answer_values(choose.choice)
    return tuple(values) if any(isinstance(value, str) for value in values.values()) else "number"


def _options(written: Any) -> dict[str, object]:
    pairs = written.items() if isinstance(written, Mapping) else [(option, "") for option in written]
    options = {_option(option): meaning for option, meaning in pairs}
    if not 2 <= len(options) == len(written) <= MAX_OPTIONS:
        raise InvalidInput(f"A choice needs 2 to {MAX_OPTIONS} options, all different.")
    return options


def _option(written: object) -> str:
    word = tidy_name("option", read_text(written)).lower()
    return {"true": "yes", "false": "no"}.get(word, word)


def _die(written: object) -> Dice:
    return parse_dice(f"d{written}" if isinstance(written, int) else read_text(written))


def _faces(written: object, sides: int) -> tuple[int, int]:
    if match := _FACES.fullmatch(plain_text(read_text(written)).lower()):
        first, last, and_up, and_down = match.groups()
        low, high = 1 if and_down else int(first), sides if and_up else int(last or first)
        if 1 <= low <= high <= sides:
            return low, high
    raise InvalidInput(f"{quoted(written)} is not a face or a range of faces of a d{sides}. Write 1, 5-6 or 5+.")


def _lasts(written: object) -> str:
    parse_lasts(read_text(written))
    return read_text(written)


def _line(written: object) -> str:
    return " ".join(read_text(written).split())
