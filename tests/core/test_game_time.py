import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from witsend.core.errors import InvalidInput
from witsend.core.game_time import DAY, YEAR, format_clock, format_duration, parse_duration
from witsend.core.limits import MAX_YEARS

PIECES = ["1", "30", "0", ".5", "999999999999", " ", ",", " and ", "a ", "-", "h", "m", "d", "days", "rounds", "years"]


@pytest.mark.parametrize(
    ("written", "seconds"),
    [
        ("30m", 1800),
        ("8h", 28_800),
        ("1h30m", 5400),
        ("1.5 Hours", 5400),
        ("an hour and 5 minutes", 3900),
        ("3 days", 3 * DAY),
        ("2 weeks", 14 * DAY),
        ("6 months", 180 * DAY),
        ("1 year, 1 day", 366 * DAY),
        ("0", 0),
    ],
)
def test_t1_durations_read_as_people_type_them(written, seconds):
    assert parse_duration(written, 1) == seconds


def test_t1_a_round_is_as_long_as_the_game_says():
    assert [parse_duration("4 rounds", length) for length in (1, 10)] == [4, 40]


@pytest.mark.parametrize("written", ["", "8", "h", "-1h", "1:30", "3 fortnights", "8h later", "1e9s"])
def test_what_is_not_a_duration_is_refused(written):
    with pytest.raises(InvalidInput, match="not a duration"):
        parse_duration(written, 1)


def test_dice_are_not_a_duration():
    with pytest.raises(InvalidInput):
        parse_duration("1d6 hours", 1)


def test_the_longest_duration():
    assert parse_duration(f"{MAX_YEARS} years", 1) == MAX_YEARS * YEAR
    with pytest.raises(InvalidInput, match="too long"):
        parse_duration(f"{MAX_YEARS} years 1s", 1)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(max_size=12))
def test_any_text_is_refused_or_a_span_within_the_limit(text):
    try:
        seconds = parse_duration(text, 10)
    except InvalidInput:
        return
    assert 0 <= seconds <= MAX_YEARS * YEAR


@given(st.integers(0, MAX_YEARS * YEAR))
def test_a_formatted_span_reads_back(seconds):
    assert parse_duration(format_duration(seconds), 1) == seconds


def test_spans_and_the_clock_in_words():
    assert [format_duration(seconds) for seconds in (0, 5400, DAY + 5)] == ["0s", "1h 30m", "1 day 5s"]
    assert [format_clock(seconds) for seconds in (0, DAY + 3670)] == ["day 1, 00:00", "day 2, 01:01:10"]
