import json

import pytest

from tests.formats.making import bonus, character_in, gcs_sheet, refusal_of
from witsend.rules.gurps.traits import Skill, Trait


def fields(found, *names):
    return [found.sheet.get(name) for name in names]


@pytest.mark.parametrize("version", [2, 3, 4, 5])
def test_scores_are_base_plus_purchase_plus_bonuses(version):
    gifted = {"name": "Gifted", "levels": "2", "features": bonus("IQ", 1, per_level=True)}
    gifted["modifiers"] = [{"features": bonus("will", -1)}, {"features": bonus("will", 5), "disabled": True}]
    gear = [{"equipped": True, "features": bonus("per", 1)}, {"features": bonus("per", 5)}]
    trance = {"name": "Trance", "features": bonus("will", 5, switchable=True)}
    found = character_in(gcs_sheet(gifted, trance, version=version, equipment=gear))
    assert fields(found, "iq", "will", "per", "tl") == [14, 14, 15, 6]


def test_version_1_has_flat_scores_and_skills_by_points():
    skills = [
        {"name": "Meditation", "difficulty": "Will/H", "points": 8},
        {"name": "Hidden Lore", "specialization": "Ghosts", "difficulty": "IQ/A", "points": 3},
        {"name": "Dreaming", "difficulty": "Will/H", "points": 0},
    ]
    sheet = {
        "version": 1,
        "profile": {"age": "9"},
        "settings": {"base_will_on_10": True},
        "IQ": 13,
        "HT": 10,
        "will_adj": 1,
    }
    found = character_in(sheet | {"skills": skills}, filename="C:\\sheets\\Bram.gcs")
    assert (found.name, fields(found, "iq", "will", "per", "tl")) == ("Bram", [13, 11, 13, None])
    assert found.sheet["skills"] == (Skill("Meditation", 12), Skill("Hidden Lore (Ghosts)", 13))


def test_calc_is_trusted_and_a_formula_is_never_run():
    sheet = gcs_sheet()
    sheet["settings"]["attributes"][1]["base"] = "Math.max($iq, 15)"
    assert "which we do not run" in refusal_of(sheet)
    sheet["attributes"][1]["calc"] = {"value": 16}
    assert character_in(sheet).sheet["will"] == 16


def test_only_traits_that_are_switched_on_count():
    sheet = gcs_sheet(
        {"id": "T1", "name": "Unfazeable"},
        {"id": "T2", "name": "Wolf form", "disabled": True, "children": [{"name": "Combat Reflexes"}]},
        {
            "id": "T3",
            "name": "Veteran",
            "children": [{"name": "Fearlessness", "levels": 1, "calc": {"current_level": 3}}],
        },
        {"name": "Phobia (@What@)", "cr": 9, "replacements": {"What": "Deep water"}, "prereqs": {"name": "Unfazeable"}},
    )
    found = character_in(sheet)
    assert fields(found, "unfazeable", "combat_reflexes", "fearlessness") == [None, None, 3]
    assert found.sheet["traits"] == (Trait("Phobia (Deep water)", self_control=9),)


@pytest.mark.parametrize(
    ("row", "trait"),
    [
        ({"cr": 1}, "Greed (no roll)"),
        ({"cr": 10}, "Greed (9)"),
        ({"cr": 12, "modifiers": [{"name": "Destabilizing", "cost_adj": "+20%"}]}, "Greed (12) destabilizing 1"),
        ({"modifiers": [{"name": "Destabilizing", "cost_adj": "+0%", "levels": 2}]}, "Greed destabilizing 2 two-way"),
        ({"modifiers": [{"name": "Destabilizing", "cost": 20, "disabled": True}]}, "Greed"),
        ({"name": "Addiction", "modifiers": [{"name": "Highly Addictive"}]}, "Addiction (highly addictive)"),
    ],
)
def test_self_control_and_modifiers(row, trait):
    assert list(map(str, character_in(gcs_sheet({"name": "Greed"} | row)).sheet["traits"])) == [trait]


