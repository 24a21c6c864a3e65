import pytest

from tests.bot.server import control, replies, said, text
from witsend import Campaign
from witsend.rules import PACKAGES
from witsend.table.demo import create_demo


def sp(campaign):
    return {name: view.counters["sp"] for name, view in campaign.status().characters.items()}


async def test_a_full_evening(table, campaign):
    gm, alice, bob = table.gm, table.alice, table.bob
    campaign.save_horror("The body in the cellar", "fear", {"modifier": -3})
    await table.slash(gm, "night", title="The cellar")
    assert "Cleo" in await table.say(gm, "import", file=("party.csv", b"name,iq\nCleo,13\n"))
    assert "Odds of The body in the cellar" in await table.say(gm, "odds", event="The body")

    # A saved horror, with one character upstairs and one the victim's sister.
    await table.slash(gm, "do", event="The body in the cellar", who="all, -Cleo", more="Ada:victim=loved")
    assert [one.character for one in campaign.status().pending] == ["Ada", "Bram"]
    await table.type_dice(alice, "Ada", "4+3+3")
    assert sp(campaign)["Ada"] == 10
    assert [label for label in table.labels() if label.startswith("Roll:")] == ["Roll: Bram"]
    await table.type_dice(bob, "Bram", "13")
    assert sp(campaign) == {"Ada": 10, "Bram": 8, "Cleo": 13}
    assert "SP -2" in said(await table.press(gm, "Details"))

    # Luck.
    luck = await table.slash(gm, "amend", entry=campaign.last_entry(), reroll="Bram", dice="5", why="Luck")
    assert "SP 8 to 9" in said(luck)
    assert sp(campaign)["Bram"] == 8
    await table.press(gm, "Amend it", replies(luck))
    assert sp(campaign)["Bram"] == 9

    # A secret, and a mistake.
    posted = text(*table.posts())
    assert "SP -3" in await table.say(gm, "stability lose", who="Bram", sp="3", seen_by="GM")
    assert text(*table.posts()) == posted
    await table.press(gm, "Undo it", replies(await table.slash(gm, "undo")))
    assert sp(campaign)["Bram"] == 9
    assert text(*table.posts()) == posted

    # A breakdown: the choice reaches the GM alone.
    await table.slash(gm, "stability lose", who="Ada", sp="10")
    await table.type_dice(alice, "Ada", "16")
    assert "Waiting for the GM." in text(table.posts()[-1])
    assert "Choose: Ada" not in table.labels()
    message, menu = control(table.dms(gm), "Choose: Ada")
    await gm.user.select(message, ["lsp"], custom_id=menu)
    assert table.dms(gm) == []
    await table.slash(alice, "roll")
    assert campaign.status().pending == []
    assert campaign.status().characters["Ada"].counters["lsp"] > 0

    # Downtime asks nobody to roll.
    await table.slash(gm, "stability-recovery rest", duration="8h")
    await table.slash(gm, "stability wait", duration="3 weeks", who="Bram")
    assert campaign.status().clock >= (21 * 24 + 8) * 3600
    assert "This game night" in await table.say(gm, "status")
    assert "The body in the cellar" in await table.say(alice, "history", who="Ada", last=50)
    assert campaign.check() == []


@pytest.mark.parametrize("rules", PACKAGES)
async def test_every_rule_set_plays_its_saved_horrors_with_buttons(server, tmp_path, rules):
    campaign = create_demo(tmp_path / "demo.witsend", rules)
    await server.restart(campaign)
    await server.bind(campaign)
    await server.seat(server.alice, "Ada")
    await server.slash(server.gm, "do", event=next(iter(campaign.rules.demo.horrors)), who="Ada")
    await server.press(server.alice, "Roll the rest too")
    assert campaign.log()[-1].author == "a player on Discord"
    assert campaign.log()[-1].results[0].summary in text(*server.posts())
    await server.slash(server.gm, f"{rules} wait", duration="1h", who="Bram")
    assert campaign.status().clock >= 3600


async def test_an_event_gives_what_the_library_gives(table, campaign, tmp_path):
    campaign.backup(tmp_path / "twin.witsend")
    twin = Campaign.open(tmp_path / "twin.witsend")
    twin.do(
        "fear",
        fields={"body": "mutilated", "dark": True, "touched": True},
        exceptions={"Ada": {"alone": True}},
        dice="12,14",
    )
    await table.slash(table.gm, "stability fear", body="mutilated", dark=True, more="touched Ada:alone", dice="12,14")
    assert campaign.log()[-1].results == twin.log()[-1].results


async def test_the_gm_keeps_the_party_without_a_terminal(table, campaign):
    await table.slash(table.gm, "add", name="The porter", values='iq=9 traits="Cowardice (12)"', npc=True)
    await table.slash(table.gm, "set", who="Ada, Bram", values="sp-=2", why="the amulet")
    assert sp(campaign) == {"Ada": 10, "Bram": 8, "The porter": 9}
    await table.press(table.gm, "Undo it", replies(await table.slash(table.gm, "undo")))
    await table.slash(table.gm, "redo")
    assert sp(campaign)["Ada"] == 10


@pytest.mark.parametrize(
    ("command", "options", "complaint"),
    [
        ("do", {"event": "feer"}, "Did you mean 'fear'?"),
        ("stability fear", {"who": "Zed"}, "There is no character 'Zed'"),
        ("stability fear", {"who": "-Ada, -Bram"}, "leaves nobody"),
        ("stability fear", {"dark": True, "more": "dark=no"}, "given twice"),
        ("stability-recovery rest", {"duration": "soon"}, "duration"),
        ("import", {"file": ("ada.gcs", b"\0\1\2")}, "ada.gcs"),
        ("import", {"file": ("ada.gcs", bytes(20_000_001))}, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_bad_input_is_explained_and_changes_nothing(table, campaign, command, options, complaint):
    revision = campaign.last_entry()
    assert complaint in await table.say(table.gm, command, **options)
    assert campaign.last_entry() == revision


async def test_a_pause_names_nobody_and_is_kept_nowhere(table, campaign):
    before = campaign.path.read_bytes()
    result = await table.slash(table.alice, "pause")
    post = table.posts()[-1]
    assert result.ephemeral
    assert post.interaction_metadata is None
    assert "Pause" in text(post) == text(*table.dms(table.gm))
    assert "alice" not in text(post)
    assert str(table.alice.id) not in text(post)
    assert campaign.path.read_bytes() == before


async def test_a_siege_stands_while_a_player_is_away_and_they_catch_up(table, campaign):
    await table.slash(table.gm, "set", who="Bram", absent=True, values="sp=5")
    await table.slash(table.gm, "begin", ordeal="strain")
    await table.slash(table.gm, "stability wait", duration="25h", dice="15")
    await table.slash(table.gm, "end", ordeal="strain")
    assert "/catch-up" in await table.say(table.gm, "set", who="Bram", absent=False)
    await table.slash(table.gm, "catch-up", character="Bram")
    party = campaign.status().characters
    assert (party["Ada"].counters["lsp"], party["Ada"].conditions, party["Bram"].counters["sp"]) == (1, (), 10)


async def test_a_secret_horror_stays_secret_unless_the_gm_says_otherwise(table, campaign):
    campaign.save_horror("The whisper", "fear", audience="gm")
    await table.slash(table.gm, "do", event="The whisper", who="Ada")
    assert ("whisper" in text(*table.posts()), campaign.log()[-1].audience) == (False, "gm")
