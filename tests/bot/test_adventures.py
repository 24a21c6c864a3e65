"""Playing an adventure on Discord."""

from tests.bot.server import controls, replies, said, text, undo_elsewhere

CRYPT = b"""
title: The crypt
steps:
  - {do: fear, label: The butler did it}
  - one_of: [{label: The cellar, do: lose, sp: 2, who: {random: 1}}, {label: The attic, steps: []}]
  - {do: lose, sp: 1}
"""


async def test_an_adventure_is_loaded_and_played_with_buttons(table, campaign):
    async def press(label, shown):
        return await table.press(table.gm, label, replies(shown))

    loaded = await table.slash(table.gm, "adventure", load=("crypt.yaml", CRYPT))
    assert "Next: **The butler did it**" in said(loaded)
    asked = await press("Ask for rolls", loaded)
    assert "Waiting for Ada and Bram" in said(asked)
    assert "Still pending" in await table.say(table.gm, "next")
    await table.type_dice(table.alice, "Ada", "5")
    await table.type_dice(table.bob, "Bram", "5")
    assert "moved on" in said(await press("Roll for them", loaded))

    fork = await press("What next?", asked)
    assert {"Roll for it", "The cellar (50%)", "The attic (50%)"} < set(controls(replies(fork)[-1]).values())
    attic = await press("The attic (50%)", fork)
    undo_elsewhere(campaign)
    await press("The cellar (50%)", fork)
    assert "Something else comes next" in said(await press("Roll for them", attic))
    last = await table.slash(table.gm, "next", who="Bram")
    assert campaign.status().characters["Bram"].counters["sp"] == 7  # 1 for the fright, and 2 in the cellar
    assert "### The crypt" in said(await press("Odds of what is left", last))
    assert "come to its end" in said(await press("Skip it", last))
    assert not {"butler", "cellar", "crypt"} & set(text(*table.posts()).split())


async def test_only_the_gm_sees_or_plays_it(table):
    await table.slash(table.gm, "adventure", load=("crypt.yaml", CRYPT))
    for name in ("adventure", "next"):
        assert "Only the GM" in await table.say(table.alice, name)
