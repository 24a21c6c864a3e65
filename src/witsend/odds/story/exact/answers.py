"""The exact answers: a forecast, a target's chance in several variations, and that with each step left out."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec import structs

from witsend.odds.methods.exact import TOLERANCE
from witsend.odds.story.exact.backwards import OmissionJob, escapes_without_each_step
from witsend.odds.story.exact.forwards import Job
from witsend.odds.story.exact.histories import Histories
from witsend.odds.story.exact.products import Products
from witsend.odds.story.exact.readings import Readings, read_tree
from witsend.odds.story.exact.terms import Budget, ExactParties, NotExact, Terms
from witsend.odds.story.program import MOST_WAYS, Program
from witsend.odds.story.results import Chances, Risks, StoryOdds, Target, branch_figures
from witsend.odds.story.story import Story
from witsend.odds.story.walk import Variation
from witsend.odds.story.work import Difficulty, Work
from witsend.odds.subject import Assumptions

_BUDGET, _BUDGET_OF_FEW_WAYS = Budget(terms=4_000, cells=1_500_000), Budget(terms=150_000, cells=60_000_000)
_MOST_CELLS_OF_FORECAST, _MOST_CELLS_OF_OMISSIONS, _MOST_CELLS_OF_VARIATIONS = 2_000_000, 6_000_000, 20_000_000
"""As `Job.most_cells`. The pass backwards for omissions needs them all in memory."""
_MOST_WAYS_OF_VARIATIONS = 2_000
_ROUNDING = 1e-13


def forecast(
    story: Story, program: Program, work: Work, difficulty: Difficulty, most_states: float = math.inf
) -> StoryOdds:
    """Raises NotExact or TooManyStates, as the other two do."""
    rules = story.rules
    side_milestone = "" if rules.side_milestone in program.milestones_read else rules.side_milestone
    party = tuple(
        structs.replace(one, subject=structs.replace(one.subject, side_milestone=side_milestone)) for one in story.party
    )
    parties = _parties(program, [Variation(party)])
    *points, last = map(Terms.of_all, parties.walk())
    milestones, steps = tuple(rules.milestones), len(program.steps)
    counters = [[story.counters_at(seat, point, steps) for seat in range(len(party))] for point in range(steps + 1)]

    most_cells = math.inf if program.ways <= MOST_WAYS else _MOST_CELLS_OF_FORECAST

    def job(tree: Histories) -> Job:
        wanted = defaultdict[str, set[int]](set)
        for seat in _seats(parties, tree):
            for terms, by_seat in zip(points, counters, strict=True):
                for name in by_seat[seat]:
                    wanted[name].update(terms.nodes[:, seat].tolist())
        return structs.replace(
            _job(parties, tree, milestones, most_cells),
            counters=dict(wanted),
            read_at=_nodes(parties, tree, [*points, last]),
            most_states=most_states,
        )

    readings = _read(parties, list(map(job, _trees(parties, difficulty))), work)
    end = Products(last, readings)
    headcounts = dict(zip(milestones, end.headcounts(range(len(party))), strict=True))
    return StoryOdds(
        after=[
            Products(terms, readings).figures(milestones, by_seat, story.harm_directions)
            for terms, by_seat in zip(points, counters, strict=True)
        ],
        branches=[branch_figures(end.chances, headcounts, taken) for taken in end.terms.taken.T],
        assumptions=Assumptions.of_all(one.assumptions for one in readings),
        error_bound=_dropped(float(end.chances.sum())),
    )


def risks(
    program: Program, variations: Sequence[Variation], target: Target, work: Work, difficulty: Difficulty
) -> Risks:
    """All variations must agree on the sheets."""
    if _MOST_WAYS_OF_VARIATIONS < len(variations) * program.ways < math.inf and len(variations) > 1:
        raise NotExact
    parties = _parties(program, variations)
    *_, tables = parties.walk()
    jobs = [
        structs.replace(
            _job(parties, tree, (target.milestone,), _MOST_CELLS_OF_VARIATIONS), read_at=_nodes(parties, tree, tables)
        )
        for tree in _trees(parties, difficulty)
    ]
    if program.characters_are_independent:
        jobs = [_until_reached(job, program) for job in jobs]
    end = Products(Terms.of_all(tables), _read(parties, jobs, work))

    def by_variation(shares: Chances | float) -> list[float]:
        return [min(1.0, total) for total in np.bincount(end.terms.variations, end.chances * shares).tolist()]

    passing = end.headcounts(target.seats)[0][:, target.passing.start : target.passing.stop].sum(axis=1)
    characters = [by_variation(end.ever(seat)[:, 0]) for seat in range(len(program.names))]
    return Risks(
        chances=by_variation(passing),
        characters=list(map(list, zip(*characters, strict=True))),
        error_bound=_dropped(min(by_variation(1.0))),
    )


def omissions(story: Story, program: Program, target: Target, work: Work, difficulty: Difficulty) -> Risks:
    """The chance that any of the target's characters reaches it: with every step, and then without each in turn."""
    parties = _parties(program, [Variation(story.party)], steps_apart=True, counted=target.seats)
    *_, tables = parties.walk()
    terms, tasks = Terms.of_all(tables), []
    for tree in _trees(parties, difficulty):
        seats, job = _seats(parties, tree), _job(parties, tree, (target.milestone,), _MOST_CELLS_OF_OMISSIONS)
        counts = seats[0] in target.seats
        # Once one who counts has reached it, nothing else matters.
        job = _until_reached(job, program) if counts or program.characters_are_independent else job
        tasks.append(OmissionJob(job, sorted(_nodes(parties, tree, [terms])), len(program.steps), counts))
    results = work.map(escapes_without_each_step, tasks)
    by_tree = {task.job.tree: (task.leaves, one.by_step) for task, one in zip(tasks, results, strict=True)}
    seats_escaping = [
        (by_tree[tree][1], np.searchsorted(by_tree[tree][0], nodes))
        for tree, nodes in zip(parties.trees, terms.nodes.T, strict=True)
    ]
    bound, chances = sum(one.dropped for one in results), []
    for step in range(len(program.steps) + 1):
        nobody = float(terms.weights @ np.prod([by_step[step, leaves] for by_step, leaves in seats_escaping], axis=0))
        chances.append(1 - nobody if 1 - nobody > bound + _ROUNDING else 0.0)
    return Risks(chances=chances, error_bound=bound)


