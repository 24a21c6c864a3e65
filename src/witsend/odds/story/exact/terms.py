"""The terms of the party's distribution: in each, the characters are independent and have one history each."""

import math
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray

from witsend.adventure.model import PartyTest, Pick
from witsend.core.rule_set import RuleSet
from witsend.odds.story.exact.histories import IMPOSSIBLE, OUT_OF_PLAY, Histories, Nodes, Weigh
from witsend.odds.story.moves import Mask, Move
from witsend.odds.story.program import Play, Program
from witsend.odds.story.results import Chances
from witsend.odds.story.walk import Parties, Variation

_MOST_WEIGHINGS = 100_000
"""Of a character's histories, for one random pick."""


class NotExact(Exception):
    """The story has no short sum of products, so the party must be simulated."""


class Budget(Struct, frozen=True):
    """For each variation."""

    terms: int
    """At one place in the program."""
    cells: int
    """Terms times characters, over all places."""


class Terms(Struct, frozen=True):
    """A row for each term."""

    weights: Chances
    variations: NDArray[np.int64]
    nodes: Nodes
    """With a column for each seat."""
    picks: NDArray[np.int64]
    """With a column for each seat, and in that a bit for each register."""
    taken: Mask
    """With a column for each branch."""

    def __len__(self) -> int:
        return len(self.weights)

    def where(self, rows: Mask | NDArray[np.intp]) -> "Terms":
        return Terms(*(column[rows] for column in structs.astuple(self)))

    def scaled(self, factor: float) -> "Terms":
        return structs.replace(self, weights=self.weights * factor)

    @classmethod
    def each_with_own_node(cls, weights: Chances, variations: NDArray[np.int64], seats: int) -> "Terms":
        """A term's node, in every seat, is the number of its row."""
        nodes = np.arange(len(weights), dtype=np.int32)[:, None].repeat(seats, axis=1)
        return cls(weights, variations, nodes, np.zeros(nodes.shape, np.int64), np.zeros((len(nodes), 0), bool))

    @classmethod
    def of_all(cls, several: Sequence["Terms"]) -> "Terms":
        if len(several) == 1:
            return several[0]
        return cls(*map(np.concatenate, zip(*map(structs.astuple, several), strict=True)))


