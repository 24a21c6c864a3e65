"""The player's chance to project a loss onto a Bond, before it is taken (B5)."""

from msgspec.structs import replace

from witsend.core.facts import Choice
from witsend.core.steps import Chance, Step, Steps
from witsend.rules.bonds.character.bonds import Scores, highest
from witsend.rules.bonds.character.mind import Mind, Outcome, Source
from witsend.rules.bonds.character.sheet import Turn
from witsend.rules.bonds.losses.consequences import LoseSan
from witsend.rules.bonds.losses.paying import Pay, bond_options, bonds_on_offer, can_pay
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
    kind = LoseSan if turn.answer_in_advance(PROJECT) == "never" else Threaten
    return kind(max(0, amount), source)


class Threaten(Step, frozen=True):
    """A loss is known, and has yet to be taken."""

    amount: int
    source: Source

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if not (self.amount and can_pay(mind)):
            return Outcome(mind, (LoseSan(self.amount, self.source),))
        matters = self.amount >= turn.options.temporary_at or mind.san - self.amount <= mind.breaking_point
        return Outcome(mind, (OfferProjection(self.amount, self.source, bonds_on_offer(turn, mind), matters),))


class OfferProjection(Chance, frozen=True):
    amount: int
    source: Source
    bonds: Scores
    matters: bool

    def resolve(self, turn: Turn) -> Steps:
        best = highest(self.bonds)
        choice = replace(
            PROJECT,
            options=(PROJECT.options[0], *bond_options(self.bonds)),
            figures=f"The loss is {self.amount} SAN.",
            open=False,
            policies=(
                ("no", "never"),
                ("yes", best),
                ("always", best),
                ("when_it_matters", best if self.matters else "never"),
            ),
        )
        bond = turn.choose(choice)
        return (LoseSan(self.amount, self.source) if bond == "never" else Project(self.amount, self.source, bond),)


class Project(Chance, frozen=True):
    amount: int
    source: Source
    bond: str

    def resolve(self, turn: Turn) -> Steps:
        points = turn.roll("WP to project", D4)
        lessened, whole = LoseSan(max(0, self.amount - points), self.source), LoseSan(self.amount, self.source)
        return (Pay("B5", self.bond, points, if_paid=(lessened,), otherwise=(whole,)),)
