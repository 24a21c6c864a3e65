"""The player's chance to project a loss onto a Bond, before it is taken (B5)."""

from msgspec.structs import replace

from witsend.core.facts import Choice
from witsend.core.steps import Chance, Step, Steps
from witsend.rules.bonds.character.mind import Mind, Outcome, Source
from witsend.rules.bonds.character.sheet import Turn
from witsend.rules.bonds.losses.consequences import LoseSan
from witsend.rules.bonds.losses.paying import Pay, bond_options, can_pay
from witsend.rules.bonds.losses.rolls import D4

PROJECT = Choice(
    "project",
    "Project the loss onto a Bond? It lessens by as much as the Bond does.",
    (
        ("never", "Take the whole loss"),
        ("always", "Project onto the highest Bond"),
        ("when_it_matters", "Project onto the highest Bond if the loss would bring insanity, a disorder or 0 SAN"),
    ),
    assumed="when_it_matters",
    by="player",
    open=True,
)


def threaten(turn: Turn, amount: int, source: Source) -> Step:
    """The first step of a loss, once its size is known."""
    if amount <= 0 or turn.answer_in_advance(PROJECT) == "never":
        return LoseSan(max(0, amount), source)
    return OfferProjection(amount, source)


class OfferProjection(Step, frozen=True):
    amount: int
    source: Source

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        bond = turn.choose(self._choice(turn, mind)) if can_pay(mind) else "never"
        then = LoseSan(self.amount, self.source) if bond == "never" else Project(self.amount, self.source, bond)
        return Outcome(mind, (then,))

    def _choice(self, turn: Turn, mind: Mind) -> Choice:
        best = mind.bonds.strongest()
        matters = self.amount >= turn.options.temporary_at or mind.san - self.amount <= mind.breaking_point
        return replace(
            PROJECT,
            options=(PROJECT.options[0], *bond_options(turn, mind.bonds)),
            figures=f"The loss is {self.amount} SAN.",
            open=False,
            policies=(
                ("no", "never"),
                ("yes", best),
                ("always", best),
                ("when_it_matters", best if matters else "never"),
            ),
        )


class Project(Chance, frozen=True):
    amount: int
    source: Source
    bond: str

    def resolve(self, turn: Turn) -> Steps:
        points = turn.roll("WP to project", D4)
        lessened, whole = LoseSan(max(0, self.amount - points), self.source), LoseSan(self.amount, self.source)
        return (Pay("B5", self.bond, points, if_paid=(lessened,), otherwise=(whole,)),)
