"""Paying with WP and a Bond, as projecting and repressing both do (B5, B7), and a Bond that breaks (B11)."""

from msgspec.structs import replace

from witsend.core.steps import Step, Steps
from witsend.rules.bonds.character.bonds import Scores
from witsend.rules.bonds.character.mind import Mind, Outcome
from witsend.rules.bonds.character.sheet import Turn

_LEAST_WP = 2


def can_pay(mind: Mind) -> bool:
    return mind.wp >= _LEAST_WP and mind.bonds.any_living()


def bonds_on_offer(turn: Turn, mind: Mind) -> Scores:
    return turn.in_detail(mind.bonds.living, mind.bonds.ranked)


def bond_options(bonds: Scores) -> tuple[tuple[str, str], ...]:
    """Each Bond as an answer, with what it would cost. Players read these, so they say nothing of SAN."""
    return tuple(
        (name, f"Lose 1d4 WP and as much of this Bond, now {score}{', which could break' if score <= 4 else ''}")
        for name, score in bonds
    )


class Pay(Step, frozen=True):
    """The Bond suffers, and the payment helps, only if some WP are left afterwards."""

    rule: str  # type: ignore[misc]  # two rules charge this, and the log names the one that did
    bond: str
    points: int
    if_paid: Steps
    otherwise: Steps

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if mind.wp <= self.points:
            turn.note(self.rule, "That takes the last of their WP, and so does no good.")
            return Outcome(replace(mind, wp=0), self.otherwise)
        turn.note(self.rule, f"Their Bond with {self.bond} bears it.")
        return Outcome(
            with_bonds_lowered(turn, replace(mind, wp=mind.wp - self.points), self.points, self.bond), self.if_paid
        )


def with_bonds_lowered(turn: Turn, mind: Mind, points: int, name: str | None = None) -> Mind:
    """One Bond, or with no name every Bond."""
    for broken in mind.bonds.broken_by(points, name):
        turn.note("B11", f"Their Bond with {broken} is gone for good.")
        turn.remind_gm("B11", "When that sinks in, call for a check of 0/1d4 from helplessness.")
    return replace(mind, bonds=mind.bonds.lowered(points, name))
