"""Small rule files for tests, and one character under them."""

from pathlib import Path
from random import Random

from witsend.core.answers import TableAnswers
from witsend.core.play import Allowance, play
from witsend.core.record import Record
from witsend.core.values import build
from witsend.rule_files import rules_from_text

CASES = Path(__file__).with_name("cases")
NERVES = (CASES / "nerves.yaml").read_text("utf-8")

HEAD = """\
rule_set: trial
sheet: {grit: 8, brave: false}
counters: {stress: {min: 0, max: 10}, luck: {start: grit // 2, min: 0, max: grit}}
milestones: {marked: , frayed: stress >= 7}
"""


def with_actions(actions, more="", fields="{}"):
    """The actions are on line 6."""
    return f"{HEAD}events:\n  go: {{fields: {fields}, do: {actions}}}\n{more}"


class Player:
    def __init__(self, text, **values):
        self.rules = rules_from_text(text)
        options = build(self.rules.options_type, {})
        _, self.sheet, self.mind = self.rules.new_character(values, options)
        self.setting, self.record = self.rules.setting(self.sheet, options), Record()

    def do(self, event="go", /, dice=(), choose=None, seed=None, **fields):
        """Without a seed, `dice` must be exactly the rolls that the rules ask for."""
        answers = TableAnswers(dice, self.rules.read_choices(choose or {}), None if seed is None else Random(seed))
        steps = self.rules.event(event, fields).chain()
        played = play(self.rules, self.setting, self.mind, steps, answers, allowance=Allowance())
        assert played.pause is None, f"the rules also asked for {played.pause.question}"
        answers.refuse_surplus()
        self.mind, self.facts, self.record = played.mind, played.facts, self.record.after(played.facts)
        return self

    def __getitem__(self, counter):
        return self.rules.counters_of(self.mind)[counter]

    def told(self, kind):
        return [fact for fact in self.facts if isinstance(fact, kind)]
