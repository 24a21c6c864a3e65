"""A sample campaign, ready to play."""

from pathlib import Path

from witsend.core.rule_set import AnyRuleSet
from witsend.table.campaign import Campaign


def create_demo(path: Path, rules: str | AnyRuleSet) -> Campaign:
    campaign = Campaign.create(path, rules, {"players_see": "numbers"})
    demo = campaign.rules.demo
    for name, values in demo.party.items():
        campaign.add(name, values)
    for name, event in demo.horrors.items():
        campaign.save_horror(name, event)
    campaign.start_night("The demo")
    return campaign
