"""The installed command, a served web table and the bot, all writing to one campaign."""

import asyncio
from itertools import count, groupby

from tests.terminal import Terminal
from tests.web.serving import running

COMMANDS = 4


async def test_no_acknowledged_action_is_lost_or_doubled(campaign, discord_for, tmp_path):
    terminal, server, acknowledged = Terminal(tmp_path), await discord_for(campaign), []
    before = campaign.last_entry()

    def type_commands():
        for note in (f"terminal-{number}" for number in range(COMMANDS)):
            terminal(f"do wait Ada --duration 1m --note {note}")
            acknowledged.append(note)

    async def tap(gm):
        for note in (f"web-{number}" for number in count()):
            form = {"event": "wait", "who": "Ada", "f.duration": "1m", "note": note, "request": note}
            double_tap = (asyncio.to_thread(gm.post, "/event/do", data=form) for _ in range(2))
            assert [answer.status_code for answer in await asyncio.gather(*double_tap)] == [200, 200]
            acknowledged.append(note)
            if typing.done():
                return

    async def slash():
        for note in (f"discord-{number}" for number in count()):
            assert note in await server.say(server.gm, "stability wait", who="Ada", duration="1m", note=note)
            acknowledged.append(note)
            if typing.done():
                return

    with running(terminal, "serve") as (gm, _, _):
        typing = asyncio.create_task(asyncio.to_thread(type_commands))
        await asyncio.gather(typing, tap(gm), slash())

    log = campaign.log(after=before, limit=None)
    assert sorted(report.note for report in log) == sorted(acknowledged)
    assert len(list(groupby(report.author for report in log))) > COMMANDS, "they took turns, and did not overlap"
    assert campaign.status().characters["Ada"].time == 60 * len(acknowledged)
    assert campaign.check() == []
