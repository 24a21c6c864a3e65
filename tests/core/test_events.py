from itertools import accumulate
from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.subject import Subject
from witsend.core.answers import TableAnswers
from witsend.core.events import Span, Wait
from witsend.core.facts import Elapsed, Noted
from witsend.core.fields import About
from witsend.core.game_time import HOUR
from witsend.core.play import play
from witsend.core.steps import Chance


class Chime(Chance, frozen=True):
    def resolve(self, turn):
        turn.note("", "The hour strikes.")
        return ()


class Vigil(Span, frozen=True, kw_only=True):
    alone: Annotated[bool, About("With nobody else")] = False

    def run(self, turn, mind):
        return self.each_period(turn, mind, HOUR, Chime())


def played(*events, mind=None):
    ada = Subject("demonlord")
    chain = tuple(step for event in events for step in event.chain())
    return play(ada.rules, ada.setting, mind or ada.mind, chain, TableAnswers([], {}, None))


def chimes(*events):
    """The minutes at which a whole period ends, and the minutes that pass in all."""
    facts = played(*events).facts
    clock = list(accumulate(fact.seconds // 60 if isinstance(fact, Elapsed) else 0 for fact in facts))
    return [minute for minute, fact in zip(clock, facts, strict=True) if isinstance(fact, Noted)], max(clock, default=0)


@pytest.mark.parametrize("event", [Wait(duration="2 rounds"), Vigil(duration="20s")])
def test_t2_timers_run_down_in_any_event_that_takes_time(event):
    frightened = Subject("demonlord").do("gain", amount=3).mind
    assert played(event, mind=frightened).mind.frightened == 10


@pytest.mark.parametrize(("minutes", "at"), [(59, []), (60, [60]), (200, [60, 120, 180])])
def test_t4_only_whole_periods_count(minutes, at):
    assert chimes(Vigil(duration=f"{minutes}m")) == (at, minutes)


@given(st.lists(st.integers(0, 200), min_size=1, max_size=6))
def test_t4_back_to_back_events_add_up(parts):
    assert chimes(*(Vigil(duration=f"{part}m") for part in parts)) == chimes(Vigil(duration=f"{sum(parts)}m"))


def test_t4_another_event_drops_the_progress_but_other_settings_do_not():
    assert chimes(Vigil(duration="40m"), Wait(duration="1m"), Vigil(duration="70m")) == ([101], 111)
    assert chimes(Vigil(duration="40m"), Vigil(duration="70m", alone=True)) == ([60], 110)
