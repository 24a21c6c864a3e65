"""One traced run of a step stands for many minds, and must be right for each, whatever the step does with them."""

import math
import operator
import random
import time
from functools import partial
from typing import Annotated, ClassVar, Self

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct, defstruct, json, structs

from witsend.core import steps
from witsend.core.dice import D6
from witsend.core.errors import RuleSetError
from witsend.core.fields import About
from witsend.core.steps import Chance, Outcome, Step
from witsend.odds.arrays import indices
from witsend.odds.markov import chain as chains
from witsend.odds.markov import edges
from witsend.odds.methods.distribution import Distribution
from witsend.odds.methods.exact import advance
from witsend.odds.methods.simulation import sample, seeds_for
from witsend.odds.subject import Optimisations, Subject
from witsend.odds.workings import Workings
from witsend.rules import rule_set


class Bag(Struct, frozen=True):
    things: tuple[int, ...] = ()

    def heaviest(self):
        return max(self.things)

    def as_list(self):
        return list(self.things)

    def holds(self, thing):
        return thing in self.things

    def with_new(self, thing) -> Self:
        return Bag((*self.things, thing))


class Mind(steps.Mind, frozen=True, kw_only=True):
    x: int = 0
    y: Annotated[int, About("Another number")] = 0
    z: int = 0
    flag: bool = False
    bag: Bag = Bag()


class Rules(type(rule_set("cypher"))):
    name = "toy"
    mind_type = Mind
    counters: ClassVar = {"x": About("A number")}
    milestones: ClassVar = {"high": "x above 8"}

    def fresh_mind(self, sheet):
        return Mind()

    def milestones_at(self, sheet, mind):
        return ["high"] * (mind.x > 8)

    def out_of_play(self, sheet, mind):
        return None


class Apply(Step, frozen=True):
    change: object

    def run(self, turn, mind):
        return Outcome(self.change(mind))


EVERY_OPTIMISATION = Optimisations()
BAGS = (Bag(), Bag((1,)), Bag((2, 1)), Bag((2, 3)))
MINDS = [
    Mind(x=x, y=y, z=(x * y) % 3, flag=x % 5 == y % 2, bag=BAGS[(x + y) % 4])
    for x in range(-9, 10)
    for y in range(-6, 7)
]


