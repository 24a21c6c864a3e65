from random import Random
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from tests.rules.stability.helpers import character
from witsend.core.answers import TableAnswers
from witsend.core.fields import fields_of
from witsend.core.game_time import DAY, HOUR, MINUTE, MONTH, WEEK, parse_duration
from witsend.core.names import public_name
from witsend.core.play import play
from witsend.core.record import Record
from witsend.core.rows import RollOnTable
from witsend.rules.stability import RULES, Options

SHEETS = st.fixed_dictionaries(
    {
        "iq": st.sampled_from([3, 3, 4, 7, 10, 13]),
        "will": st.integers(3, 16),
        "grit": st.integers(0, 2),
        "grounded": st.integers(0, 2),
        "unhinged": st.integers(0, 3),
        "resilience": st.sampled_from([0, 0, 1]),
        "options": st.fixed_dictionaries(
            {
                name: st.sampled_from(field.choices or (False, True))
                for name, field in fields_of(Options).items()
                if field.kind in ("flag", "choice")
            }
        ),
    }
)
_WHAT_AN_EVENT_NEEDS = {
    "duration": st.sampled_from(["25m", "13h", "9 days"]),
    "damage": st.sampled_from(["2d", 3]),
    "hazard": st.sampled_from(["", "thirst"]),
    "number": st.just(9),
    **dict.fromkeys(("sp", "lsp", "skill", "iq", "level", "monster_will"), st.integers(0, 15)),
}


@st.composite
def events(draw):
    event = draw(st.sampled_from([event for event in RULES.events if event is not RollOnTable]))
    fields = fields_of(event)
    flags = [name for name, field in fields.items() if field.kind == "flag" and name != "psychiatric_only"]
    values = {name: draw(_WHAT_AN_EVENT_NEEDS[name]) for name in fields if name in _WHAT_AN_EVENT_NEEDS}
    return public_name(event), values | {name: draw(st.booleans()) for name in flags}


@settings(max_examples=150)
@given(SHEETS, st.lists(events(), min_size=3, max_size=8), st.integers(0, 999))
def test_s1_s6_every_event_ends_within_the_limits_and_takes_its_time(sheet, happenings, seed):
    subject = character(**sheet)
    base = subject.sheet.base_sp
    for name, values in happenings:
        takes = RULES.event(name, values).time_taken(_turn_of(subject), subject.mind)
        ends = subject.record.time + takes
        mind = subject.do(name, seed=seed, choose={"breakdown": "lsp"}, **values).mind
        assert -20 * base <= mind.sp <= base - mind.lsp
        assert mind.lsp >= -sheet["grit"]
        assert RULES.override(subject.sheet, mind, {}) == mind
        assert subject.record.time == ends or "lost" in subject.conditions


def _turn_of(subject):
    return SimpleNamespace(sheet=subject.sheet, seconds=lambda duration: parse_duration(duration, 1))


def _after(subject, events, seed):
    """The mind and the time after events that share one run of dice."""
    steps = tuple(step for event in events for step in event.chain())
    played = play(RULES, subject.setting, subject.mind, steps, TableAnswers((), {"breakdown": "lsp"}, Random(seed)))
    return played.mind, None if RULES.out_of_play(subject.sheet, played.mind) else Record().after(played.facts).time


SPANS = [
    ("wait", {}),
    ("rest", {}),
    ("rest", {"combat_zone": True}),
    ("therapy", {"skill": 5, "tl": 12}),
    ("therapy", {"skill": 12, "tl": 4}),
    ("isolation", {}),
    ("exertion", {"resist": True, "hard": True}),
    ("strain", {}),
    ("culture-shock", {"assimilating": True}),
    ("withdrawal", {}),
]
STANDING = st.lists(st.sampled_from(["isolation", "strain", "culture-shock"]), max_size=2, unique=True)
LENGTHS = st.builds(int.__mul__, st.integers(0, 40), st.sampled_from([7, 5 * MINUTE, HOUR, DAY]))


@settings(max_examples=200)
@given(SHEETS, st.sampled_from(SPANS), STANDING, LENGTHS, LENGTHS, st.integers(0, 25), st.integers(0, 999))
def test_t4_a_split_span_equals_the_whole(sheet, span, standing, first, second, harm, seed):
    subject = character(**sheet)
    for ordeal in standing:
        subject.do(f"begin-{ordeal}").do("wait", duration="1h")
    for name, values in (("battle", {"major_wound": True}), ("lose", {"sp": harm})):
        subject.do(name, seed=seed, choose={"breakdown": "disadvantage"}, **values)
    name, values = span
    one, other, whole = (RULES.event(name, values | {"duration": f"{n}s"}) for n in (first, second, first + second))
    assert _after(subject, [one, other], seed) == _after(subject, [whole], seed)


def _rest_period_by_period(sheet, sp, battle_sp, seconds):
    """S30 and slow combat stress, the slow and obvious way."""
    while sp < sheet.base_sp:
        hourly = sp <= 0 or sheet.base_sp - sp <= battle_sp
        seconds -= (10 * MINUTE, HOUR, DAY, WEEK, MONTH)[sheet.unhinged + hourly] // (2 if sheet.grounded else 1)
        if seconds < 0:
            break
        sp += 1
    return sp


@settings(max_examples=200)
@given(st.integers(-11, 12), st.integers(0, 23), st.integers(0, 2), st.integers(0, 3), LENGTHS)
def test_s30_s39_rest_agrees_with_counting_period_by_period(sp, battle_sp, grounded, unhinged, seconds):
    subject = character(iq=12, sp=sp, grounded=grounded, unhinged=unhinged, options={"combat_stress": "slow"})
    subject.mind = structs.replace(subject.mind, battle_sp=min(battle_sp, 12 - sp))
    expected = _rest_period_by_period(subject.sheet, sp, battle_sp, seconds)
    assert subject.do("rest", duration=f"{seconds}s").mind.sp == expected
