"""Nothing slow runs on the event loop. simcord would not notice a handler that blocks past Discord's 3 seconds."""

import sqlite3
import threading
from contextlib import closing

import pytest

from tests.bot.server import replies
from witsend import Refused, formats
from witsend.bot import bindings
from witsend.bot.interactions import respond
from witsend.table.campaign import queries

PRIVATE_DEFERRAL = {"type": 5, "data": {"flags": 64}}


@pytest.fixture
def slow_calls(monkeypatch):
    """Every way to the disk or to a long computation, with whether it was taken on the loop's thread."""
    calls, loop_thread = set(), threading.current_thread()

    def watch(owner, name):
        real = getattr(owner, name)

        def watched(*arguments, **named):
            calls.add((name, threading.current_thread() is loop_thread))
            return real(*arguments, **named)

        monkeypatch.setattr(owner, name, watched)

    watch(sqlite3, "connect")
    watch(bindings, "replace_file")
    watch(formats, "read")
    watch(queries, "chances_of")
    return calls


async def test_no_command_press_or_suggestion_touches_a_file_or_the_odds_on_the_loop(server, campaign, slow_calls):
    gm, alice = server.gm, server.alice
    await server.bind(campaign)
    await server.seat(alice, "Ada")
    given = {
        "stability fear": {},
        "pending": {},
        "roll": {"who": "Bram", "dice": "5"},
        "do": {"event": "wait", "who": "Bram", "more": "duration=1h"},
        "odds": {"event": "fear", "who": "Bram"},
        "forecast": {"scenario": ("plan.yaml", b"steps: 1")},
        "add": {"name": "Cleo"},
        "import": {"file": ("party.csv", b"name,iq\nDov,13\n")},
        "set": {"who": "Cleo", "values": "sp=5"},
        "amend": {"entry": 3, "more": "iq=11"},
        "rename": {"character": "Dov", "name": "Dan"},
        "catch-up": {"character": "Cleo"},
        "story": {"text": "It rained."},
        **{name: {"ordeal": "strain", "who": "Dan"} for name in ("begin", "end")},
        **{
            name: {}
            for name in ("adventure", "next", "status", "history", "pause", "carry-on", "night", "undo", "redo")
        },
    }
    earlier = len(server.env.http_requests)
    results = {name: await server.slash(gm, name, **options) for name, options in given.items()}
    first_responses = [one.json for one in server.env.http_requests[earlier:] if one.path.endswith("/callback")]
    assert first_responses == [PRIVATE_DEFERRAL] * len(given)
    await server.press(gm, "Undo it", replies(results["undo"]))
    await server.press(gm, "Amend it", replies(results["amend"]))
    await server.type_dice(alice, "Ada", "5")
    await server.press(alice, "Details")
    await server.slash(alice, "release", character="Ada")
    await gm.autocomplete(server.channel, "do", "event", "")
    await server.poll()

    commands = {name for name in gm.available_commands(server.channel) if not name.startswith("stability")}
    assert commands - given.keys() == {"bind", "claim", "release"}
    assert slow_calls == {(name, False) for name in ("connect", "replace_file", "read", "chances_of")}


async def test_what_cannot_be_deferred_does_not_wait_for_a_locked_file(campaign, monkeypatch):
    monkeypatch.setattr(respond, "_PROMPT_SECONDS", 0.01)
    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Refused, match="busy"):
            await respond.promptly(campaign.status)
