import pytest

from tests.rules.stability.helpers import character
from witsend.core.errors import InvalidInput, Refused
from witsend.core.rulebook import rulebook_of
from witsend.rules import stability
from witsend.rules.stability import RULES


def test_every_event_is_exported_and_every_rule_written_down():
    assert all(getattr(stability, event.__name__) is event for event in RULES.events)
    ids = {f"S{number}" for number in range(1, 48)} | {f"G{number}" for number in (*range(1, 9), 10, 11)}
    assert ids <= rulebook_of(RULES).keys()


@pytest.mark.parametrize(
    ("sp", "band", "milestones"),
    [
        (7, "steady", 0),
        (6, "rattled", 0),
        (4, "rattled", 0),
        (3, "in shock", 1),
        (1, "in shock", 1),
        (0, "breaking", 2),
        (-11, "breaking", 2),
        (-12, "collapsed", 3),
        (-240, "lost", 4),
    ],
)
def test_bands_and_milestones(sp, band, milestones):
    subject = character(iq=12, sp=sp)
    assert RULES.band(subject.sheet, subject.mind).name == band
    assert (
        list(RULES.milestones_at(subject.sheet, subject.mind)) == ["shock", "breaking", "collapse", "lost"][:milestones]
    )


def test_the_gm_can_give_back_a_grip_but_not_end_what_the_counters_imply():
    subject = character(sp=1).do("lose", sp=1, dice=[9])
    assert not RULES.end_condition(subject.sheet, subject.mind, "Grip lost").grip_lost
    with pytest.raises(Refused, match="ends when SP or LSP changes"):
        RULES.end_condition(subject.sheet, subject.mind, "low stability")


def test_a_trait_with_its_own_field_is_not_ignored():
    with pytest.raises(InvalidInput, match="grounded=2"):
        character(traits="Very Grounded")
