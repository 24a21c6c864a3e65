import re

import pytest
from msgspec import structs

from tests.odds.story.oracle import RULES
from tests.odds.story.random_stories import EVERYTHING, random_story
from witsend import Campaign
from witsend.adventure.editing import with_each_step
from witsend.core.errors import InvalidInput
from witsend.formats.yaml_files import load_yaml
from witsend.planning import forecast, load_scenario, read_scenario
from witsend.planning.adventure_yaml.writer import as_yaml, written_adventure
from witsend.planning.scenario.campaigns import adventure_as_yaml, adventure_for_campaign

pytestmark = pytest.mark.usefixtures("memory_cap")

HEAD = "rules: stability\nparty: [{name: Ada}]\n"
STEPS = "steps: [{do: fear}]\n"


@pytest.fixture
def load(tmp_path):
    def load(text, campaign=None):
        path = tmp_path / "adventure.yaml"
        path.write_text(text, encoding="utf-8")
        return load_scenario(path, campaign)

    return load


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign.create(tmp_path / "nightfall.witsend", "stability", {"harsh_penalties": True})
    campaign.add("Ada", iq=12, sp=8)
    campaign.add("Bram")
    campaign.add("Innkeeper", npc=True)
    campaign.save_horror("Grief", "lose", {"sp": 1})
    return campaign


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{do: faer}", "Did you mean 'fear'?"),
        ("{do: fear, modifer: 1}", "Did you mean 'modifier'?"),
        ("{do: fear, whn: {sp: 1}}", "Did you mean 'when'?"),
        ("{doo: fear}", "Did you mean 'do'?"),
        ("{do: fear, body: mutilatd}", "Did you mean 'mutilated'?"),
        ("{do: fear, who: [Adda]}", "Did you mean 'Ada'?"),
        ("{do: fear, who: []}", "who is empty"),
        ("{do: fear, for: {Ada: {drak: true}}}", "Did you mean 'dark'?"),
        ("{do: fear, modifier-: 2}", "no value to adjust"),
        ("{do: fear, when: {spp: 1}}", "Did you mean 'sp'?"),
        ("{do: fear, when: {sp: low}}", "not a test"),
        ("{do: fear, when: sp < 5}", "a counter and a test"),
        ("{do: fear, chance: 30}", "not a chance"),
        ("{do: fear, chance: -0.1}", "not a chance"),
        ("{do: fear, use: Ghouls}", "either 'do' or 'use'"),
        ("{do: rest}", "rest needs duration"),
        ("{do: rest, duration: 1:30}", "not a duration"),
        ("{use: Ghouls}", "no saved horror 'Ghouls'"),
        ("{repeat: 2}", "has no event"),
        ("{repeat: 1.5, steps: [{do: fear}]}", "not dice or a number"),
        ("{chance_each: 0.5, steps: [{do: fear}]}", "goes on a step with an event"),
        ("{do: fear, else: [{do: battle}]}", "'else' needs a chance or an 'if'"),
        ("{do: fear, if: [shock]}", "Give a party test"),
        ("{if: shock, then: [{do: fear}]}", "goes under 'steps'"),
        ("{do: fear, chance: 4/3}", "not a chance"),
        ("{do: fear, chance: 1 in 0}", "not a chance"),
        ("{do: fear, if: {by: 2}}", "needs 'reached'"),
        ("{do: fear, if: {reached: shok}}", "Did you mean 'shock'?"),
        ("{do: fear, if: {reached: shock, by: 0}}", "0 is out of range"),
        ("{do: fear, if: {reached: shock, by: -1}}", "-1 is out of range"),
        ("{do: fear, if: {reached: shock, by: Eve}}", "no character 'Eve'"),
        ("{do: fear, who: {random: 0}}", "0 is out of range"),
        ("{do: fear, who: {lowest: spp}}", "Did you mean 'sp'?"),
        ("{do: fear, who: {random: 1, lowest: sp}}", "who takes one of"),
        ("{one_of: []}", "one_of is empty"),
        ("{one_of: [{do: fear, chance: 60%}, {do: battle, chance: 50%}]}", "come to 110%"),
        ("{one_of: [{do: fear, chance: 60%}, {do: battle, chance: 30%}]}", "come to 90%"),
        ("{one_of: [{do: fear, chance: 100%}, {do: battle}]}", "leave nothing"),
        ("{one_of: [{do: fear, chance: 50%, else: []}, {do: battle}]}", "Add another way"),
        ("{one_of: [{do: fear}], steps: []}", "either 'steps' or 'one_of'"),
        ("{begin: fear}", "no ordeal 'fear'"),
        ("{begin: strain, end: strain}", "either 'begin' or 'end'"),
        ("{repeat: 100d100, steps: [{do: fear}, {do: fear}]}", "at most 10,000 steps"),
        ("{repeat: 9999, steps: [{repeat: 9999, steps: [{do: fear}]}]}", "at most 10,000 steps"),
        ("fear", "Give a step such as"),
    ],
)
def test_a_faulty_step_is_named_with_its_line(load, step, message):
    with pytest.raises(InvalidInput, match=rf"adventure.yaml: line 5: (?!line).*{re.escape(message)}"):
        load(f"{HEAD}steps:\n  - {{do: fear}}\n  - {step}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a scenario"),
        ("party: [{name: Ada}]\n" + STEPS, "which rules"),
        ("rules: stabilty\n", "line 1: .*'stability'"),
        (HEAD, "no steps"),
        (HEAD + "stepz: []", "line 3: .*'steps'"),
        (HEAD + STEPS + "stop_at: colapse", "line 4: .*'collapse'"),
        (HEAD + STEPS + "gap: 10", "line 4: .*not a duration"),
        (HEAD + STEPS + "options:\n  harsh_penalty: true", "line 5: .*'harsh_penalties'"),
        (HEAD + STEPS + "choices:\n  breakdown: lps", "line 5: .*'lsp'"),
        (HEAD + STEPS + "choices:\n  breakdown: table", "line 5: There is no breakdown table"),
        (HEAD + STEPS + "horrors:\n  Ghouls: {do: faer}", "line 5: .*'fear'"),
        (HEAD + STEPS + "horrors: missing.yaml", "line 4: .*missing.yaml cannot be read"),
        (HEAD + "steps:\n  - do: fear\n    label: Cellar\n    drak: true", "line 6: .*'dark'"),
        (HEAD + STEPS + "end_when: {reached: mad}", "line 4: .*no milestone 'mad'"),
        (HEAD + STEPS + "reactions:\n  - {reached: shock}", "line 5: .*needs 'reached' and 'others'"),
        (HEAD + STEPS + "reactions:\n  - {reached: shock, others: {steps: []}}", "line 5: A reaction is one event"),
        (HEAD + STEPS + "tables:\n  breakdown: missing.csv", "line 5: .*missing.csv cannot be read"),
        ("rules: missing.yaml\n" + STEPS, "line 1: .*missing.yaml cannot be read"),
        ("rules: stability\n" + STEPS, "no stability campaign"),
        ("rules: stability\nparty:\n  - name: Ada\n    wil: 3\n" + STEPS, "line 4: .*'will'"),
        ("rules: stability\nparty:\n  - {iq: 9}\n" + STEPS, "line 3: .*needs a name"),
        ("rules: stability\nparty:\n  - {name: Ada, sp: 99}\n" + STEPS, "line 3: SP can be"),
        ("rules: stability\nparty:\n  - {name: Ada}\n  - {name: ada}\n" + STEPS, "line 4: .*twice"),
        ("rules: stability\nparty:\n  - {name: All}\n" + STEPS, "line 3: .*everyone"),
        ("rules: stability\nparty: []\n" + STEPS, "line 2: The party is empty"),
    ],
)
def test_so_is_any_other_fault(load, text, message):
    with pytest.raises(InvalidInput, match=message):
        load(text)


