"""`/forecast`."""

import asyncio
from pathlib import Path

import discord
from msgspec import Struct

from witsend import processes
from witsend.bot.channel.game import Seat
from witsend.bot.interactions.slash import File, Option, command
from witsend.bot.messages.pages import Page, bold, paged, plain
from witsend.core.errors import Refused
from witsend.formats.files import naming
from witsend.table import Campaign
from witsend.table.views.event_odds import chances_in_words

_MOST_MINUTES = 10  # Discord takes a reply for 15


class Summary(Struct, frozen=True):
    """A forecast as plain values, so that NumPy and matplotlib stay out of the bot's own process."""

    title: str
    findings: tuple[str, ...]
    ever: dict[str, dict[str, float]]
    """For each character, the chance of reaching each milestone."""
    assumptions: tuple[str, ...]
    chart: bytes


@command("forecast", Option("scenario", "A scenario file, in YAML. Default: what is left to play", discord.Attachment))
async def forecast(seat: Seat, scenario: File | None = None) -> list[Page]:
    """Work out what an adventure will do to the party. Only you see it."""
    return await forecast_pages(seat, scenario or "")


async def forecast_pages(seat: Seat, source: File | str) -> list[Page]:
    """Of a scenario file, or of what is left of the campaign's adventure with this key. With none, of the latest."""
    if seat.game.forecasting.locked():
        raise Refused("A forecast is already being worked out. Wait for it.")
    async with seat.game.forecasting:
        summary = await _in_another_process(seat.game.campaign.path, source)
    pages = paged(
        [
            f"### {plain(summary.title)}",
            *map(plain, summary.findings),
            *(f"{bold(name)}: {plain(chances_in_words(ever))}" for name, ever in summary.ever.items()),
            *(f"> {plain(assumption)}" for assumption in summary.assumptions),
        ]
    )
    pages[0].files["forecast.png"] = summary.chart
    return pages


async def _in_another_process(campaign_path: Path, source: File | str) -> Summary:
    with processes.Subprocess() as process:
        work = asyncio.to_thread(process.run, lambda news: None, summarise, campaign_path, source)
        try:
            return await asyncio.wait_for(work, _MOST_MINUTES * 60)
        except TimeoutError:
            raise Refused(f"That takes over {_MOST_MINUTES} minutes. Shorten it, or use the planning page.") from None


def summarise(report: processes.Report, campaign_path: Path, source: File | str) -> Summary:
    from witsend import planning
    from witsend.formats.yaml_files import load_yaml
    from witsend.planning.adventures.plans import Plan

    campaign = Campaign.open(campaign_path)
    if isinstance(source, str):
        scenario = Plan(campaign.adventures.get(source) if source else campaign.adventures.find()).rest
    else:
        filename, content = source
        with naming(filename):
            # Given no folder, a scenario cannot open the files of this machine.
            scenario = planning.read_scenario(load_yaml(content), campaign, folder=None)
    result = planning.forecast(scenario)
    findings = result.findings
    return Summary(
        title=findings.title,
        findings=(findings.answer, *findings.details),
        ever={name: odds.ever for name, odds in result.characters.items()},
        assumptions=findings.assumptions,
        chart=result.chart("png"),
    )
