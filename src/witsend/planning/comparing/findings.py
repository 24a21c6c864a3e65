"""A comparison in plain words, with the mapping that it rests on."""

from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import TYPE_CHECKING, Any

from witsend.core.names import folded
from witsend.core.percent import percent
from witsend.core.values import show_value
from witsend.odds.turns import Assumptions
from witsend.planning.comparing.mappings import SetMapping
from witsend.planning.comparing.variants import MENDING_TIMES
from witsend.planning.forecasting.findings import Findings, Table, counted, milestone_label

if TYPE_CHECKING:
    from witsend.planning.comparing.compare import Comparison, Mending, Onset, Result

_LONGEST = list(MENDING_TIMES)[-1]


def findings_of(comparison: "Comparison") -> Findings:
    results = comparison.results.values()
    answer, *details = [*_contrasts(comparison), *_mending_contrast(comparison)] or [
        "There is no noticeable difference between them in this adventure."
    ]
    mappings = {result.side.mapping.rules.name: result.side.mapping for result in results if result.side.mapping}
    mapping_lines = [line for one in mappings.values() for line in _mapping_in_words(one, comparison.neutral)]
    tables = [_onset_table(comparison, measure) for measure in comparison.measures]
    return Findings(
        title=f"{comparison.title or 'Comparison'}: {counted(comparison.length, comparison.point)}",
        milestone=comparison.measures[-1],
        answer=answer,
        details=tuple(details),
        most_damaging=None,
        tables=(*tables, *([_mending_table(comparison)] if mappings else [])),
        assumptions=(*_assumptions(comparison), *mapping_lines),
    )


def _contrasts(comparison: "Comparison") -> Iterator[str]:
    """For each measure, the sides that lie furthest apart."""
    who = comparison.characters[0] if len(comparison.characters) == 1 else "a character"
    for measure in comparison.measures:
        chances = {
            name: fmean(onset.chance if (onset := fate.reaches[measure]) else 0 for fate in result.characters.values())
            for name, result in comparison.results.items()
        }
        most, least = max(chances, key=chances.__getitem__), min(chances, key=chances.__getitem__)
        if chances[most] - chances[least] >= 0.001:
            does = f"is {measure}" if comparison.neutral else f"reaches '{milestone_label(measure)}'"
            yield (
                f"The chance that {who} {does} is highest under '{most}' ({percent(chances[most])}) "
                f"and lowest under '{least}' ({percent(chances[least])})."
            )


def _mending_contrast(comparison: "Comparison") -> Iterator[str]:
    left = {
        name: [fmean(mending.left[time] for mending in harmed) for time in MENDING_TIMES]
        for name, result in comparison.results.items()
        if (harmed := [fate.mending for fate in result.characters.values() if fate.mending and fate.mending.left])
    }
    if left and (whole := [f"'{name}'" for name in comparison.results if name not in left]):
        yield f"Under {' and '.join(whole)}, no harm is left to mend when the adventure ends."
    elif left:
        quickest, slowest = (pick(left, key=lambda name: sum(left[name])) for pick in (min, max))
        after_a_week = [percent(1 - left[name][list(MENDING_TIMES).index("1 week")]) for name in (quickest, slowest)]
        if sum(left[slowest]) - sum(left[quickest]) >= 0.01:
            yield (
                f"Mending is quickest under '{quickest}' ({after_a_week[0]} of the harm is gone in a week) "
                f"and slowest under '{slowest}' ({after_a_week[1]})."
            )


def _onset_table(comparison: "Comparison", measure: str) -> Table:
    def cell(onset: "Onset | None") -> str:
        if onset is None:
            return "never"
        when = f"{comparison.point} {onset.likely_by}" if onset.likely_by else "from the start"
        return percent(onset.chance) + (f" ({when})" if onset.likely_by is not None else "")

    results = comparison.results
    if comparison.neutral:
        notes = [f"{one.side.scenario.rules.name}: {_meaning(one, measure)}" for one in results.values()]
    else:
        notes = [_meaning(one, measure) for one in results.values()]
    if measure == comparison.measures[0]:
        notes.insert(0, f"The chance by the end, and the {comparison.point} at which it becomes more likely than not.")
    return Table(
        milestone_label(measure).capitalize(),
        ("", *comparison.characters),
        tuple(
            (name, *(cell(fate.reaches[measure]) for fate in one.characters.values())) for name, one in results.items()
        ),
        tuple(dict.fromkeys(notes)),
    )


def _meaning(result: "Result", measure: str) -> str:
    milestone, mapping = result.side.milestones[measure], result.side.mapping
    if milestone is None:
        return "these rules have no such thing"
    if mapping and milestone not in mapping.rules.milestones:
        return _in_words(mapping.written[measure])
    return result.side.scenario.rules.milestones[milestone]


def _mending_table(comparison: "Comparison") -> Table:
    def cell(mending: "Mending | None") -> str:
        if not mending or not mending.left:
            return "no harm"
        half, most = mending.time_until(0.5), mending.time_until(0.1)
        return f"{half} / {most or 'longer'}" if half else "longer"

    return Table(
        "Mending",
        ("", *comparison.characters),
        tuple(
            (name, *(cell(fate.mending) for fate in result.characters.values()))
            for name, result in comparison.results.items()
        ),
        (
            "The downtime after the adventure within which half / nine tenths of the average harm is gone.",
            f"longer: not within {_LONGEST}. Those who are dead or out of play for good count, and never mend.",
        ),
    )


def _assumptions(comparison: "Comparison") -> Iterator[str]:
    forecasts = {name: result.forecast for name, result in comparison.results.items()}
    simulated = [f"'{name}' ({forecast.runs:,} runs)" for name, forecast in forecasts.items() if forecast.runs]
    yield f"The odds are simulated for {' and '.join(simulated)}." if simulated else "The odds are exact."
    if len(comparison.characters) > 1:
        yield "The figures for 'a character' are averages over the party."
    assumed = Assumptions.of_all(course.assumptions for one in forecasts.values() for course in one.courses.values())
    for name, answer in assumed.choices.items():
        yield f"Whenever the choice '{name}' comes up, the answer is '{answer}'."
    if any(result.side.mapping for result in comparison.results.values()):
        yield "The mapping below is a judgement, and no part of any game. --print-mapping gives a file to change."


def _mapping_in_words(mapping: SetMapping, whole: bool) -> Iterator[str]:
    """An ordinary scenario uses only the part about mending."""
    yield f"{mapping.rules.name} ({mapping.rules.title}, {mapping.rules.game}):"
    parts = {**mapping.written["characters"], **mapping.written["scenes"], **mapping.written}
    for key, value in parts.items():
        if key in ("downtime", "mends") or (whole and key not in ("characters", "scenes", "notes")):
            yield f"  {key}: {_in_words(value)}"
    yield from (f"  {note}" for note in mapping.notes if whole)


def _in_words(written: Any) -> str:
    """Part of a mapping file, without its punctuation."""
    if isinstance(written, list | tuple):
        return "; ".join(map(_in_words, written)) or "nothing"
    if isinstance(written, Mapping):
        words = (f"{folded(key)} {_in_words(value)}".removeprefix("do ") for key, value in written.items())
        return ", ".join(words) or "the defaults"
    return show_value(written)
