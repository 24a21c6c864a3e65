import pytest

from tests.table.looking import counters, everything
from witsend import Campaign, OutOfDate, Refused, stability


def test_undo_takes_back_the_last_answer_first_and_redo_puts_them_back_in_order(campaign):
    states = [everything(campaign)]
    for act in (
        lambda: campaign.do("fear", ask=True),
        lambda: campaign.answer("Ada", dice=15),
        lambda: campaign.answer("Bram", dice=9),
    ):
        act()
        states.append(everything(campaign))
    assert "Answer to Fear (Bram)" in campaign.undo(preview=True).title
    for state in reversed(states[:-1]):
        campaign.undo()
        assert everything(campaign) == state
    for state in states[1:]:
        campaign.redo()
        assert everything(campaign) == state


def test_an_answer_after_someone_elses_event_is_undone_alone(campaign):
    campaign.do("fear", "Bram", ask=True)
    campaign.do("battle", "Ada")
    waiting = everything(campaign)
    campaign.answer(dice=9)
    campaign.undo()
    assert everything(campaign) == waiting


def test_undo_and_redo_walk_the_whole_history_and_only_append(campaign):
    states = [everything(campaign)]
    for act in (
        lambda: campaign.do(stability.Rest(duration="8h")),
        lambda: campaign.remove("Ada"),
        lambda: campaign.configure(harsh_penalties=True),
        lambda: campaign.save_horror("Rats", "fear"),
    ):
        act()
        states.append(everything(campaign))
    for state in reversed(states[:-1]):
        campaign.undo()
        assert everything(campaign) == state
    for state in states[1:]:
        campaign.redo()
        assert everything(campaign) == state
    assert campaign.last_entry() == 3 + 3 * 4
    assert campaign.check() == []


def test_the_log_marks_what_was_undone(campaign):
    campaign.do("battle")
    campaign.undo()
    assert [report.mark for report in campaign.log(limit=3)] == ["", "undone", ""]


def test_a_new_action_ends_the_chance_to_redo(campaign):
    campaign.undo()
    campaign.do("battle")
    with pytest.raises(Refused, match="nothing to redo"):
        campaign.redo()


def test_the_campaign_itself_cannot_be_undone(campaign):
    campaign.undo()
    campaign.undo()
    with pytest.raises(Refused, match="nothing to undo"):
        campaign.undo()


def test_undo_refuses_until_the_caller_has_seen_what_someone_else_wrote(campaign):
    Campaign.open(campaign.path).do("battle", "Ada")
    with pytest.raises(OutOfDate):
        campaign.undo()
    campaign.status()
    campaign.undo()
    assert counters(campaign, "Ada") == (12, 0)


def test_a_stale_page_cannot_put_an_old_value_back(campaign):
    page = campaign.used_by(last_seen=campaign.status().revision)
    campaign.do("battle", "Ada")
    with pytest.raises(OutOfDate):
        page.set("Ada", sp=12)
