import pytest

from witsend.core.facts import Afflicted, Condition, Elapsed, Relieved, Tallied
from witsend.core.record import Record


def under(*conditions):
    return Record().after(Afflicted("", condition) for condition in conditions)


def test_t2_timed_conditions_run_out_and_others_stay():
    record = under(Condition("Dazed", seconds=60), Condition("Cursed")).after([Elapsed(59)])
    assert record.conditions == (Condition("Dazed", seconds=1), Condition("Cursed"))
    assert record.after([Elapsed(1)]) == Record(60, (Condition("Cursed"),))


@pytest.mark.parametrize(("first", "second", "left"), [(10, 60, 60), (60, 10, 60), (None, 10, None), (10, None, None)])
def test_the_longer_of_the_same_condition_holds(first, second, left):
    record = under(Condition("Dazed", seconds=first), Condition("Dazed", seconds=second))
    assert record.conditions == (Condition("Dazed", seconds=left),)


def test_lasting_conditions_add_up():
    scar = Condition("Scar", lasting=True)
    assert under(scar, scar).conditions == (scar, scar)


@pytest.mark.parametrize(("count", "left"), [(None, ["Cursed"]), (1, ["Cursed", "Shaking"])])
def test_relief_ends_the_oldest_or_all_from_a_source(count, left):
    record = under(Condition("Dazed", source="fear"), Condition("Cursed"), Condition("Shaking", source="fear"))
    assert [condition.name for condition in record.after([Relieved("fear", count)]).conditions] == left


def test_tallies_add_up_and_leave_the_earlier_record_alone():
    earlier = Record().after([Tallied("injury", 2)])
    assert (earlier.after([Tallied("injury", 3)]).tallies, earlier.tallies) == ({"injury": 5}, {"injury": 2})


def test_what_a_relief_ends_is_named():
    scars = (Condition("scar", source="scar", lasting=True, called="a stammer"), Condition("scar", source="scar"))
    cure = Relieved("scar", count=1)
    notes = [fact.text for fact in Record(conditions=scars).with_names([cure] * 3) if fact is not cure]
    assert notes == ["Ended: scar (a stammer).", "Ended: scar.", "They have no scar to end."]
