"""B5 to B11 and B17: what follows a loss."""

import pytest

from tests.rules.bonds.agents import agent, bonds, scores
from witsend.core.answers import TableAnswers
from witsend.core.dice import D6
from witsend.core.play import play
from witsend.core.roll_tables import RollTable, Row
from witsend.core.rule_set.row_actions import read_actions
from witsend.rules.bonds import RULES

NO = {"project": "never", "repress": "no"}


@pytest.mark.parametrize(
    ("wp", "amount", "die", "after", "bond"),
    [
        (10, 4, 3, (49, 7), 2),
        (10, 2, 4, (50, 6), 1),
        (4, 4, 3, (49, 1), 2),
        (3, 4, 3, (46, 0), 5),
        (2, 4, 4, (46, 0), 5),
    ],
)
def test_b5_projecting(wp, amount, die, after, bond):
    subject = agent(wp=wp, bonds="Sister 5, Partner").do(
        "lose", amount=amount, dice=[die], choose={"project": "sister"}
    )
    assert (scores(subject), bonds(subject)) == (after, {"Sister": bond, "Partner": 10})


@pytest.mark.parametrize(
    ("values", "amount"), [({"wp": 1, "bonds": "Sister"}, 3), ({"bonds": "Sister 0"}, 3), ({"bonds": "Sister"}, 0)]
)
def test_b5_is_not_offered_without_the_means_or_a_loss(values, amount):
    assert agent(**values).do("lose", amount=amount).mind.san == 50 - amount


@pytest.mark.parametrize(
    ("policy", "san", "amount", "projects"),
    [
        ("always", 50, 1, True),
        *(("when_it_matters", *case) for case in [(50, 4, False), (50, 5, True), (44, 3, False), (44, 4, True)]),
    ],
)
def test_b5_policies_use_the_first_of_the_highest(policy, san, amount, projects):
    subject = agent(san=san, bonds="Aunt 4, Sister 9, Partner 9")
    subject.do("lose", amount=amount, dice=[1] if projects else [], choose={"project": policy})
    assert bonds(subject) == {"Aunt": 4, "Sister": 8 if projects else 9, "Partner": 9}


def test_b5_what_the_player_is_offered_does_not_depend_on_san():
    def offered(san, amount):
        subject = agent(san=san, bonds="Sister 3, Partner, Aunt 0")
        steps = subject.rules.event("lose", {"amount": amount}).chain()
        choice = play(
            subject.rules, subject.setting, subject.mind, steps, TableAnswers([], {}, None)
        ).pause.question.choice
        return choice.by, choice.question, choice.options

    assert offered(50, 1) == offered(41, 7)
    assert list(dict(offered(50, 1)[2])) == ["never", "Sister", "Partner"]
    assert "could break" in dict(offered(50, 1)[2])["Sister"]


@pytest.mark.parametrize(("amount", "insane"), [(4, False), (5, True)])
def test_b6_temporary_insanity(amount, insane):
    subject = agent().do("lose", amount=amount).do("wait", duration="1 week")
    assert ("temporary insanity" in subject.conditions, subject.mind.restless) == (insane, insane)


@pytest.mark.parametrize(
    ("wp", "dice", "held_off", "after"),
    [(10, [3, 45], True, (7, 7)), (10, [3, 46], False, (7, 7)), (3, [3], False, (0, 10))],
)
def test_b7_repressing_costs_the_same_either_way(wp, dice, held_off, after):
    subject = agent(wp=wp, bonds="Sister").do("lose", amount=5, dice=dice, choose=NO | {"repress": "Sister"})
    assert subject.reached == (set() if held_off else {"temporary"})
    assert (subject.mind.wp, bonds(subject)["Sister"]) == after


@pytest.mark.parametrize(
    ("san", "point", "amount", "after"), [(44, 40, 3, 40), (44, 40, 4, 30), (50, 40, 30, 10), (9, 8, 1, 0)]
)
def test_b8_one_disorder_and_a_new_breaking_point(san, point, amount, after):
    subject = agent(san=san, breaking_point=point).do("lose", amount=amount).do("reward", amount=20)
    disorders = [condition for condition in subject.record.conditions if condition.lasting]
    assert (subject.mind.breaking_point, len(disorders)) == (after, 0 if after == point else 1)


def test_b9_nothing_follows_the_last_point():
    subject = agent(san=6, breaking_point=5, marks_violence=2).do("lose", amount=9, source="violence")
    assert (subject.reached, list(subject.conditions)) == ({"lost"}, ["lost"])
    assert (subject.mind.breaking_point, subject.mind.violence_marks) == (5, 2)
    assert subject.do("reward", amount=5).mind.san == 0


@pytest.mark.parametrize(("san", "amount", "marks"), [(50, 0, 1), (50, 4, 2), (50, 5, 0), (41, 1, 0)])
def test_b10_a_loss_marks_or_clears_its_own_source(san, amount, marks):
    mind = agent(san=san, marks_violence=1, marks_helplessness=1).do("lose", amount=amount, source="violence").mind
    assert (mind.violence_marks, mind.helplessness_marks) == (marks, 1)


def test_b10_b11_adapting_to_violence_costs_cha_and_every_bond():
    subject = agent(cha=4, bonds="Sister 9, Partner", marks_violence=2)
    subject.do("lose", amount=1, source="violence", dice=[5], choose=NO)
    assert (bonds(subject), subject.reached) == ({"Sister": 4, "Partner": 0}, {"adapted", "bond_broken"})
    assert "0/1d4" in subject.notes
    assert subject.conditions["adapted to violence"].effect.endswith("CHA is 1")
    subject.do("check", loss="1d4/1d20", source="violence", dice=[2], choose=NO)
    assert (subject.mind.san, bonds(subject)["Sister"]) == (47, 4)
    assert subject.do("check", loss="0/1", source="helplessness", dice=[90], choose=NO).mind.san == 46


def test_b10_adapting_to_helplessness_moves_the_next_breaking_point():
    subject = agent(marks_helplessness=2).do("lose", amount=1, source="helplessness", dice=[4])
    assert (subject.mind.wp, subject.mind.breaking_point) == (6, 40)
    assert subject.do("lose", amount=9).mind.breaking_point == 34
    freed = subject.rules.end_condition(subject.sheet, subject.mind, "adapted to helplessness")
    assert (freed.pow_lost, freed.helplessness_marks) == (0, 0)


def test_b17_insight_comes_once_a_loss_and_lowers_the_cap():
    subject = agent(pow=20, options={"insight": True}).do("lose", amount=5, source="violence").do("lose", amount=4)
    assert "insight" not in subject.conditions
    subject.do("lose", amount=30).do("lose", amount=5)
    assert subject.do("reward", amount=99).mind.san == 93


@pytest.mark.parametrize(
    ("option", "amount", "dice", "milestone"),
    [({"temporary_at": 3}, 3, [], "temporary"), ({"marks_to_adapt": 1}, 1, [1], "adapted")],
)
def test_house_numbers(option, amount, dice, milestone):
    assert not agent().do("lose", amount=amount, source="violence").reached
    subject = agent(options=option).do("lose", amount=amount, source="violence", dice=dice)
    assert (subject.reached, "house rule" in subject.notes) == ({milestone}, True)


def test_b11_no_table_row_mends_a_broken_bond():
    row = Row(1, 6, "Reunion", do=read_actions([{"change": {"bond": 2}}], RULES))
    subject = agent(bonds="Sister 5, Aunt 0", tables=[RollTable("home", D6, (row,))])
    assert bonds(subject.do("roll-on-table", table="home", dice=[1])) == {"Sister": 7, "Aunt": 0}
