"""Reading the actions of a row in a GM's own table, against the names that a rule set has."""

from witsend.core.actions.model import Actions
from witsend.core.actions.reading import ActionReader, names_given_by
from witsend.core.actions.vocabulary import Vocabulary, meanings_of
from witsend.core.fields import fields_of
from witsend.core.names import public_name
from witsend.core.rows.performing import ScriptedEvent
from witsend.core.rule_set import AnyRuleSet


def read_actions(written: object, rules: AnyRuleSet) -> Actions:
    """The `do` of a row in a table for these rules."""
    fields = {public_name(event): fields_of(event) for event in rules.events}
    counters = (*rules.counters, *rules.counter_groups)
    of_character = meanings_of(fields_of(rules.sheet_type) | {name: rules.counter_field(name) for name in counters})
    vocabulary = Vocabulary(of_character, counters, rules.counter_groups, rules.milestones, fields, None)
    for event in rules.events:
        if issubclass(event, ScriptedEvent):
            vocabulary.of_event |= names_given_by(fields_of(event), event.actions)
    return ActionReader(vocabulary).actions(written)
