import pytest

from tests.rules.stability.helpers import character, points, sturdy, targets
from witsend.core.dice import D6
from witsend.core.errors import Refused
from witsend.core.roll_tables import RollTable, Row


def test_s1_starting_points():
    assert points(character(iq=12, grit=2)) == (14, -2)
    assert points(character(iq=12, base_sp=9, lsp=2)) == (7, 2)
    assert points(character(iq=1)) == (3, 0)


@pytest.mark.parametrize("counters", [{"sp": 11}, {"sp": 9, "lsp": 2}, {"lsp": -1}, {"sp": -201}])
def test_s1_the_gm_cannot_set_past_the_limits(counters):
    with pytest.raises(Refused, match="can be"):
        character(**counters)


def test_s2_lsp_cost_sp():
    assert points(character().do("lose", lsp=3)) == (7, 3)


@pytest.mark.parametrize(("iq", "loss", "after"), [(10, 4, (6, 0)), (10, 5, (4, 1)), (11, 5, (6, 0)), (11, 6, (4, 1))])
def test_s3_the_first_mark(iq, loss, after):
    assert points(character(iq=iq).do("lose", sp=loss)) == after


def test_s3_a_mark_counts_once_until_risen_above():
    subject = character().do("lose", sp=5).do("lose", sp=1)
    assert points(subject) == (3, 1)
    assert points(subject.do("rest", duration="30m").do("lose", sp=1)) == (4, 2)


def test_s3_grit_adds_no_mark():
    assert points(character(grit=6).do("lose", sp=10)) == (6, -6)


@pytest.mark.parametrize(
    ("fields", "after"),
    [
        ({}, (96, 0)),
        ({"severity": 3}, (88, 0)),
        ({"maddening": True}, (92, 0)),
        ({"sanity_blasting": True, "severity": 2}, (92, 8)),
        ({"sanity_blasting": True, "maddening": True}, (92, 4)),
        ({"sp": 2, "severity": 3}, (100, 0)),
        ({"sp": 0, "lsp": 2}, (98, 2)),
    ],
)
def test_s4_a_blow_of_7_against_resilience_3(fields, after):
    assert points(sturdy(resilience=3).do("lose", **{"sp": 7} | fields)) == after


def test_s5_very_grounded_carries_the_half_and_spares_no_lsp():
    subject = sturdy(grounded=2)
    assert [subject.do("lose", sp=blow).mind.sp for blow in (1, 1, 3, 3)] == [100, 99, 98, 96]
    assert points(subject.do("lose", sp=4, sanity_blasting=True)) == (92, 4)
    assert points(sturdy(grounded=1).do("lose", sp=4)) == (96, 0)


def test_s6_lost():
    subject = character(sp=-198).do("lose", sp=1)
    assert "lost" not in subject.conditions
    assert points(subject.do("lose", sp=1)) == (-200, 210)
    assert subject.reached == {"lost"}
    assert points(subject.do("rest", duration="1 year").do("fear")) == (-200, 210)


def test_s7_overwhelmed():
    assert ["overwhelmed" in character(lsp=lsp).conditions for lsp in (9, 10)] == [False, True]


def test_s12_the_grip_is_lost_once_and_regained_with_any_sp():
    subject = character(sp=1).do("lose", sp=1, dice=[10]).do("lose", sp=6)
    assert "grip lost" in subject.conditions
    assert "fragile grip" in subject.do("rest", duration="1h").conditions


@pytest.mark.parametrize(("loss", "dice"), [({"sp": 5}, []), ({"sp": 6}, [10]), ({"lsp": 6}, [10])])
def test_s12_a_fragile_grip_goes_above_half(loss, dice):
    assert ("grip lost" in character(sp=0).do("lose", dice=dice, **loss).conditions) == bool(dice)


@pytest.mark.parametrize(("will", "minutes"), [(12, 8), (25, 1)])
def test_s12_fugue(will, minutes):
    subject = character(sp=1, will=will).do("lose", sp=1, dice=[10]).do("fugue")
    assert (subject.record.time, "grip lost" in subject.conditions) == (minutes * 60, False)


