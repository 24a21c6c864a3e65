"""A sample party, and the horrors that wait for it."""

from witsend.core.rule_set import Demo
from witsend.rules.bonds.losses.checks import Check, Lose

DEMO = Demo(
    party={
        "Ada": {"pow": 14, "cha": 11, "bonds": "Sister, Chess club 7"},
        "Bram": {"pow": 10, "cha": 8, "bonds": "Daughter, Old sergeant 5", "san": 44, "marks violence": 2},
        "Cleo": {"pow": 12, "cha": 14, "bonds": "Husband, Choir, Mother 9"},
        "Dov": {"pow": 13, "cha": 9, "bonds": "Twin brother", "unnatural": 12, "san": 47, "disorders": "Insomnia"},
        "Esme": {"pow": 9, "cha": 12, "bonds": "Best friend, Landlady 6"},
    },
    horrors={
        "The body in the pump house": Check(loss="0/1d4", source="violence"),
        "The door locks behind them": Check(loss="0/1d4", source="helplessness"),
        "The tide ledger": Lose(amount="1d4"),
        "The drowned get up": Check(loss="1/1d8"),
        "What lives in the cistern": Check(loss="1d4/1d12"),
    },
)
