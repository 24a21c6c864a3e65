"""What the story engine finds, by either method."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from witsend.odds.figures import Spread, Standing
from witsend.odds.subject import Assumptions

Chances = NDArray[np.float64]
Headcounts = dict[str, Chances]
"""For each milestone, the chance that exactly 0, 1, 2... of the party have reached it."""


class PartyFigures(Struct, frozen=True):
    """The party at one point of the story, over all of its ways."""

    characters: Sequence[Standing]
    headcounts: Headcounts
    worst: dict[str, Spread]
    """Each counter, for whoever is worst off."""


class BranchFigures(Struct, frozen=True):
    chance: float
    """That it is taken at least once."""
    taken: Headcounts
    """At the end, given that it was taken. Empty if it never is."""
    not_taken: Headcounts


class StoryOdds(Struct, frozen=True, kw_only=True):
    after: Sequence[PartyFigures]
    """At the start, and after each step."""
    branches: Sequence[BranchFigures]
    """In the order of the program's."""
    assumptions: Assumptions
    error_bound: float | None = None
    """The total chance that exact odds have dropped."""
    runs: int | None = None


class Target(Struct, frozen=True):
    """That the number of these characters who have reached the milestone by the end lies in a range."""

    milestone: str
    seats: tuple[int, ...]
    passing: range


class Risks(Struct, frozen=True, kw_only=True):
    """The chance of a target in each of several variations."""

    chances: list[float]
    characters: list[list[float]] = []
    """For each variation, each character's own chance of the milestone, if that was asked for."""
    error_bound: float | None = None
    runs: int | None = None


def branch_figures(weights: Chances, headcounts: dict[str, Chances], taken: NDArray[np.bool_]) -> BranchFigures:
    """From rows that each have a weight, a chance of each headcount, and a mark of the branch."""

    def given(rows: NDArray[np.bool_]) -> Headcounts:
        total = weights[rows].sum()
        return {name: weights[rows] @ counts[rows] / total for name, counts in headcounts.items()} if total else {}

    return BranchFigures(float(weights[taken].sum() / weights.sum()), given(taken), given(~taken))
