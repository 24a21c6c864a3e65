from typing import Self

import numpy as np
import pytest
from msgspec import Struct

from witsend.odds import memo
from witsend.odds.sealed import ITSELF, Answers, Unanswered, as_function, changes_to


class Purse(Struct, frozen=True):
    coins: int

    def has(self, coins: int) -> bool:
        return self.coins >= coins

    def after(self, *, spent: int) -> Self:
        return Purse(self.coins - spent)


def question_of(use, kind=Purse):
    with pytest.raises(Unanswered) as raised:
        use(Answers().stand_in(kind))
    return raised.value.question


def test_a_question_takes_in_the_changes_before_it():
    ask = as_function(question_of(lambda purse: purse.after(spent=2).has(3)))
    assert [ask(Purse(4)), ask(Purse(5))] == [False, True]


def test_an_answer_that_is_known_is_given():
    answers = Answers({question_of(lambda purse: purse.has(3)): True})
    assert answers.stand_in(Purse).has(3) is True


def test_changes_can_be_made_to_any_value_afterwards():
    purse = Answers().stand_in(Purse).after(spent=2).after(spent=1)
    assert as_function(changes_to(purse))(Purse(10)) == Purse(7)
    assert as_function(changes_to(Answers().stand_in(int) + 3 - 1))(10) == 12
    assert changes_to(Purse(1)) is None


@pytest.mark.parametrize("use", [bool, hash, str, lambda purse: purse.coins, lambda purse: purse != Purse(1)])
def test_any_other_use_asks_for_the_value_itself(use):
    assert question_of(use) == ITSELF


def test_so_does_a_counter_that_is_left_negated():
    assert question_of(lambda counter: changes_to(5 - counter), int) == ITSELF


def test_a_memo_works_each_pair_out_once_even_when_they_crowd_its_table(monkeypatch):
    monkeypatch.setattr(memo, "_SLOT_BITS", 4)
    asked = []
    difference = memo.Memo(lambda first, second: asked.append((first, second)) or first - second)
    numbers = np.random.default_rng(1).choice([*range(8), 2**31 - 1], (5, 2, 500))
    for firsts, seconds in numbers:
        assert (difference(firsts, seconds) == firsts - seconds).all()
    assert len(asked) == len(set(asked)) == 81
