"""Adventures that a campaign keeps: their files, their outline, and how far they have been played."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from witsend import Amendment, Campaign, InvalidInput, Refused
from witsend.adventure import editing
from witsend.adventure.model import MAX_DEPTH, Adventure, AdventureStep, as_written
from witsend.formats.yaml_files import load_yaml
from witsend.planning import example_adventure, forecast, read_scenario
from witsend.planning.adventures.files import add_sample_adventure, adventure_as_yaml, read_adventure
from witsend.planning.adventures.plans import Plan
from witsend.rules import PACKAGES
from witsend.table import SCREEN
from witsend.table.commands.adventures import MAX_WRITTEN_STEPS
from witsend.table.demo import create_demo

NIGHTS = b"""
steps:
  - {do: lose, sp: 1}
  - {repeat: 2, steps: [{do: lose, sp: 2}, {use: Ghouls, dark: true}]}
"""


@pytest.fixture
def party(tmp_path):
    campaign = Campaign.create(tmp_path / "party.witsend", "stability")
    campaign.add("Ada", iq=12)
    campaign.add("Bram", iq=10)
    campaign.save_horror("Ghouls", "fear", {"count": 6, "looks": "alien"})
    return campaign


def planned(campaign, written):
    campaign.adventures.save(adventure := read_adventure(written, campaign, "Test"))
    return lambda: Plan(campaign, adventure.key)


def happenings(scenario):
    return [
        (step.event, step.who, step.exceptions, step.when, step.chance, step.label)
        for step in map(scenario.steps.__getitem__, scenario.order)
    ]


def play(campaign, plan):
    up = plan().playthrough.up_next
    return campaign.do(up.written.do or up.written.use, fields=up.written.fields, cue=up.cue, seed=1)


@pytest.mark.parametrize("rules", PACKAGES)
def test_the_demos_adventure_is_the_example_and_is_saved_as_the_same(tmp_path, rules):
    campaign = add_sample_adventure(create_demo(tmp_path / "demo.witsend", rules))
    plan = Plan(campaign, *campaign.state().adventures)
    example = read_scenario(load_yaml(example_adventure(campaign.rules).read_bytes()))
    saved = read_scenario(load_yaml(adventure_as_yaml(plan.adventure, plan.state)), campaign)
    assert happenings(plan.rest) == happenings(example)
    assert (plan.rest.gap, plan.rest.stop_at, plan.rest.choices) == (example.gap, example.stop_at, example.choices)
    assert (happenings(saved), saved.party) == (happenings(plan.rest), plan.rest.party)


def test_a_saved_file_holds_its_horrors_and_any_label(party):
    written = "gap: 0\nsteps: [{use: Ghouls, label: 'no: #1 {é}', chance: 0.001%, For: {ada: {modifier: -2}}}]"
    plan = planned(party, written.encode())()
    saved = load_yaml(adventure_as_yaml(plan.adventure, plan.state))
    alone = read_scenario({**saved, "party": [{"name": "Ada"}]})
    assert (happenings(alone), alone.gap) == (happenings(plan.rest), 0)


def test_a_files_own_horror_is_kept_where_the_campaign_has_another_of_that_name(party):
    plan = planned(party, b"horrors: {Ghouls: {do: fear, count: 50}}\nsteps: [{use: Ghouls}]")()
    assert plan.rest.steps[0].event == party.rules.event("fear", {"count": 50})


def test_a_loaded_scenario_opens_no_file(party, tmp_path):
    party.share_horror(horrors := tmp_path / "horrors.yaml", "Wraith", "fear")
    (sheet := tmp_path / "zed.csv").write_text("name,iq\nZed,12\n")
    with pytest.raises(InvalidInput, match="is not opened"):
        read_adventure(f"horrors: '{horrors}'\nsteps: [{{use: Wraith}}]".encode(), party, "Test")
    with pytest.raises(InvalidInput, match="no character 'Zed'"):
        read_adventure(f"party: [{{file: '{sheet}'}}]\nsteps: [{{do: fear, who: Zed}}]".encode(), party, "Test")


def test_what_is_left_follows_play_undo_and_a_struck_entry(party):
    plan = planned(party, NIGHTS)
    first = play(party, plan)
    play(party, plan)
    ghouls = {"use": "Ghouls", "dark": True}
    rest = forecast({"steps": [ghouls, {"do": "lose", "sp": 2}, ghouls]}, party)
    assert forecast(plan().rest).party == rest.party
    party.undo()
    assert (plan().done, party.status().characters["Ada"].counters["sp"]) == (1, 11)
    party.amend(first.entry, Amendment(strike=True))
    assert plan().done == 0
    assert party.check() == []


def test_a_step_cannot_be_played_twice_from_a_stale_page(party):
    plan = planned(party, NIGHTS)
    cue = plan().playthrough.up_next.cue
    party.adventures.skip(cue)
    for again in (lambda: party.adventures.skip(cue), lambda: party.do("fear", cue=cue)):
        with pytest.raises(Refused, match="moved on"):
            again()
    party.adventures.restart(cue.adventure)
    assert plan().playthrough.up_next.cue.step == cue.step


def test_a_played_step_stays_played_wherever_it_is_moved(party, tmp_path):
    plan = planned(party, NIGHTS)
    play(party, plan)
    adventure, left = plan().adventure, happenings(plan().rest)
    first, group = adventure.steps
    party.adventures.revise(adventure.key, lambda old: editing.put_beside(old, first.key, group.key, later=True))
    restored = Campaign.restore(party.dump(), tmp_path / "again.witsend")
    assert happenings(Plan(restored, adventure.key).rest) == left


def test_the_next_step_says_whom_it_passes_by(party):
    party.add("Cleo", sp=2)
    party.add("Dov", sp=0)
    plan = planned(party, b"stop_at: breaking\nsteps: [{do: fear, who: [Ada, Cleo, Dov], when: {sp: '< 5'}}]")()
    left_out = {"Ada": "SP is 12", "Bram": "not in this step", "Dov": "the adventure has stopped for them"}
    assert (plan.playthrough.up_next.left_out, plan.playthrough.up_next.taking_part) == (left_out, ["Cleo"])


def test_a_chance_is_rolled_for_each_and_not_again_on_looking(party):
    for number in range(38):
        party.add(f"Extra {number}")
    plan = planned(party, b"steps: [{do: fear, chance: 50%}]")
    assert 0 < len(plan().playthrough.up_next.taking_part) < 40
    assert plan().playthrough.up_next == plan().playthrough.up_next


def test_the_absent_are_left_out_and_what_has_gone_is_a_fault(party):
    party.add("Adam")
    plan = planned(party, b"party: [{name: Zed}]\nsteps: [{do: fear, who: Ada}, {use: Ghouls}, {do: fear, who: Zed}]")
    ada, ghouls, zed = plan().keys
    assert list(plan().faults) == [zed]
    party.adventures.revise(plan().adventure.key, lambda old: editing.replaced(old, zed))
    party.set("Ada", absent=True)
    assert [member.name for member in plan().rest.party] == ["Bram", "Adam"]
    party.remove("Ada")
    party.forget_horror("Ghouls")
    assert list(plan().faults) == [ada, ghouls]
    assert not plan().can_be_played()


def test_players_learn_nothing_of_plans(party):
    screen = party.used_by(SCREEN)
    before = screen.status(), screen.log()
    party.adventures.skip(planned(party, NIGHTS)().playthrough.up_next.cue)
    assert (screen.status(), screen.log()) == before


def test_the_size_of_an_adventure_is_limited(party):
    nested = AdventureStep()
    for _ in range(MAX_DEPTH):
        nested = AdventureStep(steps=(nested,))
    for steps in ([nested], [AdventureStep(do="fear") for _ in range(MAX_WRITTEN_STEPS + 1)]):
        with pytest.raises(InvalidInput, match="at most"):
            party.adventures.save(Adventure(title="Too much", steps=tuple(steps)))


def shaped(*keys):
    def step(key):
        return (
            AdventureStep(key=key, do="fear")
            if isinstance(key, str)
            else AdventureStep(key=key[0], steps=tuple(map(step, key[1:])))
        )

    return Adventure(key="", title="", steps=tuple(map(step, keys)))


def test_nudging_goes_into_a_group_and_out_again():
    adventure = shaped("a", ("G", "b"))
    for expected in (shaped(("G", "a", "b")), shaped(("G", "b", "a")), *[shaped(("G", "b"), "a")] * 2):
        assert (adventure := editing.nudged(adventure, "a", later=True)) == expected
    assert editing.nudged(adventure, "G", later=True) == shaped("a", ("G", "b"))


@given(st.lists(st.tuples(st.sampled_from("abcGH"), st.sampled_from(["", *"abcGH"]), st.booleans())))
def test_no_move_loses_or_doubles_a_step(moves):
    adventure = shaped("a", ("G", "b", ("H",)), "c")
    for key, beside, later in moves:
        if beside:
            adventure = editing.put_beside(adventure, key, beside, later=later)
        else:
            adventure = editing.nudged(adventure, key, later=later)
    assert sorted(step.key for step in as_written(adventure.steps)) == list("GHabc")
