"""Arranging the steps of an adventure."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from witsend import InvalidInput
from witsend.adventure import editing
from witsend.adventure.chances import way_chances
from witsend.adventure.model import MAX_DEPTH, Adventure, AdventureStep, as_written
from witsend.table.commands.adventures import MAX_WRITTEN_STEPS


def event(key, **more):
    return AdventureStep(key=key, do="fear", **more)


def group(key, *steps, **more):
    return AdventureStep(key=key, steps=steps, **more)


STORY = Adventure(
    title="Story",
    steps=(
        event("a"),
        group("G", event("b"), chance=0.5, otherwise=(event("c"),)),
        AdventureStep(key="F", one_of=(group("V", chance=0.3), event("w", chance=0.3), group("X", chance=0.4))),
    ),
)
KEYS = [step.key for step in as_written(STORY.steps)]


def test_nudging_visits_every_place_from_top_to_bottom():
    adventure, places = STORY, []
    for _ in range(9):
        adventure = editing.nudged(adventure, "a", later=True)
        holder, place = editing.holder_of(adventure, "a")
        places.append(f"{holder.key}{'!' if holder.part == 'otherwise' else ''}{place}")
    assert places == ["G0", "G1", "G!0", "G!1", "1", "V0", "X0", "2", "2"]


@given(st.lists(st.tuples(st.sampled_from(KEYS), st.sampled_from(["", *KEYS]), st.booleans())))
def test_no_move_loses_or_doubles_a_step_or_makes_a_way_of_it(moves):
    adventure = STORY
    for key, beside, later in moves:
        if beside:
            adventure = editing.put_beside(adventure, key, beside, later=later)
        else:
            adventure = editing.nudged(adventure, key, later=later)
    assert sorted(step.key for step in as_written(adventure.steps)) == sorted(KEYS)
    assert {way.key for way in adventure.step("F").one_of} == set("VwX")


@pytest.mark.parametrize(("edit", "shares"), [(editing.removed, [0.3, 0.7]), (editing.doubled, [0.15, 0.15, 0.3, 0.4])])
def test_the_chances_of_the_ways_still_add_up(edit, shares):
    assert way_chances(edit(STORY, "V").step("F").one_of) == pytest.approx(shares)


def test_the_size_of_an_adventure_is_limited(party):
    nested = AdventureStep()
    for _ in range(MAX_DEPTH):
        nested = AdventureStep(steps=(nested,))
    for steps in ([nested], [AdventureStep(do="fear") for _ in range(MAX_WRITTEN_STEPS + 1)]):
        with pytest.raises(InvalidInput, match="at most"):
            party.adventures.save(Adventure(title="Too much", steps=tuple(steps)))


def test_an_undo_says_which_edit_it_takes_back(party):
    party.adventures.save(STORY)
    party.adventures.revise(STORY.key, lambda old: editing.removed(old, "a"), "Removed the porch.")
    assert "Removed the porch" in party.undo().title


def test_the_adventure_last_touched_is_the_one_found_and_titles_differ(party):
    for title in ("Beta", "Gamma", "Alpha"):
        party.adventures.save(Adventure(title=title))
    party.adventures.restart(party.adventures.find("gam").adventure.key)
    assert party.adventures.find().adventure.title == "Gamma"
    with pytest.raises(InvalidInput, match="already an adventure called"):
        party.adventures.save(Adventure(title="alpha"))