def broken(form, **values):
    """After a breakdown roll that fails by 7."""
    return character(sp=1, will=8, **values).do("lose", sp=1, dice=[15], choose={"breakdown": form})


@pytest.mark.parametrize(
    ("form", "seconds"),
    {
        "dazed": 14,
        "hallucinating": 14,
        "paralysed": 6,
        "unconscious": 4,
        "drunk": 175 * 60,
        "nauseated": 98 * 60,
        "moderate pain": 175 * 60,
        "severe pain": 84 * 60,
        "terrible pain": 56 * 60,
        "stunned": 350 * 60,
    }.items(),
)
def test_s13_conditions_last_by_the_margin(form, seconds):
    subject = broken(form)
    assert subject.conditions[form].seconds == seconds
    assert form not in subject.do("wait", duration=f"{seconds}s").conditions


def test_s13_a_bare_kind_takes_the_first_and_names_the_rest():
    subject = broken("debilitating")
    assert "dazed" in subject.conditions
    assert "unconscious for 4s" in subject.notes


def test_s13_disadvantage():
    held = broken("disadvantage").conditions["temporary disadvantage"]
    assert (held.seconds, "-10 points" in held.effect) == (7 * 60, True)


def test_s13_the_gms_table_and_what_first_aid_leaves_of_it():
    rows = (Row(1, 3, "Weeping", lasts="2h"), Row(4, 6, "White hair", lasts="for good"))
    subject = character(sp=1, tables=[RollTable("breakdown", D6, rows)])
    subject.do("lose", sp=1, dice=[15, 2], choose={"breakdown": "table"})
    subject.do("push", dice=[15, 5], choose={"breakdown": "table"})
    assert {"Weeping", "White hair"} <= subject.conditions.keys()
    assert subject.do("first-aid", skill=12, dice=[9]).conditions.keys() & {"Weeping", "White hair"} == {"White hair"}


def test_s13_a_plain_roll_each_second_without_a_grip():
    subject = character(sp=1, will=12, resistant=3, fearlessness=4).do("push", seconds=5).do("lose", sp=1, dice=[15])
    assert targets(subject.do("push", seconds=2, dice=[14, 15])) == [15, 15]


@pytest.mark.parametrize(
    ("dice", "lsp", "scar_points"),
    [
        ([10, 4], 4, 0),
        ([8, 4], 4, 0),
        ([7, 4], 3, 0),
        ([4, 2], 1, 0),
        ([13, 2], 2, 1),
        ([14, 2], 2, 2),
        ([17, 2], 2, 5),
    ],
)
def test_s14_collapse(dice, lsp, scar_points):
    subject = character(base_sp=20, will=10, sp=-19).do("lose", sp=1, dice=dice)
    assert points(subject) == (-21 - lsp, 1 + lsp)
    assert subject.record.tallies.get("scar_points", 0) == scar_points
    assert ("scarred" in subject.reached) == ("scar" in subject.conditions) == bool(scar_points)


def test_s14_a_critical_success_takes_off_at_least_1():
    assert character(base_sp=20, will=4, sp=-19).do("lose", sp=1, dice=[4, 3]).mind.lsp == 3


def test_s14_the_breakdown_comes_first_and_a_collapse_can_bring_the_next():
    subject = character().do("lose", sp=20, dice=[10, 10, 5, 10, 1])
    assert [check.rule for check in subject.checks] == ["S13", "S14", "S14"]
    assert points(subject) == (-22, 12)


def test_s28_a_blow_and_lsp_together():
    assert points(sturdy(resilience=1).do("lose", sp=3, lsp=2)) == (96, 2)


def test_s29_nothing_lessens_what_is_spent():
    subject = character(resilience=9, grounded=2).do("spend", sp=3, lsp=1, greater_effects=1)
    assert points(subject) == (4, 3)
