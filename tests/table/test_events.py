import pytest

from tests.table.looking import conditions, counters, everything
from witsend import AmbiguousName, Campaign, InvalidInput, Refused, UnknownName, cypher, stability
from witsend.core.game_time import HOUR

pytestmark = pytest.mark.usefixtures("memory_cap")


def test_typed_dice_go_character_by_character_and_exceptions_touch_one(campaign):
    campaign.do(stability.Fear(dark=True), "all", exceptions={"ad": {"victim": "loved"}}, dice="14, 4 + 5 + 3")
    assert counters(campaign, "Ada") == (9, 0)
    assert counters(campaign, "Bram") == (9, 0)


def test_each_character_can_be_given_their_own_dice(campaign):
    campaign.do("fear", dice={"bram": 16, "Ada": [3]})
    assert (counters(campaign, "Ada"), counters(campaign, "Bram")) == ((11, 0), (8, 0))


def test_a_result_explains_the_roll_the_target_and_the_change(campaign):
    report = campaign.do(stability.Fear(dark=True, alone=True), "Ada", dice="6+5+3")
    assert "rolled 14 (6+5+3) against 8 (Will 11, -1 dark, -2 alone): failure by 6" in str(report)
    assert "SP 12 to 10 (-2)" in str(report)
    assert report.results[0].summary == "Failure, SP -2"


def test_a_seed_repeats_the_rolls(campaign):
    first = campaign.do("strain", fields={"duration": "5 days"}, seed=7).results
    campaign.undo()
    assert campaign.do("strain", fields={"duration": "5 days"}, seed=7).results == first


def test_all_leaves_out_the_absent_and_npcs_who_can_still_be_named(campaign):
    campaign.add("Cultist", npc=True)
    campaign.set("Bram", absent=True)
    assert [told.character for told in campaign.do("battle", "ALL").results] == ["Ada"]
    assert [told.character for told in campaign.do("battle", "all", "cult", "Ada").results] == ["Ada", "Cultist"]


def test_a_whole_name_wins_over_a_prefix_and_an_ambiguous_prefix_is_refused(campaign):
    campaign.add("Adam")
    assert campaign.do("battle", "ada").results[0].character == "Ada"
    with pytest.raises(AmbiguousName, match="Ada or Adam"):
        campaign.do("battle", "Ad")


def test_the_lost_are_skipped_and_it_is_said(campaign):
    campaign.do("lose", "Bram", fields={"sp": 500})
    assert "Bram is lost" in str(campaign.do("rest", fields={"duration": "3 days"}))
    assert counters(campaign, "Bram") == (-200, 210)


def test_t3_spans_for_different_characters_cover_the_same_hours(campaign):
    campaign.do(stability.Rest(duration="8h"), "Ada")
    campaign.do(stability.Isolation(duration="8h"), "Bram")
    assert campaign.status().clock == 8 * HOUR


def test_t3_a_span_starts_at_the_latest_of_its_characters(campaign):
    campaign.do(stability.Rest(duration="8h"), "Ada")
    campaign.do(stability.Rest(duration="1h"), "Ada", "Bram")
    assert {view.time for view in campaign.status().characters.values()} == {9 * HOUR}


def test_t3_whoever_is_behind_waits_for_an_instant_event_and_their_conditions_run_out(campaign):
    campaign.set("Bram", start={"drunk": "2h"})
    campaign.do(stability.Rest(duration="8h"), "Ada")
    assert conditions(campaign, "Bram") == ["drunk"]
    assert "First waits 8h to catch up" in str(campaign.do("battle", "Bram"))
    assert conditions(campaign, "Bram") == []
    assert campaign.status().characters["Bram"].time == 8 * HOUR


def test_a_saved_horror_is_the_same_as_its_event_and_can_be_adjusted(campaign):
    campaign.save_horror("Ghoul pack", stability.Fear(modifier=-2, dark=True))
    saved = campaign.do("ghoul", fields={"dark": False}, dice=[14, 14])
    campaign.undo()
    assert saved.title == "Ghoul pack"
    assert campaign.do(stability.Fear(modifier=-2), dice=[14, 14]).results == saved.results


def test_a_horror_in_a_shared_file_comes_into_another_campaign(campaign, tmp_path):
    campaign.share_horror(tmp_path / "bestiary.yaml", "Ghoul pack", "fear", {"modifier": -2})
    other = Campaign.create(tmp_path / "other.witsend", "stability")
    other.import_files(tmp_path / "bestiary.yaml")
    assert other.state().horror("Ghoul pack")[1] == stability.Fear(modifier=-2)


