from random import Random

import pytest
from msgspec.structs import replace

from tests.subject import Subject
from witsend.core.answers import TableAnswers
from witsend.core.dice import D6, D20
from witsend.core.errors import InvalidInput
from witsend.core.facts import Changed, Choice, Chosen, Reached, Rolled
from witsend.core.play import ChoiceWanted, RollWanted, fits, play
from witsend.core.steps import Outcome, Repeat, Step

ADA = Subject("demonlord")
DOOR = Choice("door", "Open it?", (("yes", "Look inside"), ("no", "Walk on")), assumed="no")


class Peek(Step, frozen=True):
    """Two rolls with a choice between them, in one step."""

    rule = "X1"

    def run(self, turn, mind):
        turn.roll("Listen", D20)
        gained = turn.roll("Shock", D6) if turn.choose(DOOR) == "yes" else 0
        return Outcome(replace(mind, insanity=mind.insanity + gained, dead=gained == 6))


def peek(steps, typed=(), choices=None, generator=None, mind=ADA.mind, answered=()):
    return play(ADA.rules, ADA.setting, mind, steps, TableAnswers(typed, choices or {}, generator), answered)


def resumed(paused, typed=(), choices=None):
    return peek(paused.pause.steps, typed, choices, mind=paused.mind, answered=paused.pause.answered)


def test_changes_are_seen_in_the_mind_and_put_down_to_the_steps_rule():
    assert peek((Peek(),), [12, 2], {"door": "yes"}).facts == [
        Rolled("Listen", D20, 12),
        Chosen("door", "yes"),
        Rolled("Shock", D6, 2),
        Changed("X1", "insanity", 0, 2),
    ]


def test_play_stops_for_a_character_who_is_out_of_play():
    played = peek((Peek(), Peek()), [12, 6], {"door": "yes"})
    assert (played.pause, played.facts[-1]) == (None, Reached("dead"))


def test_a_pause_keeps_the_finished_steps_and_the_answers_of_the_unfinished_one():
    paused = peek((Repeat((Peek(),), 3),), [12, 2, 7], {"door": "yes"})
    assert (paused.mind.insanity, paused.facts[-1]) == (2, Changed("X1", "insanity", 0, 2))
    assert paused.pause.question == RollWanted("Shock", D6)
    assert paused.pause.answered == (Rolled("Listen", D20, 7), Chosen("door", "yes"))


def test_resuming_at_every_question_comes_to_the_same_as_playing_through():
    played = peek((Peek(), Peek()))
    facts = played.facts
    for typed, choices in [([12], {}), ([], {"door": "yes"}), ([2], {}), ([7], {"door": "yes"}), ([3], {})]:
        played = resumed(played, typed, choices)
        facts += played.facts
    through = peek((Peek(), Peek()), [12, 2, 7, 3], {"door": "yes"})
    assert (played.pause, played.mind, facts) == (None, through.mind, through.facts)


def test_the_generator_rolls_what_was_not_typed_but_makes_no_choice():
    paused = peek((Peek(),), generator=Random(1))
    assert paused.pause.question == ChoiceWanted(DOOR)
    assert paused.answers == peek((Peek(),), generator=Random(1)).answers


def test_old_answers_are_void_once_a_step_takes_another_path():
    paused = peek((Peek(),), [9], answered=(Rolled("Another roll", D20, 1), Chosen("door", "yes")))
    assert paused.pause.answered == (Rolled("Listen", D20, 9),)


def test_an_answer_fits_only_the_same_purpose_and_dice():
    wanted = RollWanted("Shock", D6)
    assert fits(Rolled("Shock", replace(D6, add=2), 4), wanted)
    assert not any(fits(answer, wanted) for answer in (Rolled("Shock", D20, 4), Rolled("Listen", D6, 4)))
    assert not fits(Chosen("door", "maybe"), ChoiceWanted(DOOR))


def test_an_impossible_or_surplus_die_is_refused():
    with pytest.raises(InvalidInput, match="Listen: 21 cannot be rolled"):
        peek((Peek(),), [21])
    with pytest.raises(InvalidInput, match="4, 5 left over"):
        TableAnswers([4, 5], {}, None).refuse_surplus()
