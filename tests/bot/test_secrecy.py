import re

import pytest

from tests.bot.server import control, controls, replies, said, text
from witsend import Campaign


def without_ids(messages):
    return [(re.sub(r"<@\d+>", "", text(message)), list(controls(message).values())) for message in messages]


async def evening_as_bob_sees_it(server, campaign, secrets):
    await server.restart(campaign)
    server.channel = server.guild.create_text_channel(campaign.path.parent.name)
    await server.bind(campaign)
    await server.seat(server.alice, "Ada")
    await server.seat(server.bob, "Bram")
    if secrets:
        await server.slash(server.gm, "add", name="The porter", npc=True)
        await server.slash(server.gm, "stability lose", who="all, The porter", sp="2", seen_by="GM")
        await server.slash(server.gm, "stability fear", who="Ada", seen_by="player", dice="9", note="a face")
        campaign.save_horror("The porter's teeth", "fear")
    await server.slash(server.gm, "stability fear", modifier=-1)
    await server.type_dice(server.alice, "Ada", "5")
    seen = replies(await server.slash(server.bob, "pending"))
    await server.type_dice(server.bob, "Bram", "12")
    seen += replies(await server.press(server.bob, "Details"))
    for command, options in (("status", {}), ("history", {}), ("status", {"who": "The porter"})):
        seen += replies(await server.slash(server.bob, command, **options))
    seen += replies(await server.slash(server.bob, "claim", character="The porter"))
    suggested = await server.bob.autocomplete(server.channel, "status", "who", "")
    return without_ids([*seen, *server.posts(), *server.dms(server.bob)]), suggested


@pytest.mark.parametrize("players_see", ["numbers", "bands", "nothing"])
async def test_campaigns_that_differ_only_in_secrets_look_the_same_to_a_player(server, campaign, tmp_path, players_see):
    campaign.configure(players_see=players_see)
    (tmp_path / "twin").mkdir()
    campaign.backup(tmp_path / "twin" / campaign.path.name)
    twin = Campaign.open(tmp_path / "twin" / campaign.path.name)
    assert await evening_as_bob_sees_it(server, campaign, True) == await evening_as_bob_sees_it(server, twin, False)


async def test_hidden_numbers_reach_only_the_gm(table):
    await table.slash(table.gm, "stability fear", who="Ada", modifier=-3)
    await table.type_dice(table.alice, "Ada", "14")
    seen = [text(*table.posts())]
    for person in (table.alice, table.stranger):
        seen += [said(await table.press(person, "Details"))]
        seen += [await table.say(person, command) for command in ("status", "history")]
    assert all("Ada" in one for one in seen)
    assert not re.search(r"SP|against|Will", "".join(seen))
    assert "against 8" in said(await table.press(table.gm, "Details"))


async def test_a_private_event_is_played_by_direct_message(table, campaign):
    posts = text(*table.posts())
    await table.slash(table.gm, "stability disturbance", who="Ada", seen_by="player")
    assert await table.say(table.bob, "pending") == "Nothing is waiting for you."
    await table.press(table.alice.user, "Roll the rest too", table.dms(table.alice))
    assert "### Disturbance" in text(*table.dms(table.alice))
    assert "### Disturbance" in said(await table.press(table.alice.user, "Details", table.dms(table.alice)))
    assert (text(*table.posts()), table.dms(table.bob)) == (posts, [])


async def test_a_player_who_refuses_direct_messages_plays_a_private_event_with_pending(table, campaign):
    table.refuse_dms(table.alice)
    posts = text(*table.posts())
    assert "cannot post" not in await table.say(table.gm, "stability fear", who="Ada", seen_by="player")
    own = replies(await table.slash(table.alice, "pending"))
    assert "### Fear" in said(await table.press(table.alice, "Roll the rest too", own))
    assert text(*table.posts()) == posts


async def test_a_secret_roll_is_put_to_the_gm_alone(table):
    posts = text(*table.posts())
    await table.slash(table.gm, "stability fear", who="Ada", seen_by="GM", ask=True)
    assert "Roll: Ada" in controls(table.dms(table.gm)[-1]).values()
    assert (text(*table.posts()), table.dms(table.alice)) == (posts, [])


async def test_suggestions_hold_only_what_that_person_may_see(table, campaign):
    campaign.add("The porter", npc=True)
    campaign.save_horror("The porter's teeth", "fear")

    async def suggested(person, *where, **filled):
        return [choice["value"] for choice in await person.autocomplete(table.channel, *where, **filled)]

    assert await suggested(table.gm, "do", "event", "teeth") == ["The porter's teeth"]
    assert await suggested(table.gm, "do", "who", "Ada,") == ["Ada, Bram", "Ada, The porter"]
    assert await suggested(table.gm, "do", "more", "dark Ada:vic", event="The porter's") == ["dark Ada:victim="]
    for person in (table.alice, table.stranger):
        assert await suggested(person, "do", "event", "") == []
        assert await suggested(person, "set", "end", "", who="Ada") == []
        assert await suggested(person, "claim", "character", "") == ["Ada", "Bram"]


async def test_what_a_bond_would_cost_is_shown_to_its_player_and_not_to_the_channel(server, tmp_path):
    campaign = Campaign.create(tmp_path / "agents.witsend", "bonds")
    campaign.add("Ada", bonds="Sister 7")
    await server.restart(campaign)
    await server.bind(campaign)
    await server.seat(server.alice, "Ada")
    await server.slash(server.gm, "bonds lose", amount="3")

    def costs(message):
        return " ".join(option.description or "" for option in message.components[0].children[0].options)

    (own,) = replies(await server.slash(server.alice, "pending"))
    in_channel, menu = control(server.posts(), "Choose: Ada")
    assert ("7" in costs(getattr(own, "message", own)), costs(in_channel).strip()) == (True, "")
    await server.alice.select(in_channel, ["never"], custom_id=menu)
    assert campaign.status().characters["Ada"].counters["san"] == 47
