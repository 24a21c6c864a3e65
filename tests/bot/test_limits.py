"""The bot's limits, and Discord's, many of which simcord does not enforce."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.bot.server import replies, text
from tests.formats.making import gcs_sheet
from witsend import Campaign
from witsend.bot.client import Bot
from witsend.bot.commands import events
from witsend.bot.messages.pages import PAGE_LENGTH, paged, plain
from witsend.core.fields import fields_of
from witsend.core.limits import MAX_FILE_BYTES
from witsend.core.names import public_name
from witsend.core.ordeals import OrdealSwitch
from witsend.rules import PACKAGES

pytestmark = pytest.mark.usefixtures("memory_cap")


def size(part):
    words = (str(part[key]) for key in ("name", "description", "value") if key in part)
    return sum(map(len, words)) + sum(map(size, part.get("options", []) + part.get("choices", [])))


def check_shape(part):
    options, choices = part.get("options", []), part.get("choices", [])
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", part["name"])
    assert 1 <= len(part["description"]) <= 100
    assert max(len(options), len(choices)) <= 25
    assert not (choices and part.get("autocomplete"))
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    for option in options:
        check_shape(option)


@pytest.mark.parametrize("rules", PACKAGES)
def test_every_event_has_a_command_and_each_command_fits(tmp_path, rules):
    campaign = Campaign.create(tmp_path / "new.witsend", rules)
    tree = Bot([campaign], tmp_path, print).tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    for command in commands:
        assert size(command) <= 8_000
        check_shape(command)
    plain_events = [event for event in campaign.rules.events if not issubclass(event, OrdealSwitch)]
    offered = {sub["name"]: sub for one in commands if one["name"].startswith(rules) for sub in one["options"]}
    assert offered.keys() == set(map(public_name, plain_events))
    assert not any(re.search(r"\d$", one["name"]) for one in commands)
    for event in plain_events:
        required = {option["name"] for option in offered[public_name(event)]["options"] if option["required"]}
        assert required == {name for name, field in fields_of(event).items() if field.required}


async def test_there_are_at_most_25_suggestions_of_at_most_100_characters(table, campaign):
    campaign.import_files(("party.csv", "\n".join(["name,iq", *(f"{n} {'x' * 90},10" for n in range(40))]).encode()))
    for where in (("do", "event", ""), ("do", "who", ""), ("claim", "character", "x"), ("add", "values", "")):
        assert 20 < len(await table.gm.autocomplete(table.channel, *where)) <= 25
    longest = await table.gm.autocomplete(table.channel, "do", "who", "Bram, ")
    assert max(len(choice["value"]) for choice in longest) == 99
    assert [one["value"] for one in await table.gm.autocomplete(table.channel, "do", "who", "Ada, Bram, ")] == []


@pytest.mark.parametrize(("matches", "suggested"), [(24, 24), (25, 25), (26, 25)])
async def test_every_match_is_suggested_up_to_25(table, campaign, matches, suggested):
    for number in range(matches):
        campaign.add(f"No. {number}")
    assert len(await table.gm.autocomplete(table.channel, "claim", "character", "No.")) == suggested


async def test_an_attachment_of_the_largest_size_is_taken(table, campaign):
    sheet = json.dumps(gcs_sheet(profile={"name": "Cleo"})).encode()
    await table.slash(table.gm, "import", file=("cleo.gcs", sheet.ljust(MAX_FILE_BYTES)))
    assert "Cleo" in campaign.state().characters


async def test_odds_that_take_too_long_are_given_up(table, monkeypatch):
    monkeypatch.setattr(events, "SECONDS_FOR_ODDS", 0)
    assert "take too long" in await table.say(table.gm, "odds", event="isolation", more="duration=50y")


async def test_twelve_characters_with_long_names_fit_and_apply_once(table, campaign):
    campaign.configure(players_see="numbers")
    names = [f"{letter} {'*_' * 49}" for letter in "CDEFGHIJKLMN"]
    for name in names:
        campaign.add(name, iq=20)
    await table.slash(
        table.gm, "stability fear", who="-Ada, -Bram", body="mutilated", dark=True, alone=True, modifier=-9
    )
    assert sum(label.startswith("Roll: ") for label in table.labels()) == 12
    before = len(table.posts()) - 3
    result = await table.slash(table.gm, "roll", dice=",".join(["13"] * 12))
    assert [report.kind for report in campaign.log()[-3:]] == ["add", "do", "answer"]
    for messages in (table.posts()[before:], replies(result), replies(await table.slash(table.gm, "status"))):
        assert [text(*messages).count(name) for name in names] == [1] * 12
    assert len(table.posts()[before:]) > 1


async def test_names_stay_text_and_notify_nobody(table, campaign):
    names = ["@everyone", f"<@{table.bob.id}>", "[a](https://example.com) **b**"]
    for name in names:
        await table.slash(table.gm, "add", name=name)
    await table.seat(table.stranger, "@everyone")
    await table.slash(table.gm, "stability fear")
    await table.press(table.stranger, "Roll: @everyone")
    await table.slash(table.gm, "status", who="@here")
    sent = [request for request in table.env.http_requests if "content" in (request.json or ())]
    assert {request.method for request in sent} == {"POST", "PATCH"}
    assert all(request.json["allowed_mentions"] == {"parse": []} for request in sent)
    shown = "".join(request.json["content"] for request in sent)
    assert "everyone" in shown
    assert not re.search(r"@everyone|@here|https://|\*\*b\*\*", shown)


async def test_a_reply_of_many_pages_comes_as_a_file(table, campaign):
    for _ in range(10):
        campaign.do("wait", "Ada", fields={"duration": "1h"}, note="word " * 399)
    (reply,) = replies(await table.slash(table.gm, "history"))
    assert (await reply.attachments[0].read()).count(b"word") == 3990


@pytest.mark.parametrize(("full_pages", "files"), [(6, [0] * 6), (7, [1])])
def test_a_file_takes_the_place_of_more_than_six_messages(full_pages, files):
    assert [len(page.files) for page in paged(["x" * PAGE_LENGTH] * full_pages)] == files


@pytest.mark.parametrize(
    ("last_line", "extent", "lines_kept"), [("x", "all of it", 10_001), ("xx", "first 10 MB", 10_000)]
)
def test_a_file_ends_with_the_last_line_that_fits(last_line, extent, lines_kept):
    lines = ["x" * 998, *["\u00e9" + "x" * 997] * 9_999, last_line]
    (page,) = paged(lines)
    assert extent in page.text
    assert page.files["witsend.md"].decode().splitlines() == lines[:lines_kept]


@given(st.lists(st.tuples(st.text("*_@ \n😱a", min_size=1, max_size=5), st.integers(1, 1_500)), min_size=1, max_size=5))
def test_pages_fit_and_lose_nothing(pieces):
    lines = [f"> {plain(piece * times)}" for piece, times in pieces]
    pages = paged(lines)
    whole = pages[0].files["witsend.md"].decode() if pages[0].files else "".join(page.text for page in pages)
    assert all(0 < len(page.text) <= 2_000 for page in pages)
    assert "".join(whole.split()) == "".join("".join(lines).split())
