"""A way round a slow spot in how CPython stores stack frames."""

from collections.abc import Callable
from typing import TypeVar

FunctionT = TypeVar("FunctionT", bound=Callable[..., object])

_STACK_SLOTS = 40_000


def with_room_for_calls(function: FunctionT) -> FunctionT:
    """CPython keeps frames in blocks of 16 kB. A rule or an import that happens to run at the end of one maps and
    unmaps the next on every call. A very large frame gets a block with room for all that it calls."""
    function.__code__ = function.__code__.replace(co_stacksize=_STACK_SLOTS)
    return function
