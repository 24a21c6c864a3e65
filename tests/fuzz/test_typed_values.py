from functools import partial

import pytest

from tests.fuzz.odd_input import mistyped, read_or_refused
from witsend import stability
from witsend.adventure.chances import read_chance
from witsend.adventure.counter_tests import read_counter_test
from witsend.core.actions.lengths import parse_lasts
from witsend.core.fields import fields_of
from witsend.core.game_time import YEAR, parse_duration
from witsend.core.values import read_value
from witsend.planning.tuning.ranges import MAX_VALUES, read_range

TRIES = 2_000


def test_when():
    tests = mistyped(["< 5", ">= -2", "!= 0", "3", "1..4", "4 to -1", "\u2264 5.0"], TRIES)
    assert all(test.low <= test.high for test in read_or_refused(partial(read_counter_test, "sp"), tests))


def test_chance():
    chances = read_or_refused(read_chance, mistyped(["0.3", "30 %", ",5", "1e-5", "100%"], TRIES))
    assert all(0 <= chance <= 1 for chance in chances)


def test_lasts():
    typed = mistyped(["1d minutes", "2d6-1 s", "6h", "for good", "3days", "10d10 years", "1d10 x 10 hours"], TRIES)
    for length in filter(None, read_or_refused(parse_lasts, typed)):
        assert length.times.most * parse_duration(length.span, 1) <= 100 * YEAR


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("traits", ["Magery 2, Greed (9)", "Bad Temper (CR: 12) destabilizing 2 two-way", "Phobia (Cats) (no roll)"]),
        ("skills", ["Meditation-14", "Hidden Lore (Ghosts, old) 12; Dreaming: 9"]),
    ],
)
def test_traits_and_skills(name, texts):
    field = fields_of(stability.RULES.sheet_type)[name]
    for listed in read_or_refused(partial(read_value, field), mistyped(texts, TRIES)):
        assert read_value(field, listed) == listed


@pytest.mark.parametrize(
    ("event", "name", "texts"),
    [
        ("fear", "modifier", ["-6..2", "10..20 by 5", "1,3 to 5"]),
        ("fear", "body", ["mutilated..mutilated by 2", "mutilated"]),
        ("fear", "dark", ["true,false", "no..yes"]),
        ("rest", "duration", ["1h..8h", "1h..2h by 20m", "30m,1d..3d", "0..4 rounds"]),
        ("attack", "damage", ["1d..4d", "1d-2..1d+2", "1..9:2"]),
    ],
)
def test_the_range_of_a_sweep(event, name, texts):
    field = fields_of(stability.RULES.event_type(event))[name]
    for values in read_or_refused(lambda typed: read_range(field, typed, 1), mistyped(texts, TRIES // 2)):
        assert 0 < len(values) <= MAX_VALUES
        assert [read_value(field, value) for value in values] == values
