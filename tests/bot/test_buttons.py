import asyncio

from tests.bot.server import control, replies, said, undo_elsewhere
from witsend import Campaign
from witsend.bot.channel.game import Seat
from witsend.bot.commands import players
from witsend.core.errors import OutOfDate


async def test_a_button_is_for_its_player_and_the_gm(table, campaign):
    await table.slash(table.gm, "stability fear")
    revision = campaign.last_entry()
    for person in (table.bob, table.stranger):
        assert "That is for Ada's player" in said(await table.press(person, "Roll: Ada"))
        form = await table.open_form(person, "Ada")
        assert (form.modal, "That is for Ada's player" in said(form)) == (None, True)
        assert "Ada" not in await table.say(person, "pending")
        await table.slash(person, "roll", who="Ada")
    assert campaign.last_entry() == revision
    await table.press(table.alice, "Roll: Ada")
    await table.press(table.gm, "Roll: Bram")
    assert [report.author for report in campaign.log(after=revision)] == ["a player on Discord", "the GM on Discord"]


async def test_a_second_press_does_not_answer_the_next_question(table, campaign):
    await table.slash(table.gm, "stability fear", modifier=-30)
    own, form = replies(await table.slash(table.alice, "pending")), await table.open_form(table.alice, "Ada")
    await table.type_dice(table.alice, "Ada", "14")
    revision = campaign.last_entry()
    assert campaign.status("Ada").pending
    assert "already answered" in said(await table.press(table.alice, "Roll: Ada", own))
    assert "already answered" in said(await table.alice.submit_modal(form, {"answer": "3"}))
    assert campaign.last_entry() == revision


async def test_two_presses_at_the_same_moment_roll_once(table, campaign):
    await table.slash(table.gm, "stability fear", who="Ada")
    revision, (pending,) = campaign.last_entry(), campaign.status().pending
    (game,) = table.env.bot._games.values()
    seats = [Seat(game, table.alice.id, game.binding.viewer(table.alice.id), f"press {n}") for n in range(4)]
    presses = (asyncio.to_thread(players.answer, seat, pending.ticket, roll="one", quiet=True) for seat in seats)
    results = await asyncio.gather(*presses, return_exceptions=True)
    assert sum(isinstance(result, OutOfDate) for result in results) == 3
    assert campaign.last_entry() == revision + 1


async def test_a_button_is_stale_once_its_event_is_undone(table, campaign):
    await table.slash(table.gm, "stability fear")
    undo_elsewhere(campaign)
    campaign.do("fear", ask=True)
    revision = campaign.last_entry()
    assert "taken back" in said(await table.press(table.alice, "Roll: Ada"))
    assert campaign.last_entry() == revision
    await table.poll()
    assert table.labels().count("Roll: Ada") == 1


async def test_impossible_dice_leave_the_roll_waiting(table, campaign):
    await table.slash(table.gm, "stability fear")
    assert "19 cannot be rolled" in said(await table.type_dice(table.alice, "Ada", "19"))
    assert len(campaign.status().pending) == 2


async def test_buttons_and_open_forms_outlive_a_restart(table, campaign):
    await table.slash(table.stranger, "claim", character="Bram")
    await table.slash(table.gm, "stability fear")
    form, posts = await table.open_form(table.alice, "Ada"), [message.id for message in table.posts()]
    await table.restart()
    await table.poll()
    assert [message.id for message in table.posts()] == posts
    await table.alice.submit_modal(form, {"answer": "5"})
    await table.press(table.gm, "Confirm")
    await table.press(table.stranger, "Roll: Bram")
    assert [report.kind for report in campaign.log()[-2:]] == ["answer", "answer"]


async def test_undo_is_confirmed_once_and_only_if_nothing_came_since(table, campaign):
    campaign.do("lose", "Ada", fields={"sp": 1})
    stale = await table.slash(table.gm, "undo")
    assert "That was done by gm." in said(stale)
    campaign.do("lose", "Ada", fields={"sp": 2})
    assert "has changed" in said(await table.press(table.gm, "Undo it", replies(stale)))
    fresh = replies(await table.slash(table.gm, "undo"))
    await table.press(table.gm, "Undo it", fresh)
    assert "has changed" in said(await table.press(table.gm, "Undo it", fresh))
    assert campaign.status().characters["Ada"].counters["sp"] == 11


async def test_the_amendment_that_was_shown_is_the_one_that_happens(table, campaign):
    entry = campaign.do("fear", "Ada", dice="12").entry
    earlier = await table.slash(table.gm, "amend", entry=entry, strike=True)
    shown = await table.slash(table.gm, "amend", entry=entry, reroll="Ada")
    await table.restart()
    assert "another amendment" in said(await table.press(table.gm, "Amend it", replies(earlier)))
    done = await table.press(table.gm, "Amend it", replies(shown))
    assert said(shown) == f"{said(done)}\n*Nothing has changed yet.*"
    assert "has changed" in said(await table.press(table.gm, "Amend it", replies(shown)))


async def test_a_gm_who_refuses_direct_messages_can_still_choose(table, campaign):
    table.refuse_dms(table.gm)
    result = await table.slash(table.gm, "stability lose", who="Ada", sp="12", dice="16")
    assert control(replies(result), "Choose: Ada")
    message, menu = control(replies(await table.slash(table.gm, "pending")), "Choose: Ada")
    await table.gm.select(message, ["debilitating"], custom_id=menu)
    assert "dazed" in [condition.name for condition in campaign.status().characters["Ada"].conditions]


async def test_a_choice_with_more_answers_than_a_menu_holds_is_typed(table, campaign):
    rows = "".join(f"  - {{roll: {number}, name: Row {number}, topics: [gore]}}\n" for number in range(1, 31))
    campaign.import_files(("own.yaml", f"dice: 1d30\nrows:\n{rows}".encode()), table="breakdown")
    campaign.configure(ruled_out="gore")
    result = await table.slash(
        table.gm, "do", event="lose", who="Ada", more="sp=12", dice="16", choose="breakdown=table"
    )
    form = await table.press(table.gm, "Choose: Ada", replies(result))
    assert "Row 28" in said(await table.gm.submit_modal(form, {"answer": "28"}))


async def test_an_optional_roll_is_put_to_its_player_in_the_channel(server, tmp_path):
    campaign = Campaign.create(tmp_path / "demon.witsend", "demonlord")
    campaign.add("Ada", will=10, insanity=3)
    await server.restart(campaign)
    await server.bind(campaign)
    await server.seat(server.alice, "Ada")
    await server.slash(server.gm, "demonlord rest", ask_players=True)
    message, menu = control(server.posts(), "Choose: Ada")
    assert "Ada's player" in said(await server.bob.select(message, ["no"], custom_id=menu))
    await server.alice.select(message, ["no"], custom_id=menu)
    assert campaign.status().pending == []