@pytest.mark.parametrize(
    ("name", "modifiers", "resistant"),
    [
        ("Resistant", ["Mental Stress", "+8 to all HT rolls"], 8),
        ("Resistant", ["Mental Stress", "Immunity"], "immune"),
        ("Resistant", ["Metabolic Hazards", "Immunity"], None),
        ("Resistant to Mental Stress (+3)", [], 3),
        ("Immunity to Mental Stress", [], "immune"),
    ],
)
def test_only_resistance_to_mental_stress_counts(name, modifiers, resistant):
    row = {"name": name, "modifiers": [{"name": modifier} for modifier in modifiers]}
    assert character_in(gcs_sheet(row)).sheet.get("resistant") == resistant


def test_mad_as_bones_traits_without_its_attributes():
    found = character_in(
        gcs_sheet(
            {"name": "Increased Stability Points", "levels": 3},
            {"name": "Decreased Long-Term Stability Points", "levels": 2},
            {"name": "Very Grounded"},
            {"name": "Unhinged", "levels": 2},
            {"name": "Damage Resistance", "levels": 4, "modifiers": [{"name": "Mental Resilience"}]},
            {"name": "Damage Resistance", "levels": 1},
        )
    )
    assert fields(found, "base_sp", "grit", "grounded", "unhinged", "resilience", "dr") == [15, 2, 2, 2, 4, 1]
    assert (found.sheet["traits"], found.counters) == ((), {})


def test_gcs_has_lsp_already_taken_off_the_sp_pool():
    sheet = gcs_sheet()
    sheet["attributes"] += [
        {"attr_id": "sp", "damage": 4, "calc": {"value": 9}},
        {"attr_id": "lsp", "calc": {"value": 3}},
    ]
    found = character_in(sheet)
    assert (found.sheet["base_sp"], found.counters) == (12, {"sp": 5, "lsp": 3})
    sheet["settings"]["attributes"].append({"id": "sp", "full_name": "Spell Points"})
    assert "base_sp" not in character_in(sheet).sheet


def test_each_rule_set_takes_its_own_fields():
    mythos = [{"name": "Cthulhu Mythos", "calc": {"level": 9}}]
    sheet = gcs_sheet({"name": "Cosmic Fearlessness", "levels": 2}, {"name": "Grounded"}, skills=mythos)
    assert fields(character_in(sheet, "fearfulness"), "cosmic_fearlessness", "mythos", "grounded") == [2, 9, None]
    assert fields(character_in(sheet), "cosmic_fearlessness", "mythos", "grounded") == [None, None, 1]
    assert "for GURPS" in refusal_of(sheet, "demonlord")


def test_a_fright_check_that_disagrees_is_pointed_out():
    assert not character_in(gcs_sheet({"name": "Combat Reflexes", "features": bonus("fright_check", 2)})).remarks
    (remark,) = character_in(gcs_sheet({"name": "Combat Reflexes"})).remarks
    assert "Fright Check 13, but Will and traits give 15" in remark


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_in_any_encoding(encoding):
    sheet = json.dumps(gcs_sheet(profile={"name": "Inês", "tech_level": "5+4"}), ensure_ascii=False, indent="\t")
    found = character_in(sheet.encode(encoding))
    assert (found.name, found.sheet["tl"]) == ("Inês", 9)


def test_a_name_keeps_its_emoji_and_loses_control_characters():
    sheet = gcs_sheet(profile={"name": "\x1b[32mAda\n\N{WOMAN}\u200d\N{MICROSCOPE}\0"})
    assert character_in(sheet).name == "Ada \N{WOMAN}\u200d\N{MICROSCOPE}"


def test_a_broken_value_is_refused_by_its_path():
    assert "traits[0].levels: 'many' is not a number" in refusal_of(gcs_sheet({"name": "Luck", "levels": "many"}))


def test_dr_counts_under_any_name_if_it_covers_the_torso():
    def hide(name, **where):
        return {"name": name, "levels": 2, "features": [{"type": "dr_bonus", "amount": 1, "per_level": True, **where}]}

    traits = (hide("Scales", locations=["all"]), hide("Thick Skull", location="skull"))
    assert character_in(gcs_sheet(*traits)).sheet["dr"] == 2
