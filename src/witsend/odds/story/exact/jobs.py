"""Dividing the exact odds of a party into a job for each tree of histories."""

from collections.abc import Sequence

from msgspec import structs

from witsend.odds.methods.exact import TOLERANCE
from witsend.odds.story.exact.forwards import Job
from witsend.odds.story.exact.histories import Histories
from witsend.odds.story.exact.readings import Readings, read_tree
from witsend.odds.story.exact.terms import Budget, ExactParties, Terms
from witsend.odds.story.program import MOST_WAYS, Program
from witsend.odds.story.walk import Variation
from witsend.odds.story.work import Difficulty, Work

_ROUNDING = 1e-13

_BUDGET, _BUDGET_OF_FEW_WAYS = Budget(terms=4_000, cells=1_500_000), Budget(terms=150_000, cells=60_000_000)


def parties_for(
    program: Program, variations: Sequence[Variation], *, steps_apart: bool = False, counted: Sequence[int] = ()
) -> ExactParties:
    budget = _BUDGET_OF_FEW_WAYS if program.ways <= MOST_WAYS else _BUDGET
    return ExactParties(program, variations, budget, steps_apart=steps_apart, apart=counted)


def hardest_first(parties: ExactParties, difficulty: Difficulty) -> list[Histories]:
    by_tree = dict(zip(parties.trees, difficulty, strict=True))
    return sorted(dict.fromkeys(parties.trees), key=lambda tree: -by_tree[tree])


def seats_of(parties: ExactParties, tree: Histories) -> list[int]:
    return [seat for seat, theirs in enumerate(parties.trees) if theirs is tree]


def nodes_of(parties: ExactParties, tree: Histories, tables: Sequence[Terms]) -> set[int]:
    return {node for seat in seats_of(parties, tree) for terms in tables for node in terms.nodes[:, seat].tolist()}


def job_for(parties: ExactParties, tree: Histories, milestones: tuple[str, ...], most_cells: float) -> Job:
    share = len(seats_of(parties, tree)) / len(parties.trees)
    return Job(
        tree=tree,
        tolerance=TOLERANCE * share,
        steps=len(parties.program.steps),
        most_cells=most_cells,
        milestones=milestones,
    )


def until_reached(job: Job, program: Program) -> Job:
    return structs.replace(job, until=job.milestones[0], keep=tuple(sorted(program.milestones_read)))


def readings_by_seat(parties: ExactParties, jobs: Sequence[Job], work: Work) -> list[Readings]:
    by_tree = dict(zip((job.tree for job in jobs), work.map_unless_done(read_tree, jobs), strict=True))
    return [by_tree[tree] for tree in parties.trees]


def error_bound(total: float) -> float:
    """From the total chance of all that was followed."""
    return zero_if_nearly(1 - total)


def zero_if_nearly(chance: float, bound: float = 0.0) -> float:
    """0 for what may be nothing but rounding, and an error up to the bound."""
    return chance if chance > bound + _ROUNDING else 0.0
