import pytest

from tests.formats.making import character_in, contents_of, refusal_of
from witsend.rules import rule_set


def actor(kind, system, key="system", **more):
    return {"name": "Odo", "type": kind, key: system, "items": [], **more}


def item(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


def will_effect(mode, value, **more):
    return {"changes": [{"key": "system.attributes.will.value", "mode": mode, "value": value}], **more}


SCORES = {"IQ": "12", "WILL": 11, "PER": 13, "HT": 9}
GURPS = {"attributes": {name: {"import": score, "value": 10} for name, score in SCORES.items()}}
DEMON_LORD = {"attributes": {"will": {"value": 10}}, "characteristics": {"insanity": {"value": 3}}}


@pytest.mark.parametrize("key", ["system", "data"])
def test_gurps_traits_are_nested_and_counted_once(key):
    ads = {
        "00000": {"name": "Veteran", "collapsed": {"00000": {"name": "Fearlessness 2"}}},
        "00001": {"name": "Greed", "notes": "[AC: 9 (Résiste)]; Destabilizing 2"},
    }
    system = GURPS | {"ads": ads, "skills": {"00000": {"name": "Meditation", "import": "13", "level": ""}}}
    items = [item("feature", "Fearlessness", fea={"name": "Fearlessness 2"})]
    sheet = character_in(actor("character", system, key, items=items)).sheet
    assert (sheet["iq"], sheet["will"], sheet["fearlessness"]) == (12, 11, 2)
    assert [str(sheet["traits"][-1]), str(sheet["skills"][0])] == ["Greed (9) destabilizing 2", "Meditation 13"]
    assert character_in(actor("character", GURPS, key, items=items)).sheet["fearlessness"] == 2


def test_an_actor_without_traits_does_not_speak_for_them():
    found = character_in(actor("character", GURPS))
    assert (found.sheet, found.lacks) == ({"iq": 12, "will": 11, "per": 13, "ht": 9}, ())


def test_the_newer_gurps_system_renames_scores_and_keeps_traits_as_items():
    system = {"attributes": {name: {"importedValue": score, "value": 10} for name, score in SCORES.items()}}
    items = [
        item("feature", "Veteran") | {"_id": "folder"},
        item("feature", "Fearlessness", level=2, containedBy="folder"),
        item("feature", "Unfazeable", disabled=True),
        item("feature", "Greed", cr=9),
        item("skill", "Theology", importedLevel=12, specialization="Shamanic"),
    ]
    sheet = character_in(actor("character", system, items=items)).sheet
    assert (sheet["iq"], sheet["will"], sheet["fearlessness"], "unfazeable" in sheet) == (12, 11, 2, False)
    assert list(map(str, sheet["traits"] + sheet["skills"])) == ["Greed (9)", "Theology (Shamanic) 12"]


@pytest.mark.parametrize(("score", "label"), [("IQ", "IQ"), ("WILL", "Will"), ("PER", "Per"), ("HT", "HT")])
def test_a_score_that_is_not_found_is_never_a_default(score, label):
    system = {"attributes": GURPS["attributes"] | {score: {"points": 20}}}
    assert f"It gives no {label} for Odo" in refusal_of(actor("character", system))


def test_folders_are_not_traits():
    ads = {"0": {"name": "Wolf", "contains": {"0": {"name": "Fur"}}}, "1": {"name": "Advantages", "points": 0}}
    assert list(map(str, character_in(actor("character", GURPS | {"ads": ads})).sheet["traits"])) == ["Fur"]


@pytest.mark.parametrize(("value", "immune"), [("+true", True), ("+1", True), (True, True), ("0", False), ("", False)])
def test_an_ancestrys_immunity_to_insanity_is_an_effect(value, immune):
    effect = {"changes": [{"key": "system.characteristics.insanity.immune", "mode": 2, "value": value}]}
    found = character_in(actor("character", DEMON_LORD, effects=[effect]), "demonlord")
    assert any("immune to Insanity" in remark for remark in found.remarks) == immune


@pytest.mark.parametrize(
    ("effects", "will"),
    [
        ([will_effect(2, "+1"), will_effect(2, "+1", disabled=True)], 11),
        ([will_effect(5, "7"), will_effect(2, "+1")], 7),
        ([will_effect(2, "-3"), will_effect(1, "2"), will_effect(3, "16")], 16),
        ([{"system": {"changes": [{"key": "system.attributes.will.value", "type": "upgrade", "value": 13}]}}], 13),
    ],
)
def test_demon_lord_will_is_the_stored_score_after_effects(effects, will):
    found = character_in(actor("character", DEMON_LORD, effects=effects), "demonlord")
    assert (found.sheet["will"], found.counters) == (will, {"insanity": 3})


def test_an_effect_on_an_item_counts_once_and_only_if_it_transfers():
    charm = will_effect(2, "1", transfer=True, label="Charm")
    items = [item("talent", "Fury Unleashed") | {"effects": [charm, will_effect(2, "5")]}]
    for copies in ([], [charm | {"origin": "Actor.a.Item.b"}]):
        sheet = character_in(actor("character", DEMON_LORD, items=items, effects=copies), "demonlord").sheet
        assert (sheet["will"], sheet["fury_unleashed"]) == (11, True)


def test_cypher_defense_nets_training_and_inability():
    items = [
        item("skill", "Intellect Defense", basic={"rating": "Specialized"}),
        item("skill", "intellect defense", skillLevel="Inability"),
        item("skill", "Intellect defense against lies", basic={"rating": "Trained"}),
    ]
    system = {"pools": {"intellect": {"value": 4, "max": "14"}, "intellectEdge": 2}, "basic": {"tier": 3, "effort": 1}}
    found = character_in(actor("PC", system, items=items), "cypher")
    assert found.sheet == {"intellect": 14, "edge": 2, "effort": 1, "tier": 3, "defense": 1}
    assert found.counters == {"pool": 4}
    assert "against lies" in found.remarks[0]
    items[1]["system"]["archived"] = True
    assert character_in(actor("PC", system, items=items), "cypher").sheet["defense"] == 2


@pytest.mark.parametrize(
    ("rules", "creature", "event", "fields"),
    [
        ("stability", actor("enemy", GURPS), "fear", {"threat": "Odo"}),
        ("fearfulness", actor("enemy", GURPS), "fright", {"threat": "Odo"}),
        (
            "demonlord",
            actor("creature", DEMON_LORD | {"difficulty": 25}),
            "creatures",
            {"difficulty": 25, "threat": "Odo"},
        ),
        ("cypher", actor("npc", {"level": 4, "damage": 5}), "attack", {"level": 4, "damage": 5}),
    ],
)
def test_a_creature_becomes_a_horror(rules, creature, event, fields):
    contents = contents_of(creature, rules)
    assert (contents.characters, contents.horrors) == ((), {"Odo": rule_set(rules).event(event, fields)})


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (actor("character", DEMON_LORD), "for Shadow of the Demon Lord, but"),
        (actor("character", {"abilities": {}}, _stats={"systemId": "dnd5e"}), "another game, the system 'dnd5e'"),
        (actor("vehicle", GURPS), "the type 'vehicle'"),
        (item("skill", "Climbing", level=1), "single Foundry item, the 'skill' 'Climbing'"),
    ],
)
def test_what_cannot_be_imported_is_named(document, message):
    assert message in refusal_of(document)


