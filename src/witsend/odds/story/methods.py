"""The engine's questions. Each is answered exactly if it can be, and otherwise by simulation."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec import structs

from witsend.core.errors import Refused
from witsend.odds.methods.exact import TooManyStates
from witsend.odds.story.compiler import compile_story
from witsend.odds.story.exact import answers as exact
from witsend.odds.story.exact.risks import exact_risks
from witsend.odds.story.exact.terms import NotExact
from witsend.odds.story.probe import Probed, probe
from witsend.odds.story.program import Program
from witsend.odds.story.results import Risks, StoryOdds, Target
from witsend.odds.story.simulation import answers as simulated
from witsend.odds.story.story import Character, Story
from witsend.odds.story.variations import as_variations, without_each_step
from witsend.odds.story.walk import Variation
from witsend.odds.story.work import Difficulty, Work
from witsend.odds.tracing.varying import VariantNeeded

MAX_SIMULATED_STEPS = 200_000
"""Variations times steps times characters."""

_FEW_STATES, _FEW_RUNS = 20_000, 4_000

T = TypeVar("T")
_Method = Callable[[Work, Difficulty], T]


def odds_of(story: Story, program: Program, work: Work, runs: int | None = None, seed: int = 0) -> StoryOdds:
    """`runs` asks for a simulation."""
    work.workings.forget_if_refused()
    story = structs.replace(story, party=_cast(story.party, program))

    def simulate(work: Work, difficulty: Difficulty) -> StoryOdds:
        return simulated.forecast(story, program, runs or simulated.usual_runs(program), seed, work, difficulty)

    probed = probe(Variation(story.party), program, work) if runs is None else Probed.unseen(program, hopeless=True)
    return _by_the_best_method(probed, work, partial(exact.forecast, story, program), simulate)


def rough_odds_of(story: Story, program: Program, work: Work) -> StoryOdds:
    """For figures that are not worth a wait: exact if the states are few, and else from a small simulation."""
    story = structs.replace(story, party=_cast(story.party, program))
    exactly = partial(exact.forecast, story, program, most_states=_FEW_STATES)
    simulate = partial(simulated.forecast, story, program, _FEW_RUNS, 0)
    return _by_the_best_method(Probed.unseen(program), work, exactly, simulate)


def risks_of(stories: Sequence[Story], target: Target, work: Work, room: Mapping[str, int]) -> Risks:
    """The target's chance in each story. They may differ in their party, chances and fields, and in the repeats of
    the steps that `room` is for."""
    programs = [compile_story(story, room) for story in stories]
    if work.workings.optimisations(stories[0].rules).symbolic_numbers:
        try:
            return _risks(stories, programs, target, work, merging=True)
        except VariantNeeded:  # a rule has kept the stand-in in a mind, where no step can give it a value
            work.workings.forget()
    return _risks(stories, programs, target, work, merging=False)


def _risks(
    stories: Sequence[Story], programs: Sequence[Program], target: Target, work: Work, *, merging: bool
) -> Risks:
    may_pass_on = any(program.may_pass_on for program in programs)
    by_sheets: dict[Hashable, list[int]] = {}
    for number, (story, program) in enumerate(zip(stories, programs, strict=True)):
        reactions = tuple(play for _, play in program.reactions)
        by_sheets.setdefault((reactions, *(one.subject.identity for one in story.party)), []).append(number)
    groups = []
    for numbers in by_sheets.values():
        numbers.sort(key=lambda number: -programs[number].ways)  # the first sets the budget for exact odds
        first, changes = as_variations([programs[number] for number in numbers], merging=merging)
        first = structs.replace(first, may_pass_on=may_pass_on)
        variations = [Variation(_cast(stories[n].party, first), own) for n, own in zip(numbers, changes, strict=True)]
        groups.append((first, variations))
    first, its_variations = groups[0]
    until = target.milestone if first.characters_are_independent else ""
    unchanged = [
        len({one.subject.identity for one in seat}) == 1 for seat in zip(*(one.party for one in stories), strict=True)
    ]
    overlap = any(unchanged) and not all(unchanged)

    def exactly(work: Work, difficulty: Difficulty) -> list[Risks]:
        tasks = [partial(exact_risks, *group, target, difficulty=difficulty) for group in groups]
        return work.share_out(tasks, overlap=overlap)

    def simulate(work: Work, difficulty: Difficulty) -> list[Risks]:
        _check_size(programs[0], len(stories))
        tasks = [
            partial(simulated.risks, *group, target, difficulty=difficulty, absorb=bool(until)) for group in groups
        ]
        return work.share_out(tasks, overlap=overlap)

    probed = probe(its_variations[len(its_variations) // 2], first, work, until)
    results = _by_the_best_method(probed, work, exactly, simulate)
    rows = {
        number: row
        for numbers, risks in zip(by_sheets.values(), results, strict=True)
        for number, row in zip(numbers, zip(risks.chances, risks.characters, strict=True), strict=True)
    }
    return Risks(
        chances=[rows[number][0] for number in sorted(rows)],
        characters=[rows[number][1] for number in sorted(rows)],
        error_bound=None if results[0].runs else max(risks.error_bound or 0.0 for risks in results),
        runs=results[0].runs,
    )


def risks_without_each_step(story: Story, program: Program, target: Target, work: Work) -> Risks:
    """The chance that any of the target's characters reaches it: with every step, and then without each in turn."""
    story = structs.replace(story, party=_cast(story.party, program))
    # Once one who counts has reached it, nothing else matters.
    absorb = program.characters_are_independent or len(target.seats) == len(story.party)

    def simulate(work: Work, difficulty: Difficulty) -> Risks:
        _check_size(program, len(program.steps))
        return simulated.risks(
            program, without_each_step(story.party, program), target, work, difficulty, absorb=absorb
        )

    probed = probe(Variation(story.party), program, work, target.milestone if absorb else "")
    return _by_the_best_method(probed, work, partial(exact.omissions, story, program, target), simulate)


def _by_the_best_method(probed: Probed, work: Work, exactly: _Method[T], simulate: _Method[T]) -> T:
    if not probed.is_hopeless:
        with suppress(NotExact, TooManyStates):
            return exactly(work, probed.difficulty)
    return simulate(structs.replace(work, method="simulated"), probed.difficulty)


def _cast(party: Sequence[Character], program: Program) -> tuple[Character, ...]:
    """The party, set to keep track of what they pass on if there can be any such thing."""
    return tuple(
        structs.replace(one, subject=structs.replace(one.subject, passes_on=program.may_pass_on)) for one in party
    )


def _check_size(program: Program, variations: int) -> None:
    if variations * len(program.steps) * len(program.names) > MAX_SIMULATED_STEPS:
        raise Refused(
            f"This adventure has to be simulated, and {variations:,} variations of it would pass the limit of "
            f"{MAX_SIMULATED_STEPS:,} steps over all characters. Try fewer values, steps or characters."
        )
