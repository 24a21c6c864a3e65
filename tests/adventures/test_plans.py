"""The files of a campaign's adventures, and the odds of what is left of them."""

import pytest

from tests.adventures.playing import Game
from witsend import InvalidInput, Refused
from witsend.formats.yaml_files import load_yaml
from witsend.planning import forecast, read_scenario
from witsend.planning.adventures.dials import dials_of
from witsend.planning.adventures.files import add_sample_adventure, load_adventures
from witsend.planning.adventures.plans import Plan
from witsend.planning.scenario.campaigns import adventure_as_yaml
from witsend.planning.tuning.knob_lookup import find_knob
from witsend.planning.tuning.ranges import read_range
from witsend.rules import PACKAGES
from witsend.table import NameTaken
from witsend.table.adventures import NextEvent, TimesWanted, WayWanted
from witsend.table.demo import create_demo


def saved(game):
    return adventure_as_yaml(game.now.adventure, game.now.state)


@pytest.mark.parametrize("rules", PACKAGES)
def test_the_demos_adventure_branches_and_can_be_played_to_its_end(tmp_path, rules):
    campaign = add_sample_adventure(create_demo(tmp_path / "demo.witsend", rules))
    kinds = set()
    for dial in dials_of(plan := Plan(campaign.adventures.find())):
        knob = find_knob(plan.rest, dial.name, None, dial.character or None, dial.keys)
        for value in read_range(knob.field, dial.start, campaign.rules.round_length):
            knob.turned_to(value)  # so the range that the page suggests is never refused
    while up := campaign.adventures.find().up_next:
        kinds.add(type(up))
        campaign.adventures.play(
            up.cue,
            seed=len(campaign.log(limit=None)),
        )
        while pending := campaign.status().pending:
            choice = pending[0].question.choice
            campaign.answer(choose={choice.name: choice.options[0][0]}, ticket=pending[0].ticket, seed=1)
    assert {NextEvent, WayWanted} <= kinds
    assert campaign.check() == []


def test_the_odds_before_each_decision_are_those_after_it_weighted_by_its_chances(party):
    """So what is left is right from the middle of a way, of a repeat, and of a round of reactions."""
    for name, sp in {"Ada": 18, "Bram": 16, "Cleo": 17}.items():
        party.set(name, iq=30, sp=sp)  # so that shock comes long before any roll
    game = Game(
        party,
        """
        end_when: {reached: shock, by: 2}
        reactions: [{reached: shock, others: {do: lose, sp: 1}}]
        steps:
          - repeat: 1d2
            steps:
              - {chance: 40%, steps: [{do: lose, sp: 3, who: {lowest: sp}}], else: [{do: lose, sp: 1}]}
              - one_of: [{chance: 30%, do: lose, sp: 2, who: [Bram, Cleo]}, {steps: []}]
          - {if: {reached: shock}, do: lose, sp: 4, who: Cleo, else: [{do: lose, sp: 2, who: Bram}]}
        """,
    )

    def chances_of_shock():
        """By following every way in play, and checking the forecast at each point on it."""
        up, now = game.up, game.now
        if not up:
            return [float("shock" in reached) for reached in now.party.reached.values()]
        if isinstance(up, NextEvent):
            moves = [(1, game.play)]
        else:
            shares = [0.5, 0.5] if isinstance(up, TimesWanted) else [way.chance for way in up.ways]
            moves = [(share, lambda n=n: game.take(str(n))) for n, share in enumerate(shares, 1) if share]
        found = [0, 0, 0]
        for share, move in moves:
            move()
            found = [so_far + share * after for so_far, after in zip(found, chances_of_shock(), strict=True)]
            party.undo()
        if up.cue.step:
            odds = forecast(game.plan.rest)
            forecast_now = [one.ever["shock"] for one in odds.characters.values()]
            assert forecast_now == pytest.approx(found, abs=0.012 if odds.runs else 1e-5)
        return found

    assert 0 < chances_of_shock()[1] < 1


def test_a_saved_file_gives_the_pages_odds_with_someone_absent(party):
    party.add("Dan")
    party.add("Dana", iq=9)
    game = Game(party, "steps: [{use: Ghouls, label: 'no: #1 {é}', who: Dan}, {do: lose, sp: 7, who: [Dan, Bram]}]")
    party.set("Dan", absent=True)
    from_file = forecast(read_scenario(load_yaml(saved(game)), party))
    assert from_file.party == forecast(game.plan.rest).party
    assert from_file.characters["Dana"].mean("sp") == 9


def test_loading_again_makes_no_second_adventure_and_keeps_what_was_played(party):
    game = Game(party, "steps: [{do: lose, sp: 1, label: A}, {do: lose, sp: 1, label: B}]")
    game.play()
    before = party.revision()
    load_adventures(party, [("again.yaml", saved(game))])
    assert party.revision() == before
    changed = [("Other.yaml", b"steps: [{do: fear}]"), ("tuned.yaml", saved(game).replace(b"sp: 1", b"sp: 2"))]
    with pytest.raises(NameTaken):
        load_adventures(party, changed)
    assert len(party.adventures.all()) == 1
    load_adventures(party, changed, replace=True)
    assert (len(party.adventures.all()), game.up.title, game.up.step.fields) == (2, "B", {"sp": 2})


def test_a_files_own_horror_replaces_none_of_the_campaigns(party):
    before = party.state().horrors
    game = Game(party, "horrors: {Ghouls: {do: fear, count: 50}}\nsteps: [{use: Ghouls}]")
    assert (game.up.event, game.up.step.fields, party.state().horrors) == ("fear", {"count": 50}, before)


def test_an_uploaded_scenario_opens_no_file_and_one_from_a_path_does(party, tmp_path):
    party.share_horror(horrors := tmp_path / "horrors.yaml", "Wraith", "fear")
    file = [(str(tmp_path / "a.yaml"), f"horrors: '{horrors}'\nsteps: [{{use: Wraith}}]".encode())]
    with pytest.raises(InvalidInput, match="is not opened"):
        load_adventures(party, file)
    load_adventures(party, file, open_files=True)
    assert party.adventures.find().up_next.title == "Wraith"


def test_only_what_is_left_to_play_can_be_at_fault_and_the_fault_names_its_step(party):
    party.add("Adam")
    game = Game(party, "steps: [{do: lose, sp: 1, who: Ada}, {use: Ghouls}, {do: fear, label: Eyes, who: Cleo}]")
    game.play()
    party.remove("Ada")
    assert (game.plan.faults, len(game.plan.rest.party)) == ({}, 3)
    party.remove("Cleo")
    with pytest.raises(Refused, match=r"“Eyes” needs mending.*'Cleo'"):
        _ = game.plan.rest
    assert game.up.title == "Ghouls"
    party.forget_horror("Ghouls")
    assert len(game.plan.faults) == 2
