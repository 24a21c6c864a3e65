"""One character's chance of escaping a milestone when each step in turn is left out, for the work of two forecasts.

Going forwards, each node has a second column, which holds what it would be with any one earlier step left out. That
makes the engine meet every state that matters. Going backwards gives each of those states its chance of escaping
along the rest of each history. Leaving a step out is then the dot product of what came before it and what comes after.
"""

from collections.abc import Callable

import numpy as np
from msgspec import Struct

from witsend.odds.methods.distribution import Distribution
from witsend.odds.story.exact.backwards import WorkedOut, backwards
from witsend.odds.story.exact.forwards import Columns, Forwards, Job
from witsend.odds.story.exact.histories import Weigh
from witsend.odds.story.results import Chances
from witsend.odds.workings import Workings


class OmissionJob(Struct, frozen=True):
    job: Job
    leaves: list[int]
    """The nodes at which the character may end."""
    steps: int
    counts: bool
    """If not, every state escapes."""


class Escapes(Struct, frozen=True):
    by_step: Chances
    """A row for no step left out and one for each step from 1, with a column for each leaf."""
    dropped: float


def escapes_without_each_step(task: OmissionJob, workings: Workings, report: Callable[[float], None]) -> Escapes:
    job, leaves = task.job, task.leaves
    forwards = Forwards(job, job.chain(workings), lambda share: report(0.8 * share), columns_back=len(leaves))
    worked_out, omitted, ends = _there(forwards, leaves)

    values, by_step = Columns(), np.full((task.steps + 1, len(leaves)), np.nan)
    for column, leaf in enumerate(leaves):
        end = ends.take([leaf, ~leaf])
        escapes = ~forwards.chain.reached(job.milestones[0], end.keys) | (not task.counts)
        by_step[0, column] = end.chances[escapes, 0].sum()
        values.put([column], Distribution(end.keys, escapes.astype(float)[:, None]))

    for batch, columns, places, later in backwards(worked_out, leaves, values):
        if batch.step and not isinstance(batch.operation, Weigh):
            # A step's event and its gap are two batches, and the later of them holds what both leave out.
            without = omitted.take(batch.nodes)
            escaping = (without.chances[:, places] * later.at(without.keys)).sum(axis=0)
            by_step[batch.step, columns] = np.where(
                np.isnan(by_step[batch.step, columns]), escaping, by_step[batch.step, columns]
            )
        report(0.9)
    return Escapes(np.where(np.isnan(by_step), by_step[0], by_step), forwards.dropped)


def _there(forwards: Forwards, leaves: list[int]) -> tuple[WorkedOut, Columns, Columns]:
    """The batches; each node with its own step left out; and the two columns of each leaf.

    A node's second column is under its complement, `~node`.
    """
    columns, omitted, ends, worked_out = forwards.columns, Columns(), Columns(), []
    step_of, is_leaf = dict.fromkeys(forwards.tree.roots, 0), set(leaves)
    for root in forwards.tree.roots:
        for store, numbers in ((columns, [~root]), (omitted, [root]), (ends, [root]), (ends, [~root])):
            store.put(numbers, columns.take([root]))
    for batch in forwards.batches():
        nodes, width = list(batch.nodes), len(batch.nodes)
        before = columns.take([*batch.parents, *(~parent for parent in batch.parents)])
        done = forwards.work_out(batch, before)
        after = done.after
        if isinstance(batch.operation, Weigh):
            step_of |= {node: step_of[parent] for node, parent in zip(nodes, batch.parents, strict=True)}
            omitted.put(nodes, forwards.work_out(batch, omitted.take(batch.parents)).after)
        else:
            step_of |= dict.fromkeys(nodes, batch.step)
            for node, parent in zip(nodes, batch.parents, strict=True):
                omitted.share(node, omitted if step_of[parent] == batch.step else columns, parent)
            without = omitted.take(nodes)
            after = Distribution.sum([after, Distribution(without.keys, np.pad(without.chances, ((0, 0), (width, 0))))])
        columns.put([*nodes, *(~node for node in nodes)], after)
        for leaf in is_leaf.intersection(nodes):
            ends.share(leaf, columns, leaf)
            ends.share(~leaf, columns, ~leaf)
        worked_out.append((batch, done.parts))
    return worked_out, omitted, ends
