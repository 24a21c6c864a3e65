from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from witsend.core.dice import THREE_D6, Dice, chances, parse_dice
from witsend.core.errors import InvalidInput
from witsend.core.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES
from witsend.core.values.loss import parse_loss

DICE_LIKE = st.text("0123456789dD+- \u2212\u0663.x()%", max_size=12) | st.text(max_size=12)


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
        ("3 d6", Dice(3)),
        ("1W6", Dice(1)),
        ("2k10\u00a0\u2013 1", Dice(2, 10, -1)),
        ("d%", Dice(1, 100)),
        ("2+1d4", Dice(1, 4, 2)),
        ("10-1d6", Dice(1, add=10, times=-1)),
        ("1d6+1d6", Dice(2)),
        ("1d6 + 1d4 + 1", Dice(1, add=1, others=(4,))),
        ("3dx2", Dice(3, times=2)),
        ("1d10 \u00d7 10", Dice(1, 10, times=10)),
        ("2*1d4", Dice(1, 4, times=2)),
        ("3dx2+1", Dice(3, add=1, times=2)),
        ("2d+1x2", Dice(2, add=2, times=2)),
        ("(1d6+1d4)x3", Dice(1, times=3, others=(4,))),
        ("d66", Dice(2, digits=True)),
    ],
)
def test_dice_read_as_people_write_them(written, dice):
    assert parse_dice(written) == dice


@pytest.mark.parametrize(
    "written",
    [
        "",
        "d",
        "-1",
        "0d6",
        "1d1",
        "1 2d6",
        "1d6+",
        "-1d6",
        "1d6-1d4",
        "1d6+1d4x2",
        "2x(1d6",
        "1d6x9999",
        "1.5",
        "\u0663d6",
        "9" * 5000,
    ],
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
        *((Dice(2), typed, (11, (6, 5))) for typed in ("6 5", "6,5", "6, 5", "6+5", "6/5", "6 and 5")),
        (Dice(2, highest=True), "2 6", (6, (2, 6))),
        (Dice(2, 10), "0 3", (13, (10, 3))),
        (Dice(1, others=(4,)), "3 6", (9, (3, 6))),
        *((Dice(1, 100), typed, (47, ())) for typed in (47, "40 7", "7+40", "4 7")),
        *((Dice(1, 100), typed, (100, ())) for typed in (100, "00", "00 0", "0 0")),
        *((Dice(1, 100), typed, (7, ())) for typed in ("07", "00 7", "0 7")),
        (Dice(2, digits=True), "3 6", (36, (3, 6))),
        (Dice(3, hits=(1, 1)), "1 4 1", (2, (1, 4, 1))),
        (Dice(3, hits=(1, 1)), 0, (0, ())),
        (Dice(1, hits=(5, 6)), 6, (1, (6,))),
    ],
)
def test_a_real_roll_is_a_total_or_faces_before_any_add(dice, typed, read):
    assert dice.read(typed) == read


@pytest.mark.parametrize(
    ("dice", "typed"),
    [
        *((THREE_D6, typed) for typed in (2, 19, "4+5", "7+1+1", "0+5+5", "-5", "")),
        (Dice(3, highest=True), 7),
        (Dice(1), "2 6"),
        (Dice(1, others=(4,)), "5 6"),
        (Dice(2, digits=True), 17),
        *((Dice(1, 100), typed) for typed in (0, 101, "45 7", "40 10")),
    ],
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


@pytest.mark.parametrize(
    "dice",
    [
        Dice(1, 20),
        Dice(3),
        Dice(4, 3),
        Dice(3, highest=True),
        Dice(2, others=(4,)),
        Dice(2, digits=True),
        Dice(3, hits=(5, 6)),
    ],
    ids=str,
)
def test_chances_agree_with_counting_every_throw(dice):
    throws = list(product(*(range(1, sides + 1) for sides in dice.each_die)))
    counted = Counter(map(dice.total_of, throws))
    assert sorted(counted) == list(dice.totals)
    assert dict(chances(dice)) == {total: count / len(throws) for total, count in counted.items()}


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        (Dice(2, highest=True), "2d6 and take the highest"),
        (Dice(1, add=2), "1d6 (the +2 is added for you)"),
        (Dice(4, hits=(1, 1)), "4d6 and give the faces, or the number of 1s"),
    ],
)
def test_dice_say_what_to_roll(dice, words):
    assert dice.what_to_roll == words


@pytest.mark.parametrize(("written", "ends"), [("3dx2+1", (7, 37)), ("10-1d6", (4, 9)), ("d66", (11, 66)), (5, (5, 5))])
def test_the_least_and_most_that_dice_give(written, ends):
    assert (parse_dice(written).least, parse_dice(written).most) == ends


@pytest.mark.parametrize(
    ("written", "loss"),
    [("0/1d6", "0/1d6"), ("1D4 / 1D10+1", "1d4/1d10+1"), ("SAN 1/1d8", "1/1d8"), ("1/1W6 SAN", "1/1d6"), (3, "0/3")],
)
def test_a_loss_has_a_side_for_success_and_one_for_failure(written, loss):
    assert str(parse_loss(written)) == loss


@pytest.mark.parametrize("written", ["", "SAN", "1/", "/1d6", "0/1/2", "-1/2"])
def test_what_is_not_a_loss_is_refused(written):
    with pytest.raises(InvalidInput):
        parse_loss(written)
