import json
from itertools import count

import pytest

from tests.formats.making import bonus, contents_of, gcs_sheet
from tests.fuzz.odd_input import misshapen, mistyped, read_or_refused
from witsend import Campaign, stability
from witsend.formats.yaml_files import load_yaml
from witsend.planning import read_scenario
from witsend.planning.comparing.mappings import load_mappings, mapping_text
from witsend.planning.comparing.neutral import read_neutral
from witsend.rules import rule_set

TRIES = 400
SCENARIO = """
title: The cellar
rules: stability
options: {harsh_penalties: true}
choices: {breakdown: lsp}
gap: 5m
stop_at: collapse
party: [&ada {name: Ada, iq: 12, traits: [Greed (9)], skills: {Dreaming: 12}}, {<<: *ada, name: Bram, sp: 8}]
horrors: {Ghouls: {do: fear, count: 6}}
steps:
  - {do: fear, label: The body, for: {Ada: {victim: loved}}, chance: 30%}
  - {use: Ghouls, who: [Bram], when: {sp: "< 5"}}
  - {repeat: 3, steps: [{do: rest, duration: 1h}]}
"""
NEUTRAL = {
    "party": [{"name": "Ada", "nerve": "steely"}, "frail"],
    "gap": "1h",
    "steps": [
        {"do": "scene", "intensity": "major", "for": {"Ada": {"intensity": "minor"}}},
        {"do": "rest", "duration": "8h"},
    ],
}
GURPS_ACTOR = {
    "attributes": {name: {"import": 11} for name in ("IQ", "WILL", "PER", "HT")},
    "frightcheck": 13,
    "traits": {"techlevel": "5+4"},
    "ads": {"00000": {"name": "Fearlessness 2", "contains": {"00000": {"name": "Greed", "notes": "[CR: 9]", "cr": 9}}}},
    "skills": {"00000": {"name": "Meditation", "import": "12"}},
}
DEMONLORD_ACTOR = {
    "attributes": {"will": {"value": 10, "base": 10}},
    "characteristics": {"insanity": {"value": 2}},
    "difficulty": 100,
    "horrifying": True,
}
CYPHER_ACTOR = {
    "basic": {"tier": 2, "effort": 2, "level": 4},
    "pools": {"intellect": {"value": 9, "max": 16, "edge": 1}},
}
ITEMS = [
    {"type": "profession", "name": "Occult"},
    {"type": "skill", "name": "Intellect defense", "system": {"basic": {"rating": "Trained"}}},
]
EFFECTS = [{"changes": [{"key": "system.attributes.will.value", "mode": 2, "value": "+1", "priority": 1}]}]


def actor(system_id, kind, system):
    stats = {"systemId": system_id}
    return {"name": "Ada", "type": kind, "_stats": stats, "system": system, "items": ITEMS, "effects": EFFECTS}


DOCUMENTS = {
    "GCS": (
        "stability",
        gcs_sheet(
            {
                "name": "Greed",
                "cr": 9,
                "levels": 1,
                "modifiers": [{"name": "Destabilizing"}],
                "features": bonus("iq", 1),
            },
            skills=[{"name": "Meditation", "difficulty": "will/h", "points": 2}],
        ),
    ),
    "GURPS character": ("stability", actor("gurps", "character", GURPS_ACTOR)),
    "Demon Lord character": ("demonlord", actor("demonlord", "character", DEMONLORD_ACTOR)),
    "Demon Lord creature": ("demonlord", actor("demonlord", "creature", DEMONLORD_ACTOR)),
    "Cypher character": ("cypher", actor("cyphersystem", "pc", CYPHER_ACTOR)),
    "Cypher creature": ("cypher", actor("cyphersystem", "npc", CYPHER_ACTOR)),
    "RollTable": (
        "stability",
        {"formula": "1d6", "results": [{"range": [1, 3], "text": "<p>Dazed.</p>"}, {"range": [4, 6], "name": "Gone"}]},
    ),
    "our table": (
        "stability",
        {
            "table": "breakdown",
            "dice": "1d6",
            "rows": [{"roll": "1-6", "name": "Dazed", "topics": ["a"], "lasts": "1h"}],
        },
    ),
    "horrors": ("stability", {"rules": "stability", "horrors": {"Ghouls": {"do": "attack", "damage": "2d"}}}),
}
TEXTS = {
    "party": 'Our party\nname,iq,unfazeable,traits,sp\nAda,12,x,"Greed (9), Loner",7\nBram,10\n',
    "table": "2d6-1;name;lasts\n3 or less;Dazed;1d s\n2026-04-05;Frozen\n6 to 9;Pale\n10+;Gone;for good\n",
    "copied table": "Panic\nd6 Effect (lasts 1d minutes)\n1-3 You lose\n2 SP [[/r 1d6]].\n4+\n@UUID[a.b]{Run}.\n",
    "GCS XML": "<character><IQ>12</IQ><HT>9</HT><will>1</will><advantage_list><advantage><name>Greed</name><cr>9</cr>"
    "<levels>2</levels></advantage></advantage_list></character>",
    "GCA5": "<gca5><character><name>Ada</name><traits><attributes><trait><name>IQ</name><score>12</score></trait>"
    "<trait><name>HT</name><score>9</score></trait><trait><name>Perception</name><score>9</score></trait>"
    "<trait><name>Will</name><score>11</score></trait></attributes><advantages><trait><name>Fearlessness</name>"
    "<level>2</level></trait></advantages></traits></character></gca5>",
}


@pytest.mark.parametrize(("rules", "document"), DOCUMENTS.values(), ids=DOCUMENTS)
def test_an_imported_document(rules, document):
    for contents in read_or_refused(lambda given: contents_of(given, rules), misshapen(document, TRIES)):
        assert all(character.name for character in contents.characters)


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_imported_text(text):
    saved = (typed.encode(errors="surrogatepass") for typed in mistyped([text], TRIES))
    assert all(contents.characters or contents.tables for contents in read_or_refused(contents_of, saved))


def test_the_text_of_a_scenario():
    saved = (typed.encode(errors="surrogatepass") for typed in mistyped([SCENARIO], TRIES // 4))
    assert all(
        scenario.adventure.steps for scenario in read_or_refused(lambda given: read_scenario(load_yaml(given)), saved)
    )


def test_the_parts_of_a_scenario():
    plain = json.loads(json.dumps(load_yaml(SCENARIO)))
    for scenario in read_or_refused(read_scenario, misshapen(plain, TRIES)):
        assert scenario.party
        assert scenario.adventure.steps


def test_a_neutral_scenario():
    assert all(scenario.party for scenario in read_or_refused(read_neutral, misshapen(NEUTRAL, TRIES)))


def test_a_mapping():
    plain = {"cypher": json.loads(json.dumps(load_yaml(mapping_text())["cypher"]))}
    cypher = rule_set("cypher")
    read = read_or_refused(lambda given: load_mappings(given, [cypher]), misshapen(plain, TRIES // 8))
    assert all(cypher in mappings for mappings in read)


def test_a_restored_campaign(campaign, tmp_path):
    campaign.do(stability.Lose(sp=14), "Bram", dice=15)
    campaign.do("battle", "Ada", seed=1)
    campaign.undo()
    numbers = count()

    def restore(document):
        return Campaign.restore(json.dumps(document).encode(), tmp_path / f"{next(numbers)}.witsend")

    for restored in read_or_refused(restore, misshapen(json.loads(campaign.dump()), TRIES // 4)):
        assert restored.check() == []
        assert restored.status()
        assert restored.log()
