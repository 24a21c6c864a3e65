"""A correction changes only what it corrects, and costs no more than that."""

from unittest.mock import patch

import pytest

from tests.table.looking import counters, everything, seen
from witsend import SCREEN, Amendment, Campaign, InvalidInput, stability
from witsend.core.facts import Condition
from witsend.table.commands.conditions import condition_keys
from witsend.table.corrections import timeline
from witsend.table.log.history import entry_at

LUCK_FOR_BRAM = Amendment(rolls={"Bram": 16}, luck=True, roll_missing=True)


def pending(campaign):
    return [(one.character, one.question.purpose) for one in campaign.status().pending]


def last_command(campaign):
    with campaign._session.transaction() as transaction:
        return entry_at(transaction, transaction.last_id()).action.command


def test_luck_for_one_does_not_make_the_roll_that_another_owes(campaign):
    campaign.set("Ada", sp=2)
    entry = campaign.do("fear", dice="5,5").entry
    campaign.do(stability.Rest(duration="10m"), seed=1)
    campaign.amend(entry, Amendment(rolls={"Ada": 17}))
    campaign.amend(entry, LUCK_FOR_BRAM)
    campaign.amend(entry, Amendment(fields={"modifier": -1}, roll_missing=True))
    assert pending(campaign) == [("Ada", "breakdown roll")]


def test_nor_the_roll_of_someone_who_has_been_removed(campaign):
    entry = campaign.do("fear", dice={"Bram": 5}, ask=True).entry
    campaign.remove("Ada")
    campaign.amend(entry, Amendment(fields={"modifier": -1}, roll_missing=True))
    assert list(campaign.amendable(entry).answers) == ["Bram"]


def test_luck_is_spent_on_the_characters_own_roll_and_is_recorded(campaign):
    entry = campaign.do(stability.Dread(level=12, monster_will=12), "Bram", dice=[18, 7]).entry
    campaign.amend(entry, LUCK_FOR_BRAM)
    assert [answer.total for answer in campaign.amendable(entry).answers["Bram"]][:2] == [16, 18]
    record = last_command(campaign)
    assert (record.luck, record.who, [(one.old.total, one.new.total) for one in record.replaced]) == (
        True,
        ("Bram",),
        [(7, 16)],
    )


def test_one_die_of_a_roll_can_be_replaced(campaign):
    entry = campaign.do("fear", dice="6+5+4,9").entry
    campaign.amend(entry, Amendment(rolls={"Ada:1:2": 1}))
    assert campaign.amendable(entry).answers["Ada"][0].faces == (6, 1, 4)
    with pytest.raises(InvalidInput, match="Only the total"):
        campaign.amend(entry, Amendment(rolls={"Bram:1:2": 1}))


def test_an_exception_is_shown_and_can_be_taken_off(campaign):
    entry = campaign.do("fear", exceptions={"Ada": {"victim": "loved", "alone": True}}, dice="9,9").entry
    campaign.amend(entry, Amendment(exceptions={"Ada": {"victim": ""}}))
    assert campaign.amendable(entry).command.exceptions == {"Ada": {"alone": True}}


def test_a_trait_that_was_unticked_is_shown_so(campaign):
    entry = campaign.set("Ada", {"Combat Reflexes": "false", "will": "9"}).entry
    assert campaign.amendable(entry).command.fields == {"combat_reflexes": False, "will": 9}


def test_a_struck_removal_can_be_brought_back(campaign):
    entry = campaign.remove("Ada").entry
    removed = everything(campaign)
    campaign.amend(entry, Amendment(strike=True))
    campaign.amend(entry, Amendment())
    assert everything(campaign) == removed


def test_the_others_keep_their_past_even_if_a_rule_has_changed_since(campaign):
    entry = campaign.do("fear", dice="9,16").entry
    campaign.do("battle")
    with patch.object(stability.Battle, "chain", lambda self: ()):
        campaign.amend(entry, Amendment(rolls={"Ada": 17}))
    assert (counters(campaign, "Ada")[0], counters(campaign, "Bram")[0]) == (10, 7)  # only Bram still has the battle


@pytest.mark.parametrize("amendment", [Amendment(title="The ambush"), Amendment(audience="player")])
def test_a_new_title_or_audience_moves_no_number_even_if_a_rule_has_changed_since(campaign, amendment):
    entry = campaign.do("battle").entry
    campaign.do("battle")
    with patch.object(stability.Battle, "chain", lambda self: ()):
        campaign.amend(entry, amendment)
    assert (counters(campaign, "Ada"), counters(campaign, "Bram")) == ((10, 0), (8, 0))


@pytest.fixture
def scarred(tmp_path):
    campaign = Campaign.create(tmp_path / "scars.witsend", "fearfulness")
    campaign.add("Ada")
    for _ in range(2):
        campaign.do("fright", dice=[11, 12], choose={})
    campaign.set("Ada", call={"quirk": "Hums"})
    assert quirks(campaign) == ["Hums", ""]
    return campaign


def quirks(campaign):
    return [scar.called for scar in campaign.status().characters["Ada"].scars]


@pytest.mark.parametrize(("typed", "left"), [("quirk", ["Hums"]), ("hums", [""])])
def test_ending_a_scar_by_its_kind_spares_the_named_one(scarred, typed, left):
    scarred.set("Ada", end=[typed])
    assert quirks(scarred) == left


@pytest.mark.parametrize(("place", "left"), [(0, [""]), (1, ["Hums"])])
def test_a_key_means_exactly_one_scar(scarred, place, left):
    scarred.set("Ada", end=[condition_keys(scarred.status().characters["Ada"].scars)[place]])
    assert quirks(scarred) == left


def test_scars_from_one_entry_have_keys_of_their_own():
    assert condition_keys([Condition("scar", since=7)] * 2) == ["scar#7", "scar#7.2"]


@pytest.fixture(scope="module")
def long_campaign(tmp_path_factory):
    campaign = Campaign.create(
        tmp_path_factory.mktemp("long") / "long.witsend", "stability", {"players_see": "numbers"}
    )
    for name in ("Ada", "Bram", "Cleo"):
        campaign.add(name, iq=12, will=14)
    for night in range(30):
        campaign.do("fear", dice="9,9,9")
        campaign.do("battle", "Ada")
        campaign.do(stability.Rest(duration="2 days"), seed=night)
    return campaign


@pytest.mark.parametrize("entry", [5, 6, 7])
@pytest.mark.parametrize("amendment", [Amendment(audience="player"), Amendment(audience="gm")])
def test_a_replay_stops_when_everyone_is_back_where_they_were(long_campaign, tmp_path, entry, amendment):
    campaign = Campaign.restore(long_campaign.path, tmp_path / "copy.witsend")
    before, size = everything(campaign), len(campaign.dump())
    with patch.object(timeline, "past_at", wraps=timeline.past_at) as read:
        campaign.amend(entry, amendment)
    assert everything(campaign) == before
    assert max(call.args[1] for call in read.call_args_list) < 15
    assert len(campaign.dump()) - size < size / 5


def test_secret_time_is_forgotten_without_showing(campaign, tmp_path):
    twin = Campaign.restore(campaign.path, tmp_path / "twin.witsend")
    campaign.do("wait", "Ada", fields={"duration": "8h"}, audience="gm")
    for each in (campaign, twin):
        each.configure(players_see="numbers")
        each.do("battle")
        each.do("wait", fields={"duration": "1h"})
        each.set("Bram", start={"shaky": "2h"})
        each.do("battle")
    assert seen(campaign, SCREEN) == seen(twin, SCREEN)
    assert not any(character.believed for character in campaign.state().characters.values())
