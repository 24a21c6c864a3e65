"""Several stories as variations of one program."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from msgspec import structs

from witsend.odds.story.moves import Move
from witsend.odds.story.program import Changes, Instruction, Play, Program
from witsend.odds.story.story import Character
from witsend.odds.story.walk import Variation
from witsend.odds.tracing.varying import NotAlike, merged


def as_variations(programs: Sequence[Program], *, merging: bool) -> tuple[Program, list[Changes]]:
    """The first, and how each differs from it. Their instructions must be at the same places.

    With `merging`, events that differ only in a number become variants of one event, which has a stand-in for it.
    """
    usual, changes = list(programs[0].instructions), [dict[int, Instruction | None]() for _ in programs]
    for place, alike in enumerate(zip(*(program.instructions for program in programs), strict=True)):
        differing = [number for number, instruction in enumerate(alike) if instruction != alike[0]]
        if differing and merging and isinstance(alike[0], Play):
            alike, differing = _as_variants(alike), list(range(1, len(alike)))
        usual[place] = alike[0]
        for number in differing:
            changes[number][place] = alike[number]
    return structs.replace(programs[0], instructions=usual), [*changes]


def without_each_step(party: tuple[Character, ...], program: Program) -> list[Variation]:
    """The program as it is, and then with each step in turn left out."""
    left_out: list[dict[int, None]] = [{} for _ in range(len(program.steps) + 1)]
    for place, instruction in enumerate(program.instructions):
        if isinstance(instruction, Play) and instruction.number:
            left_out[instruction.number][place] = None
    return [Variation(party, changes) for changes in left_out]


def _as_variants(plays: Sequence[Play]) -> tuple[Play, ...]:
    moves, waits = _merged_by_seat([play.moves for play in plays]), _merged_by_seat([p.if_not_picked for p in plays])
    return tuple(structs.replace(play, moves=moves[n], if_not_picked=waits[n]) for n, play in enumerate(plays))


def _merged_by_seat(by_variation: Sequence[tuple[Move, ...]]) -> list[tuple[Move, ...]]:
    merged_once = cache(_merged)  # so that seats with the same move get the same steps
    by_seat = [merged_once(alike) for alike in zip(*by_variation, strict=True)]
    return [tuple(alike[number] for alike in by_seat) for number in range(len(by_variation))]


def _merged(moves: Sequence[Move]) -> Sequence[Move]:
    if len({*moves}) > 1 and len({(move.when, move.chance) for move in moves}) == 1:
        with suppress(NotAlike):
            steps, otherwise = merged([(move.steps, move.otherwise) for move in moves])
            return [
                structs.replace(move, steps=steps, otherwise=otherwise, variant=number)
                for number, move in enumerate(moves)
            ]
    return moves
