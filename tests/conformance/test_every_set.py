from importlib import import_module

import pytest

from tests.conformance import nerve
from witsend import Campaign, WitsEndError
from witsend.conformance import CHECKS, first_fault
from witsend.rule_files import example_files, find_rules
from witsend.rules import PACKAGES, rule_set

BUILT_IN = list(map(rule_set, PACKAGES))
EVERY_SET = [*BUILT_IN, nerve.RULES, *map(find_rules, example_files().values())]


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("rules", EVERY_SET, ids=lambda rules: rules.name)
def test_it_conforms(rules, check):
    assert first_fault(check, rules) is None


@pytest.mark.parametrize("rules", BUILT_IN, ids=lambda rules: rules.name)
def test_a_built_in_set_exports_its_events(rules):
    package = import_module(PACKAGES[rules.name])
    assert [event for event in rules.events if getattr(package, event.__name__, None) is not event] == []


@pytest.mark.parametrize("rules", EVERY_SET, ids=lambda rules: rules.name)
def test_a_foreign_event_or_field_is_refused_with_what_there_is(rules, tmp_path):
    campaign = Campaign.create(tmp_path / "night.witsend", rules)
    campaign.add("Ada", next(iter(rules.demo.party.values())))
    with pytest.raises(WitsEndError, match=r"Choose from: .*\bwait\b"):
        campaign.do("summon")
    with pytest.raises(WitsEndError, match="Choose from: duration"):
        campaign.do("wait", fields={"duration": "1h", "tentacles": 8})
