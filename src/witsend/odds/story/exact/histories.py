"""The tree of all that may happen to one character. It is built from the story alone, before any rule runs."""

from collections.abc import Hashable

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from witsend.odds.story.moves import Move
from witsend.odds.story.story import Character
from witsend.odds.subject import Subject

Nodes = NDArray[np.int32]

OUT_OF_PLAY = ""
"""A condition, as each milestone is. Like them, it holds for good once it holds."""
IMPOSSIBLE = -1
"""In place of a node that is known to have no chance."""


class Weigh(Struct, frozen=True):
    """Multiply the chance of each state, by one factor if a condition holds there and by another if not."""

    condition: str
    if_so: float
    if_not: float


class Batch(Struct, frozen=True):
    """Nodes that follow from their parents by the same operation, and so are worked out together."""

    operation: Move | Weigh
    parents: list[int]
    nodes: range
    step: int
    variants: list[int]
    """By node, for a move that has stand-ins."""


class Histories:
    """A node stands for a distribution: its parent's, after one operation. Equal histories are one node."""

    def __init__(self, subject: Subject, stop_at: str) -> None:
        self.subject = subject
        self.stop_at = stop_at
        self.roots: dict[int, Character] = {}
        self.batches: list[Batch] = []
        self.importance: list[float] = []
        """By node: the most that a unit of its chance adds to the party's."""
        self._known: list[dict[str, bool]] = []
        """By node: the conditions that hold in all of its states, or in none."""
        self._children: dict[Hashable, int] = {}

    def __len__(self) -> int:
        return len(self._known)

    @property
    def identity(self) -> object:
        """Equal for trees that have the same nodes under the same numbers."""
        return self.subject.identity, self.stop_at, self._children, self.importance

    def root(self, character: Character) -> int:
        start = (character.mind, character.reached)
        if start not in self._children:
            rules, sheet = self.subject.rules, self.subject.setting.sheet
            known = {name: name in character.reached for name in rules.milestones}
            known[OUT_OF_PLAY] = self.stop_at in character.reached or bool(rules.out_of_play(sheet, character.mind))
            self._children[start] = self._new_node(known)
            self.roots[self._children[start]] = character
        return self._children[start]

    def extend(self, nodes: Nodes, weights: NDArray[np.float64], operation: Move | Weigh, step: int = 0) -> Nodes:
        """The node that each becomes. Nodes that are given different `step` numbers are kept apart."""
        distinct, places = np.unique(nodes, return_inverse=True) if len(nodes) > 1 else (nodes, np.zeros(1, np.intp))
        first, parents, children = len(self), [], []
        for node, weight in zip(distinct.tolist(), np.bincount(places, weights).tolist(), strict=True):
            child = self._without_work(node, operation)
            if child is None and (child := self._children.get((node, operation, step))) is None:
                child = self._children[node, operation, step] = self._new_node(self._known_after(node, operation))
                parents.append(node)
            if child not in (node, IMPOSSIBLE):
                self.importance[child] += weight
            children.append(child)
        if parents:
            variants = [operation.variant if isinstance(operation, Move) else 0] * len(parents)
            self._add(Batch(operation, parents, range(first, len(self)), step, variants))
        return np.array(children, np.int32)[places]

    def _add(self, batch: Batch) -> None:
        """A move's variants come one after another, as do the seats that share this tree. They all make one batch."""
        last = self.batches[-1] if self.batches else None
        if last and _can_join(batch, last):
            nodes = range(last.nodes.start, batch.nodes.stop)
            batch = Batch(
                last.operation, last.parents + batch.parents, nodes, last.step, last.variants + batch.variants
            )
            self.batches.pop()
        self.batches.append(batch)

    def _without_work(self, node: int, operation: Move | Weigh) -> int | None:
        known = self._known[node]
        if isinstance(operation, Move):
            return node if known.get(OUT_OF_PLAY) or not (operation.steps or operation.otherwise) else None
        if (holds := known.get(operation.condition)) is None:
            return None
        return {0.0: IMPOSSIBLE, 1.0: node}.get(operation.if_so if holds else operation.if_not)

    def _known_after(self, node: int, operation: Move | Weigh) -> dict[str, bool]:
        known = self._known[node]
        if isinstance(operation, Move):
            return {condition: True for condition, holds in known.items() if holds}
        return known if operation.if_so and operation.if_not else known | {operation.condition: bool(operation.if_so)}

    def _new_node(self, known: dict[str, bool]) -> int:
        self._known.append(known)
        self.importance.append(0.0)
        return len(self._known) - 1


def _can_join(batch: Batch, last: Batch) -> bool:
    move, last_move = batch.operation, last.operation
    if not (isinstance(move, Move) and isinstance(last_move, Move) and move.can_go_with(last_move)):
        return False
    return batch.step == last.step and move.variant >= last.variants[-1] and max(batch.parents) < last.nodes.start
