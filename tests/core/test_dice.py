from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from witsend.core.dice import THREE_D6, Dice, chances, parse_dice
from witsend.core.errors import InvalidInput
from witsend.core.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES

DICE_LIKE = st.text("0123456789dD+- \u2212\u0663.x", max_size=12) | st.text(max_size=12)


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("3d6", Dice(3)),
        ("3d", Dice(3)),
        ("d20", Dice(1, 20)),
        (" 2D + 1 ", Dice(2, add=1)),
        ("1d\u22122", Dice(1, add=-2)),
        ("7", Dice(0, add=7)),
        (0, Dice(0)),
    ],
)
def test_dice_read_as_people_write_them(written, dice):
    assert parse_dice(written) == dice


@pytest.mark.parametrize(
    "written", ["", "d", "-1", "0d6", "1d1", "3 d6", "1d6+", "1d6+1d6", "1.5", "\u0663d6", "9" * 5000]
)
def test_what_is_not_dice_is_refused(written):
    with pytest.raises(InvalidInput):
        parse_dice(written)


@pytest.mark.parametrize(
    ("form", "limit"), [("{}d6", MAX_DICE), ("1d{}", MAX_SIDES), ("{}", MAX_NUMBER), ("1d6-{}", MAX_NUMBER)]
)
def test_limits(form, limit):
    assert str(parse_dice(form.format(limit))) == form.format(limit)
    with pytest.raises(InvalidInput, match=f"{limit:,}"):
        parse_dice(form.format(limit + 1))


@settings(max_examples=300)
@given(DICE_LIKE)
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        dice = parse_dice(text)
    except InvalidInput:
        return
    assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize(
    ("dice", "typed", "read"),
    [
        (THREE_D6, 3, (3, ())),
        (THREE_D6, "18", (18, ())),
        (THREE_D6, "4 + 5+3", (12, (4, 5, 3))),
        (Dice(1, add=5), 1, (1, ())),
        (Dice(3, highest=True), "2+5+1", (5, (2, 5, 1))),
    ],
)
def test_a_real_roll_is_a_total_or_faces_before_any_add(dice, typed, read):
    assert dice.read(typed) == read


@pytest.mark.parametrize(
    ("dice", "typed"),
    [*((THREE_D6, typed) for typed in (2, 19, "4+5", "7+1+1", "0+5+5", "-5", "")), (Dice(3, highest=True), 7)],
)
def test_an_impossible_roll_is_refused(dice, typed):
    with pytest.raises(InvalidInput):
        dice.read(typed)


@settings(max_examples=300)
@given(DICE_LIKE)
def test_any_typed_roll_is_refused_or_possible(text):
    try:
        total, _ = THREE_D6.read(text)
    except InvalidInput:
        return
    assert 3 <= total <= 18


@pytest.mark.parametrize("dice", [Dice(1, 20), Dice(3), Dice(4, 3), Dice(3, highest=True)], ids=str)
def test_chances_agree_with_counting_every_throw(dice):
    throws = list(product(range(1, dice.sides + 1), repeat=dice.count))
    counted = Counter(map(max if dice.highest else sum, throws))
    assert dict(chances(dice)) == {total: count / len(throws) for total, count in counted.items()}
