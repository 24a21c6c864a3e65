"""Other people's real files, which are not ours to ship, against the values recorded for them."""

import json
from pathlib import Path

import pytest

from tests.formats.making import character_in, contents_of, refusal_of
from witsend import Campaign
from witsend.formats import read_path
from witsend.formats.characters.gcs.writing import with_stability
from witsend.rules import rule_set

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are not here")


def samples(*starts, folder=SAMPLES):
    manifest = folder / "MANIFEST.json"
    listed = json.loads(manifest.read_bytes()) if manifest.exists() else []
    return pytest.mark.parametrize(
        ("path", "expected"),
        [
            pytest.param(folder / each["file"], each["expected"], id=each["file"])
            for each in listed
            if each["file"].startswith(starts)
        ],
    )


@pytest.mark.parametrize("rules", [rule_set("stability"), rule_set("fearfulness")], ids=lambda rules: rules.name)
@samples("gcs/", "foundry-gurps/")
def test_gurps_characters(path, expected, rules):
    (found,) = read_path(path, rules).characters
    sheet = rules.make_sheet(found.sheet, rules.options_type())
    assert (found.name, sheet.iq, sheet.will, sheet.per) == tuple(
        expected[key] for key in ("name", "IQ", "Will", "Per")
    )
    assert found.sheet.get("tl") == (expected.get("TL") and int(expected["TL"]))
    levels = {trait["name"]: trait["levels"] for trait in expected["traits"]}
    assert (sheet.fearlessness, sheet.fearfulness) == (levels.get("Fearlessness", 0), levels.get("Fearfulness", 0))
    assert (sheet.unfazeable, sheet.combat_reflexes) == ("Unfazeable" in levels, "Combat Reflexes" in levels)
    self_control = {trait.name: trait.self_control for trait in sheet.traits if trait.self_control}
    assert self_control == {trait["name"]: trait["cr"] for trait in expected["self_control"]}
    for skill in expected.get("skills", []):
        name = skill["name"] + (f" ({skill['specialization']})" if skill.get("specialization") else "")
        # Version 1 has no levels, and its sample's skills are IQ/Average for one point.
        assert (name, skill["level"] or sheet.iq - 1) in [(known.name, known.level) for known in sheet.skills]
    assert not any(
        sheet.trait(name) for name in {"Chameleon", "Horizontal"} & {*expected.get("disabled_must_ignore", [])}
    )
    ours = sheet.will + sheet.fearlessness - sheet.fearfulness + 2 * sheet.combat_reflexes
    stored = expected.get("fright_check", ours)
    said = [remark for remark in found.remarks if "Fright Check" in remark]
    assert [f"Check {stored}," in remark and f"give {ours}." in remark for remark in said] == [True] * (stored != ours)


@samples("gcs/v2", "gcs/v4", "gcs/v5")
def test_scores_worked_out_without_calc_agree_with_gcs(path, expected):
    sheet = json.loads(path.read_bytes())
    for row in sheet["attributes"]:
        row.pop("calc", None)
    found = character_in(sheet).sheet
    assert (found["iq"], found["will"], found["per"]) == (expected["IQ"], expected["Will"], expected["Per"])


@samples("gcs/v2", "gcs/v4", "gcs/v5")
def test_stability_written_into_a_real_sheet_reads_back(path, expected):
    before = character_in(path.read_bytes())
    after = character_in(with_stability(path.read_bytes(), base_sp=14, grit=1, sp=-2, lsp=3))
    assert (after.sheet, after.counters) == (before.sheet | {"base_sp": 14, "grit": 1}, {"sp": -2, "lsp": 3})


@samples("demonlord-pc", folder=SAMPLES / "synthetic")
def test_demon_lord_characters(path, expected):
    found = character_in(path.read_bytes(), "demonlord")
    assert (found.name, found.sheet["will"]) == (expected["name"], expected["Will"])
    assert (found.counters, list(found.sheet["professions"])) == (
        {"insanity": expected["Insanity"]},
        expected["professions"],
    )
    assert f"Corruption {expected['Corruption']}" in found.remarks[0]


@samples("demonlord-creature", folder=SAMPLES / "synthetic")
def test_demon_lord_creatures(path, expected):
    assert contents_of(path.read_bytes(), "demonlord").horrors[expected["name"]].difficulty == expected["Difficulty"]


@samples("cypher-pc", folder=SAMPLES / "synthetic")
def test_cypher_characters(path, expected):
    found, intellect = character_in(path.read_bytes(), "cypher"), expected["Intellect"]
    assert (found.name, found.counters) == (expected["name"], {"pool": intellect["current"]})
    assert found.sheet == {
        "intellect": intellect["max"],
        "edge": intellect["Edge"],
        "effort": expected["Effort"],
        "tier": expected["tier"],
        "defense": {"Trained": 1, "Specialized": 2}[expected["intellect_defense"]],
    }


@samples("foundry-cyphersystem/npc")
def test_cypher_npcs_become_horrors(path, expected):
    contents = contents_of(path.read_bytes(), "cypher")
    assert (contents.characters, contents.horrors[expected["name"]].level) == ((), expected["level"])
    assert "for Cypher System" in refusal_of(path.read_bytes())


@samples("foundry-rolltable/")
def test_roll_tables(path, expected):
    (table,) = contents_of(path.read_bytes(), "fearfulness", table="cosmic").tables
    assert (str(table.dice), len(table.rows)) == (expected["formula"], expected["results"])
    assert [table.rows[0].low, table.rows[-1].high] == expected["covers"]


@samples("attr/", "adq/", "adm/", "foundry-cyphersystem/item")
def test_what_is_not_for_importing_is_named(path, expected):
    kinds = {".attr": "library of attributes", ".adq": "GCS trait library", ".adm": "GCS trait modifier library"}
    assert kinds.get(path.suffix, "single Foundry item") in refusal_of(path.read_bytes(), "cypher")


def test_a_real_gca5_file():
    sheet = character_in((SAMPLES / "gca5/gargoyle.gca5").read_bytes()).sheet
    assert [sheet[field] for field in ("iq", "will", "dr")] == [9, 9, 2]
    assert "Appearance (Ugly)" in map(str, sheet["traits"])


@pytest.mark.parametrize(
    ("file", "counters", "conditions"),
    [
        ("agent-three-bonds", [50, 10, 40, 10, 10, 10, 0, 0], []),
        ("agent-san-unset", [50, 10, 40, 10, 0, 0], []),
        ("agent-adapted", [41, 6, 30, 13, 0, 1], ["Post-traumatic stress", "adapted to violence"]),
    ],
)
def test_delta_green_agents(file, counters, conditions, tmp_path):
    campaign = Campaign.create(tmp_path / "agents.witsend", "bonds")
    for _ in ("once", "again"):
        campaign.import_files(SAMPLES / f"foundry-deltagreen/{file}.json")
        (view,) = campaign.status().characters.values()
        assert (list(view.counters.values()), [one.name for one in view.conditions]) == (counters, conditions)
