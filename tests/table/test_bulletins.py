import pytest

from witsend import SCREEN, Amendment, Refused, Viewer


def changes(campaign, after, viewer=SCREEN):
    """For each entry with news, whether the viewer could see it before and whether they can now."""
    return {
        entry: (bool(one.before), bool(one.now)) for entry, one in campaign.bulletins([viewer], after)[0].news.items()
    }


def test_news_is_what_the_viewers_log_gained(campaign):
    start = campaign.last_entry()
    fear = campaign.do("fear", "Ada", dice="3").entry
    private = campaign.do("lose", "Bram", fields={"sp": 1}, audience="player").entry
    campaign.do("lose", "Bram", fields={"sp": 1}, audience="gm")
    assert [one.now for one in campaign.bulletins([SCREEN], start)[0].news.values()] == campaign.used_by(SCREEN).log()
    assert changes(campaign, start, Viewer.player("Bram")) == {fear: (False, True), private: (False, True)}
    assert changes(campaign, campaign.last_entry()) == changes(campaign, None) == {}


def test_undo_and_redo_are_news_of_the_entry_that_they_move(campaign):
    fear = campaign.do("fear", "Ada", dice="3").entry
    undo = campaign.undo().entry
    assert changes(campaign, fear) == {fear: (True, False)}
    assert changes(campaign, fear - 1) == {}
    campaign.redo()
    assert changes(campaign, undo) == {fear: (False, True)}
    assert changes(campaign, fear) == {}


def test_an_amendment_and_its_undo_are_news_only_where_the_story_changes(campaign):
    campaign.configure(players_see="numbers")
    first = campaign.do("lose", "Ada", fields={"sp": 1}).entry
    campaign.do("lose", "Bram", fields={"sp": 1})
    last = campaign.do("lose", "Ada", fields={"sp": 1}).entry
    amendment = campaign.amend(first, Amendment(strike=True)).entry
    assert changes(campaign, last) == {first: (True, False), last: (True, True)}
    campaign.undo()
    assert changes(campaign, amendment) == {first: (False, True), last: (True, True)}


def test_the_screen_learns_who_owes_a_roll_only_in_open_events(campaign):
    campaign.do("fear", "Ada", ask=True)
    campaign.do("fear", "Bram", ask=True, audience="player")
    (owed,) = campaign.bulletins([SCREEN])[0].waiting
    assert (owed.character, owed.question.target, owed.entry) == ("Ada", None, None)
    assert [one.character for one in campaign.bulletins([Viewer.player("Bram")])[0].waiting] == ["Bram"]


def test_a_player_gets_no_bulletin(campaign):
    with pytest.raises(Refused):
        campaign.used_by(Viewer.player("Ada")).bulletins([SCREEN])
