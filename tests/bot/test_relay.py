import re
from datetime import timedelta

import pytest

from tests.bot.server import said, text, undo_elsewhere
from witsend import Amendment, Campaign
from witsend.bot.channel import feed

pytestmark = pytest.mark.usefixtures("memory_cap")


@pytest.fixture
def campaign(campaign):
    campaign.configure(players_see="numbers")
    return campaign


def lose(campaign, who, sp, **how):
    return campaign.do("lose", who, fields={"sp": sp}, **how).entry


def channel(table):
    return text(*table.posts())


async def test_what_is_done_elsewhere_appears_once(table, campaign):
    lose(campaign, "Ada", 1)
    campaign.do("fear", "Bram", ask=True)
    await table.poll(3)
    assert channel(table).count("SP 12 to 11") == 1
    assert table.labels().count("Roll: Bram") == 1
    campaign.answer("Bram", dice="5")
    await table.poll()
    assert "rolled 5" in channel(table)
    assert "Roll: Bram" not in table.labels()


async def test_an_undone_event_is_deleted_with_a_word_and_comes_back_with_redo(table, campaign):
    lose(campaign, "Ada", 1)
    await table.restart()
    campaign.undo()
    await table.poll()
    assert "SP 12 to 11" not in channel(table)
    assert text(table.posts()[-1]) == "Taken back: Lose (Ada)."
    campaign.redo()
    await table.poll()
    assert "SP 12 to 11" in text(table.posts()[-1])


async def test_an_amendment_replaces_only_the_posts_that_it_changes(table, campaign):
    first = lose(campaign, "Ada", 1)
    lose(campaign, "Bram", 1)
    await table.poll()
    brams = table.posts()[-1].id
    campaign.amend(first, Amendment(fields={"sp": 2}))
    await table.poll()
    assert "SP 12 to 11" not in channel(table)
    assert table.posts()[-2].id == brams
    assert text(table.posts()[-1]).startswith("### Lose (corrected)\n**Ada**: SP -2")
    campaign.amend(first, Amendment(audience="gm"))
    await table.poll()
    assert "SP -2" not in channel(table)


async def test_a_send_that_fails_after_the_roll_was_saved_is_retried_and_the_roll_is_not(table, campaign):
    await table.slash(table.gm, "stability fear", who="Ada")
    revision = campaign.last_entry()
    table.env.inject_error("POST", "/channels/*/messages", times=2)
    assert "Nothing is lost" in said(await table.type_dice(table.alice, "Ada", "5"))
    assert "rolled 5" not in channel(table)
    await table.poll(30)
    assert channel(table).count("rolled 5") == 1
    assert campaign.last_entry() == revision + 1


async def test_a_post_that_failed_is_made_after_a_restart_and_none_is_doubled(table, campaign):
    table.env.inject_error("POST", f"/channels/{table.alice.user.dm_channel.id}/messages")
    lose(campaign, "Bram", 1)
    lose(campaign, "Ada", 1, audience="player")
    await table.poll()
    assert (channel(table).count("SP 10 to 9"), table.dms(table.alice)) == (1, [])
    await table.restart()
    assert (channel(table).count("SP 10 to 9"), len(table.dms(table.alice))) == (1, 1)


async def test_an_event_that_is_undone_before_it_could_be_posted_never_shows(table, campaign):
    before = channel(table)
    table.env.inject_error("POST", "/channels/*/messages")
    await table.slash(table.gm, "stability lose", who="Ada", sp="1")
    undo_elsewhere(campaign)
    await table.poll(30)
    assert channel(table) == before


@pytest.mark.parametrize("failures", [1, None])
async def test_a_reply_that_fails_does_not_keep_the_event_from_the_channel(table, campaign, failures):
    table.env.inject_error("POST", "/webhooks/*", times=failures)
    reply = await table.say(table.gm, "stability lose", who="Ada", sp="1")
    assert ("SP 12 to 11" in reply) == (failures == 1)
    assert channel(table).count("### Lose") == 1


async def test_a_message_that_discord_will_never_take_holds_nothing_up(table, campaign):
    table.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    lose(campaign, "Ada", 1)
    lose(campaign, "Bram", 1)
    await table.poll()
    assert "SP 10 to 9" in channel(table)


