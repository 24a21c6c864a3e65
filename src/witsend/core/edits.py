"""What an edit to a sheet does to the counters."""

from collections.abc import Callable, Iterable

from msgspec import structs

from witsend.core.steps import MindT


def keep_points_lost(
    mind: MindT, counters: Iterable[str], old_start: MindT, new_start: MindT, within_bounds: Callable[[MindT], MindT]
) -> MindT:
    """Move each counter as far as the edit moved its starting value, so that the reverse edit moves it back.

    Where a bound stops a counter short, the mind remembers by how much until something else moves that counter.
    """
    unclipped = {name: wanted for name, _, wanted in still_clipped(mind)}
    moves = {name: getattr(new_start, name) - getattr(old_start, name) for name in counters}
    wanted = {name: unclipped.get(name, getattr(mind, name)) + move for name, move in moves.items()}
    moved = within_bounds(structs.replace(mind, **wanted))
    clipped = [(name, getattr(moved, name), value) for name, value in wanted.items() if getattr(moved, name) != value]
    return structs.replace(moved, clipped=tuple(clipped))


def still_clipped(mind: MindT) -> tuple[tuple[str, int, int], ...]:
    return tuple((name, value, wanted) for name, value, wanted in mind.clipped if getattr(mind, name) == value)