@pytest.mark.parametrize(("size", "message"), [(201, "at most 200 characters"), (6, "at most 50,000")])
def test_too_large_a_forecast_is_refused(size, message):
    party = [{"name": f"Extra {number}"} for number in range(size)]
    with pytest.raises(InvalidInput, match=message):
        read_scenario({"rules": "stability", "party": party, "steps": [{"do": "fear", "repeat": 10_000}]})


def test_names_are_read_in_any_case_and_with_hyphens(load):
    scenario = load(
        "Rules: Stability\nStop-At: Shock\nParty: [{Name: 7, IQ: 9}]\nSteps: [{Do: Give In, trait: x, Who: 7}]"
    )
    assert (scenario.stop_at, scenario.party[0].sheet.iq, scenario.step(1).who) == ("shock", 9, ("7",))


def test_characters_and_horrors_come_from_files_beside_the_scenario(load, tmp_path):
    (tmp_path / "party.csv").write_text("name,iq,sp\nAda,12,5\nBram,9,\n")
    (tmp_path / "horrors.yaml").write_text("horrors:\n  Ghouls: {do: fear, modifier: -2}\n")
    rest = "horrors: horrors.yaml\nsteps: [{use: Ghouls}]"
    whole = load(f"rules: stability\nparty: [{{file: party.csv}}]\n{rest}")
    assert [(member.name, member.mind.sp) for member in whole.party] == [("Ada", 5), ("Bram", 9)]
    assert whole.step(1).event.modifier == -2
    (bram,) = load(f"rules: stability\nparty: [{{file: party.csv, name: bram, will: 14}}]\n{rest}").party
    assert (bram.name, bram.sheet.iq, bram.sheet.will) == ("Bram", 9, 14)


