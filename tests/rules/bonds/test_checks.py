"""B1 to B4, B12 and B14: rolls and what they cost."""

import pytest

from tests.rules.bonds.agents import agent, bonds
from witsend.core.errors import InvalidInput, Refused
from witsend.rules.bonds import Bond
from witsend.rules.bonds.losses.rolls import judge


@pytest.mark.parametrize(
    ("sheet", "start"),
    [
        ({"pow": 12}, (60, 12, 48)),
        ({"pow": 18, "unnatural": 20}, (79, 18, 61)),
        ({"pow": 10, "unnatural": 95}, (4, 10, 0)),
        ({"san": 45}, (45, 10, 40)),
        ({"san": 35}, (35, 10, 25)),
        ({"san": 35, "breaking_point": 38}, (35, 10, 38)),
    ],
)
def test_b1_starting_scores(sheet, start):
    mind = agent(**sheet).mind
    assert (mind.san, mind.wp, mind.breaking_point) == start


def test_b1_bonds_start_at_cha_and_may_share_a_name():
    subject = agent(cha=12, bonds="Sister, Partner 8, Sister (3), Unit 731", bond_partner=5)
    assert bonds(subject) == {"Sister": 12, "Partner": 5, "Sister 2": 3, "Unit 731": 12}


@pytest.mark.parametrize(
    ("values", "error"),
    [({"san": 90, "unnatural": 10}, Refused), ({"wp": 11}, Refused), ({"bonds": "Never"}, InvalidInput)],
)
def test_b1_what_no_character_can_have(values, error):
    with pytest.raises(error):
        agent(**values)


@pytest.mark.parametrize(
    ("rolled", "target", "result"),
    [
        *[(1, -5, "critical"), (2, 2, "success"), (10, 50, "success"), (11, 11, "critical"), (11, 10, "fumble")],
        *[(50, 50, "success"), (51, 50, "failure"), (99, 99, "critical"), (99, 98, "fumble"), (100, 120, "fumble")],
    ],
)
def test_b2_both_sides_of_each_boundary(rolled, target, result):
    assert judge(rolled, target) == result


@pytest.mark.parametrize(
    ("fields", "dice", "lost"),
    [
        ({"loss": "1d4+1/1d3"}, [33], 2),
        ({"loss": "1d4/1d3"}, ["40 7", 3], 3),
        ({"loss": "SAN 1/1D3+1"}, ["00"], 4),
        ({"loss": "1d4"}, [50], 0),
        ({"loss": "0/1d4", "modifier": -20}, [31, 2], 2),
        ({"loss": "0/1d4", "victims": 3}, [60, 1], 3),
        ({"loss": "0/1d4", "victims": 3}, [60, 3], 4),
        ({"loss": "1/1d4", "victims": 3}, [40], 1),
        ({"loss": "0/1d4-2"}, [60, 1], 0),
    ],
)
def test_b3_what_a_check_costs(fields, dice, lost):
    assert agent().do("check", dice=dice, **fields).mind.san == 50 - lost


def test_b4_the_source_of_a_loss_is_told():
    assert "3 SAN to violence" in agent().do("lose", amount="1d4", source="violence", dice=[3]).notes


def test_b12_with_no_wp_a_roll_fails_unless_they_are_adapted():
    assert agent(wp=0).do("check", loss="1/1d4", dice=[3]).mind.san == 47
    assert agent(wp=0, adapted_to_violence=True).do("check", loss="1/1d4", source="violence").mind.san == 49
    subject = agent(wp=2).do("check", loss="1d4", dice=[50])
    assert (subject.mind.san, list(subject.conditions)) == (50, ["low willpower"])


def test_b14_an_episode_is_resisted_repressed_or_suffered():
    subject = agent(bonds="Sister")
    assert not subject.do("episode", disorder="Insomnia", dice=[50]).conditions
    assert not subject.do("episode", dice=[51, 2, 50], choose={"repress": "yes"}).conditions
    subject.do("episode", disorder="Insomnia", dice=[51], choose={"repress": "no"})
    assert (list(subject.conditions), subject.reached, bonds(subject)) == (
        ["episode of Insomnia"],
        set(),
        {"Sister": 8},
    )


def test_b14_a_loss_of_2_reminds_the_gm_of_their_disorders():
    def reminders(subject, amount):
        record = subject.record
        facts = record.with_names(subject.do("lose", amount=amount).facts)
        return [fact.text for fact in facts if getattr(fact, "rule", "") == "B14"]

    assert not reminders(agent(), 2)
    subject = agent(disorders="Insomnia", san=41).do("lose", amount=1)
    assert not reminders(subject, 1)
    assert [text.split(": ")[1] for text in reminders(subject, 2)] == ["Insomnia.", "disorder."]


@pytest.mark.parametrize("bond", [Bond("Sister"), Bond("Sister", 0), Bond("Squad 5"), Bond("Squad 5", 7), Bond("7")])
def test_a_bond_reads_back_as_it_is_written(bond):
    assert Bond.parse(str(bond)) == bond
