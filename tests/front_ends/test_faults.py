"""Faults that GMs have reported against other tools, ruled out in the terminal, on the web table and on Discord.

A stale or repeated submit takes another form in each, so it is tested there: in `cli/test_commands.py`,
`web/test_pages.py` and `bot/test_buttons.py`.
"""

import re
from typing import NamedTuple

import pytest

from witsend import Campaign
from witsend.core.facts import Rolled
from witsend.rules import PACKAGES


class Scare(NamedTuple):
    """A check that goes badly, and leaves a condition behind."""

    sheet: dict
    event: str
    fields: dict
    dice: str
    counters: dict
    """As the rules leave them."""
    faces: str
    """The same dice, with the first roll as its faces."""
    impossible: str
    lucky: str
    """A first roll that passes."""


SCARES = {
    "stability": Scare({"iq": 10, "sp": 5}, "fear", {"modifier": -3}, "16", {"sp": 2, "lsp": 0}, "4+6+6", "19", "3"),
    "fearfulness": Scare({"iq": 10}, "fright", {}, "15,3", {"fearfulness": 2}, "4+5+6,3", "19", "3"),
    "demonlord": Scare(
        {"will": 10}, "horror", {"intensity": "severe"}, "12,3,2", {"insanity": 2}, "12,3,2", "21", "19"
    ),
    "cypher": Scare(
        {"intellect": 12, "edge": 1},
        "attack",
        {"damage": 7, "level": 5, "effort": 1},
        "9",
        {"pool": 3, "track": 1},
        "9",
        "21",
        "18",
    ),
    "bonds": Scare(
        {"pow": 10, "san": 45, "breaking_point": 20},
        "check",
        {"loss": "0/1d10"},
        "71,9",
        {"san": 36, "wp": 10, "breaking_point": 20},
        "71,9",
        "101",
        "12",
    ),
}


@pytest.fixture(params=PACKAGES)
def rules(request):
    return request.param


@pytest.fixture
def scare(rules):
    return SCARES[rules]


def standing(gm, name="Ada"):
    return gm.campaign.status().characters[name]


def counters(gm, name="Ada"):
    """Those that every character has."""
    return {key: standing(gm, name).counters[key] for key in gm.campaign.rules.counters}


def facts(report):
    return {telling.character: telling.facts for telling in report.results}


def rolls(gm, entry):
    answers = gm.campaign.amendable(entry).answers
    return {name: [one.total for one in given if isinstance(one, Rolled)] for name, given in answers.items()}


async def test_one_action_gives_one_result_and_undo_takes_all_of_it_back(sit_down, rules, scare, tmp_path):
    gm = await sit_down(rules, Ada=scare.sheet, Bram=scare.sheet)
    gm.campaign.backup(tmp_path / "library.witsend")
    library, dice = Campaign.open(tmp_path / "library.witsend"), {"Ada": scare.dice, "Bram": scare.dice}
    before = library.state()
    expected = library.do(scare.event, fields=scare.fields, dice=dice)

    await gm.do(scare.event, dice, **scare.fields)
    assert facts(gm.campaign.log(by_event=True)[-1]) == facts(expected)
    entries = gm.campaign.last_entry() - expected.entry + 1
    assert counters(gm) == scare.counters
    assert standing(gm).conditions

    await gm.do("wait", {"Ada": ""}, duration="2h")
    assert gm.campaign.status().clock >= 7200
    await gm.undo()
    assert gm.campaign.state() == library.state()
    for _ in range(entries):
        await gm.undo()
    assert gm.campaign.state() == before


async def test_a_secret_costs_the_same_and_changes_nothing_that_a_player_sees(sit_down, rules, scare):
    gm = await sit_down(rules, Ada=scare.sheet, Bram=scare.sheet)
    gm.campaign.configure(players_see="numbers")
    unaware = await gm.seen_by_ada()
    await gm.do(scare.event, {"Ada": scare.dice}, secret=True, **scare.fields)
    await gm.do("wait", {"Bram": ""}, secret=True, duration="1h")
    assert counters(gm) == scare.counters
    assert await gm.seen_by_ada() == unaware
    await gm.do(scare.event, {"Bram": scare.dice}, **scare.fields)
    assert await gm.seen_by_ada() != unaware


async def test_real_dice_are_taken_and_one_roll_can_be_replaced(sit_down, rules, scare):
    gm = await sit_down(rules, Ada=scare.sheet, Bram=scare.sheet)
    entry = gm.campaign.last_entry() + 1
    assert "cannot be rolled" in await gm.do(scare.event, {"Ada": scare.impossible}, **scare.fields)
    assert gm.campaign.last_entry() == entry - 1

    await gm.do(scare.event, {"Ada": scare.faces, "Bram": scare.dice}, **scare.fields)
    assert counters(gm) == scare.counters
    rolled = rolls(gm, entry)

    await gm.replace_roll(entry, "Bram", 1, scare.lucky)
    assert counters(gm) == scare.counters != counters(gm, "Bram")
    kept = rolls(gm, entry)
    assert kept["Ada"] == rolled["Ada"]
    assert kept["Bram"] == [int(scare.lucky), *rolled["Bram"][1 : len(kept["Bram"])]]


