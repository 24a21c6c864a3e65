import pytest

from tests.table.looking import counters
from witsend import Campaign, InvalidInput, OutOfDate, Refused, Viewer, stability
from witsend.rules.stability.mind import lost_at


def owed(campaign):
    return {pending.character: pending.question.purpose for pending in campaign.status().pending}


@pytest.fixture
def broken(campaign):
    """Bram has failed a breakdown roll, and the GM has yet to choose its form."""
    campaign.do(stability.Lose(sp=9), "Bram", dice=15)
    return campaign


def test_a_choice_waits_across_a_restart_and_the_chain_goes_on(broken):
    reopened = Campaign.open(broken.path)
    assert owed(reopened) == {"Bram": "breakdown"}
    reopened.answer(choose={"breakdown": "lsp"}, dice=2)
    assert counters(reopened, "Bram") == (-3, 4)
    assert owed(reopened) == {}


def test_whoever_has_something_pending_takes_no_new_event_but_the_others_play_on(broken):
    with pytest.raises(Refused, match=r"Still pending: Bram \(breakdown\)"):
        broken.do("battle", "Ada", "Bram")
    assert "Left out" in str(broken.do("battle", "all"))
    assert (counters(broken, "Ada"), counters(broken, "Bram")) == ((11, 0), (-1, 2))


def test_asking_leaves_each_roll_to_its_player(campaign):
    campaign.do("fear", ask=True)
    campaign.answer("Bram", dice=16)
    assert list(owed(campaign)) == ["Ada"]
    campaign.answer(roll="all")
    assert owed(campaign) == {}
    assert counters(campaign, "Bram") == (8, 0)


def test_rolling_one_leaves_the_next_pending(campaign):
    campaign.do(stability.Strain(duration="2 days"), "Ada", ask=True)
    campaign.answer(roll="one")
    assert list(owed(campaign)) == ["Ada"]
    campaign.answer(roll="one")
    assert owed(campaign) == {}


def test_a_ticket_answers_only_its_own_question(campaign):
    campaign.do(stability.Strain(duration="2 days"), "Ada", ask=True)
    ticket = campaign.status().pending[0].ticket
    campaign.answer(dice=9, ticket=ticket)
    with pytest.raises(OutOfDate):
        campaign.answer(dice=9, ticket=ticket)


def test_dice_do_not_answer_a_choice(broken):
    with pytest.raises(InvalidInput, match="does not answer"):
        broken.answer(dice=9)


def test_a_player_answers_only_their_own_rolls(campaign):
    campaign.do("fear", ask=True)
    ada = campaign.used_by(Viewer.player("Ada"))
    with pytest.raises(InvalidInput):
        ada.answer("Bram", dice=18)
    ada.answer(dice=9)
    assert list(owed(campaign)) == ["Bram"]


def test_a_player_cannot_make_the_gms_choice_or_do_anything_else(campaign):
    campaign.do(stability.Lose(sp=9), "Bram", ask=True)
    bram = campaign.used_by(Viewer.player("Bram"))
    attempts = [
        lambda: bram.answer(dice=15, choose={"breakdown": "dazed"}),
        lambda: bram.do("battle"),
        lambda: bram.set("Bram", sp=5),
        lambda: bram.odds("fear", "Ada"),
        bram.undo,
        bram.dump,
        bram.state,
    ]
    for attempt in attempts:
        with pytest.raises(Refused, match="GM"):
            attempt()


def test_being_put_out_of_play_drops_what_was_pending(broken):
    broken.set("Bram", sp=lost_at(broken.state().character("Bram").sheet))
    assert broken.status().characters["Bram"].out_of_play
    assert owed(broken) == {}


def test_a_table_that_was_never_imported_is_refused_before_anything_is_rolled(campaign):
    for call in (campaign.do, campaign.odds):
        with pytest.raises(Refused, match="no breakdown table"):
            call("fear", "Ada", choose={"breakdown": "table"})


def test_an_answer_is_taken_even_if_the_healer_has_left(campaign):
    campaign.set("Ada", sp=8)
    campaign.do("heal", "Ada", fields={"iq": 14, "empathic": "Bram"}, ask=True)
    campaign.remove("Bram")
    assert "did not pass on" in str(campaign.answer(dice=9))
    assert counters(campaign, "Ada") == (12, 0)


def test_an_answer_that_a_new_sheet_made_moot_is_still_taken(tmp_path):
    campaign = Campaign.create(tmp_path / "other.witsend", "fearfulness")
    campaign.add("Bram", fearfulness=6)
    campaign.do("fright", ask=True)
    campaign.import_files(("party.csv", b"name,iq\nBram,6\n"))
    assert campaign.status().characters["Bram"].out_of_play
    campaign.answer(dice=9)
    assert owed(campaign) == {}


def test_a_pending_roll_shows_the_target_of_the_sheet_as_it_now_is(campaign):
    campaign.do("fear", "Ada", ask=True)
    campaign.set("Ada", will=14)
    assert campaign.status().pending[0].question.target.total == 14
