import pytest

from witsend.core.errors import InvalidInput
from witsend.core.values.assignments import read_assignments, read_exceptions, read_pairs, split_assignments


def test_a_line_from_a_chat_reads_as_the_words_from_a_shell_do():
    line = 'dark, modifier = -2 Ada:victim=loved \u201cBram Stone\u201d: alone threat="the thing: big"'
    words = ["dark", "modifier=-2", "Ada:victim=loved", "Bram Stone:alone", "threat=the thing: big"]
    assert list(split_assignments(line)) == words
    assert read_assignments(words) == (
        {"dark": True, "modifier": "-2", "threat": "the thing: big"},
        {"Ada": {"victim": "loved"}, "Bram Stone": {"alone": True}},
    )


@pytest.mark.parametrize(
    ("read", "items", "message"),
    [
        (read_assignments, ["Ada:dark", "Ada:dark=no"], "given twice"),
        (read_exceptions, ["victim=loved"], "does not say who"),
        (read_pairs, ["iq"], "not NAME=VALUE"),
    ],
)
def test_slips_are_named(read, items, message):
    with pytest.raises(InvalidInput, match=message):
        read(items)
