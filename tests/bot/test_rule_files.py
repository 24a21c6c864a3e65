"""A table's own rule file on Discord, with names and help that are as awkward as a file may make them."""

import pytest

from tests.bot.server import control, replies, text
from witsend import Campaign
from witsend.rule_files import example_files, rules_from_text

MANY_FIELDS = ", ".join(f"{'long_name_' * 5}{number}: {{default: 0, help: {'word ' * 60}}}" for number in range(40))
AWKWARD = f"""\
events:
  pánico: {{help: {"word " * 300}, fields: {{{MANY_FIELDS}}}}}
  named: {{fields: {{options: 0, interaction: 0, self: 0, more: 0, años: 0}}, do: {{change: {{stress: more + self}}}}}}
"""
RULES = example_files()["contagion"].read_text("utf-8").replace("events:\n", AWKWARD)


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign.create(tmp_path / "station.witsend", rules_from_text(RULES), {"players_see": "numbers"})
    campaign.add("Ada", stress=2)
    campaign.add("Bram")
    return campaign


def stress(campaign):
    return [one.counters["stress"] for one in campaign.status().characters.values()]


async def test_a_pool_a_table_and_a_players_choice_reach_the_others(table, campaign):
    await table.slash(table.gm, "contagion shock", who="Ada")
    await table.type_dice(table.alice, "Ada", "6 2 1")
    await table.type_dice(table.alice, "Ada", "5")
    message, menu = control(table.posts(), "Choose: Ada")
    await table.alice.select(message, ["snap"], custom_id=menu)
    assert stress(campaign) == [2, 1]


async def test_an_edit_to_the_file_applies_while_the_bot_runs(table, campaign):
    campaign.update_rules(RULES.replace("events:\n", "events:\n  jolt: [{change: {stress: 3}}]\n"))
    await table.slash(table.gm, "do", event="jolt", who="Bram")
    assert stress(campaign) == [2, 3]


async def test_a_forecast_uses_the_campaigns_rules(table):
    (reply,) = replies(await table.slash(table.gm, "forecast", scenario=("plan.yaml", b"steps: [{do: shock}]")))
    assert "panic" in text(reply)
