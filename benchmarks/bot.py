"""Whether the bot keeps answering while it forecasts, and as a campaign grows. It runs against simcord, so these are
the bot's own times, without Discord's.

    python benchmarks/bot.py
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

import simcord
from commands import played

from witsend.bot.client import Bot

SCENARIO = Path(__file__).parents[1] / "tests/cases/forecast/speed-10-nights.yaml"
DEADLINE = 3.0
NAP = 0.005  # a loop that never rested would starve the bot's threads of the interpreter


async def longest_stall(work: asyncio.Task[object]) -> float:
    """An interaction that arrives waits for the event loop no longer than this."""
    longest = 0.0
    while not work.done():
        started = time.perf_counter()
        await asyncio.sleep(NAP)
        longest = max(longest, time.perf_counter() - started - NAP)
    await work
    return longest


async def main(folder: Path) -> None:
    campaigns = {entries: played(folder / f"{entries}.witsend", 12, entries) for entries in (100, 10_000)}
    printed: list[str] = []
    async with simcord.run(Bot(list(campaigns.values()), folder, printed.append), settle_timeout=600) as env:
        guild = env.create_guild()
        gm = guild.add_member(env.create_user("gm"))
        channels = {entries: guild.create_text_channel(str(entries)) for entries in campaigns}
        for channel, line in zip(channels.values(), printed[-len(channels) :], strict=True):
            await gm.slash(channel, "bind", code=line.split("code:")[1])

        times: dict[int, list[float]] = {entries: [] for entries in campaigns}
        for _ in range(15):
            for entries, channel in channels.items():
                started = time.perf_counter()
                await gm.slash(channel, "do", event="fear", ask=False, choose="breakdown=disadvantage")
                times[entries].append(time.perf_counter() - started)
        assert all(campaign.last_entry() == entries + len(times[entries]) for entries, campaign in campaigns.items())
        few, many = map(statistics.median, times.values())
        print(f"An event on 12 characters, replied to and posted, 100 entries: {few * 1000:.0f} ms")
        print(f"The same at 10,000 entries: {many * 1000:.0f} ms, {many / few:.2f}x")

        slow = {
            "forecast": {"scenario": (SCENARIO.name, SCENARIO.read_bytes())},
            "odds": {"event": "isolation", "more": "duration=5days"},
            "history": {"last": 1_000},
        }
        for name, options in slow.items():
            started = time.perf_counter()
            stall = await longest_stall(asyncio.create_task(gm.slash(channels[10_000], name, **options)))
            print(
                f"/{name} takes {time.perf_counter() - started:.2f} s, and holds the event loop for at most "
                f"{stall * 1000:.0f} ms, {stall / DEADLINE:.1%} of Discord's deadline"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