def test_a_scenario_with_no_folder_opens_no_file(tmp_path):
    (tmp_path / "party.csv").write_text("name,iq\nAda,12\n")
    with pytest.raises(InvalidInput, match="is not opened"):
        read_scenario({"rules": "stability", "party": [{"file": str(tmp_path / "party.csv")}]})


def test_the_campaign_lends_its_rules_options_horrors_and_party_as_it_stands(load, campaign):
    revision = campaign.revision()
    result = forecast(load("steps: [{use: Grief}]", campaign))
    assert {name: odds.final["sp"] for name, odds in result.characters.items()} == {"Ada": {7: 1}, "Bram": {9: 1}}
    assert result.scenario.options.harsh_penalties
    assert campaign.revision() == revision


def test_the_scenario_can_pick_from_the_campaign_and_overrule_it(load, campaign):
    own = "options: {harsh_penalties: false}\nhorrors: {grief: {do: lose, sp: 3}}\n"
    scenario = load(own + "party: [inn, {name: Guest}]\nsteps: [{use: Grief}]", campaign)
    assert [member.name for member in scenario.party] == ["Innkeeper", "Guest"]
    assert (scenario.options.harsh_penalties, scenario.step(1).event.sp) == (False, 3)


def test_a_campaign_of_other_rules_lends_nothing(load, campaign):
    assert (
        load("rules: cypher\nparty: [{name: Eve, intellect: 9}]\nsteps: [{do: intrusion}]", campaign).party[0].name
        == "Eve"
    )
    with pytest.raises(InvalidInput, match="no cypher campaign"):
        load("rules: cypher\nsteps: [{do: intrusion}]", campaign)


def test_the_campaigns_own_table_is_used_and_its_topics_are_ruled_out(tmp_path):
    campaign = Campaign.create(tmp_path / "fen.witsend", "demonlord", {"fate_roll": False})
    campaign.add("Ada", will=9, insanity=8)
    rows = "rows:\n  - {roll: 1, name: Death, topics: [grim]}\n  - {roll: 2-4, name: Panic}\n"
    (tmp_path / "table.yaml").write_text(f"table: short_term\ndice: 1d4\n{rows}")
    campaign.import_files(tmp_path / "table.yaml")
    scenario = {"steps": [{"do": "gain"}]}
    assert forecast(scenario, campaign).anyone("dead") == pytest.approx(0.25)
    campaign.configure(ruled_out="Grim")
    assert forecast(scenario, campaign).anyone("dead") == 0