@pytest.mark.parametrize(("entries", "skipped"), [(20, []), (21, ["1"])])
async def test_a_long_absence_does_not_flood_the_channel(table, campaign, entries, skipped):
    for _ in range(entries):
        campaign.do("wait", "Ada", fields={"duration": "1h"})
    await table.restart()
    assert (re.findall(r"the (\d+) before them", channel(table)), channel(table).count("### Wait")) == (skipped, 20)


async def test_only_the_latest_posts_can_be_deleted(table, campaign, monkeypatch):
    monkeypatch.setattr(feed, "_MOST_TOPICS", 2)
    entries = [lose(campaign, "Ada", 1), lose(campaign, "Bram", 1)]
    campaign.do("wait", "Ada", fields={"duration": "1h"})
    await table.poll()
    for entry in entries:
        campaign.amend(entry, Amendment(audience="gm"))
    await table.poll()
    assert ("SP 12 to 11" in channel(table), "SP 10 to 9" in channel(table)) == (True, False)


async def test_the_file_is_checked_twice_a_second_and_a_failed_post_is_retried_after_10(table, campaign):
    lose(campaign, "Ada", 1)
    await table.poll(0.5)
    assert "SP 12 to 11" in channel(table)
    table.env.inject_error("POST", "/channels/*/messages")
    lose(campaign, "Bram", 1)
    await table.poll(7)
    assert "SP 10 to 9" not in channel(table)
    await table.poll(4)
    assert "SP 10 to 9" in channel(table)


async def test_the_bot_rides_out_a_missing_file_and_keeps_its_path_to_itself(table, campaign, caplog):
    away = campaign.path.rename(campaign.path.with_name("away"))
    assert "cannot be used just now" in (reply := await table.say(table.stranger, "status"))
    assert "nightfall" not in reply
    assert str(campaign.path) in caplog.text
    await table.poll()
    away.rename(campaign.path)
    lose(campaign, "Ada", 1)
    await table.poll(30)
    assert "SP 12 to 11" in channel(table)


async def test_a_fault_of_our_own_is_admitted_once_and_raised(table, monkeypatch):
    monkeypatch.setattr(Campaign, "log", None)
    assert (await table.say(table.gm, "history")).count("Something went wrong") == 1
    assert [type(error.original) for error in table.env.errors] == [TypeError]


async def test_a_diverged_copy_of_the_same_length_is_noticed_and_followed(table, campaign, tmp_path):
    campaign.backup(tmp_path / "copy.witsend")
    Campaign.open(tmp_path / "copy.witsend").do("lose", "Bram", fields={"sp": 2})
    campaign.do("battle", "Ada")
    await table.poll()
    (tmp_path / "copy.witsend").replace(campaign.path)
    await table.poll()
    assert "replaced with another copy" in text(table.posts()[-1])
    assert "too long ago" in said(await table.press(table.alice, "Details"))
    await table.slash(table.gm, "stability fear", who="Ada")
    assert "Roll: Ada" in table.labels()
    assert "Roll 3d6" in await table.say(table.alice, "pending")


async def test_another_campaign_under_the_same_name_inherits_no_claims(table, campaign):
    campaign.path.unlink()
    other = Campaign.create(campaign.path, "stability")
    other.add("Ada")
    other.do("lose", "Ada", fields={"sp": 1}, audience="player")
    await table.poll()
    assert "Lose" not in await table.say(table.alice, "history") + text(*table.dms(table.alice))


async def test_after_a_long_sleep_the_missed_polls_are_not_made_up(table, monkeypatch):
    (game,) = table.env.bot._games.values()
    await table.poll()
    polls, catch_up = [], game.catch_up
    monkeypatch.setattr(game, "catch_up", lambda: polls.append(1) or catch_up())
    game.watch._next_iteration -= timedelta(minutes=5)  # as the clock finds it after a sleep
    await table.poll(2)
    assert 2 <= len(polls) <= 8


async def test_a_pause_holds_up_play_until_the_gm_carries_on(table, campaign):
    await table.slash(table.gm, "stability fear", who="Ada")
    await table.slash(table.bob, "pause")
    entries = campaign.last_entry()
    refusals = [said(await table.press(table.alice, "Roll: Ada")), await table.say(table.gm, "stability battle")]
    assert all("asked for a pause" in refusal for refusal in refusals)
    await table.slash(table.gm, "carry-on")
    await table.press(table.alice, "Roll: Ada")
    assert campaign.last_entry() == entries + 1
