"""Cases worked out by hand, in which several rules meet. Each gives exactly the dice that the rules ask for."""

import pytest

from tests.rules.stability.helpers import character, points

CASES = {
    "Very Grounded halves only the extra SP of a maddening blow taken as LSP": (
        {"iq": 20, "grounded": 2},
        [("attack", {"damage": 3, "maddening": True, "sanity_blasting": True})],
        (16, 3),
    ),
    "an immune character takes the least that a collapse can give": (
        {"resistant": "immune"},
        [("lose", {"sp": 17, "dice": [4]})],
        (-12, 5),
    ),
    "a fragile grip survives a blow of half of S that a mark makes larger": (
        {"sp": 1},
        [("lose", {"sp": 1, "dice": [10]}), ("fugue", {}), ("lose", {"sp": 5})],
        (-7, 2),
    ),
    "Destabilizing adds to the LSP of a critical failure": (
        {"iq": 20, "traits": "Bad Temper (12) destabilizing 2"},
        [("self-control", {"trait": "bad_temper", "dice": [18]})],
        (16, 4),
    ),
    "a tech gap is left after Cultural Adaptability, and Broadminded helps only the first roll": (
        {"traits": "Cultural Adaptability, Language Talent, Broadminded"},
        [
            (
                "culture-shock",
                {"duration": "1 week", "distance": "alien", "tl": 10, "assimilating": True, "dice": [10, 9]},
            )
        ],
        (9, 1),
    ),
    "withdrawal halves Will before the low-SP penalty": (
        {"will": 15, "sp": 3},
        [("withdrawal", {"duration": "2 days", "dice": [5, 6]})],
        (2, 0),
    ),
    "the SP that a therapist costs comes back before the day's rolls": (
        {"lsp": 3},
        [("therapy", {"duration": "24h", "skill": 11, "tl": 9, "dice": [18, 11, 11]})],
        (7, 2),
    ),
    "other SP return at the usual pace before those lost in battle": (
        {"options": {"combat_stress": "slow"}},
        [("battle", {"injured": True}), ("lose", {"sp": 1}), ("rest", {"duration": "70m"})],
        (9, 0),
    ),
}


@pytest.mark.parametrize(("sheet", "events", "expected"), CASES.values(), ids=CASES)
def test_counters(sheet, events, expected):
    subject = character(**sheet)
    for event, fields in events:
        subject.do(event, **fields)
    assert points(subject) == expected