def test_a_repeated_request_applies_once(campaign):
    reports = [campaign.used_by(request_id="tap-1").do("battle", "Ada") for _ in range(2)]
    assert counters(campaign, "Ada") == (11, 0)
    assert reports[0].results == reports[1].results


def test_odds_are_those_of_the_rules_and_change_nothing(campaign):
    before = campaign.revision()
    final = campaign.odds("disturbance", "Bram").characters["Bram"].final
    assert final["sp"][9] == pytest.approx(181 / 216)  # any roll up to 13 costs one point
    assert sum(final["sp"].values()) == pytest.approx(1)
    assert campaign.revision() == before


@pytest.mark.parametrize(
    ("error", "message", "event", "arguments"),
    [
        (InvalidInput, "19 cannot be rolled on 3d6", "fear", {"dice": [9, 19]}),
        (InvalidInput, "is not one roll of 3d6", "fear", {"dice": "7+1+1"}),
        (InvalidInput, r"\(5 left over\)", "fear", {"dice": [9, 9, 5]}),
        (UnknownName, "Did you mean 'fear'", "faer", {}),
        (UnknownName, "Did you mean 'modifier'", "fear", {"fields": {"modifer": 1}}),
        (UnknownName, "Choose from: fear, disturbance", "horror", {}),
        (UnknownName, "no character 'Cleo'", "fear", {"exceptions": {"Cleo": {"dark": True}}}),
        (UnknownName, "Did you mean 'lsp'", "fear", {"choose": {"breakdown": "lps"}}),
        (InvalidInput, "no audience", "fear", {"audience": "secret"}),
        (InvalidInput, "needs duration", "rest", {}),
        (InvalidInput, "not a whole number", stability.Fear(modifier="lots"), {}),
        (InvalidInput, "another rule set", cypher.Attack(damage=3), {}),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(campaign, error, message, event, arguments):
    before = campaign.path.read_bytes()
    with pytest.raises(error, match=message):
        campaign.do(event, **arguments)
    assert campaign.path.read_bytes() == before


def test_an_event_for_nobody_is_refused(campaign):
    campaign.set("all", absent=True)
    before = everything(campaign)
    with pytest.raises(Refused, match="Nobody is at the table"):
        campaign.do("battle")
    assert everything(campaign) == before


@pytest.mark.parametrize("typed", ["self-harm", "Self harm"])
def test_a_ruled_out_topic_is_rolled_again_however_it_is_spelt(tmp_path, typed):
    campaign = Campaign.create(tmp_path / "hell.witsend", "demonlord", {"ruled_out": typed, "fate_roll": False})
    campaign.add("Ada", will=10, insanity=9)
    assert "rolled again" in str(campaign.do("gain", fields={"amount": 1}, dice=[3, 14]))


def test_a_later_word_of_a_name_will_do_unless_another_name_starts_so(campaign):
    campaign.add("Dr Adams")
    assert campaign.do("battle", "adams").results[0].character == "Dr Adams"
    assert campaign.do("battle", "ad").results[0].character == "Ada"


def test_a_horror_cannot_hide_behind_an_events_name(campaign):
    with pytest.raises(InvalidInput, match="name of an event"):
        campaign.save_horror("Fear", "fear", {"modifier": -5})


def test_the_limit_on_work_holds_for_the_whole_party_and_changes_nothing(campaign, monkeypatch):
    monkeypatch.setattr("witsend.core.play.MAX_WORK", 1_000)
    for name in ("Cleo", "Dov"):
        campaign.add(name, resilience=5)
    campaign.do(stability.Isolation(duration="100 days"), "Cleo")
    before = campaign.dump()
    with pytest.raises(InvalidInput, match="too much for one command"):
        campaign.do(stability.Isolation(duration="100 days"), "Cleo", "Dov")
    assert campaign.dump() == before


def test_a_campaign_that_is_full_of_horrors_can_still_replace_one(campaign, monkeypatch):
    monkeypatch.setattr("witsend.table.commands.horrors.MAX_HORRORS", 1)
    campaign.save_horror("Ghoul", stability.Fear())
    campaign.save_horror("ghoul", stability.Fear(modifier=-2), replace=True)
    with pytest.raises(InvalidInput, match="at most 1 saved horrors"):
        campaign.save_horror("Ghast", stability.Fear())
