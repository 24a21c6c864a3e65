"""What a failed breakdown roll does to a character: the GM's choice (S13)."""

import math

from msgspec import structs

from witsend.core.actions.lengths import parse_lasts
from witsend.core.dice import D6
from witsend.core.facts import Choice, Condition
from witsend.core.game_time import MINUTE, format_duration
from witsend.core.rows import suffer_row
from witsend.rules.gurps.conditions import condition
from witsend.rules.stability.sheet import Turn

SOURCE = "breakdown"
TABLE = "breakdown"

# Seconds for each point of the margin of failure.
_KINDS: dict[str, dict[str, float]] = {
    "debilitating": {"dazed": 2, "hallucinating": 2, "paralysed": 0.75, "unconscious": 0.5},
    "irritating": {
        "drunk": 25 * MINUTE,
        "nauseated": 14 * MINUTE,
        "moderate pain": 25 * MINUTE,
        "severe pain": 12 * MINUTE,
        "terrible pain": 8 * MINUTE,
        "stunned": 50 * MINUTE,
    },
}
_SECONDS = _KINDS["debilitating"] | _KINDS["irritating"]
OUT_OF_ACTION = ("debilitating", "dazed", "paralysed", "unconscious", "stunned")
"""The forms that leave no actions (G10)."""

_WITHOUT_TABLE = Choice(
    "breakdown",
    "What form does the breakdown take?",
    (
        ("debilitating", "out of action for some seconds: dazed, unless you name another"),
        ("irritating", "hampered for minutes or hours: drunk, unless you name another"),
        ("disadvantage", "a mental disadvantage for some minutes"),
        ("lsp", "1d LSP and nothing else"),
        *((name, f"{kind}: {condition(name, None).effect}") for kind, names in _KINDS.items() for name in names),
    ),
    assumed="disadvantage",
)
CHOICE = structs.replace(_WITHOUT_TABLE, options=(*_WITHOUT_TABLE.options, ("table", "roll on your own table")))


def chosen_form(turn: Turn) -> str:
    return turn.choose(CHOICE if TABLE in turn.tables else _WITHOUT_TABLE)


def may_change_the_mind(turn: Turn) -> bool:
    """For a forecast, which knows the form that every breakdown takes. Most only give a condition."""
    form = CHOICE.answer_for(turn.answer_in_advance(CHOICE)) or CHOICE.assumed
    return form not in ("disadvantage", *_KINDS, *_SECONDS)


def break_down(turn: Turn, form: str, margin: int) -> int:
    """Put the character under this form of breakdown, and return the LSP that it costs."""
    if form == "lsp":
        return turn.roll("breakdown LSP", D6)
    if form == "disadvantage":
        _take_disadvantage(turn, margin)
    elif form == "table" and TABLE in turn.tables:
        row = turn.roll_on(TABLE)
        # First aid ends everything from SOURCE, and must not end what a row gives for good.
        suffer_row(turn, "S13", row, SOURCE if parse_lasts(row.lasts) else "lasting breakdown")
    elif form in _KINDS:
        first, *others = _KINDS[form]
        turn.afflict("S13", condition(first, _length(first, margin), SOURCE))
        lengths = ", ".join(f"{name} for {format_duration(_length(name, margin))}" for name in others)
        turn.remind_gm("S13", f"Or, if you prefer: {lengths}.")
    elif form in _SECONDS:
        turn.afflict("S13", condition(form, _length(form, margin), SOURCE))
    return 0


def _length(name: str, margin: int) -> int:
    return math.ceil(margin * _SECONDS[name])


def _take_disadvantage(turn: Turn, margin: int) -> None:
    effect = f"a mental disadvantage worth {-5 * max(1, margin // 3)} points, of the GM's choosing"
    turn.afflict("S13", Condition("temporary disadvantage", effect, margin * MINUTE, SOURCE))
    turn.remind_gm("S13", "In a battle, try Combat Paralysis, Cowardice or Post-Combat Shakes.")
