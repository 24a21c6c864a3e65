from tests.bot.server import said, text


def replace_ada(campaign):
    campaign.remove("Ada")
    campaign.add("Ada")
    campaign.set("Ada", start={"Marked": ""}, audience="player")


async def test_a_namesake_does_not_inherit_a_claim(table, campaign):
    replace_ada(campaign)
    assert "Marked" not in await table.say(table.alice, "history")  # before the bot has next looked
    await table.poll()
    assert "Marked" not in text(*table.dms(table.alice))
    await table.seat(table.stranger, "Ada")
    assert "Marked" in await table.say(table.stranger, "history")


async def test_undoing_a_removal_restores_the_claim(table, campaign):
    replace_ada(campaign)
    await table.seat(table.stranger, "Ada")
    await table.restart()
    for _ in range(3):
        campaign.undo()
    campaign.set("Ada", start={"Haunted": ""}, audience="player")
    await table.poll()
    assert ["Haunted" in text(*table.dms(one)) for one in (table.alice, table.stranger)] == [True, False]


async def test_a_waiting_claim_is_not_granted_for_a_namesake(table, campaign):
    await table.slash(table.stranger, "claim", character="Ada")
    replace_ada(campaign)
    assert "has left the party" in said(await table.press(table.gm, "Confirm"))
    assert "Marked" not in await table.say(table.stranger, "history")


async def test_a_claim_follows_a_rename_and_not_the_name(table, campaign):
    await table.slash(table.gm, "rename", character="Ada", name="Adelaide")
    await table.slash(table.gm, "add", name="Ada")
    for name in ("Ada", "Adelaide"):
        campaign.do("fear", name, ask=True, audience="player")
    owed = await table.say(table.alice, "pending")
    assert ("**Adelaide**" in owed, "**Ada**" in owed) == (True, False)
