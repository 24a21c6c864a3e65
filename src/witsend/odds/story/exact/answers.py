"""The exact answers: a forecast, and a target's chance with each step left out. `risks.py` has that in variations."""

import math
from collections import defaultdict

import numpy as np
from msgspec import structs

from witsend.odds.story.exact.forwards import Job
from witsend.odds.story.exact.histories import Histories
from witsend.odds.story.exact.jobs import (
    error_bound,
    hardest_first,
    job_for,
    nodes_of,
    parties_for,
    readings_by_seat,
    seats_of,
    until_reached,
    zero_if_nearly,
)
from witsend.odds.story.exact.omissions import OmissionJob, escapes_without_each_step
from witsend.odds.story.exact.products import Products
from witsend.odds.story.exact.terms import Terms
from witsend.odds.story.program import MOST_WAYS, Program
from witsend.odds.story.results import Risks, StoryOdds, Target, branch_figures
from witsend.odds.story.story import Story
from witsend.odds.story.walk import Variation
from witsend.odds.story.work import Difficulty, Work
from witsend.odds.subject import Assumptions

_MOST_CELLS_OF_FORECAST, _MOST_CELLS_OF_OMISSIONS = 2_000_000, 10_000_000
"""As `Job.most_cells`. The pass backwards for omissions needs them all in memory."""


def forecast(
    story: Story, program: Program, work: Work, difficulty: Difficulty, most_states: float = math.inf
) -> StoryOdds:
    """Raises NotExact or TooManyStates, as the other answers do."""
    rules = story.rules
    side_milestone = "" if rules.side_milestone in program.milestones_read else rules.side_milestone
    party = tuple(
        structs.replace(one, subject=structs.replace(one.subject, side_milestone=side_milestone)) for one in story.party
    )
    parties = parties_for(program, [Variation(party)])
    *points, last = map(Terms.of_all, parties.walk())
    milestones, steps = tuple(rules.milestones), len(program.steps)
    counters = [[story.counters_at(seat, point, steps) for seat in range(len(party))] for point in range(steps + 1)]

    most_cells = math.inf if program.ways <= MOST_WAYS else _MOST_CELLS_OF_FORECAST

    def job(tree: Histories) -> Job:
        wanted = defaultdict[str, set[int]](set)
        for seat in seats_of(parties, tree):
            for terms, by_seat in zip(points, counters, strict=True):
                for name in by_seat[seat]:
                    wanted[name].update(terms.nodes[:, seat].tolist())
        return structs.replace(
            job_for(parties, tree, milestones, most_cells),
            counters=dict(wanted),
            read_at=nodes_of(parties, tree, [*points, last]),
            most_states=most_states,
        )

    readings = readings_by_seat(parties, list(map(job, hardest_first(parties, difficulty))), work)
    end = Products(last, readings)
    headcounts = dict(zip(milestones, end.headcounts(range(len(party))), strict=True))
    return StoryOdds(
        after=[
            Products(terms, readings).figures(milestones, by_seat, story.harm_directions)
            for terms, by_seat in zip(points, counters, strict=True)
        ],
        branches=[branch_figures(end.chances, headcounts, taken) for taken in end.terms.taken.T],
        assumptions=Assumptions.of_all(one.assumptions for one in readings),
        error_bound=error_bound(float(end.chances.sum())),
    )


def omissions(story: Story, program: Program, target: Target, work: Work, difficulty: Difficulty) -> Risks:
    """The chance that any of the target's characters reaches it: with every step, and then without each in turn."""
    parties = parties_for(program, [Variation(story.party)], steps_apart=True, counted=target.seats)
    *_, tables = parties.walk()
    terms, tasks = Terms.of_all(tables), []
    for tree in hardest_first(parties, difficulty):
        seats, job = seats_of(parties, tree), job_for(parties, tree, (target.milestone,), _MOST_CELLS_OF_OMISSIONS)
        counts = seats[0] in target.seats
        # Once one who counts has reached it, nothing else matters.
        job = until_reached(job, program) if counts or program.characters_are_independent else job
        tasks.append(OmissionJob(job, sorted(nodes_of(parties, tree, [terms])), len(program.steps), counts))
    results = work.map(escapes_without_each_step, tasks)
    by_tree = {task.job.tree: (task.leaves, one.by_step) for task, one in zip(tasks, results, strict=True)}
    seats_escaping = [
        (by_tree[tree][1], np.searchsorted(by_tree[tree][0], nodes))
        for tree, nodes in zip(parties.trees, terms.nodes.T, strict=True)
    ]
    bound, chances = sum(one.dropped for one in results), []
    for step in range(len(program.steps) + 1):
        nobody = float(terms.weights @ np.prod([by_step[step, leaves] for by_step, leaves in seats_escaping], axis=0))
        chances.append(zero_if_nearly(1 - nobody, bound))
    return Risks(chances=chances, error_bound=bound)
