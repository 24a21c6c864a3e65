"""Several stories as variations of one program."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import structs

from witsend.odds.story.moves import Move
from witsend.odds.story.program import Changes, Instruction, Play, Program
from witsend.odds.tracing.varying import NotAlike, merged


def as_variations(programs: Sequence[Program], *, merging: bool) -> tuple[Program, list[Changes]]:
    """The first, and how each differs from it. Their instructions must be at the same places.

    With `merging`, events that differ only in a number become variants of one event, which has a stand-in for it.
    """
    usual, changes = list(programs[0].instructions), [dict[int, Instruction | None]() for _ in programs]
    for place, alike in enumerate(zip(*(program.instructions for program in programs), strict=True)):
        differing = [number for number, instruction in enumerate(alike) if instruction != alike[0]]
        if differing and merging and isinstance(alike[0], Play):
            alike, differing = tuple(_as_variants(alike)), list(range(1, len(alike)))
        usual[place] = alike[0]
        for number in differing:
            changes[number][place] = alike[number]
    return structs.replace(programs[0], instructions=usual), [*changes]


def _as_variants(plays: Sequence[Play]) -> Iterator[Play]:
    moves, if_not_picked = (
        [_merged(alike) for alike in zip(*by_play, strict=True)]
        for by_play in ([play.moves for play in plays], [play.if_not_picked for play in plays])
    )
    for number, play in enumerate(plays):
        own = [tuple(seat[number] for seat in seats) for seats in (moves, if_not_picked)]
        yield structs.replace(play, moves=own[0], if_not_picked=own[1])


def _merged(moves: Sequence[Move]) -> Sequence[Move]:
    if len({*moves}) > 1 and len({(move.when, move.chance) for move in moves}) == 1:
        with suppress(NotAlike):
            steps, otherwise = merged([(move.steps, move.otherwise) for move in moves])
            return [
                structs.replace(move, steps=steps, otherwise=otherwise, variant=number)
                for number, move in enumerate(moves)
            ]
    return moves
