"""The odds worked out the slow and obvious way, by `play` along every path of the dice, to check the engine against."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from witsend.core.dice import chances
from witsend.core.facts import Answer, Chosen, Reached, Rolled, Tallied
from witsend.core.play import ChoiceWanted, Question, play
from witsend.core.steps import Mind, Steps
from witsend.odds.character import exact_odds, simulated_odds
from witsend.odds.figures import Odds
from witsend.odds.subject import Optimisations, Subject
from witsend.odds.workings import Workings

_RUNS = 4_000


class _Path(NamedTuple):
    """Paths that have come to the same point are followed as one."""

    mind: Mind
    reached: frozenset[str]
    steps: Steps = ()
    answered: tuple[Answer, ...] = ()
    """What the first of the steps has been told so far."""


def slow_odds(subject: Subject, mind: Mind, events: Sequence[Steps], least: float = 1e-9) -> Odds:
    """After these events, one after another. A path is dropped once its chance is under `least`."""
    rules = subject.rules
    ended = {_Path(mind, frozenset(rules.milestones_at(subject.setting.sheet, mind))): 1.0}
    dropped, tallies = 0.0, dict.fromkeys(rules.tallies, 0.0)
    for steps in events:
        waiting, ended = {path._replace(steps=steps): chance for path, chance in ended.items()}, defaultdict(float)
        while waiting:
            paths, waiting = waiting, defaultdict(float)
            for path, chance in paths.items():
                if chance < least:
                    dropped += chance
                    continue
                for later, its_chance in _continued(subject, path, chance, tallies):
                    (waiting if later.steps else ended)[later] += its_chance

    final: dict[str, dict[int, float]] = {name: defaultdict(float) for name in rules.counters}
    for path, chance in ended.items():
        for name, its_values in final.items():
            its_values[getattr(path.mind, name)] += chance
    ever = {name: sum(chance for path, chance in ended.items() if name in path.reached) for name in rules.milestones}
    return Odds(final, ever, tallies, dropped, {})


def disagreements(subject: Subject, mind: Mind, events: Sequence[Steps], least: float = 1e-9) -> Iterator[str]:
    """Where the engine differs from `slow_odds`: with all optimisations, without each, with none, and simulating."""
    subject = structs.replace(subject, refuses=True)
    expected, switches = slow_odds(subject, mind, events, least), Optimisations.__struct_fields__
    for left_out in [(), *((name,) for name in switches), switches]:
        chain = Workings(
            structs.replace(Optimisations.suited_to(subject.rules), **dict.fromkeys(left_out, False))
        ).chain(subject)
        found = exact_odds(chain, mind, events, least)
        yield from _differences(f"The exact odds{' without ' * bool(left_out)}{', '.join(left_out)}", found, expected)
    yield from _differences("A simulation", simulated_odds(Workings().chain(subject), mind, events, _RUNS), expected)


def _continued(subject: Subject, path: _Path, chance: float, tallies: dict[str, float]) -> list[tuple[_Path, float]]:
    """Played to its end, or else to its next question, with each answer to that. It adds to the tallies."""
    played = play(subject.rules, subject.setting, path.mind, path.steps, lambda _: None, path.answered)
    reached = path.reached.union(fact.milestone for fact in played.facts if isinstance(fact, Reached))
    for fact in played.facts:
        if isinstance(fact, Tallied):
            tallies[fact.tally] += chance * fact.amount
    if not (pause := played.pause):
        return [(_Path(played.mind, reached), chance)]
    return [
        (_Path(played.mind, reached, pause.steps, (*pause.answered, answer)), chance * its_chance)
        for answer, its_chance in _answers(subject, pause.question)
    ]


def _answers(subject: Subject, question: Question) -> list[tuple[Answer, float]]:
    if isinstance(question, ChoiceWanted):
        choice = question.choice
        answer = choice.answer_for(subject.choices.get(choice.name)) or choice.answer_for(choice.assumed)
        return [(Chosen(choice.name, answer or choice.assumed), 1.0)]
    return [(Rolled(question.purpose, question.dice, total), chance) for total, chance in chances(question.dice)]


def _differences(method: str, found: Odds, expected: Odds) -> Iterator[str]:
    slack = found.error_bound + expected.error_bound + 1e-12
    pairs = {f"the chance of {name}": (found.ever[name], chance) for name, chance in expected.ever.items()}
    for name, values in expected.final.items():
        for value in sorted({*values, *found.final[name]}):
            pairs[f"the chance that {name} is {value}"] = found.final[name].get(value, 0.0), values.get(value, 0.0)
    for what, (ours, true) in pairs.items():
        # Five standard deviations, and a few runs more for the rare outcomes to which that does not apply.
        noise = 5 * math.sqrt(abs(true * (1 - true)) / found.runs) + 3 / found.runs if found.runs else 0
        if abs(ours - true) > slack + noise:
            yield f"{method}: {what} is {ours:.9g}, where play along every path gives {true:.9g}."
    for name, true in expected.tallies.items():
        # What a dropped path would have tallied is not known, so this is a rough bound.
        if not found.runs and not math.isclose(found.tallies[name], true, abs_tol=1_000 * slack):
            yield f"{method}: {name} is {found.tallies[name]:.9g}, where play along every path gives {true:.9g}."