def test_an_exception_for_someone_who_is_not_in_the_step_is_refused(campaign):
    step = {"do": "fear", "who": "Bram", "for": {"Ada": {"dark": True}}}
    with pytest.raises(InvalidInput, match="Ada is not in this step"):
        read_scenario({"steps": [step]}, campaign)


def test_a_scenario_with_no_folder_opens_no_rule_file_and_no_table():
    for keys in ({"rules": "nerves.yaml"}, {"rules": "stability", "tables": "mine.csv"}):
        with pytest.raises(InvalidInput, match="is not opened"):
            read_scenario(keys)


def test_a_rule_file_and_tables_are_found_beside_the_scenario(load, tmp_path):
    (tmp_path / "own.yaml").write_text(RULES)
    assert load("rules: own.yaml\nparty: [{name: Ada}]\nsteps: [{do: scare}]").rules.name == "jitters"
    catharsis = "{roll: 1-6, name: Catharsis, do: [{change: {sp: 6}}]}"
    (tmp_path / "mine.yaml").write_text(f"dice: 1d6\nrows: [{catharsis}]")
    for tables in ("{breakdown: mine.yaml}", f"[{{table: breakdown, dice: 1d6, rows: [{catharsis}]}}]"):
        scenario = load(
            f"{HEAD}tables: {tables}\nchoices: {{breakdown: table}}\nsteps: [{{do: lose, sp: 4, repeat: 3}}]"
        )
        book = forecast(load(f"{HEAD}steps: [{{do: lose, sp: 4, repeat: 3}}]")).characters["Ada"].final["sp"]
        assert max(forecast(scenario).characters["Ada"].final["sp"]) == max(book) + 6


@pytest.mark.parametrize("away", [{"absent": True}, {"npc": True}])
def test_someone_who_is_named_but_away_takes_no_part(load, campaign, away):
    campaign.add("Adam")
    campaign.set("Ada", **away)
    result = forecast(load("steps: [{use: Grief, who: [Ada, Bram], for: {Ada: {sp: 5}}}]", campaign))
    assert {name: odds.final["sp"] for name, odds in result.characters.items()} == {"Bram": {9: 1}, "Adam": {10: 1}}
    assert "Ada is not in the party" in str(result)


def test_a_saved_adventure_never_takes_one_name_for_another(load, campaign):
    adventure = adventure_for_campaign(b"steps: [{do: fear, who: Ada}]", campaign.state(), "Night")
    saved = adventure_as_yaml(adventure, campaign.state()).decode()
    campaign.remove("Ada")
    campaign.add("Adam")
    with pytest.raises(InvalidInput, match="no character 'Ada'"):
        load(saved, campaign)


@pytest.mark.parametrize("seed", range(15))
def test_what_is_written_reads_back_the_same(seed):
    story = random_story(seed, EVERYTHING)
    adventure = read_scenario(story).adventure
    written = load_yaml(as_yaml(written_adventure(adventure, {}))) | {key: story[key] for key in ("rules", "party")}
    again = read_scenario(written).adventure
    assert without_keys(again) == without_keys(adventure)


