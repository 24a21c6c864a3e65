"""Losing Insanity, which never falls below 0 (D11)."""

from msgspec.structs import replace

from witsend.core.dice import Dice
from witsend.core.steps import Chance, Outcome, Step, Steps
from witsend.rules.demonlord.character.mind import Mind
from witsend.rules.demonlord.character.sheet import Turn


class RemoveInsanity(Step, frozen=True):
    rule: str  # type: ignore[misc]  # several rules remove Insanity, and the log names the one that did
    amount: int

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        return Outcome(replace(mind, insanity=max(0, mind.insanity - self.amount)))


class RollRelief(Chance, frozen=True):
    for_rule: str
    dice: Dice
    at_least: int = 0

    def resolve(self, turn: Turn) -> Steps:
        amount = turn.roll("Insanity removed", self.dice)
        if amount < self.at_least:
            turn.note(self.for_rule, f"The drop in Insanity is never less than {self.at_least}.")
        return (RemoveInsanity(self.for_rule, max(amount, self.at_least)),)


def relief_by_will(turn: Turn, rule: str, at_least: int = 1) -> RollRelief:
    """The usual drop: 1d6 and the Will modifier."""
    return RollRelief(rule, Dice(1, 6, add=turn.sheet.will_modifier), at_least)
