"""Working out one character's tree of histories. The nodes of a batch go through the rules as columns of one matrix."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct, structs

from witsend.core.steps import Steps
from witsend.odds.arrays import where
from witsend.odds.markov.chain import Chain
from witsend.odds.methods.distribution import Distribution
from witsend.odds.methods.exact import Advanced, advance
from witsend.odds.story.exact.histories import OUT_OF_PLAY, Batch, Histories, Weigh
from witsend.odds.story.exact.terms import NotExact
from witsend.odds.story.moves import Keys, Move, in_play
from witsend.odds.story.prospects import is_hopeless
from witsend.odds.story.results import Chances
from witsend.odds.workings import Workings

_MOST_CELLS_AT_ONCE = 5_000_000
"""Of states times columns. The work on a batch holds several arrays of that size."""
_ALREADY_COUNTED = 2.0**-20
"""Scales a node's second column. It is part of the first, which alone decides what is dropped."""


class Job(Struct, frozen=True, kw_only=True):
    """All the work for one tree, which another process can do."""

    tree: Histories
    tolerance: float
    steps: int
    """Of the story."""
    most_cells: float
    """Of states times extra columns, over the batches still to come. Past that, a simulation is much quicker."""
    milestones: tuple[str, ...]
    read_at: Collection[int] = ()
    """The nodes at which the milestones are wanted."""
    most_states: float = math.inf
    counters: Mapping[str, Collection[int]] = {}
    """Each with the nodes at which it is wanted."""
    until: str = ""
    """A milestone after which the character need not be followed."""
    keep: tuple[str, ...] = ()
    """With `until`, the other milestones that the story reads."""

    @property
    def identity(self) -> object:
        return structs.asdict(self) | {"tree": self.tree.identity}

    def chain(self, workings: Workings) -> Chain:
        return workings.chain(self.tree.subject, until=self.until, keep=self.keep)


