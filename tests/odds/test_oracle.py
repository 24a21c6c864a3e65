"""The engine against `play` along every path, with each optimisation on and off."""

import pytest

from tests.subject import Subject as Character
from witsend.odds.oracle import disagreements
from witsend.odds.subject import Subject

FRAIL = {"iq": 14, "will": 9, "grit": 1, "sp": 6, "traits": "Bad Temper (12)"}
ONE_CHAIN_EACH = {
    "a collapse": ("stability", {"iq": 20, "will": 9, "sp": -18, "lsp": 5}, {}, [("lose", {"sp": 2})]),
    "a breakdown": (
        "stability",
        {"iq": 20, "sp": 2},
        {"breakdown": "lsp"},
        [("fear", {"threat": "ghouls"}), ("wait", {"duration": "1h"})],
    ),
    "a grip that is lost for nothing": (
        "stability",
        {"iq": 20, "sp": 2},
        {"breakdown": "stunned"},
        [("lose", {"sp": 11}), ("push", {"seconds": 2}), ("lose", {"sp": 11})],
    ),
    "a grip that is lost once": ("stability", {"iq": 20, "sp": 20}, {"breakdown": "LSP"}, [("lose", {"sp": 11})] * 3),
    "hazards and rest": (
        "stability",
        FRAIL,
        {},
        [
            ("attack", {"damage": "1d3", "hazard": "cold"}),
            ("spend", {"lsp": 2}),
            ("rest", {"duration": "50h", "indulgence": True}),
            ("mend", {}),
            ("heal", {"iq": 13}),
        ],
    ),
    "ordeals": (
        "stability",
        FRAIL | {"sp": 12},
        {},
        [("begin-strain", {}), ("withdrawal", {"duration": "60h"}), ("therapy", {"duration": "1 day", "skill": 12})],
    ),
    "half points": ("stability", {"iq": 16, "grounded": 2}, {}, [("attack", {"damage": "1d"})] * 3),
    "fearfulness": (
        "fearfulness",
        {"iq": 12, "fearfulness": 1},
        {},
        [("fright", {"threat": "ghouls"}), ("fright", {"threat": "ghouls"}), ("treatment", {"months": 2})],
    ),
    "going mad": ("demonlord", {"will": 9, "insanity": 8}, {}, [("gain", {}), ("wait", {"duration": "3 rounds"})]),
    "a long madness": ("demonlord", {"will": 9, "insanity": 8}, {}, [("gain", {}), ("wait", {"duration": "200s"})]),
    "fatigue after a fury": (
        "demonlord",
        {"will": 9, "insanity": 8, "fury_unleashed": True},
        {},
        [("gain", {}), ("wait", {"duration": "80s"}), ("horror", {"intensity": "minor"})],
    ),
    "madnesses": (
        "demonlord",
        {"will": 14},
        {},
        [
            ("add-madness", {"madness": "Hope and Despair"}),
            ("add-madness", {"madness": "Glooms"}),
            ("suppress", {"madness": "Glooms"}),
            ("wait", {"duration": "3h"}),
            ("horror", {}),
        ],
    ),
    "cypher": (
        "cypher",
        {"intellect": 12, "edge": 1},
        {},
        [("attack", {"damage": 7, "level": 5}), ("recovery", {}), ("attack", {"damage": 4, "level": 3})],
    ),
    "bonds": (
        "bonds",
        {"pow": 5, "cha": 4, "bonds": "Sister, Partner 3"},
        {},
        [("check", {"loss": "1/1d6", "source": "violence"}), ("lose", {"amount": 5}), ("sleep", {})],
    ),
    "never projecting": (
        "bonds",
        {"pow": 5, "bonds": "Sister"},
        {"project": "never"},
        [("lose", {"amount": "1d6"})] * 2,
    ),
    "dread": ("stability", FRAIL, {}, [("dread", {"level": 8, "monster_will": 12})]),
}


@pytest.mark.parametrize(("rules", "sheet", "choices", "events"), ONE_CHAIN_EACH.values(), ids=ONE_CHAIN_EACH)
def test_the_odds_are_those_of_playing_every_path(rules, sheet, choices, events):
    one = Character(rules, **sheet)
    chains = [one.rules.event(name, fields).chain() for name, fields in events]
    assert list(disagreements(Subject(one.rules, one.setting, choices), one.mind, chains, least=1e-7)) == []
