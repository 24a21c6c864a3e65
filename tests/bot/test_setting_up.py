from urllib.parse import parse_qs, urlsplit

import discord

from tests.bot.server import control, said, text
from witsend.table.demo import create_demo


async def test_the_invite_asks_for_no_more_than_posting_needs(server):
    query = parse_qs(urlsplit(server.printed[1]).query)
    asked = {name for name, held in discord.Permissions(int(query["permissions"][0])) if held}
    assert asked == {"read_messages", "send_messages", "send_messages_in_threads", "attach_files"}
    assert query["scope"] == ["bot applications.commands"]


async def test_only_the_printed_code_binds_and_only_once(server, campaign):
    assert "No campaign is played in this channel" in await server.say(server.gm, "status")
    assert "not a code" in await server.say(server.stranger, "bind", code="0" * 16)
    result = await server.slash(server.alice, "bind", code=server.code(campaign), gm=server.gm)
    assert result.ephemeral
    assert "not a code" in await server.say(server.stranger, "bind", code=server.code(campaign))
    assert "Only the GM" in await server.say(server.alice, "undo")
    assert "Undo entry" in await server.say(server.gm, "undo")


async def test_binding_says_which_permission_is_missing_and_keeps_the_code(server, campaign):
    overwrites = {server.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    bare = server.guild.create_text_channel("bare", overwrites=overwrites)
    assert "attach files" in said(await server.gm.slash(bare, "bind", code=server.code(campaign)))
    assert "Done" in await server.bind(campaign)


async def test_an_administrator_of_the_server_is_not_the_gm(table, campaign):
    admins = table.guild.create_role("admins", permissions=discord.Permissions(administrator=True))
    admin = table.guild.add_member(table.env.create_user("admin"), roles=[admins])
    revision = campaign.last_entry()
    for person in (admin, table.alice):
        for name, options in {
            "stability fear": {},
            "do": {"event": "fear"},
            "odds": {"event": "fear"},
            "add": {"name": "Zed"},
            "set": {"who": "Ada", "values": "sp=1"},
            "import": {"file": ("party.csv", b"name,iq\nCleo,13\n")},
            "amend": {"entry": 2, "strike": True},
            "forecast": {"scenario": ("plan.yaml", b"steps: [{do: fear}]")},
            **{name: {} for name in ("undo", "redo", "night")},
        }.items():
            assert await table.say(person, name, **options) == "Only the GM can do that."
    assert campaign.last_entry() == revision


async def test_a_claim_gives_nothing_until_the_gm_confirms_it(table, campaign):
    campaign.do("lose", "Ada", fields={"sp": 1}, audience="player")
    await table.slash(table.stranger, "claim", character="ada")
    assert "Only the GM" in said(await table.press(table.stranger, "Confirm"))
    assert "Lose" not in await table.say(table.stranger, "history")
    await table.press(table.gm, "Decline")
    assert "Confirm" not in table.labels()
    assert "Lose" not in await table.say(table.stranger, "history")

    await table.seat(table.stranger, "Ada")
    assert "Lose" in await table.say(table.stranger, "history")
    assert "Lose" not in await table.say(table.alice, "history")


async def test_a_character_is_released_by_their_player_or_the_gm(table, campaign):
    campaign.do("fear", "Ada", ask=True, audience="player")
    await table.poll()
    assert control(table.dms(table.alice), "Roll: Ada")
    assert "no claimed character" in await table.say(table.bob, "release", character="Ada")
    assert "no longer plays" in await table.say(table.bob, "release", character="Bram")
    await table.slash(table.gm, "release", character="Ada")
    assert table.dms(table.alice) == []
    assert "Nothing is waiting" in await table.say(table.alice, "pending")


async def test_who_plays_is_kept_out_of_the_campaign_file(table, campaign):
    await table.slash(table.gm, "stability fear")
    await table.press(table.alice, "Roll: Ada")
    (binding,) = (table.folder / "discord").iterdir()
    for known in (table.gm, table.alice, table.channel):
        assert str(known.id) in binding.read_text()
        assert str(known.id).encode() not in campaign.path.read_bytes()


async def test_campaigns_in_different_channels_are_sealed_from_each_other(table, campaign, tmp_path):
    other = create_demo(tmp_path / "harbour.witsend", "cypher")
    await table.restart(campaign, other)
    assert "already played" in await table.bind(other)
    harbour = table.guild.create_text_channel("harbour")
    await table.bob.slash(harbour, "bind", code=table.code(other))

    assert "Only the GM" in said(await table.gm.slash(harbour, "undo"))
    assert "Only the GM" in await table.say(table.bob, "undo")
    assert "uses the cypher rules" in said(await table.bob.slash(harbour, "stability attack", damage="3"))
    revision, posted = campaign.last_entry(), text(*table.posts())
    await table.bob.slash(harbour, "do", event="Whispers in the static", who="Ada")
    assert (campaign.last_entry(), text(*table.posts())) == (revision, posted)
    # Alice plays an Ada, but not this one.
    assert "That is for Ada's player" in said(await table.press(table.alice, "Roll: Ada", harbour.history()))

    await table.restart(campaign)
    assert "not running now" in said(await table.press(table.bob, "Roll: Ada", harbour.history()))


async def test_in_a_thread_it_is_the_threads_permission_that_counts(server, campaign):
    def thread_where(**permissions):
        overwrites = {server.guild.default_role: discord.PermissionOverwrite(**permissions)}
        parent = server.guild.create_text_channel("parent", overwrites=overwrites)
        server.env.backend.create_thread(parent.id, "game", server.gm.id)
        return parent.threads[0]

    barred = thread_where(send_messages_in_threads=False)
    assert "send messages in threads" in said(await server.gm.slash(barred, "bind", code=server.code(campaign)))
    allowed = thread_where(send_messages=False, send_messages_in_threads=True)
    assert "Done" in said(await server.gm.slash(allowed, "bind", code=server.code(campaign)))


async def test_people_are_named_in_plain_messages_that_need_no_link_previews(table):
    await table.slash(table.stranger, "claim", character="Ada")
    await table.slash(table.alice, "pause")
    shown = text(*table.posts())
    assert "stranger asks to play **Ada** (alice). gm, is that right?" in shown
    assert ("Pause" in shown, "<@" in shown, any(post.embeds for post in table.posts())) == (True, False, False)