async def test_history_names_the_cause_and_no_flag_sticks(sit_down, rules, scare):
    gm = await sit_down(rules, Ada=scare.sheet)
    calm = standing(gm)
    gm.campaign.save_horror("The body in the cellar", scare.event, scare.fields)
    await gm.do("The body in the cellar", {"Ada": scare.dice})
    assert "The body in the cellar" in await gm.history("Ada")
    assert standing(gm).band.name.lower() in (await gm.status()).lower()
    assert standing(gm).band != calm.band

    await gm.set("Ada", **{name: calm.counters[name] for name in scare.counters})
    for condition in standing(gm).conditions:
        await gm.set("Ada", end=condition.name)
    assert (standing(gm).band, standing(gm).conditions) == (calm.band, ())


async def test_importing_again_keeps_what_was_played(sit_down, rules, scare):
    gm = await sit_down(rules, Ada=scare.sheet)
    played = gm.campaign.do(scare.event, fields=scare.fields, dice=scare.dice)
    field, was = next(iter(scare.sheet.items()))
    assert f"{was} to 14" in await gm.bring_in("party.csv", f"name,{field}\nAda,14\n".encode())
    assert standing(gm).sheet[field] == 14
    assert gm.campaign.log("Ada")[-2].results == played.results
    await gm.bring_in("party.csv", f"name,{field}\nAda,{was}\n".encode())
    assert counters(gm) == scare.counters


async def test_twelve_long_names_are_all_told_and_charged_once(sit_down):
    scare, names = SCARES["demonlord"], [letter * 100 for letter in "ABCDEFGHIJKL"]
    gm = await sit_down("demonlord", **dict.fromkeys(names, scare.sheet))
    told = await gm.do(scare.event, dict.fromkeys(names, scare.dice), **scare.fields)
    assert all(name in told and counters(gm, name) == scare.counters for name in names)


async def test_a_trait_halves_single_party_and_saved_checks_alike(sit_down):
    grounded = {"iq": 10, "grounded": 2}
    gm = await sit_down("stability", Ada=grounded, Bram=grounded, Cleo=grounded, Dov={"iq": 10})
    gm.campaign.save_horror("Whispers", "attack", {"damage": 4})
    await gm.do("attack", {"Ada": ""}, damage=4)
    await gm.do("attack", {"Bram": "", "Dov": ""}, damage=4)
    await gm.do("Whispers", {"Cleo": ""})
    assert [standing(gm, name).counters["sp"] for name in ("Ada", "Bram", "Cleo", "Dov")] == [8, 8, 8, 6]


async def test_each_step_towards_madness_is_shown_and_insanity_stops_at_will(sit_down):
    gm = await sit_down("demonlord", Ada={"will": 11, "insanity": 10})
    told = await gm.do("gain", {"Ada": "3,14"}, amount=5)
    assert re.search(r"(?s)Insanity 10 to 11.*Fate roll: 3 on 1d6.*: 14 on 1d20", told)
    assert standing(gm).counters == {"insanity": 11}


async def test_sp_goes_below_zero_and_heals_only_to_the_cap(sit_down):
    gm = await sit_down("stability", Ada={"iq": 10})
    await gm.do("lose", {"Ada": "15,2"}, sp=9, choose={"breakdown": "lsp"})
    assert standing(gm).counters == {"sp": -3, "lsp": 4}
    await gm.do("rest", {"Ada": ""}, duration="12h")
    assert standing(gm).counters == {"sp": 6, "lsp": 4}


async def test_the_cap_is_shown_when_it_decides_a_roll(sit_down):
    gm = await sit_down("fearfulness", Ada={"iq": 10, "will": 16})
    assert re.search("rolled 14 against .*capped at 13.*failure by 1", await gm.do("fright", {"Ada": "14,5"}))


async def test_the_gms_own_table_is_checked_and_then_used(sit_down):
    gm = await sit_down("stability", Ada={"iq": 10})
    table = b"table: breakdown\ndice: 1d6\nrows:\n- {roll: 1-3, name: Hides}\n- {roll: %b, name: Flees}\n"
    assert re.search("(?s)overlaps .* on 3.*no row covers 6", await gm.bring_in("mine.yaml", table % b"3-5"))
    await gm.bring_in("mine.yaml", table % b"4-6")
    assert "Flees" in await gm.do("lose", {"Ada": "15,5"}, sp=9, choose={"breakdown": "table"})


async def test_both_sides_of_every_critical_boundary(sit_down):
    """Under these rules a critical success costs nothing, and a critical failure costs LSP."""
    gm = await sit_down("stability", Ada={"iq": 10, "will": 20})
    for target, plain, critical in ((10, 5, 4), (15, 6, 5), (16, 7, 6), (16, 17, 18), (15, 16, 17), (6, 15, 16)):
        for rolled in (plain, critical):
            told = await gm.do("fear", {"Ada": str(rolled)}, modifier=target - 20)
            assert ("critical" in told.lower()) == (rolled == critical)
            assert bool(standing(gm).counters["lsp"]) == (rolled == critical > 6)
            gm.campaign.undo()