@pytest.fixture(autouse=True, scope="module")
def along_edges():
    """As so few runs would not go by themselves. An edge is built by the same steps that they would take instead."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chains, "_FEW_RUNS", 0)
        patch.setattr(chains, "_FEW_LISTS", math.inf)
        patch.setattr(edges, "_STATES_TRIED", 2)
        yield


def new_chain(optimisations=EVERY_OPTIMISATION):
    rules = Rules()
    return Workings(optimisations).chain(Subject(rules, rules.setting(None, None), {}))


def assert_right_for_every_mind(change, optimisations=EVERY_OPTIMISATION):
    chain = new_chain(optimisations)
    keys = indices(len(MINDS))
    keys[:] = [chain.key_of(mind) for mind in MINDS]
    after = sample(chain, keys, (Apply(change),), seeds_for(indices(len(keys)))).keys
    expected = [change(mind) for mind in MINDS]
    assert chain.minds(after) == expected
    assert chain.reached("high", after).tolist() == [max(a.x, b.x) > 8 for a, b in zip(MINDS, expected, strict=True)]


def combined(operation, *parts):
    return lambda mind: operation(*(part(mind) for part in parts))


small = st.integers(-4, 4)
operations = st.sampled_from(
    [operator.add, operator.sub, operator.mul, min, max, operator.lt, operator.le, operator.eq, operator.ge]
)
numbers = st.recursive(
    st.sampled_from("xyz").map(operator.attrgetter) | small.map(lambda number: lambda mind: number),
    lambda inner: (
        st.builds(combined, operations, inner, inner)
        | st.builds(combined, st.sampled_from([abs, operator.neg, operator.not_]), inner)
        | st.builds(
            lambda divide, part, divisor: lambda mind: divide(part(mind), divisor),
            st.sampled_from([operator.floordiv, operator.mod]),
            inner,
            small.filter(bool),
        )
    ),
    max_leaves=7,
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(numbers, numbers, numbers)
def test_any_arithmetic(test, if_so, if_not):
    def change(mind):
        return structs.replace(mind, x=if_so(mind)) if test(mind) else structs.replace(mind, y=if_not(mind), flag=True)

    assert_right_for_every_mind(change)


def count_down(mind):
    left, total = mind.x + 9, 0
    while left > 0:
        left, total = left - 1, total + 2
    return total


def heaviest_or_none(mind):
    try:
        return mind.bag.heaviest()
    except ValueError:
        return -1


USES = {
    "isinstance": lambda mind: isinstance(mind.x, int) and mind.x > 2,
    "isinstance on a struct": lambda mind: isinstance(mind.bag, Bag) and mind.bag.holds(2),
    "a loop": count_down,
    "range": lambda mind: sum(range(mind.x)),
    "an index": lambda mind: (3, 1, 4)[mind.z],
    "a dict": lambda mind: {1: 5, -2: 7}.get(mind.x, 0),
    "text": lambda mind: len(f"{mind.x:+}{mind.y}"),
    "floats": lambda mind: math.ceil(mind.x / 2) + round(mind.y * 0.4) + (mind.x > 2.5),
    "bits": lambda mind: (mind.x & 3) + mind.y.bit_length() + (1 << mind.z),
    "powers": lambda mind: mind.x**2 + 2**mind.z,
    "remainders": lambda mind: (2 * (3 - mind.x) % 5 + 4) // 5 + (mind.x % 3 > mind.y % 2) + mind.x % 4 % 3,
    "a remainder and its number": lambda mind: (mind.x % 4 + mind.y > 2) + (mind.x - mind.x % 3 == 3),
    "a number divided by it": lambda mind: 20 // (mind.z + 1) + sum(divmod(mind.x, 4)),
    "the mind as a tuple": lambda mind: structs.astuple(mind)[-5] + 1,
    "the mind as JSON": lambda mind: json.decode(json.encode(mind)).get("x", 0),
    "the mind in a set": lambda mind: mind in {Mind(x=0, y=0, flag=True)},
    "equal minds": lambda mind: (mind == structs.replace(mind, y=1)) + 2 * (Mind(flag=True) == mind),
    "a struct's field": lambda mind: sum(mind.bag.things),
    "a method that may fail": heaviest_or_none,
    "a method that gives a list": lambda mind: len(mind.bag.as_list()),
    "a method of a changed struct": lambda mind: mind.bag.with_new(2).heaviest(),
    "a number given to a method": lambda mind: mind.bag.holds(mind.y),
    "equal structs": lambda mind: mind.bag == Bag((1,)),
}
CHANGES = {
    "a new mind": lambda mind: Mind(x=mind.y, y=mind.x, z=mind.z),
    "a mind of constants": lambda mind: Mind(x=9, bag=Bag((4,))) if mind.y > 0 else structs.replace(mind, z=mind.z + 1),
    "a changed struct": lambda mind: structs.replace(mind, bag=mind.bag.with_new(mind.z).with_new(7)),
    "a replaced struct": lambda mind: structs.replace(mind, bag=structs.replace(mind.bag, things=(mind.x,))),
    "a field that was not read": lambda mind: structs.replace(mind, flag=False, x=0, bag=Bag()),
    "a field written and read": lambda mind: structs.replace(mind, y=structs.replace(mind, x=mind.x + 2).x),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_any_other_use_of_a_field(use):
    assert_right_for_every_mind(lambda mind: structs.replace(mind, y=use(mind)))


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_any_way_of_writing_a_mind(change):
    assert_right_for_every_mind(change)


def test_a_set_from_outside_is_given_no_stand_in_that_it_could_tell_apart():
    assert_right_for_every_mind(lambda mind: structs.replace(mind, y=mind.x * (type(mind.x) is int)), None)


def test_a_step_is_run_once_for_all_minds_that_it_cannot_tell_apart():
    runs = []

    def change(mind):
        runs.append(type(mind) is not Mind)
        return structs.replace(mind, x=mind.x + 1) if mind.x + mind.y < 3 and mind.bag.holds(1) else mind

    assert_right_for_every_mind(change)
    assert sum(runs) == 3


def test_a_step_that_looks_at_a_remainder_is_not_run_for_each_quotient():
    runs = []

    def change(mind):
        runs.append(type(mind) is not Mind)
        return structs.replace(mind, y=mind.y + 1) if mind.x % 3 == 0 else mind

    assert_right_for_every_mind(change)
    assert sum(runs) <= 3  # of the 7 quotients


def test_an_edge_does_not_hide_a_milestone_that_depends_on_a_field_first_read_later(monkeypatch):
    monkeypatch.setattr(Rules, "milestones_at", lambda self, sheet, mind: ["high"] * (mind.x > 8 and mind.y > 0))
    chain, steps = new_chain(), (Apply(lambda mind: structs.replace(mind, y=mind.y + 1)),)
    for x, is_high in [(0, False), (9, True)]:
        after = advance(chain, Distribution.certain(chain.key_of(Mind(x=x))), steps, 0.0).distribution
        assert chain.reached("high", after.keys).tolist() == [is_high]


def test_a_mind_of_more_fields_than_a_mask_has_bits():
    names = [f"field_{number}" for number in range(70)]
    wide = defstruct("Wide", [(name, int, 0) for name in names], bases=(Mind,), frozen=True, kw_only=True)
    rules = type("WideRules", (Rules,), {"mind_type": wide})()
    chain = Workings(EVERY_OPTIMISATION).chain(Subject(rules, rules.setting(None, None), {}))
    minds = [wide(field_3=a, field_66=b, field_69=c) for a in range(8) for b in range(8) for c in range(8)]

    def change(mind):
        return structs.replace(mind, field_68=mind.field_68 + 1, field_60=mind.field_3) if mind.field_66 > 3 else mind

    keys = indices(len(minds))
    keys[:] = [chain.key_of(mind) for mind in minds]
    after = sample(chain, keys, (Apply(change),), seeds_for(indices(len(keys)))).keys
    assert chain.minds(after) == [change(mind) for mind in minds]


class Cheat(Chance, frozen=True):
    def resolve(self, turn):
        turn.roll("fate", D6)
        return (Apply(CHANGES["a new mind"]),) if random.choice([False, False]) else ()


class ReachesInside(Chance, frozen=True):
    def resolve(self, turn):
        return turn.roll_several(partial(self.rolls, turn))

    def rolls(self, turn):
        if turn.roll("fate", D6) == 6:
            turn.reach("high")
        return ()


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        (ReachesInside(), "given to `roll_several` reaches"),
        (Cheat(), "Cheat uses the random module"),
        (Apply(lambda mind: structs.replace(mind, y=time.monotonic_ns() % 2**30)), "Apply gave two results"),
        (Apply(lambda mind: structs.replace(mind, y=mind.x / 2)), "y is 0.5"),
    ],
)
def test_a_step_that_breaks_a_rule_is_named(step, fault):
    chain = new_chain()
    with pytest.raises(RuleSetError, match=fault):
        advance(chain, Distribution.certain(chain.key_of(Mind(x=1))), (step,), 0.0)
