import pytest

from tests.table.looking import conditions, counters, everything
from witsend import Amendment, InvalidInput, OutOfDate, Refused, stability

FIRST = 4


@pytest.fixture
def evening(campaign):
    campaign.do("fear", "Ada", dice=16)
    campaign.do("fear", dice=[14, 12])
    campaign.do("battle")
    assert (counters(campaign, "Ada"), counters(campaign, "Bram")) == ((8, 0), (8, 0))
    return campaign


def party(campaign):
    return counters(campaign, "Ada"), counters(campaign, "Bram")


def test_striking_an_entry_keeps_the_later_dice(evening):
    evening.amend(FIRST, Amendment(strike=True))
    assert party(evening) == ((10, 0), (8, 0))
    assert evening.log()[FIRST - 1].mark == "struck"


def test_a_field_is_corrected_with_the_same_roll(evening):
    evening.amend(FIRST, Amendment(fields={"modifier": -2}))
    assert party(evening) == ((7, 0), (8, 0))


def test_one_roll_is_replaced_and_the_others_kept(evening):
    evening.amend(FIRST + 1, Amendment(rolls={"Bram": "6+5+5"}))
    assert party(evening) == ((8, 0), (7, 0))


def test_a_reroll_comes_out_as_its_preview_did(evening):
    luck = Amendment(rolls={"Ada": None}, seed=5)
    before = everything(evening)
    preview = evening.amend(FIRST, luck, preview=True)
    assert everything(evening) == before
    assert str(evening.amend(FIRST, luck)) == str(preview)


def test_an_amendment_is_refused_if_the_campaign_moved_on_since_its_preview(evening):
    evening.amend(FIRST, Amendment(strike=True), preview=True)
    evening.used_by().do("battle")
    with pytest.raises(OutOfDate):
        evening.amend(FIRST, Amendment(strike=True))


def test_the_right_character_can_take_over_the_dice(evening):
    evening.amend(FIRST, Amendment(who=["Bram"], keep_dice=True))
    assert party(evening) == ((10, 0), (6, 0))


def test_a_newly_needed_roll_is_pending_and_holds_back_later_entries_until_it_is_answered(evening):
    report = evening.amend(FIRST, Amendment(who=["Bram"]))
    assert report.remarks == ("Unused from entry 4, Ada: fear roll: 16 on 3d6.",)
    assert party(evening) == ((10, 0), (10, 0))
    evening.answer("Bram", dice=16)
    assert party(evening) == ((10, 0), (6, 0))
    assert evening.status().pending == []
    assert evening.check() == []


def test_amending_back_finds_the_unused_dice_again(evening):
    before = everything(evening)
    evening.amend(FIRST, Amendment(who=["Bram"], dice=9))
    evening.amend(FIRST, Amendment(who=["Ada"]))
    assert everything(evening) == before


def test_amendments_build_on_each_other_and_undo_one_at_a_time(evening):
    evening.amend(FIRST + 1, Amendment(rolls={"Bram": 16}))
    once = everything(evening)
    evening.amend(FIRST, Amendment(strike=True))
    assert party(evening) == ((10, 0), (7, 0))
    evening.undo()
    assert everything(evening) == once


def test_a_roll_and_a_choice_given_in_later_answers_belong_to_their_event(campaign):
    campaign.do(stability.Lose(sp=9), "Bram", ask=True)
    campaign.answer(dice=15)
    campaign.answer(choose={"breakdown": "drunk"})
    campaign.amend(FIRST, Amendment(choose={"breakdown": "nauseated"}))
    assert "nauseated" in conditions(campaign, "Bram")
    campaign.amend(FIRST, Amendment(rolls={"Bram:breakdown": 9}))
    assert "nauseated" not in conditions(campaign, "Bram")


def test_undone_entries_are_not_replayed(evening):
    evening.undo()
    evening.amend(FIRST, Amendment(strike=True))
    assert party(evening) == ((11, 0), (9, 0))


def test_a_slip_on_a_sheet_is_corrected_from_the_start(evening):
    evening.amend(2, Amendment(fields={"IQ": 14}))
    assert party(evening) == ((10, 0), (8, 0))


@pytest.mark.parametrize(
    ("entry", "amendment", "error", "message"),
    [
        (2, Amendment(strike=True), Refused, "Entry 4 could then not have happened"),
        (1, Amendment(strike=True), Refused, "first entry"),
        (99, Amendment(strike=True), InvalidInput, "no entry 99"),
        (FIRST, Amendment(), InvalidInput, "change nothing"),
        (FIRST, Amendment(rolls={"Ada": 19}), InvalidInput, "19 cannot be rolled"),
        (FIRST, Amendment(rolls={"Ada:2": 9}), InvalidInput, "no roll '2'"),
        (FIRST, Amendment(fields={"modifier": 1}, dice=9), InvalidInput, "left over"),
        (2, Amendment(audience="gm"), InvalidInput, "has no 'audience'"),
    ],
)
def test_a_bad_amendment_changes_nothing(evening, entry, amendment, error, message):
    before = evening.path.read_bytes()
    with pytest.raises(error, match=message):
        evening.amend(entry, amendment)
    assert evening.path.read_bytes() == before


