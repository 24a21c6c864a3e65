import re
from importlib import import_module

from tests.conformance.inputs import every_event, every_set
from witsend.core.events import RESERVED_FIELDS
from witsend.core.fields import fields_of, given_values, summary_of
from witsend.core.rows import parse_lasts
from witsend.core.rulebook import rulebook_of
from witsend.core.values import build, read_value
from witsend.rules import PACKAGES


def assert_sound(declared):
    assert summary_of(declared)
    for name, field in fields_of(declared).items():
        assert re.fullmatch("[a-z][a-z0-9_]*", name)
        assert field.about.help
        if field.default is not None:
            assert read_value(field, field.default) == field.default


@every_event
def test_an_event_is_soundly_declared_and_exported(rules, event):
    kind = rules.event_type(event)
    assert_sound(kind)
    assert RESERVED_FIELDS.isdisjoint(fields_of(kind))
    assert getattr(import_module(PACKAGES[rules.name]), kind.__name__) is kind


@every_set
def test_the_sheet_options_and_purchases_are_soundly_declared(rules):
    for declared in (rules.sheet_type, rules.options_type, *rules.purchases):
        assert_sound(declared)


@every_set
def test_every_event_names_a_rule_of_the_rulebook(rules):
    assert {kind.rule for kind in rules.events} - {""} <= rulebook_of(rules).keys()


@every_set
def test_a_choice_assumes_one_of_its_own_answers(rules):
    assert [choice.name for choice in rules.choices if choice.assumed not in dict(choice.options)] == []


@every_set
def test_built_in_tables_have_no_gap_or_overlap(rules):
    for name, table in rules.tables.items():
        if table:
            totals = [total for row in table.rows for total in range(row.low, row.high + 1)]
            assert (table.name, totals) == (name, list(range(totals[0], totals[-1] + 1)))
            for row in table.rows:
                parse_lasts(row.lasts)


@every_set
def test_the_demo_holds_only_what_a_user_could_type(rules):
    options = build(rules.options_type, {})
    for values in rules.demo.party.values():
        _, sheet, mind = rules.new_character(values, options)
        assert not rules.out_of_play(sheet, mind)
    for horror in rules.demo.horrors.values():
        assert type(horror) in rules.events
        assert build(type(horror), given_values(horror)) == horror
