"""Who takes part in a step, and which reactions fall due.

Play asks with one party's plain values. Forecasts ask with NumPy arrays, which hold many parties at once, so the
answers are worked out with `&` and `|`.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from witsend.adventure.counter_tests import CounterTest
from witsend.adventure.model import Pick, Reaction


def is_in_play(out_of_play: Any, stopped: Any) -> Any:
    """`stopped` is whether they have reached the adventure's `stop_at`, now or earlier."""
    return (out_of_play | stopped) ^ True


def is_named(who: Collection[str], name: str) -> bool:
    """`who` is the step's own, or else that of the nearest group around it that has one."""
    return not who or "all" in who or name in who


def failed_tests(when: Iterable[CounterTest], counters: Mapping[str, int]) -> list[CounterTest]:
    """Those of a step's `when` that keep a character out of it."""
    return [test for test in when if not test.holds(counters[test.counter])]


def picked(pick: Pick, in_play: Sequence[Any], values: Sequence[Any]) -> list[Any]:
    """Whether each of the party is picked, in party order.

    `values` has each one's counter, or for a random pick a random number each. A tie goes to the earlier in the party.
    """
    ranks = [-value for value in values] if pick.how == "highest" else values

    def is_ahead(other: int, seat: int) -> Any:
        return in_play[other] & (ranks[other] <= ranks[seat] if other < seat else ranks[other] < ranks[seat])

    seats = range(len(ranks))
    return [in_play[seat] & (sum(is_ahead(other, seat) for other in seats) < pick.count) for seat in seats]


def reactions_due(
    reactions: Iterable[Reaction], newly_reached: Mapping[str, Collection[str]]
) -> Iterator[tuple[Reaction, str]]:
    """One round of reactions in order, each with the name of whoever set it off.

    `newly_reached` has, in party order, the milestones that each has reached for the first time since the last round.
    """
    for reaction in reactions:
        yield from ((reaction, name) for name, milestones in newly_reached.items() if reaction.reached in milestones)
