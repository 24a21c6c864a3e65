"""A character's Bonds as they stand in play (B1, B11)."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from witsend.core.rule_set import group_members

GROUP = "bond"
Scores = tuple[tuple[str, int], ...]


class HeldBond(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    """Unlike any other of theirs: a second Sister is 'Sister 2'."""
    score: int
    clipped: int = 0
    """How much lower an edit to the sheet would have put the score, had an edit been allowed to break a Bond."""


class Bonds(Struct, frozen=True, omit_defaults=True, cache_hash=True, gc=False):
    held: tuple[HeldBond, ...] = ()
    """Those on the sheet, in its order, and then those gained in play. A broken one stays, at 0."""
    unlisted: Scores = ()
    """The points lost by each damaged Bond that was taken off the sheet, in case it is put back."""

    def living(self) -> Scores:
        return tuple((bond.name, bond.score) for bond in self.held if bond.score)

    def ranked(self) -> Scores:
        """The living, with 1 for the highest and 0 for the others. No policy needs to know more."""
        best = highest(living := self.living())
        return tuple((name, int(name == best)) for name, _ in living)

    def any_living(self) -> bool:
        return any(bond.score for bond in self.held)

    def any_broken(self) -> bool:
        return not all(bond.score for bond in self.held)

    def score(self, name: str) -> int:
        return dict(self.living()).get(name, 0)

    def counters(self) -> dict[str, int]:
        return {f"{GROUP} {bond.name}": bond.score for bond in self.held}

    def broken_by(self, points: int, name: str | None = None) -> tuple[str, ...]:
        """The Bonds that `lowered` would take to 0."""
        return tuple(held for held, score in self.living() if score <= points and name in (None, held))

    def lowered(self, points: int, name: str | None = None) -> Self:
        """One Bond, or with no name every Bond, not below 0."""
        return self._with_scores(
            {held: max(0, score - points) for held, score in self.living() if name in (None, held)}
        )

    def raised(self, points: int, name: str, cap: int) -> Self:
        """No further than the cap. One that is above it, or broken, stays as it is."""
        score = self.score(name)
        return self._with_scores({name: min(score + points, cap)}) if 0 < score < cap else self

    def with_new(self, name: str, score: int) -> Self:
        names = _unique_names((*((bond.name, 0) for bond in self.held), (name, 0)))
        return replace(self, held=(*self.held, HeldBond(names[-1], score)))

    def with_counters(self, counters: Mapping[str, int]) -> Self:
        return self._with_scores({bond.name: counters.get(f"{GROUP} {bond.name}", bond.score) for bond in self.held})

    def relisted(self, old: Scores, new: Scores) -> Self:
        """The Bonds once the sheet lists `new` in place of `old`. Each keeps the points that it has lost."""
        starts = dict(zip(_unique_names(new), (score for _, score in new), strict=True))
        listed, gained = self.held[: len(old)], self.held[len(old) :]
        lost = dict(self.unlisted)
        lost |= {bond.name: start - bond.score + bond.clipped for bond, (_, start) in zip(listed, old, strict=True)}
        # One that was gained in play and is now written on the sheet keeps its score.
        lost |= {bond.name: starts[bond.name] - bond.score for bond in gained if bond.name in starts}
        broken = {bond.name for bond, (_, start) in zip(listed, old, strict=True) if start and not bond.score}
        for bond, name in zip(listed, starts, strict=False):
            if bond.score and bond.name not in starts and name not in lost:  # renamed
                lost[name] = lost.pop(bond.name)
        was_held = {bond.name for bond in listed}
        held = []
        for name, start in starts.items():
            wanted = start - lost.pop(name, 0)
            lowest = 1 if start and name in was_held else 0
            score = 0 if name in broken else max(lowest, wanted)
            held.append(HeldBond(name, score, clipped=score - wanted))
        unlisted = tuple(sorted((name, points) for name, points in lost.items() if points))
        return replace(self, held=(*held, *(bond for bond in gained if bond.name not in starts)), unlisted=unlisted)

    def _with_scores(self, scores: Mapping[str, int]) -> Self:
        held = (
            bond if scores.get(bond.name, bond.score) == bond.score else HeldBond(bond.name, scores[bond.name])
            for bond in self.held
        )
        return replace(self, held=tuple(held))


def highest(scores: Scores) -> str:
    """The first of equals."""
    return max(scores, key=lambda bond: bond[1])[0]


def lowest(scores: Scores) -> str:
    return min(scores, key=lambda bond: bond[1])[0]


def _unique_names(scores: Scores) -> list[str]:
    return [key.removeprefix(f"{GROUP} ") for key in group_members(GROUP, scores)]
