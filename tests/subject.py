"""One character under one rule set, with no campaign around them: for tests of the rules themselves."""

from random import Random

from witsend.core.answers import TableAnswers
from witsend.core.facts import Checked, Noted, Reached
from witsend.core.play import play
from witsend.core.record import Record
from witsend.core.values import build
from witsend.rules import rule_set


class Subject:
    def __init__(self, rules, /, options=None, tables=(), ruled_out=(), **values):
        self.rules = rule_set(rules)
        self.options = build(self.rules.options_type, options or {})
        _, self.sheet, self.mind = self.rules.new_character(values, self.options)
        self.setting = self.rules.setting(self.sheet, self.options, tables, ruled_out)
        self.record = Record()
        self.facts = []

    def do(self, event, /, dice=(), choose=None, seed=None, **fields):
        """Without a seed, `dice` must be exactly the rolls that the rules ask for."""
        answers = TableAnswers(dice, self.rules.read_choices(choose or {}), None if seed is None else Random(seed))
        played = play(self.rules, self.setting, self.mind, self.rules.event(event, fields).chain(), answers)
        assert played.pause is None, f"the rules also asked for {played.pause.question}"
        answers.refuse_surplus()
        self.mind, self.facts, self.record = played.mind, played.facts, self.record.after(played.facts)
        return self

    @property
    def counters(self):
        return self.rules.counters_of(self.mind)

    @property
    def conditions(self):
        held = (*self.rules.conditions(self.sheet, self.options, self.mind), *self.record.conditions)
        return {condition.name: condition for condition in held}

    @property
    def checks(self):
        """The verdicts of the last event."""
        return [fact for fact in self.facts if isinstance(fact, Checked)]

    @property
    def notes(self):
        return " ".join(fact.text for fact in self.facts if isinstance(fact, Noted))

    @property
    def reached(self):
        return {fact.milestone for fact in self.facts if isinstance(fact, Reached)}
