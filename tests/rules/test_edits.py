"""An edit to a sheet keeps the points lost, in every set."""

import pytest

from tests.subject import Subject


def edited(subject, *edits):
    """The mind after each sheet in turn."""
    sheet, mind = subject.sheet, subject.mind
    for values in edits:
        new = subject.rules.make_sheet(values, subject.options)
        sheet, mind = new, subject.rules.after_edit(sheet, new, mind)
    return mind


EDITS = [
    ("stability", {"iq": 15}, {"sp": 12, "lsp": 1}, {"iq": 1}, {"sp": 0, "lsp": 1}),
    ("stability", {"iq": 15}, {"sp": -50, "lsp": 9}, {"iq": 3}, {"sp": -60, "lsp": 9}),
    ("stability", {"iq": 10}, {"sp": 6, "lsp": 1}, {"iq": 10, "grit": 2}, {"sp": 8, "lsp": -1}),
    ("stability", {"iq": 10}, {"sp": -200, "lsp": 210}, {"iq": 12}, {"sp": -240, "lsp": 252}),
    ("fearfulness", {"iq": 12}, {}, {"iq": 12, "fearfulness": 3}, {"fearfulness": 3}),
    ("fearfulness", {"fearfulness": 2}, {}, {"fearfulness": 2, "bought_off": 2}, {"fearfulness": 2}),
    ("demonlord", {"will": 12}, {"insanity": 8}, {"will": 3}, {"insanity": 3}),
    ("cypher", {"intellect": 15}, {"pool": 5}, {"intellect": 3}, {"pool": 0, "track": 0}),
    ("cypher", {"intellect": 15}, {"pool": 5}, {"intellect": 17}, {"pool": 7, "track": 0}),
]


@pytest.mark.parametrize(("rules", "sheet", "counters", "edit", "expected"), EDITS)
def test_an_edit_keeps_the_points_lost_and_its_reverse_undoes_it(rules, sheet, counters, edit, expected):
    subject = Subject(rules, **sheet, **counters)
    assert subject.rules.counters_of(edited(subject, edit)) == expected
    assert edited(subject, edit, sheet) == subject.mind


def test_a_lost_grip_outlasts_an_edit_and_its_reverse():
    subject = Subject("stability", sp=2).do("lose", sp=2, dice=[9])
    assert not edited(subject, {"iq": 15}).without_grip
    assert edited(subject, {"iq": 15}, {}) == subject.mind


def test_what_an_edit_cut_off_is_forgotten_once_play_moves_the_counter():
    subject = Subject("demonlord", will=12, insanity=8)
    subject.mind = edited(subject, {"will": 3})
    subject.do("cure").do("gain")
    assert edited(subject, {"will": 12}).insanity == 3
