import asyncio
import multiprocessing

import pytest

from tests.bot.server import replies, text
from witsend import planning
from witsend.bot.bindings import Binding
from witsend.bot.channel.game import Game, Seat
from witsend.bot.commands import forecast as forecasts
from witsend.core.errors import InvalidInput
from witsend.table import GM

SCENARIO = b"steps: [{do: fear, modifier: -6}, {do: lose, sp: 8}]"


async def test_a_forecast_replies_to_the_gm_with_its_chart(table, campaign):
    posts = text(*table.posts())
    (reply,) = replies(await table.slash(table.gm, "forecast", scenario=("plan.yaml", SCENARIO)))
    expected = planning.forecast({"steps": [{"do": "fear", "modifier": -6}, {"do": "lose", "sp": 8}]}, campaign)
    assert expected.findings.answer in text(reply)
    assert (await reply.attachments[0].read()).startswith(b"\x89PNG")
    assert text(*table.posts()) == posts


@pytest.mark.parametrize("key", ["party: [{{file: '{}'}}]", "horrors: '{}'", "horrors: [{{file: '{}'}}]"])
def test_a_scenario_cannot_read_the_files_of_the_bots_machine(campaign, tmp_path, monkeypatch, key):
    (tmp_path / "party.csv").write_text("name,iq\nZed,12\n")
    monkeypatch.chdir(tmp_path)
    for path in ("party.csv", tmp_path / "party.csv"):
        written = f"{key.format(path)}\nsteps: [{{do: fear}}]".encode()
        with pytest.raises(InvalidInput, match="is not opened"):
            forecasts.summarise(print, campaign.path, ("plan.yaml", written))


def test_a_scenario_that_is_only_a_path_is_not_followed(campaign, tmp_path):
    (tmp_path / "plan.yaml").write_bytes(SCENARIO)
    with pytest.raises(InvalidInput, match="not a scenario"):
        forecasts.summarise(print, campaign.path, ("plan.yaml", bytes(tmp_path / "plan.yaml")))


async def test_one_forecast_runs_at_a_time_and_is_stopped_if_it_runs_long(campaign, tmp_path, monkeypatch):
    others = multiprocessing.active_children()
    monkeypatch.setattr(forecasts, "_MOST_MINUTES", 0.001)
    seat = Seat(Game(None, campaign, tmp_path, Binding(1, 2, 0)), 2, GM, "request")
    asked = (forecasts.forecast.handler(seat, ("plan.yaml", SCENARIO)) for _ in range(2))
    first, second = await asyncio.gather(*asked, return_exceptions=True)
    assert "Shorten it" in str(first)
    assert "already being worked out" in str(second)
    assert set(multiprocessing.active_children()) <= set(others)
