"""The figures of each node in one character's tree of histories."""

from collections.abc import Callable, Collection, Iterable

import numpy as np
from msgspec import Struct

from witsend.odds.arrays import where
from witsend.odds.hashing import hash_weights
from witsend.odds.markov.chain import Chain
from witsend.odds.methods.distribution import Distribution, summed_by_place
from witsend.odds.story.exact.forwards import Forwards, Job
from witsend.odds.story.exact.histories import Nodes
from witsend.odds.story.moves import Keys
from witsend.odds.story.results import Chances
from witsend.odds.subject import Assumptions
from witsend.odds.workings import Workings

_FEW_STOPPED = 50


class Readings(Struct, frozen=True):
    """By node. All but `mass` are figures given that the history came about."""

    mass: Chances
    ever: Chances
    """With a column for each of the job's milestones."""
    tallies: dict[str, Chances]
    """What has been added to each since the start, on average."""
    counters: dict[str, dict[int, tuple[int, Chances]]]
    """The lowest value, and the chance of each value from there up."""
    assumptions: Assumptions

    def spreads(self, counter: str, nodes: Nodes) -> tuple[int, Chances]:
        """The lowest value of any of these nodes, and a row for each with the chance of each value from there up."""
        spreads = [self.counters[counter][node] for node in nodes.tolist()]
        if len(spreads) == 1:
            return spreads[0][0], spreads[0][1][None, :]
        lowest = min(low for low, _ in spreads)
        rows = np.zeros((len(spreads), max(low + len(chances) for low, chances in spreads) - lowest))
        for row, (low, chances) in zip(rows, spreads, strict=True):
            row[low - lowest : low - lowest + len(chances)] = chances
        return lowest, rows


def read_tree(job: Job, workings: Workings, report: Callable[[float], None]) -> Readings:
    forwards = Forwards(job, job.chain(workings), report)
    tree, chain = job.tree, forwards.chain
    readings = Readings(
        np.zeros(len(tree)),
        np.zeros((len(tree), len(job.milestones))),
        {name: np.zeros(len(tree)) for name in tree.subject.rules.tallies},
        {name: {} for name in job.counters},
        chain.assumptions,
    )

    def read(nodes: range, distribution: Distribution) -> None:
        keys, mass = distribution.keys, distribution.totals[: len(nodes)]
        readings.mass[nodes.start : nodes.stop] = mass
        if not any(node in job.read_at for node in nodes):
            return
        shares = distribution.chances / np.resize(np.where(mass > 0, mass, 1.0), distribution.chances.shape[1])
        for column, name in enumerate(job.milestones):
            readings.ever[nodes.start : nodes.stop, column] = _ever(chain, name, keys, shares, len(nodes))
        for name, wanted_at in job.counters.items():
            if wanted := [column for column, node in enumerate(nodes) if node in wanted_at]:
                theirs = shares[:, : len(nodes)] if len(wanted) == len(nodes) else shares[:, wanted]
                spreads = _spreads(chain.counter(name, keys), theirs)
                readings.counters[name].update(zip((nodes[column] for column in wanted), spreads, strict=True))

    for root in tree.roots:
        read(range(root, root + 1), forwards.columns.take(forwards.columns_of([root])))
    for batch in forwards.batches():
        done = forwards.work_out(batch, forwards.columns.take(forwards.columns_of(batch.parents)))
        after = _with_the_stopped_merged(chain, done.after, tree.stop_at, job.counters)
        forwards.columns.put(forwards.columns_of(batch.nodes), after)
        read(batch.nodes, after)
        mass = readings.mass[batch.parents]
        for name, so_far in readings.tallies.items():
            added = done.tallies[name][: len(mass)] / np.where(mass > 0, mass, 1.0)
            so_far[batch.nodes.start : batch.nodes.stop] = so_far[batch.parents] + added
    return readings


def _with_the_stopped_merged(chain: Chain, now: Distribution, stop_at: str, counters: Collection[str]) -> Distribution:
    """Nothing more happens to those who have stopped, so one key can stand for all that give the same figures."""
    if not stop_at or len(stopped := where(chain.reached(stop_at, now.keys))) < _FEW_STOPPED:
        return now
    theirs = now.keys[stopped]
    figures = np.array([chain.bits_of(theirs), *(chain.counter(name, theirs) for name in counters)])
    hashes = hash_weights(len(figures)) @ figures
    _, firsts, which = np.unique(hashes, return_index=True, return_inverse=True)
    if 2 * len(firsts) > len(stopped):
        return now
    keys = now.keys.copy()
    keys[stopped] = theirs[firsts[which]]
    return Distribution.of(keys, now.chances)


def _ever(chain: Chain, milestone: str, keys: Keys, shares: Chances, nodes: int) -> Chances | float:
    """For each node, the share that has reached it. Exactly 1 if that is all of it, and exactly 0 if it is none."""
    if (reached := chain.reached(milestone, keys)).all():
        return 1.0
    ever: Chances = reached.astype(np.float64) @ shares[:, :nodes]
    if milestone == chain.subject.side_milestone:
        ever += (~reached).astype(np.float64) @ (shares[:, :nodes] - shares[:, nodes:])
    return ever.clip(0.0, 1.0)


def _spreads(values: np.typing.NDArray[np.int64], chances: Chances) -> Iterable[tuple[int, Chances]]:
    """For each column, the lowest value and the chance of each from there up."""
    width = chances.shape[1]
    if not len(values):
        return [(0, np.zeros(1))] * width
    lowest = int(values.min())
    sums = summed_by_place(values - lowest, chances, int(values.max()) - lowest + 1)
    return [(lowest, column) for column in sums.T]
