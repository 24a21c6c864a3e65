"""Options that hold one of the book's numbers, and saying so when a table plays by another."""

from typing import Any

from witsend.core.fields import fields_of
from witsend.core.turn import Turn
from witsend.core.values import value_in_words


def is_house_rule(turn: Turn[Any, Any], option: str) -> bool:
    field, value = fields_of(type(turn.options))[option], getattr(turn.options, option)
    if field.kind == "duration":
        return turn.seconds(value) != turn.seconds(field.default)
    return bool(value != field.default)


def note_house_rule(turn: Turn[Any, Any], rule: str, option: str) -> None:
    """For a rule to call where the option bears on the result. It tells nothing if the option is as in the book."""
    if is_house_rule(turn, option):
        field = fields_of(type(turn.options))[option]
        ours, books = value_in_words(getattr(turn.options, option)), value_in_words(field.default)
        turn.note(rule, f"{field.label}: {ours} by house rule, where the book has {books}.")