AGENT = {
    "statistics": {"pow": {"value": 12}, "cha": {"value": 9}},
    "skills": {"unnatural": {"proficiency": 50}},
    "sanity": {"value": 55, "currentBreakingPoint": 48, "adaptations": {"violence": {"incident2": True}}},
    "wp": {"value": 7},
}


def test_an_agents_bonds_are_names_on_the_sheet_and_their_scores_are_counters():
    items = [
        item("bond", "Agent 47", score=4),
        item("bond", "Agent 47", score=0),
        item("motivation", "x", disorder="Fugues"),
    ]
    found = character_in(actor("agent", AGENT, items=items), "bonds")
    assert [(bond.name, bond.score) for bond in found.sheet["bonds"]] == [("Agent 47", None)] * 2
    assert found.sheet["disorders"] == ("Fugues",)
    assert list(found.counters.values()) == [49, 7, 48, 4, 0, 1]
    assert found.remarks == ("The file gives SAN 55, but it stops at 49.",)


def test_an_unnatural_thing_becomes_a_check():
    thing = actor(
        "unnatural", {"statistics": AGENT["statistics"], "sanity": {"successLoss": "1", "failedLoss": "1D10"}}
    )
    assert contents_of(thing, "bonds").horrors == {"Odo": rule_set("bonds").event("check", {"loss": "1/1d10"})}
