"""Playing an adventure step by step. `lose` rolls no dice until SP is low, so the stories here are the only chance."""

import pytest

from tests.adventures.playing import Game
from witsend import Amendment, Campaign, InvalidInput, Refused
from witsend.adventure import editing
from witsend.table import SCREEN
from witsend.table.adventures import outline

FORKS = """
steps:
  - label: The crypt
    chance: 40%
    steps: [{do: lose, sp: 1, label: Bones}]
    else: [{do: lose, sp: 1, label: Tea, who: Ada}]
  - one_of:
      - {label: The cellar, chance: 30%, steps: [{do: lose, sp: 2, label: Rats}]}
      - {label: The attic, do: lose, sp: 1}
"""


def test_the_gm_says_which_way_they_took(party):
    game = Game(party, FORKS)
    assert list(map(str, game.up.ways)) == ["Yes (40%)", "No (60%)"]
    assert game.take("no").title == "The crypt: it does not happen"
    game.play()
    assert list(map(str, game.up.ways)) == ["The cellar (30%)", "The attic (70%)"]
    with pytest.raises(InvalidInput, match="no way 'roof'"):
        game.take("roof")
    game.take("cellar")
    assert (game.up.heading, game.play().note) == ("The cellar: Rats", "Rats")
    assert (game.up, game.sp()) == (None, {"Ada": 9, "Bram": 8, "Cleo": 9})
    passed = [line.text.split(" (")[0] for line in outline(game.now) if line.status == "passed"]
    assert passed == ["Bones", "The attic"]


def test_a_way_is_rolled_by_its_chance_and_the_log_says_so(party):
    game, titles = Game(party, FORKS), []
    for seed in range(40):
        titles.append(game.play(seed=seed).title)
        party.undo()
    assert set(titles) == {"The crypt: it happens (rolled)", "The crypt: it does not happen (rolled)"}
    assert 8 < titles.count("The crypt: it happens (rolled)") < 24


def test_each_round_of_a_repeat_is_settled_anew(party):
    game = Game(party, "steps: [{repeat: 1d3, chance: 50%, label: Night, steps: [{do: lose, sp: 1}]}]")
    with pytest.raises(InvalidInput, match="from 0 to 3"):
        game.take("4")
    game.take("3")
    for answer in ("yes", "no", "yes"):
        game.take(answer)
        if answer == "yes":
            game.play()
    assert (game.up, game.sp()["Ada"]) == (None, 10)


def test_a_random_victim_holds_on_looking_again_and_can_be_changed(party):
    game, drawn = Game(party, "steps: [{do: lose, sp: 1, who: {random: 1}, repeat: 40}]"), set()
    (victim,) = game.up.taking_part
    assert game.up.taking_part == [victim]
    other = next(name for name in game.sp() if name != victim)
    assert [telling.character for telling in game.play(other).results] == [other]
    while game.up:
        drawn.add(*game.up.taking_part)
        game.skip()
    assert drawn == {"Ada", "Bram", "Cleo"}


def test_a_group_keeps_whom_it_picked_as_it_began(party):
    steps = "[{do: lose, sp: 3}, {do: lose, sp: 1}, {do: lose, sp: 1, who: all}]"
    game = Game(party, f"steps: [{{who: {{highest: sp}}, steps: {steps}}}]")
    assert game.up.picked == ["Ada"]
    game.titles_to_the_end()
    assert game.sp() == {"Ada": 7, "Bram": 9, "Cleo": 10}


def test_a_milestone_counts_after_it_has_passed(party):
    steps = "[{do: lose, sp: 7, who: Bram}, {do: lose, sp: 1}, {label: Help, if: {reached: shock}, do: lose, sp: 1}]"
    game = Game(party, f"stop_at: shock\nsteps: {steps}")
    game.play()
    party.set("Bram", sp=9)
    assert game.up.left_out == {"Bram": "the adventure has stopped for them"}
    game.play()
    assert game.up.foregone.label == "Yes"


def test_the_next_step_says_whom_it_passes_by(party):
    party.add("Dov", sp=2)
    party.set("Cleo", absent=True)
    up = Game(party, "steps: [{do: fear, who: [Ada, Cleo, Dov], when: {sp: '< 5'}}]").up
    assert (up.left_out, up.taking_part) == ({"Ada": "SP is 12", "Bram": "not in this step"}, ["Dov"])


def test_chance_each_is_drawn_for_each_and_not_again_on_looking(party):
    for number in range(37):
        party.add(f"Extra {number}")
    game = Game(party, "steps: [{do: fear, chance_each: 50%}]")
    assert 0 < len(game.up.taking_part) < 40
    assert game.up == game.up


CONTAGION = """
end_when: {reached: shock, by: everyone}
reactions: [{reached: shock, others: {do: lose, sp: 2, label: Panic, when: {sp: '> 3'}}}]
steps: [{do: lose, sp: 7, who: Bram}, {do: lose, sp: 1, label: Last}]
"""


def test_reactions_come_in_rounds_and_then_the_retreat(party):
    party.set("Cleo", sp=5)
    party.set("Ada", sp=6)
    game, reactions = Game(party, CONTAGION), []
    game.play()
    while game.up.cue.set_off_by:
        reactions.append((game.up.cue.set_off_by, game.up.taking_part))
        game.play()
    assert reactions == [("Bram", ["Ada", "Cleo"]), ("Cleo", ["Ada"]), ("Ada", [])]
    assert game.up.foregone.label == "They leave"
    game.play()
    assert (game.up, game.now.summary) == (None, "The party has left.")
    party.undo()
    game.take("they press")
    assert game.titles_to_the_end() == ["Last"]