def test_answers_move_up_when_their_new_owner_had_another_event_in_between(campaign):
    campaign.do("fear", "Ada", ask=True)
    campaign.do("battle", "Bram")
    campaign.answer(dice=16)
    campaign.amend(FIRST, Amendment(who="Bram", keep_dice=True))
    assert party(campaign) == ((12, 0), (7, 0))


def test_someone_can_be_put_in_an_event_from_while_they_owed_a_roll(campaign):
    campaign.do("fear", "Bram", ask=True)
    campaign.do("battle", "Ada")
    campaign.answer(dice=16)
    campaign.amend(FIRST + 1, Amendment(who="Bram"))
    assert party(campaign) == ((12, 0), (7, 0))
    assert campaign.check() == []


def test_a_roll_that_was_owed_anyway_is_left_to_its_player(evening):
    evening.do("fear", "Bram", ask=True)
    owed = evening.status().pending
    evening.amend(FIRST, Amendment(fields={"modifier": -2}, roll_missing=True))
    assert evening.status().pending == owed
    assert evening.answer(dice=9).kind == "answer"


def test_a_struck_answer_is_not_used(campaign):
    campaign.do(stability.Strain(duration="2 days"), "Ada", ask=True)
    campaign.answer(dice=16)
    campaign.answer(dice=5)
    campaign.amend(FIRST + 1, Amendment(strike=True))
    assert counters(campaign, "Ada") == (12, 0)
    assert len(campaign.status().pending) == 1


def test_a_replay_never_takes_one_name_for_the_start_of_another(campaign):
    campaign.add("Adam")
    campaign.do("battle", "Ada")
    with pytest.raises(Refused, match="no character 'Ada'"):
        campaign.amend(2, Amendment(strike=True))


def test_a_replay_keeps_things_in_the_order_that_they_were_given(evening):
    evening.set("Bram", start={"shaky": "", "cold": ""})
    evening.amend(FIRST, Amendment(strike=True))
    assert conditions(evening, "Bram") == ["shaky", "cold"]


def test_ending_a_condition_that_an_amendment_takes_away_is_no_obstacle(campaign):
    campaign.do(stability.Lose(sp=9), "Bram", dice=15, choose={"breakdown": "drunk"})
    campaign.set("Bram", sp=1, end=["drunk"])
    campaign.amend(FIRST, Amendment(rolls={"Bram": 5}, why="Luck"))
    assert counters(campaign, "Bram") == (1, 2)


def test_the_roll_of_someone_who_was_amended_out_cannot_be_replaced(evening):
    evening.amend(FIRST, Amendment(who=["Bram"], dice=9))
    with pytest.raises(InvalidInput, match="no roll by 'Ada'"):
        evening.amend(FIRST, Amendment(rolls={"Ada": None}))


@pytest.mark.parametrize(
    ("first", "meant", "sp"),
    [
        ({"sp-": 2}, {"sp+": 2}, 8),
        ({"sp+": 2}, {"SP-": 2}, 4),
        ({"sp-": 2}, {"sp": 3}, 3),
        ({"sp": 9}, {"sp-": 1}, 8),
        ({"sp": 9}, {"sp+": 1}, 10),
    ],
)
def test_an_amended_adjustment_replaces_an_adjustment_and_adjusts_a_value(campaign, first, meant, sp):
    campaign.set("Ada", sp=6)
    campaign.amend(campaign.set("Ada", first).entry, Amendment(fields=meant))
    assert counters(campaign, "Ada") == (sp, 0)


def test_a_new_characters_values_can_be_amended_by_adjusting_them(campaign):
    entry = campaign.add("Cleo", IQ=12, traits="Chummy").entry
    campaign.amend(entry, Amendment(fields={"iq-": 1, "ht+": 2, "traits+": "Cowardice (9)", "will": 9}))
    sheet = campaign.state().character("Cleo").sheet
    assert (sheet.iq, sheet.ht, sheet.will) == (11, 12, 9)
    assert [trait.name for trait in sheet.traits] == ["Chummy", "Cowardice"]


def test_an_event_that_is_held_before_the_last_answer_is_freed_too(campaign):
    campaign.do(stability.Strain(duration="2 days"), "Bram", ask=True)
    campaign.do("battle", "Ada")
    campaign.answer(dice=5)
    campaign.amend(FIRST + 1, Amendment(who="Bram"))
    campaign.answer(dice=5)
    assert counters(campaign, "Bram") == (9, 0)