def without_keys(adventure):
    return structs.replace(with_each_step(adventure, lambda step: structs.replace(step, key="")), key="")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("{do: fear, chance: 1/4}", "{do: fear, chance: 0.25}"),
        ("{do: fear, chance: 1 in 4}", "{do: fear, chance: 25\u00a0%}"),
        ("{do: fear, if: shock}", "{do: fear, if: {reached: shock, by: someone}}"),
        ("{do: fear, if: {reached: shock, by: at least two}}", "{do: fear, if: {reached: shock, by: 2 or more}}"),
        ("{do: fear, who: random}", "{do: fear, who: [{random: 1}]}"),
        ("{One-Of: [[{do: fear}]]}", "{one_of: [{steps: [{do: fear}]}]}"),
        ("{do: heal, iq: 12, sp: 1, empathic: ad}", "{do: heal, iq: 12, sp: 1, empathic: Ada}"),
        ("{do: fear, when: {sp: \"'> 5'\"}}", "{do: fear, when: {SP: '> 5'}}"),
    ],
)
def test_steps_as_people_write_them(load, typed, clean):
    one, other = (without_keys(load(f"{HEAD}steps: [{step}]").adventure) for step in (typed, clean))
    assert one == other


def test_an_exception_for_someone_outside_the_steps_group_is_refused(campaign):
    with pytest.raises(InvalidInput, match="Ada is not in this step"):
        read_scenario({"steps": [{"who": "Bram", "steps": [{"do": "fear", "for": {"Ada": {"dark": True}}}]}]}, campaign)


def test_the_report_says_what_can_never_count(load):
    steps = "steps: [{do: heal, iq: 12, sp: 1, empathic: Zed, if: {reached: shock, by: 2}}]"
    report = str(forecast(load(HEAD + steps)))
    assert "Zed is not in the party" in report
    assert "With a party of 1, it never comes true that at least 2 have reached shock." in report


def test_a_saved_horrors_choices_count_unless_the_adventure_has_its_own(campaign):
    campaign.save_horror("Void", "lose", {"sp": 10}, choose={"breakdown": "lsp"})
    saved, spelled_out = [{"use": "Void"}], [{"do": "lose", "sp": 10}]
    expected = forecast({"steps": spelled_out, "choices": {"breakdown": "lsp"}}, campaign).characters
    assert (
        forecast({"steps": saved}, campaign).characters
        == expected
        != forecast({"steps": spelled_out}, campaign).characters
    )
    assert "Void is saved with 'lsp'" in str(forecast({"steps": saved, "choices": {"breakdown": "dazed"}}, campaign))


def test_a_horrors_choices_count_wherever_it_is_written(campaign, tmp_path):
    void = {"do": "lose", "sp": 10, "choose": {"breakdown": "lsp"}}
    written_in = {"steps": [{"use": "Void"}], "horrors": {"Void": void}}
    expected = forecast({"steps": [{"do": "lose", "sp": 10}], "choices": void["choose"]}, campaign).characters
    campaign.save_horror("Void", "lose", {"sp": 10}, choose={"breakdown": "dazed"})
    assert forecast(written_in, campaign).characters == expected

    (tmp_path / "horrors.yaml").write_bytes(as_yaml({"horrors": {"Void": void}}))
    (tmp_path / "story.yaml").write_bytes(as_yaml(written_in | {"horrors": "horrors.yaml"}))
    assert forecast(tmp_path / "story.yaml", campaign).characters == expected


def test_a_horrors_choices_go_with_an_adventure_into_a_campaign_and_out(campaign):
    void = {"do": "lose", "sp": 10, "choose": {"breakdown": "lsp"}}
    written_in = {"steps": [{"use": "Void"}], "horrors": {"Void": void}}
    assert adventure_for_campaign(written_in, campaign.state(), "Tale").choices == {"breakdown": "lsp"}

    campaign.save_horror("Void", "lose", {"sp": 10}, choose={"breakdown": "lsp"})
    adventure = adventure_for_campaign(written_in, campaign.state(), "Tale")
    assert adventure.choices == {}
    assert load_yaml(adventure_as_yaml(adventure, campaign.state()))["choices"] == {"breakdown": "lsp"}


def test_a_slip_in_a_horrors_choices_is_named(load):
    with pytest.raises(InvalidInput, match=r"line 4.*'lps'"):
        load(HEAD + "horrors:\n  Void: {do: lose, sp: 1, choose: {breakdown: lps}}\nsteps: [{use: Void}]")