def test_someone_who_began_at_a_milestone_sets_nothing_off(party):
    party.set("Bram", sp=3)
    game = Game(party, CONTAGION.replace("sp: 7", "sp: 1"))
    game.play()
    assert game.up.title == "Last"


def test_an_answer_to_the_last_step_sets_off_a_reaction_and_a_later_event_does_not(party):
    game = Game(
        party, "reactions: [{reached: shock, others: {do: battle}}]\nsteps: [{do: attack, damage: 2d, who: Bram}]"
    )
    game.play(ask=True)
    assert game.now.summary == "Waiting for Bram."
    party.answer("Bram", dice="7")
    assert game.up.cue.set_off_by == "Bram"
    game.skip()
    party.do("lose", "Ada", fields={"sp": 9})
    assert game.up is None


def test_a_stale_cue_makes_no_move(party):
    game = Game(party, "steps: [{do: lose, sp: 1, repeat: 2}]")
    cue = game.up.cue
    game.skip()
    for again in (game.adventures.skip, game.adventures.play, lambda cue: party.do("fear", cue=cue)):
        with pytest.raises(Refused, match="moved on"):
            again(cue)


def test_progress_follows_undo_a_struck_entry_a_move_and_a_restore(party, tmp_path):
    game = Game(party, "steps: [{do: lose, sp: 1, label: A}, {repeat: 2, steps: [{do: lose, sp: 1, label: B}]}]")
    first = game.play()
    game.play()
    party.undo()
    party.amend(first.entry, Amendment(strike=True))
    assert game.up.title == "A"
    game.play()
    a, group = game.now.adventure.steps
    game.adventures.revise(game.key, lambda old: editing.put_beside(old, a.key, group.key, later=True))
    restored = Campaign.restore(party.dump(), tmp_path / "again.witsend")
    assert restored.adventures.find().remaining == game.now.remaining
    assert (game.titles_to_the_end(), party.check()) == (["B", "B"], [])
    game.adventures.restart(game.key)
    assert game.titles_to_the_end() == ["B", "B", "A"]


def test_a_standing_ordeal_begins_and_ends(party):
    game = Game(party, "steps: [{begin: strain, who: Ada}, {end: strain}]")

    def conditions():
        return [one.name.lower() for one in party.status().characters["Ada"].conditions]

    game.play()
    assert conditions() == ["strain"]
    game.play()
    assert conditions() == []


def test_a_renamed_character_stays_in_the_adventure(party):
    party.set("Bram", skills="Psychology 12")
    steps = "[{do: lose, sp: 7, who: Bram}, {do: first-aid, skill: Bram, who: Ada, if: {reached: shock, by: Bram}}]"
    game = Game(party, f"steps: {steps}")
    game.play()
    party.set("Bram", sp=9)
    party.rename("Bram", "Abraham")
    assert (game.plan.faults, game.up.foregone.label) == ({}, "Yes")
    assert game.now.adventure.steps[1].fields == {"skill": "Abraham"}


def test_players_learn_nothing_of_the_plan(party):
    screen = party.used_by(SCREEN)
    before = screen.status(), screen.log()
    game = Game(party, FORKS)
    game.take("yes")
    assert (screen.status(), screen.log()) == before
    game.play()
    assert "Bones" not in repr(screen.log())
    with pytest.raises(Refused, match="Only the GM"):
        screen.adventures.find()


def test_a_group_whose_victim_is_removed_picks_again(party):
    game = Game(party, "steps: [{who: {random: 1}, steps: [{do: lose, sp: 1}, {do: lose, sp: 1}]}]")
    game.take("Ada")
    game.play()
    party.remove("Ada")
    assert (game.plan.faults, game.up.party) == ({}, ["Bram", "Cleo"])
    game.take("Cleo")
    assert (game.titles_to_the_end(), game.sp()) == (["Lose"], {"Bram": 10, "Cleo": 10})


def test_an_amendment_changes_which_reactions_are_due(party):
    game = Game(party, CONTAGION)
    first = game.play()
    party.do("lose", "Ada", fields={"sp": 1})
    party.amend(first.entry, Amendment(fields={"sp": 1}))
    assert game.up.title == "Last"
    party.amend(first.entry, Amendment(fields={"sp": 8}, who="Cleo"))
    assert (game.up.cue.set_off_by, party.check()) == ("Cleo", [])


def test_the_gm_can_end_it_at_any_point(party):
    game = Game(party, CONTAGION)
    game.play()
    assert game.adventures.under_way().adventure.key == game.key
    game.adventures.end(game.key)
    assert (game.up, game.adventures.under_way()) == (None, None)


def test_a_renamed_healer_stays_in_the_adventure(party):
    game = Game(party, "steps: [{do: heal, sp: 2, empathic: Bram, for: {Cleo: {empathic: Bram}}, who: [Ada, Cleo]}]")
    party.rename("Bram", "Abraham")
    assert (game.up.step.fields["empathic"], game.up.step.exceptions) == ("Abraham", {"Cleo": {"empathic": "Abraham"}})
