"""Actions as a GM would write them, for a file or a page to show, and in words, for a rulebook."""

import re
from collections.abc import Iterator
from typing import Any

from witsend.core.actions.model import (
    Action,
    Actions,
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
)
from witsend.core.names import capitalised
from witsend.core.values import whole_number


def write_actions(actions: Actions) -> list[dict[str, Any]]:
    """What `read_actions` reads back the same."""
    return [{key: value for key, value in _written(action).items() if value not in ("", [])} for action in actions]


def actions_in_words(actions: Actions) -> str:
    """One sentence, without its full stop."""
    return "; ".join(map(_in_words, actions)) or "nothing happens"


def actions_in_lines(actions: Actions, within: str = "") -> Iterator[str]:
    """A numbered outline, in which 2.1 is the first thing that follows from the `if` at 2."""
    number = 0
    for action in actions:
        for words, inner in _ways(action):
            number += 1
            yield f"{within}{number}. {capitalised(words)}{'.' if inner is None else ':'}"
            yield from actions_in_lines(inner or (), f"{within}{number}.")


def _ways(action: Action) -> list[tuple[str, Actions | None]]:
    """Its words, with the actions that come under them. An `if` with two ways has two lines."""
    if not isinstance(action, If):
        return [(_in_words(action), None)]
    if not action.then:
        return [(f"unless {action.test}", action.otherwise)]
    return [(f"if {action.test}", action.then), *([("otherwise", action.otherwise)] if action.otherwise else [])]


def _written(action: Action) -> dict[str, Any]:
    match action:
        case Roll(dice, name):
            return {"roll": dice, "as": name}
        case Pool(size, sides, (low, high), name):
            return {"pool": _plain(size), "of": f"d{sides}", "count": _faces(low, high), "as": name}
        case Change(amounts, sets):
            return {"set" if sets else "change": {amount.counter: _plain(amount.text) for amount in amounts}}
        case If(test, then, otherwise):
            return {"if": test, "then": write_actions(then), "else": write_actions(otherwise)}
        case RollOn(table, plus):
            return {"table": table, "plus": _plain(plus) or ""}
        case RunEvent(event, values, computed, copied, others):
            return {"others" if others else "event": {"do": event, **dict(values + computed + copied)}}
        case Choose(choice, group):
            meanings = dict(choice.options)
            options = group or (meanings if any(meanings.values()) else list(meanings))
            return {
                "choose": options,
                "as": choice.name,
                "ask": choice.question,
                "by": choice.by,
                "assume": choice.assumed,
            }
        case StartCondition(name, lasts, modifier, text):
            return {"start": name, "lasts": lasts, "modifier": _plain(modifier) or "", "text": text}
    return {"reach": action.milestone} if isinstance(action, Reach) else {"note": getattr(action, "text", "")}


def _in_words(action: Action) -> str:
    match action:
        case Roll(dice, name):
            return f"roll {dice} as `{name}`"
        case Pool(size, sides, (low, high), name):
            return (
                f"roll a d{sides} for each point of {size}, and count those that show {_faces(low, high)} as `{name}`"
            )
        case Change():
            return " and ".join(_changes_in_words(action))
        case If(test, then, otherwise):
            return f"if {test} ({actions_in_words(then)})" + f", otherwise ({actions_in_words(otherwise)})" * bool(
                otherwise
            )
        case RollOn(table, plus):
            return f"roll on the {table} table" + f", adding {plus}" * (plus != "0")
        case RunEvent(event, values, computed, copied, others):
            given = ", ".join(f"{name} {value}" for name, value in values + computed + copied)
            return (
                f"{'everyone else in the scene goes' if others else 'go'} through `{event}`"
                + f" with {given}" * bool(given)
            )
        case Choose(choice, group):
            options = f"one {group} or none" if group else " or ".join(dict(choice.options))
            return f"the {'GM' if choice.by == 'gm' else 'player'} chooses {options} as `{choice.name}`"
        case StartCondition(name, lasts, modifier):
            return (
                f"{name} starts"
                + f", lasting {lasts}" * bool(lasts)
                + f", with a modifier of {modifier}" * (modifier != "0")
            )
    return (
        f"reach `{action.milestone}`"
        if isinstance(action, Reach)
        else f'say "{action.text if isinstance(action, Note) else ""}"'
    )


def _changes_in_words(change: Change) -> Iterator[str]:
    for amount in change.amounts:
        lowers = amount.text.startswith("-") and (amount.rolled or re.fullmatch(r"\w+|\([^()]*\)", amount.text[1:]))
        verb = "becomes" if change.sets else "falls by" if lowers else "rises by"
        yield f"{amount.counter} {verb} {amount.text[1:] if lowers and not change.sets else amount.text}"


def _plain(text: str) -> int | str:
    return text if (number := whole_number(text)) is None else number


def _faces(low: int, high: int) -> int | str:
    return low if low == high else f"{low}-{high}"