class ExactParties(Parties[Terms]):
    def __init__(
        self,
        program: Program,
        variations: Sequence[Variation],
        budget: Budget,
        *,
        steps_apart: bool = False,
        apart: Sequence[int] = (),
    ) -> None:
        """All variations must agree on the sheets. Raises NotExact once the terms outgrow the budget.

        With `steps_apart`, each node tells in which step it came about. Seats `apart` share no tree with the rest.
        """
        super().__init__(program, variations)
        self._most_terms, self._cells_left = budget.terms * len(variations), budget.cells * len(variations)
        rules = variations[0].party[0].subject.rules
        self._anyone_can_drop_out = bool(program.stop_at) or type(rules).out_of_play is not RuleSet.out_of_play
        self._steps_apart = steps_apart
        trees: dict[Hashable, Histories] = {}
        self.trees: list[Histories] = [
            trees.setdefault((one.subject.identity, seat in apart), Histories(one.subject, program.stop_at))
            for seat, one in enumerate(variations[0].party)
        ]
        """By seat. Characters with the same sheet share one."""

    def start(self) -> Terms:
        roots = [[tree.root(one) for tree, one in zip(self.trees, each.party, strict=True)] for each in self.variations]
        count, nodes = len(roots), np.array(roots, np.int32)
        taken = np.zeros((count, len(self.program.branches)), bool)
        self._none = Terms(np.ones(count), np.arange(count, dtype=np.int64), nodes, 0 * nodes.astype(np.int64), taken)
        start, self._none = self._none, self._none.where(np.zeros(count, bool))
        return start

    def join(self, several: Sequence[Terms]) -> Terms:
        """Terms that differ only in their weights become one."""
        terms = Terms.of_all(several or [self._none])
        self._spend(len(terms))
        if len(several) < 2:
            return terms
        alike = np.column_stack([terms.variations, terms.nodes, terms.picks, terms.taken])
        rows = np.ascontiguousarray(alike).view(np.dtype((np.void, alike.shape[1] * alike.itemsize))).ravel()
        _, firsts, places = np.unique(rows, return_index=True, return_inverse=True)
        return structs.replace(terms.where(firsts), weights=np.bincount(places, terms.weights))

    def separate(self, rows: Terms, variations: Sequence[int]) -> tuple[Terms, list[Terms]]:
        others = rows.where(~np.isin(rows.variations, variations))
        return others, [rows.where(rows.variations == number) for number in variations]

    def play(self, rows: Terms, play: Play) -> Terms:
        nodes, step = rows.nodes.copy(), play.number if self._steps_apart else 0
        for seat, tree in enumerate(self.trees):
            parts: list[tuple[Mask | slice, Move]] = [(slice(None), play.moves[seat])]
            if play.pick is not None:
                picked = rows.picks[:, seat] >> play.pick & 1 == 1
                parts = [(picked, play.moves[seat]), (~picked, play.if_not_picked[seat])]
            for some, move in parts:
                if len(before := nodes[some, seat]):
                    nodes[some, seat] = tree.extend(before, rows.weights[some], move, step)
        return structs.replace(rows, nodes=nodes)

    def choose(self, rows: Terms, pick: Pick, register: int) -> Terms:
        """The pick must be a random one."""
        size = len(self.trees)
        sets = math.comb(size, min(pick.count, size // 2))
        if self._anyone_can_drop_out and sets * size**2 > _MOST_WEIGHINGS:
            raise NotExact
        self._spend(len(rows) * sets * (math.ceil(size / 2) if self._anyone_can_drop_out else 1))
        ways = []
        for picked, terms in self._drawn(rows, pick.count) if pick.count < size else [(range(size), rows)]:
            bits = np.isin(np.arange(size), picked).astype(np.int64) << register
            ways.append(structs.replace(terms, picks=terms.picks & ~(1 << register) | bits))
        return Terms.of_all(ways)

    def _drawn(self, rows: Terms, count: int) -> Iterator[tuple[Sequence[int], Terms]]:
        """Each set of characters that can be picked, with the terms in which it is.

        With m others in play, a set of k has the chance 1 / C(m + k, k), which is the integral of k (1 - t)^(k - 1) t^m
        from 0 to 1. The power t^m is a product over the others, and Gauss-Legendre quadrature makes the integral a
        short sum with no error. That spares a term for each subset of the party that may be out of play.
        """
        seats = range(len(self.trees))
        if not self._anyone_can_drop_out:
            yield from (
                (picked, rows.scaled(1 / math.comb(len(seats), count))) for picked in combinations(seats, count)
            )
            return
        points, weights = np.polynomial.legendre.leggauss(math.ceil(len(seats) / 2))
        for picked in combinations(seats, count):
            for t, weight in zip(((points + 1) / 2).tolist(), (weights / 2).tolist(), strict=True):
                yield picked, self._with_in_play(rows.scaled(weight * count * (1 - t) ** (count - 1)), picked, t)
        for too_few in range(count):
            for picked in combinations(seats, too_few):
                yield picked, self._with_in_play(rows, picked, 0.0)

    def _with_in_play(self, rows: Terms, seats: Sequence[int], others: float) -> Terms:
        """The part in which these are in play, multiplied by `others` for each other character who is."""
        for seat in range(len(self.trees)):
            rows = self._weighed(rows, seat, Weigh(OUT_OF_PLAY, *((0.0, 1.0) if seat in seats else (1.0, others))))
        return rows

    def roll(self, rows: Terms, chances: Sequence[float]) -> list[Terms]:
        return [rows.scaled(chance) if chance else self._none for chance in chances]

    def test(self, rows: Terms, test: PartyTest) -> tuple[Terms, Terms]:
        """Terms are split by one character after another, until the rest can no longer change the answer."""
        seats = [seat for seat, name in enumerate(self.program.names) if test.counts(name)]
        passing = set(test.passing(len(self.trees)))
        passed, failed, open_by_count = [self._none], [self._none], {0: rows}
        for left in range(len(seats), -1, -1):
            split: dict[int, list[Terms]] = {}
            for count, terms in open_by_count.items():
                if passing.issuperset(possible := range(count, count + left + 1)):
                    passed.append(terms)
                elif passing.isdisjoint(possible):
                    failed.append(terms)
                else:
                    for has in (0, 1):
                        part = self._weighed(terms, seats[-left], Weigh(test.reached, float(has), 1.0 - has))
                        split.setdefault(count + has, []).append(part)
            open_by_count = {count: Terms.of_all(parts) for count, parts in split.items()}
            self._spend(sum(map(len, open_by_count.values())))
        return Terms.of_all(passed), Terms.of_all(failed)

    def mark(self, rows: Terms, branch: int) -> Terms:
        return structs.replace(rows, taken=rows.taken | (np.arange(rows.taken.shape[1]) == branch))

    def react(self, rows: Terms) -> Terms:
        raise NotExact

    def _weighed(self, rows: Terms, seat: int, weigh: Weigh) -> Terms:
        if not len(rows):
            return rows
        nodes = rows.nodes.copy()
        nodes[:, seat] = self.trees[seat].extend(nodes[:, seat], rows.weights, weigh)
        return structs.replace(rows, nodes=nodes).where(nodes[:, seat] != IMPOSSIBLE)

    def _spend(self, rows: int) -> None:
        self._cells_left -= rows * len(self.trees)
        if self._cells_left < 0 or rows > self._most_terms:
            raise NotExact