def _parties(
    program: Program, variations: Sequence[Variation], *, steps_apart: bool = False, counted: Sequence[int] = ()
) -> ExactParties:
    budget = _BUDGET_OF_FEW_WAYS if program.ways <= MOST_WAYS else _BUDGET
    return ExactParties(program, variations, budget, steps_apart=steps_apart, apart=counted)


def _trees(parties: ExactParties, difficulty: Difficulty) -> list[Histories]:
    by_tree = dict(zip(parties.trees, difficulty, strict=True))
    return sorted(dict.fromkeys(parties.trees), key=lambda tree: -by_tree[tree])


def _seats(parties: ExactParties, tree: Histories) -> list[int]:
    return [seat for seat, theirs in enumerate(parties.trees) if theirs is tree]


def _nodes(parties: ExactParties, tree: Histories, tables: Sequence[Terms]) -> set[int]:
    return {node for seat in _seats(parties, tree) for terms in tables for node in terms.nodes[:, seat].tolist()}


def _job(parties: ExactParties, tree: Histories, milestones: tuple[str, ...], most_cells: float) -> Job:
    share = len(_seats(parties, tree)) / len(parties.trees)
    return Job(
        tree=tree,
        tolerance=TOLERANCE * share,
        steps=len(parties.program.steps),
        most_cells=most_cells,
        milestones=milestones,
    )


def _until_reached(job: Job, program: Program) -> Job:
    return structs.replace(job, until=job.milestones[0], keep=tuple(sorted(program.milestones_read)))


def _read(parties: ExactParties, jobs: Sequence[Job], work: Work) -> list[Readings]:
    """By seat."""
    by_tree = dict(zip((job.tree for job in jobs), work.map(read_tree, jobs), strict=True))
    return [by_tree[tree] for tree in parties.trees]


def _dropped(total: float) -> float:
    return 1 - total if 1 - total > _ROUNDING else 0.0