class Columns:
    """Columns of distributions, each under a number."""

    def __init__(self) -> None:
        self._held: dict[int, tuple[Distribution, int]] = {}

    def put(self, numbers: Iterable[int], distribution: Distribution) -> None:
        self._held.update({number: (distribution, column) for column, number in enumerate(numbers)})

    def share(self, number: int, other: "Columns", its_number: int) -> None:
        self._held[number] = other._held[its_number]

    def holding(self, number: int) -> Distribution:
        """The distribution that this column is in."""
        return self._held[number][0]

    def drop(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self._held.pop(number, None)

    def take(self, numbers: Sequence[int]) -> Distribution:
        """Side by side in this order, without the states that none of them has."""
        by_source: dict[int, list[int]] = defaultdict(list)
        for place, number in enumerate(numbers):
            by_source[id(self._held[number][0])].append(place)
        parts = []
        for places in by_source.values():
            source, columns = self._held[numbers[places[0]]][0], [self._held[numbers[place]][1] for place in places]
            if columns != list(range(source.chances.shape[1])):
                chances = source.chances.T[columns].T
                source = Distribution(source.keys, chances).where(chances.sum(axis=1) > 0)
            parts.append(source)
        if len(parts) == 1:
            return parts[0]
        joined, order = Distribution.beside(parts), np.concatenate(list(by_source.values()))
        return Distribution(joined.keys, joined.chances.T[order.argsort()].T)


class Part(NamedTuple):
    """The share of each state that takes one course through an operation."""

    keys: Keys
    shares: Chances | float
    """As a column, unless it is all of each."""
    advanced: Advanced | None
    """None if that course changes nothing."""


class Done(NamedTuple):
    """A batch that has been worked out."""

    after: Distribution
    parts: list[Part]
    tallies: dict[str, Chances]


class Forwards:
    def __init__(self, job: Job, chain: Chain, report: Callable[[float], None], columns_back: int = 0) -> None:
        """`columns_back` is the width of a pass backwards that is to follow."""
        self.tree = tree = job.tree
        self.chain = chain
        self.columns = Columns()
        self.dropped = 0.0
        self._job, self._report = job, report
        widths = np.array([len(batch.nodes) - 1 + columns_back for batch in reversed(tree.batches)], np.int64)
        self._widest_to_come, self._columns_to_come = np.maximum.accumulate(widths)[::-1], widths.cumsum()[::-1]
        last_places = list({batch.operation: place for place, batch in enumerate(tree.batches)}.values())
        self._different_to_come = np.bincount([0, *last_places])[::-1].cumsum()[::-1].tolist()
        self._moves = max(1, sum(isinstance(batch.operation, Move) for batch in tree.batches))
        self._moves_begun = 0
        self._states_at: dict[int, int] = {}
        """By about how many steps were left."""
        self._importance = np.array(tree.importance)
        for node, character in tree.roots.items():
            start = Distribution.certain(chain.key_of(character.mind, character.reached))
            for column in self.columns_of([node]):
                self.columns.put([column], start)

    def columns_of(self, nodes: Sequence[int]) -> Sequence[int]:
        """With a side milestone, each node has a second, `~node`: the part of the first that has not reached it."""
        return [*nodes, *(~node for node in nodes)] if self.tree.subject.side_milestone else nodes

    def run(self) -> Iterator[tuple[Batch, Done]]:
        """Work out each batch in turn. The nodes that the job reads stay in `columns`."""
        for batch in self.batches(kept=self._job.read_at):
            done = self.work_out(batch, self.columns.take(self.columns_of(batch.parents)))
            self.columns.put(self.columns_of(batch.nodes), done.after)
            yield batch, done

    def batches(self, kept: Collection[int] = ()) -> Iterator[Batch]:
        """Each batch in turn. The caller puts its nodes in `columns`, and they are dropped when no longer needed."""
        last_use = {parent: place for place, batch in enumerate(self.tree.batches) for parent in batch.parents}
        last_use |= dict.fromkeys(kept, len(self.tree.batches))
        for place, batch in enumerate(self.tree.batches):
            self._check_size(place, self.columns.holding(batch.parents[0]))
            yield batch
            used_up = [node for node in (*batch.parents, *batch.nodes) if last_use.get(node, 0) <= place]
            self.columns.drop([*used_up, *(~node for node in used_up)])  # with any second column that they have

    def work_out(self, batch: Batch, before: Distribution) -> Done:
        """`before` has a column for each of the batch's parents, or several such sets of columns side by side."""
        importance = np.resize(self._importance[batch.nodes.start : batch.nodes.stop], before.chances.shape[1])
        variants = batch.variants
        if self.tree.subject.side_milestone:
            importance[len(variants) :] *= _ALREADY_COUNTED
            variants = [0] * len(variants) + [1] * len(variants)
        self._moves_begun += isinstance(batch.operation, Move)
        parts, results, tallies = [], [], defaultdict[str, Chances](lambda: 0 * importance)
        for shares, steps in self._courses(batch.operation, before.keys):
            part, advanced = before, None
            if shares is not None:
                if not len(some := where(shares > 0)):
                    continue
                part = before.where(shares > 0).scaled(its_shares := shares[some][:, None])
            keys = part.keys
            if steps:
                advanced = self._advance(Distribution(part.keys, part.chances * importance), steps, variants)
                part = Distribution(advanced.distribution.keys, advanced.distribution.chances / importance)
                for name, added in advanced.tallies.items():
                    tallies[name] += added / importance
            parts.append(Part(keys, 1.0 if shares is None else its_shares, advanced))
            results.append(part)
        after = Distribution.sum(results) if results else before.where(np.zeros(len(before.keys), bool))
        return Done(after, parts, tallies)

    def _check_size(self, place: int, now: Distribution) -> None:
        """It gives up as soon as the batches to come would be too large with no more states than there are now."""
        states = len(now.keys)
        if states * self._widest_to_come[place] > _MOST_CELLS_AT_ONCE or states > self._job.most_states:
            raise NotExact
        if states * self._columns_to_come[place] > self._job.most_cells:
            raise NotExact
        steps_left = round(self._job.steps * (1 - place / len(self.tree.batches)))
        if steps_left not in self._states_at:
            if is_hopeless(self.chain, now, self._states_at.values(), steps_left, self._different_to_come[place]):
                raise NotExact
            self._states_at[steps_left] = states

    def _courses(self, operation: Move | Weigh, keys: Keys) -> list[tuple[Chances | None, Steps]]:
        """Each with the share of each state that takes it, or None for all of each."""
        if isinstance(operation, Weigh):
            if operation.condition == OUT_OF_PLAY:
                holds = ~in_play(self.chain, keys, self.tree.stop_at)
            else:
                holds = self.chain.reached(operation.condition, keys)
            return [(np.where(holds, operation.if_so, operation.if_not), ())]
        if operation.chance == 1 and not operation.when and not self.tree.stop_at:
            return [(None, operation.steps)]  # which leave alone whoever is out of play
        playing = in_play(self.chain, keys, self.tree.stop_at).astype(float)
        taking_part = playing * operation.tests_pass(self.chain, keys) * operation.chance
        return [(taking_part, operation.steps), (playing - taking_part, operation.otherwise), (1 - playing, ())]

    def _advance(self, distribution: Distribution, steps: Steps, variants: list[int]) -> Advanced:
        # The tolerance is handed out move by move, so that the early ones cannot use it all.
        begun = self._moves_begun / self._moves
        may_drop = self._job.tolerance * begun - self.dropped
        advanced = advance(self.chain, distribution, steps, may_drop, lambda: self._report(begun), variants)
        self.dropped += float(advanced.dropped.sum())
        if self.tree.subject.passes_on and self.chain.collect(advanced.distribution.keys)[1].any():
            raise NotExact
        return advanced
