"""T4 and T5 against a model that counts one hour at a time."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.stability.helpers import sturdy
from witsend.core.facts import Checked, Elapsed, Rolled
from witsend.core.game_time import HOUR
from witsend.core.play import play

PERIODS = {"strain": 24, "isolation": 12}  # for someone Chummy
HOURS = st.sampled_from([1, 1, 2, 5, 11, 12, 13, 23, 24, 30, 50])
EVENTS = st.one_of(
    st.tuples(st.sampled_from(["wait", "rest", "rest", *PERIODS]), HOURS),
    st.tuples(
        st.sampled_from(["battle", *(f"{verb}-{name}" for verb in ("begin", "end") for name in PERIODS)]), st.just(0)
    ),
)


def rolls_by_the_hour(events):
    """Each roll and its hour, the slow and obvious way."""
    rolls, now, rested, standing = [], 0, 0, set()
    endured, spared = dict.fromkeys(PERIODS, 0), dict.fromkeys(PERIODS, 0)
    for event, hours in events:
        verb, _, ordeal = event.partition("-")
        if verb == "begin":
            standing.add(ordeal)
            spared[ordeal] = 0
        elif verb == "end":
            standing.discard(ordeal)
        elif event != "rest" and (event, hours) != ("wait", 1):
            rested = 0
        for _ in range(hours):
            now += 1
            if event == "rest" and (rested := (rested + 1) % 24) == 0:
                rolls.append((now, "LSP recovery roll"))
            for name, period in PERIODS.items():
                if name == event or name in standing:
                    endured[name], spared[name] = (endured[name] + 1) % period, 0
                    rolls += [] if endured[name] else [(now, f"{name} roll")]
                else:
                    spared[name] += 1
                    endured[name] = 0 if spared[name] >= period else endured[name]
    return rolls


def rolls_in_play(events):
    subject = sturdy(traits="Chummy", lsp=40)
    chains = (subject.rules.event(name, {"duration": f"{hours}h"} if hours else {}).chain() for name, hours in events)
    steps = tuple(step for chain in chains for step in chain)
    played = play(
        subject.rules, subject.setting, subject.mind, steps, lambda asked: Rolled(asked.purpose, asked.dice, 9)
    )
    rolls, now = [], 0
    for fact in played.facts:
        if isinstance(fact, Elapsed):
            now += fact.seconds
        elif isinstance(fact, Checked):
            rolls.append((now / HOUR, fact.purpose))
    return rolls


@settings(max_examples=300)
@given(st.lists(EVENTS, max_size=14))
def test_every_roll_comes_at_its_hour(events):
    assert sorted(rolls_in_play(events)) == sorted(rolls_by_the_hour(events))
