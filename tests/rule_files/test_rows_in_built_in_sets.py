"""Three ordinary house rules need no Python."""

import pytest

from witsend import Campaign, WitsEndError
from witsend.rules import PACKAGES, rule_set

BREAKDOWN = b"""\
table: breakdown
dice: d6
rows:
  - {roll: 1-2, name: Catharsis, text: Regain 1d SP., do: [{change: {sp: 1d}}]}
  - {roll: 3-4, name: Jitters, lasts: 1h, modifier: -3}
  - {roll: 5, name: Sinking, do: [{event: {do: lose, lsp: 2}}]}
  - {roll: 6, name: A sign, do: [{table: omens}]}
"""
OMENS = b"""\
table: omens
dice: d2
rows:
  - {roll: 1, name: A scream, do: [{others: {do: lose, sp: 1}}]}
  - {roll: 2, name: A bargain, do: [{choose: {refuse: , accept: {set: {sp: 99}}}, as: bargain, by: player}]}
"""


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign.create(tmp_path / "night.witsend", "stability")
    campaign.add("Ada", iq=10, sp=1)
    campaign.add("Bram", iq=10)
    campaign.import_files(("breakdown.yaml", BREAKDOWN), ("omens.yaml", OMENS))
    return campaign


def break_down(campaign, *dice):
    """Ada falls to -1 SP and 1 LSP, fails her breakdown roll and rolls on the table."""
    campaign.do("lose", "Ada", fields={"sp": 1}, dice=[16, *dice], choose={"breakdown": "table"})
    return {name: one.counters for name, one in campaign.status().characters.items()}


def test_a_row_does_what_it_says(campaign):
    assert break_down(campaign, 1, 4)["Ada"]["sp"] == 3


def test_a_row_deals_harm_by_the_rules(campaign):
    assert break_down(campaign, 5)["Ada"]["lsp"] == 3


def test_a_rows_modifier_applies_to_rolls_to_resist_while_it_lasts(campaign):
    break_down(campaign, 3)
    campaign.set("Ada", sp=9)
    assert "-3 Jitters" in str(campaign.do("fear", "Ada", dice=[3]))
    campaign.do("wait", "Ada", fields={"duration": "1h"})
    assert "Jitters" not in str(campaign.do("fear", "Ada", dice=[3]))


def test_a_row_leads_to_another_table_and_to_the_others(campaign):
    assert break_down(campaign, 6, 1)["Bram"]["sp"] == 9


def test_a_row_can_wait_for_a_choice_and_keeps_within_the_bounds(campaign):
    break_down(campaign, 6, 2)
    Campaign.open(campaign.path).answer("Ada", choose={"bargain": "accept"})
    assert campaign.status().characters["Ada"].counters["sp"] == 9


def test_a_name_that_the_rules_lack_is_refused_as_the_table_is_imported(campaign):
    with pytest.raises(WitsEndError, match=r"line 4: There is no counter 'spp'\. Did you mean 'sp'"):
        campaign.import_files(("breakdown.yaml", BREAKDOWN.replace(b"{sp: 1d}", b"{spp: 1d}")))


@pytest.mark.parametrize("name", PACKAGES)
def test_the_odds_of_any_set_follow_a_row(name, tmp_path):
    rules = rule_set(name)
    campaign = Campaign.create(tmp_path / "night.witsend", name)
    campaign.add("Ada", next(iter(rules.demo.party.values())))
    milestone = list(rules.milestones)[-1]
    rows = f"[{{roll: 1, name: Doom, do: {{reach: {milestone}}}}}, {{roll: 2-4, name: Nothing}}]"
    campaign.import_files(("omens.yaml", f"table: omens\ndice: d4\nrows: {rows}".encode()))
    odds = campaign.odds("roll-on-table", "Ada", fields={"table": "omens"})
    assert odds.characters["Ada"].ever[milestone] == pytest.approx(1 / 4)
