"""Temporary insanity and episodes take hold, unless the player represses them (B6, B7, B14)."""

from msgspec.structs import replace

from witsend.core.facts import Choice, Condition
from witsend.core.rows.conditions import condition_modifiers
from witsend.core.steps import Chance, Step, Steps
from witsend.rules.bonds.character.bonds import Scores, highest
from witsend.rules.bonds.character.mind import Mind, Outcome
from witsend.rules.bonds.character.sheet import Turn
from witsend.rules.bonds.losses.paying import Pay, bond_options, bonds_on_offer, can_pay
from witsend.rules.bonds.losses.rolls import D4, SUCCESSES, san_roll

REPRESS = Choice(
    "repress",
    "Repress it by leaning on a Bond?",
    (("no", "Let it take hold"), ("yes", "Try, with the highest Bond")),
    assumed="no",
    by="player",
    open=True,
)


class Overcome(Step, frozen=True):
    """A condition is about to take hold."""

    for_rule: str
    condition: Condition
    milestone: str = ""

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        succumb = Succumb(self.for_rule, self.condition, self.milestone)
        return Outcome(mind, (OfferRepression(succumb, bonds_on_offer(turn, mind)) if can_pay(mind) else succumb,))


class Succumb(Chance, frozen=True):
    for_rule: str
    condition: Condition
    milestone: str

    def resolve(self, turn: Turn) -> Steps:
        turn.afflict(self.for_rule, self.condition)
        if self.milestone:
            turn.reach(self.milestone)
        return ()


class OfferRepression(Chance, frozen=True):
    succumb: Succumb
    bonds: Scores

    def resolve(self, turn: Turn) -> Steps:
        best = highest(self.bonds)
        choice = replace(
            REPRESS,
            question=f"Repress the {self.succumb.condition.name}? It takes a Bond, and then a SAN roll.",
            options=(REPRESS.options[0], *bond_options(self.bonds)),
            open=False,
            policies=(("never", "no"), ("yes", best), ("always", best)),
        )
        bond = turn.choose(choice)
        return (self.succumb if bond == "no" else Repress(self.succumb, bond),)


class Repress(Chance, frozen=True):
    succumb: Succumb
    bond: str

    def resolve(self, turn: Turn) -> Steps:
        points = turn.roll("WP to repress", D4)
        return (Pay("B7", self.bond, points, if_paid=(RepressionRoll(self.succumb),), otherwise=(self.succumb,)),)


class RepressionRoll(Step, frozen=True):
    succumb: Succumb

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if san_roll(turn, mind, "B7", "SAN roll to repress", *condition_modifiers(mind)) not in SUCCESSES:
            return Outcome(mind, (self.succumb,))
        turn.note("B7", f"They repress the {self.succumb.condition.name}.")
        return Outcome(mind)
