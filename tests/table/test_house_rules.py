"""A campaign that holds its own rule file, and rules that touch other characters."""

import pytest

from tests.table.looking import conditions, everything
from witsend import SCREEN, Amendment, Campaign, Refused

NERVES = """
rule_set: nerves
title: Nerves
sheet:
  grit: {default: 8, min: 2, max: 12}
counters:
  stress: {start: 0, min: 0, max: 20, worse: high}
events:
  jolt:
    do: [{roll: d6, as: shock}, {change: {stress: shock}}]
  scream:
    do:
      - {roll: d6, as: loudness}
      - {if: loudness > 3, then: [{others: {do: jolt}}]}
"""


@pytest.fixture
def nerves(tmp_path):
    (file := tmp_path / "nerves.yaml").write_text(NERVES, encoding="utf-8")
    campaign = Campaign.create(tmp_path / "camp.witsend", file, {"players_see": "numbers"})
    file.unlink()
    for name in ("Ada", "Bram", "Cleo"):
        campaign.add(name)
    return campaign


def stress(campaign):
    return [next(iter(view.counters.values())) for view in campaign.status().characters.values()]


def changed_file(old, new):
    return ("nerves.yaml", NERVES.replace(old, new).encode())


def test_it_opens_without_the_file_and_comes_back_from_an_export(nerves, tmp_path):
    nerves.do("jolt", dice="1,2,3")
    assert stress(Campaign.restore(nerves.dump(), tmp_path / "again.witsend")) == [1, 2, 3]


def test_a_changed_file_leaves_the_past_alone_even_when_it_is_amended(nerves):
    entry = nerves.do("jolt", "Ada", dice=2).entry
    update = nerves.import_files(changed_file("stress: shock", "stress: shock * 2")).entry
    nerves.do("jolt", "Ada", dice=2)
    nerves.amend(entry, Amendment(rolls={"Ada": 3}))
    assert stress(nerves) == [7, 0, 0]
    nerves.amend(update, Amendment(strike=True))
    assert (stress(nerves), nerves.check()) == ([5, 0, 0], [])


def test_a_counter_is_carried_to_its_new_name(nerves):
    nerves.do("jolt", dice="1,2,3")
    before = everything(nerves)
    nerves.update_rules(NERVES.replace("stress", "strain").replace("worse: high", "worse: high, was: stress"))
    assert (nerves.status().characters["Cleo"].counters, nerves.check()) == ({"strain": 3}, [])
    assert "Jolt" in str(nerves.log(limit=None))
    nerves.undo()
    assert everything(nerves) == before


@pytest.mark.parametrize(
    ("prepare", "old", "new", "message"),
    [
        (lambda camp: camp.do("jolt", "Bram"), "stress", "strain", "Bram: The new rules have no counter stress"),
        (lambda camp: camp.do("jolt", "Bram", ask=True), "d6", "d8", "Still pending: Bram"),
        (lambda camp: camp.save_horror("Boo", "scream"), "scream", "yell", "The horror Boo does not fit"),
        (lambda camp: None, "rule_set: nerves", "rule_set: other", "this campaign uses nerves"),
    ],
)
def test_a_change_that_would_strand_something_is_refused(nerves, prepare, old, new, message):
    prepare(nerves)
    before = everything(nerves)
    with pytest.raises(Refused, match=message):
        nerves.import_files(changed_file(old, new))
    assert everything(nerves) == before


def test_what_is_passed_on_reaches_those_present_after_everyones_own_part(nerves):
    nerves.set("Cleo", absent=True)
    report = nerves.do("scream", "Ada", "Bram", dice=[6, 6, 1, 2])
    assert ([one.character for one in report.results], stress(nerves)) == (["Ada", "Bram", "Bram", "Ada"], [2, 1, 0])


def test_someone_who_owes_a_roll_takes_it_afterwards(nerves):
    nerves.do("scream", "Ada", "Bram", dice={"Ada": 6, "Bram": []}, ask=True)
    nerves.answer("Cleo", dice=3)
    nerves.answer("Bram", dice=[1, 5])
    assert (stress(nerves), nerves.status().pending) == ([0, 5, 3], [])


def test_a_secret_is_not_passed_into_an_open_event(nerves):
    nerves.do("jolt", "Bram", ask=True)
    assert "Do it yourself" in str(nerves.do("scream", "Ada", dice=[6, 4], audience="gm"))
    nerves.answer(dice=1)
    assert (stress(nerves), stress(nerves.used_by(SCREEN))) == ([0, 1, 4], [0, 1, 0])


def test_a_reroll_can_start_or_stop_the_passing_on(nerves):
    entry = nerves.do("scream", "Ada", "Bram", dice="1,1").entry
    nerves.do("jolt", dice="1,1,1")
    nerves.amend(entry, Amendment(rolls={"Ada": 6}, dice="Bram=2,Cleo=3"))
    assert stress(nerves) == [1, 3, 4]
    nerves.amend(entry, Amendment(rolls={"Ada": 2}))
    assert stress(nerves) == [1, 1, 1]


def test_a_condition_of_the_gms_modifies_rolls_until_it_is_ended(campaign):
    campaign.set("Bram", start={"rattled": "1h"}, start_modifier=-2)
    assert "against 8" in str(campaign.do("fear", "Bram", dice=3))
    campaign.set("Bram", end=["rattled"])
    assert (conditions(campaign, "Bram"), "rattled" in str(campaign.do("fear", "Bram", dice=3))) == ([], False)


@pytest.fixture
def agent(tmp_path):
    campaign = Campaign.create(tmp_path / "agents.witsend", "bonds")
    campaign.add("Ada", pow=12, bonds="Sister, Partner 8")
    return campaign


def bonds(campaign):
    return [score for key, score in campaign.status().characters["Ada"].counters.items() if key.startswith("bond ")]


def test_a_bond_can_be_added_and_set_in_one_edit(agent):
    agent.set("Ada", {"bonds+": "Dog", "bond_dog": 3, "bond partner-": 2})
    assert bonds(agent) == [10, 6, 3]


def test_a_policy_is_applied_afresh_to_an_amended_roll(agent):
    policies = {"project": "when_it_matters", "repress": "no"}
    entry = agent.do("check", fields={"loss": "0/1d10"}, dice=[90, 2], choose=policies).entry
    agent.amend(entry, Amendment(rolls={"Ada:2": 6}, dice=3))
    assert bonds(agent) == [7, 8]
    assert agent.amend(entry, Amendment(choose={"project": "partner"})).remarks == ()
    assert bonds(agent) == [10, 5]


def test_a_bond_that_someone_lacks_leaves_their_choice_pending(agent):
    agent.add("Bram", bonds="Mum")
    agent.do("lose", fields={"amount": 2}, choose={"project": "Sister"}, dice={"Ada": 1})
    assert (bonds(agent), [one.character for one in agent.status().pending]) == ([9, 8], ["Bram"])
