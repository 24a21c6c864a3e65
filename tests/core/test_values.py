from fractions import Fraction
from typing import Annotated, Literal

import pytest

from witsend.core.errors import InvalidInput, UnknownName
from witsend.core.fields import About, Declared, fields_of, given_values, summary_of
from witsend.core.limits import MAX_LIST_LENGTH, MAX_NUMBER, MAX_TEXT_LENGTH
from witsend.core.values import build, parse_fraction


class Seance(Declared, frozen=True, kw_only=True):
    """Call up
    the dead.

    Not part of the summary.
    """

    candles: Annotated[int, About("How many are lit", 1, 13)]
    chairs: Annotated[int, About("Seats", follows="candles")] = 4
    at_night: Annotated[bool, About("After dark")] = False
    spirit: Annotated[Literal["kind", "very_angry"] | None, About("Who answers")] = None
    omen: Annotated[Literal[-3, 3], About("The signs")] = 3
    length: Annotated[str, About("How long", kind="duration")] = "1h"
    cost: Annotated[str | int, About("What it takes", kind="dice")] = 0
    question: Annotated[str, About("What is asked")] = ""
    guests: Annotated[tuple[str, ...], About("Who comes")] = ()

    def validate(self):
        if self.spirit == "kind" and self.omen < 0:
            raise InvalidInput("No kind spirit comes under a bad omen.")


def seance(**values):
    return build(Seance, {"candles": 1} | values)


def test_a_declaration_describes_its_fields():
    fields = fields_of(Seance)
    assert (
        " ".join(field.kind for field in fields.values()) == "number number flag choice choice duration dice text list"
    )
    assert [name for name, field in fields.items() if field.required] == ["candles"]
    assert (fields["at_night"].label, fields["spirit"].choices) == ("At night", ("kind", "very_angry"))
    assert summary_of(Seance) == "Call up the dead."


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("chairs", "\u22123", -3),
        ("chairs", 12.0, 12),
        ("chairs", "\u20132", -2),
        ("chairs", "- 2", -2),
        ("chairs", "1.4E+01", 14),
        ("chairs", "-2,00e+00", -2),
        ("cost", "1.0E+01", 10),
        ("cost", "2 + 1W4", "1d4+2"),
        ("guests", {"Ada": True, "Bram": False, "Cora": None}, ("Ada", "Cora")),
        ("at_night", "Yes", True),
        ("at_night", "off", False),
        ("spirit", "Very Angry", "very_angry"),
        ("omen", "-3", -3),
        ("cost", "2d", "2d6"),
        ("cost", "3", 3),
        ("question", " Who? \ud800", "Who? ?"),
        ("guests", "Ada, Bram (old, deaf); Cora", ("Ada", "Bram (old, deaf)", "Cora")),
        ("guests", "none", ()),
        ("length", None, "1h"),
    ],
)
def test_typed_values_are_read(name, typed, value):
    assert getattr(seance(**{name: typed}), name) == value


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("chairs", 1.5),
        ("chairs", True),
        ("at_night", "maybe"),
        ("spirit", "sad"),
        ("omen", 2),
        ("length", 8),
        ("cost", "-1"),
        ("question", []),
    ],
)
def test_a_bad_value_is_refused_under_the_name_of_its_field(name, typed):
    with pytest.raises(InvalidInput, match=f"^{name}: "):
        seance(**{name: typed})


@pytest.mark.parametrize(
    ("name", "most", "beyond"),
    [
        ("candles", 1, 0),
        ("candles", 13, 14),
        ("chairs", MAX_NUMBER, MAX_NUMBER + 1),
        ("chairs", -MAX_NUMBER, -MAX_NUMBER - 1),
        ("question", "x" * MAX_TEXT_LENGTH, "x" * (MAX_TEXT_LENGTH + 1)),
        ("guests", ("x",) * MAX_LIST_LENGTH, ("x",) * (MAX_LIST_LENGTH + 1)),
    ],
    ids=["low", "high", "number", "negative", "text", "list"],
)
def test_limits(name, most, beyond):
    assert getattr(seance(**{name: most}), name) == most
    with pytest.raises(InvalidInput):
        seance(**{name: beyond})


def test_a_field_follows_another_unless_given():
    assert [seance(candles=7).chairs, seance(candles=7, chairs=2).chairs] == [7, 2]


def test_fields_that_are_missing_misspelt_repeated_or_at_odds():
    with pytest.raises(InvalidInput, match="seance needs candles"):
        build(Seance, {})
    with pytest.raises(UnknownName, match="Did you mean 'chairs'"):
        seance(chiars=2)
    with pytest.raises(InvalidInput, match="given twice"):
        seance(**{"at_night": True, "at-night": True})
    with pytest.raises(InvalidInput, match="bad omen"):
        seance(spirit="kind", omen=-3)


def test_given_values_leave_out_defaults():
    assert given_values(seance(chairs=4, at_night=True)) == {"candles": 1, "at_night": True}


@pytest.mark.parametrize("typed", ["1.45E+01", "1E+99", "1,000"])
def test_what_is_not_clearly_a_whole_number_is_refused(typed):
    with pytest.raises(InvalidInput, match="not a whole number"):
        seance(chairs=typed)


@pytest.mark.parametrize("typed", ["1/2", "1 / 2", "0.5", "0,5", "50 %", "\u00bd"])
def test_a_share_is_read_however_it_is_written(typed):
    assert parse_fraction(typed) == Fraction(1, 2)


@pytest.mark.parametrize("typed", ["0", "1/0", "3/2", "50", "half"])
def test_a_share_is_above_0_and_at_most_1(typed):
    with pytest.raises(InvalidInput):
        parse_fraction(typed)
