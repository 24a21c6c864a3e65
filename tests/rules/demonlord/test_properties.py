from contextlib import suppress
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tests.rules.demonlord.party import character, gone_mad, stages
from witsend.core.answers import TableAnswers
from witsend.core.errors import Refused
from witsend.core.facts import Changed
from witsend.core.play import play
from witsend.rules.demonlord import RULES

EVENTS = [
    ("horror", {"intensity": "extreme"}),
    ("creatures", {"difficulty": 100, "count": 4}),
    ("gain", {"amount": "2d6"}),
    ("rest", {"shake_off": True, "recover": True}),
    ("wait", {"duration": "2 rounds"}),
    ("wait", {"duration": "1 day"}),
    ("quirk", {}),
    ("cure", {"amount": "1d6"}),
    ("restore-mind", {}),
    ("suppress", {}),
]
OPTIONS = st.fixed_dictionaries(
    {"already_frightened": st.sampled_from(["none", "stun", "roll"]), "fate_roll": st.booleans()}
)


@given(
    st.integers(1, 20),
    OPTIONS,
    st.lists(st.tuples(st.sampled_from(EVENTS), st.integers(0, 999)), min_size=10, max_size=30),
)
def test_insanity_stays_within_will_and_stages_within_1_to_4(will, options, history):
    ada = character(will=will, options=options)
    for (event, fields), seed in history:
        with suppress(Refused):
            ada.do(event, seed=seed, choose={"magic_works": "yes"}, **fields)
        assert all(0 <= fact.after <= will for fact in ada.facts if isinstance(fact, Changed))
        assert set(stages(ada).values()) <= {1, 2, 3, 4}


@given(
    st.integers(2, 19),
    st.booleans(),
    st.lists(st.integers(0, 45) | st.integers(0, 9000), max_size=5),
    st.integers(0, 999),
)
def test_a_split_wait_equals_the_whole(d20, fury, parts, seed):
    ada = gone_mad(3, *[d20] * (not fury), fury_unleashed=fury).do("gain")

    def after(*waits):
        chain = tuple(step for seconds in waits for step in RULES.wait(seconds).chain())
        played = play(RULES, ada.setting, ada.mind, chain, TableAnswers([], {}, Random(seed)))
        return played.mind, played.answers, ada.record.after(played.facts)

    assert after(*parts) == after(sum(parts))
    assert after(*parts)[2].time == sum(parts)


def test_what_has_run_out_leaves_no_trace_in_the_mind():
    ada = gone_mad(3, 14).do("creatures", [20, 1], threat="ghouls").do("quirk", [1]).do("rest", [5, 6])
    assert ada.do("cure", amount=10).do("wait", duration="1 day").mind == character().mind
