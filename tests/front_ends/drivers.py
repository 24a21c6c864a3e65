"""The same few actions through each front end. Each gives the text that the person then reads, a refusal included.

`dice` holds what is typed for each character, in the party's order.
"""

import html
import re

from click.testing import CliRunner

from tests.bot.server import replies, said, text
from tests.web.serving import GM, home, seat_of
from witsend.cli import witsend


def _pairs(values):
    return [f"{name}={value}" for name, value in dict(values).items()]


def _named(dice):
    return ",".join(f"{name}={roll}" for name, rolls in dice.items() for roll in rolls.split(",") if roll)


class CommandLine:
    def __init__(self, campaign):
        self.campaign = campaign

    def _run(self, *words):
        words = ["-c", self.campaign.path, *words]
        return CliRunner().invoke(witsend, list(map(str, words)), catch_exceptions=False).output

    async def do(self, event, dice, *, choose=(), secret=False, **fields):
        options = [f"--{pair}" for pair in _pairs(fields)] + [f"--choose={pair}" for pair in _pairs(choose)]
        typed = _named(dice)
        return self._run("do", event, *dice, *options, *["--dice", typed] * bool(typed), *["--secret"] * secret)

    async def set(self, who, *, end="", **values):
        return self._run("set", who, *_pairs(values), *["--end", end] * bool(end))

    async def undo(self):
        return self._run("undo")

    async def replace_roll(self, entry, who, place, dice):
        return self._run("amend", entry, "--roll", f"{who}:{place}={dice}", "--yes")

    async def bring_in(self, name, content):
        (path := self.campaign.path.with_name(name)).write_bytes(content)
        return self._run("import", path)

    async def status(self):
        return self._run("status")

    async def history(self, who):
        return self._run("log", who)

    async def seen_by_ada(self):
        return [self._run(command, "--as", "Ada", *how) for command in ("status", "log") for how in ([], ["--json"])]


class WebTable:
    def __init__(self, campaign, table):
        self.campaign, self._table = campaign, table
        table.site.play(campaign)
        self._gm = table.client(GM)

    def _read(self, response):
        assert response.status_code < 500
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())

    def _post(self, path, **form):
        return self._read(self._gm.post(path, data=form))

    async def do(self, event, dice, *, choose=(), secret=False, **fields):
        form = {f"f.{name}": value for name, value in fields.items()}
        form |= {f"choose.{name}": answer for name, answer in dict(choose).items()}
        # A box takes one roll, so any others are asked for, and typed into the queue.
        rolls = {name: typed.split(",") for name, typed in dice.items()}
        later = [(name, roll) for name, own in rolls.items() for roll in own[1:]]
        form |= {f"dice.{seat_of(name)}": own[0] for name, own in rolls.items()} | {"ask": str(bool(later)).lower()}
        told = self._post("/event/do", event=event, who=list(dice), audience="gm" if secret else "table", **form)
        for name, roll in later:
            told += self._post("/answer", ticket=self.campaign.status(name).pending[0].ticket, dice=roll)
        if later and self.campaign.status().pending:
            told += self._post("/roll-the-rest")
        return told + self._read(self._gm.get("/" if later else "/log?last=1"))

    async def set(self, who, *, end="", **values):
        form = {f"f.{name}": value for name, value in values.items()}
        return self._post(f"/characters/{seat_of(who)}", end=[end] * bool(end), **form)

    async def undo(self):
        return self._post("/undo")

    async def replace_roll(self, entry, who, place, dice):
        ticked = self.campaign.amendable(entry).command.who
        return self._post(f"/entries/{entry}", who=ticked, **{f"roll.{seat_of(who)}.{place}": dice})

    async def bring_in(self, name, content):
        return self._read(self._gm.post("/import", files={"files": (name, content)}))

    async def status(self):
        return self._read(self._gm.get("/")).partition("Lately")[0]

    async def history(self, who):
        return self._read(self._gm.get(f"/characters/{seat_of(who)}")).rpartition("History")[2]

    async def seen_by_ada(self):
        return self._table.client("Ada").get(home("Ada")).text


class Discord:
    def __init__(self, campaign, server):
        self.campaign, self._server, self._ada_is_claimed = campaign, server, False

    async def _say(self, command, **options):
        given = {name: value for name, value in options.items() if value != ""}
        return await self._server.say(self._server.gm, command, **given)

    async def _confirm(self, label, command, **options):
        preview = replies(await self._server.slash(self._server.gm, command, **options))
        return said(await self._server.press(self._server.gm, label, preview))

    async def do(self, event, dice, *, choose=(), secret=False, **fields):
        return await self._say(
            "do",
            event=event,
            who=", ".join(dice),
            dice=_named(dice),
            more=" ".join(_pairs(fields)),
            choose=" ".join(_pairs(choose)),
            seen_by="GM" if secret else "table",
            ask=False,
        )

    async def set(self, who, *, end="", **values):
        return await self._say("set", who=who, values=" ".join(_pairs(values)), end=end)

    async def undo(self):
        return await self._confirm("Undo it", "undo")

    async def replace_roll(self, entry, who, place, dice):
        return await self._confirm("Amend it", "amend", entry=entry, reroll=f"{who}:{place}", dice=dice)

    async def bring_in(self, name, content):
        return await self._say("import", file=(name, content))

    async def status(self):
        return await self._say("status")

    async def history(self, who):
        return await self._say("history", who=who)

    async def seen_by_ada(self):
        server = self._server
        if not self._ada_is_claimed:
            await server.seat(server.alice, "Ada")
            self._ada_is_claimed = True
        asked = [await server.say(server.alice, command) for command in ("status", "history", "pending")]
        return [*asked, text(*server.posts(), *server.dms(server.alice))]
