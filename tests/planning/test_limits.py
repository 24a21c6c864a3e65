"""`compare` and a simulated `tune`, at each limit and just past it."""

from itertools import combinations

import pytest

from witsend import InvalidInput, Refused, compare, forecast, tune
from witsend.planning import Cancelled
from witsend.planning.comparing.compare import MAX_OPTION_SETS
from witsend.planning.comparing.neutral import MAX_COMPARED_CHARACTERS
from witsend.planning.tuning.ranges import MAX_VALUES

pytestmark = pytest.mark.usefixtures("memory_cap")
SCENE = {"do": "scene"}


def party_of(size):
    return [{"name": f"No. {number}"} for number in range(size)]


def call_off_when(method):
    """The limits are checked before the work starts, which at these sizes takes minutes."""

    def watch(progress):
        if progress.method == method:
            raise Cancelled

    return watch


def test_a_neutral_party_is_limited():
    most = compare({"party": party_of(MAX_COMPARED_CHARACTERS), "steps": [SCENE]})
    assert len(most.characters) == MAX_COMPARED_CHARACTERS
    with pytest.raises(InvalidInput, match="at most 12 characters"):
        compare({"party": party_of(MAX_COMPARED_CHARACTERS + 1), "steps": [SCENE]})


def test_the_sets_of_options_are_limited():
    changes = {"fate_roll": False, "sight_banes": True, "already_frightened": "stun"}.items()
    sets = [dict(some) for count in (1, 2, 3) for some in combinations(changes, count)]
    assert len(compare({"steps": [SCENE]}, rules=["demonlord"], options=sets[:-1]).results) == MAX_OPTION_SETS
    with pytest.raises(InvalidInput, match="At most 6 sets"):
        compare({"steps": [SCENE]}, rules=["demonlord"], options=sets)


def test_a_neutral_rest_lasts_at_most_a_day():
    assert compare({"steps": [SCENE, {"do": "rest", "duration": "1 day"}]}).lengths[0] == 1
    with pytest.raises(InvalidInput, match=r"use \{do: downtime}"):
        compare({"steps": [SCENE, {"do": "rest", "duration": "1 day 1s"}]})


@pytest.mark.parametrize(("characters", "most"), [(3, 4_980), (12, 2_063)])
def test_the_mapping_leaves_room_for_as_many_scenes_as_the_manual_says(characters, most):
    def start(scenes):
        compare({"party": party_of(characters), "steps": [SCENE | {"repeat": scenes}]}, progress=call_off_when("exact"))

    with pytest.raises(Cancelled):
        start(most)
    with pytest.raises(InvalidInput, match="steps, with the downtime that follows"):
        start(most + 1)


@pytest.mark.parametrize(
    ("values", "steps", "characters", "end", "complaint"),
    [
        (MAX_VALUES, 500, 4, Cancelled, None),
        (MAX_VALUES, 667, 3, Refused, "limit of 200,000 steps"),
        (MAX_VALUES + 1, 1, 1, InvalidInput, "at most 100 values"),
    ],
)
def test_a_simulated_sweep_is_limited(values, steps, characters, end, complaint):
    scenario = {
        "rules": "demonlord",
        "party": party_of(characters),
        "steps": [{"do": "gain", "amount": 1, "repeat": steps, "who": {"highest": "insanity"}}],
    }
    with pytest.raises(end, match=complaint):
        tune(scenario, vary="amount", values=f"1..{values}", target="dead=50%", progress=call_off_when("simulated"))


@pytest.mark.parametrize(
    ("characters", "steps", "keys", "method"),
    [
        (1, [{"chance": 0.5, "damage": 1 + number % 3} for number in range(300)], {}, "simulated"),
        (200, [{"who": {"random": 1}}], {}, "exact"),
        (100, [{"who": {"random": 50}}], {}, "simulated"),
        (30, [{"who": {"random": 1}, "repeat": 2}], {"stop_at": "provoked"}, "simulated"),
    ],
)
def test_a_story_with_too_many_terms_is_simulated_within_the_memory_cap(characters, steps, keys, method):
    party = [member | {"intellect": 9} for member in party_of(characters)]
    steps = [{"do": "attack", "damage": 3, "level": 3} | step for step in steps]
    assert forecast({"rules": "cypher", "party": party, "steps": steps, **keys}).method == method
