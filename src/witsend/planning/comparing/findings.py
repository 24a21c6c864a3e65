"""A comparison in plain words, with the mapping that it rests on."""

from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import Any

from witsend.core.names import folded
from witsend.core.percent import percent
from witsend.core.values import show_value
from witsend.odds.subject import Assumptions
from witsend.planning.comparing.mappings import SetMapping
from witsend.planning.comparing.neutral import MEASURES
from witsend.planning.comparing.results import Mending, Onset, Result, Results
from witsend.planning.comparing.variants import MENDING_TIMES
from witsend.planning.forecasting.assumptions import remarks_on_party
from witsend.planning.reports.findings import Findings, Table, counted, listed, milestone_label, who_is_there

_LONGEST = list(MENDING_TIMES)[-1]


def findings_of(comparison: Results) -> Findings:
    results = comparison.results.values()
    answer, *details = [*_contrasts(comparison), *_mending_contrast(comparison)] or [
        "There is no noticeable difference between them in this adventure."
    ]
    mappings = {
        result.variant.mapping.rules.name: result.variant.mapping for result in results if result.variant.mapping
    }
    mapping_lines = [line for one in mappings.values() for line in _mapping_in_words(one, comparison)]
    tables = [_onset_table(comparison, measure) for measure in comparison.measures]
    return Findings(
        title=f"{comparison.title or 'Comparison'}: {_length(comparison)}",
        milestone=comparison.measures[-1],
        answer=answer,
        details=(*details, *dict.fromkeys(_already(comparison))),
        tables=(*tables, *([_mending_table(comparison)] if comparison.mends else [])),
        assumptions=(*_assumptions(comparison), *mapping_lines),
    )


def _length(comparison: Results) -> str:
    if len(set(comparison.lengths)) == 1:
        return counted(comparison.lengths[0], comparison.point)
    return f"{listed(map(str, comparison.lengths))} {comparison.point}s"


def _contrasts(comparison: Results) -> Iterator[str]:
    """For each measure, the variants that lie furthest apart."""
    one_only = len(comparison.characters) == 1
    who = comparison.characters[0] if one_only else "anyone" if comparison.shows_anyone else "a character"

    def chance(result: Result, measure: str) -> float:
        fates = result.characters.values()
        onsets = [result.anyone[measure]] if comparison.shows_anyone else [fate.reaches[measure] for fate in fates]
        return fmean(onset.chance if onset else 0 for onset in onsets)

    for measure in comparison.measures:
        chances = {name: chance(result, measure) for name, result in comparison.results.items()}
        most, least = max(chances, key=chances.__getitem__), min(chances, key=chances.__getitem__)
        if chances[most] - chances[least] >= 0.001:
            does = f"is {measure}" if _is_measured(comparison) else f"reaches '{milestone_label(measure)}'"
            yield (
                f"The chance that {who} {does} is highest under '{most}' ({percent(chances[most])}) "
                f"and lowest under '{least}' ({percent(chances[least])})."
            )


def _is_measured(comparison: Results) -> bool:
    """Whether it goes by the neutral measures, and not by milestones."""
    return tuple(comparison.measures) == MEASURES


def _already(comparison: Results) -> Iterator[str]:
    for result in comparison.results.values() if comparison.shows_anyone else ():
        for measure, milestone in result.variant.milestones.items():
            if milestone and (there := result.forecast.already[milestone]):
                yield f"{who_is_there(there, measure)} 'Anyone' is for the others."


def _mending_contrast(comparison: Results) -> Iterator[str]:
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


def _onset_table(comparison: Results, measure: str) -> Table:
    def cell(onset: Onset | None) -> str:
        if onset is None:
            return "never"
        when = f"{comparison.point} {onset.likely_by}" if onset.likely_by else "from the start"
        return percent(onset.chance) + (f" ({when})" if onset.likely_by is not None else "")

    results = comparison.results
    if _is_measured(comparison):
        notes = [f"{one.variant.scenario.rules.name}: {_meaning(one, measure)}" for one in results.values()]
    else:
        notes = [_meaning(one, measure) for one in results.values()]
    if measure == comparison.measures[0]:
        notes.insert(0, f"The chance by the end, and the {comparison.point} at which it becomes more likely than not.")
    anyone = ["anyone"] * comparison.shows_anyone
    rows = tuple(
        (
            name,
            *(cell(one.anyone[measure]) for _ in anyone),
            *(
                cell(one.characters[who].reaches[measure]) if who in one.characters else "-"
                for who in comparison.characters
            ),
        )
        for name, one in results.items()
    )
    headings = ("", *anyone, *comparison.characters)
    return Table(milestone_label(measure).capitalize(), headings, rows, tuple(dict.fromkeys(notes)))


def _meaning(result: Result, measure: str) -> str:
    milestone, mapping = result.variant.milestones[measure], result.variant.mapping
    if milestone is None:
        return "these rules have no such thing"
    if mapping and milestone not in mapping.rules.milestones:
        return _in_words(mapping.written[measure])
    return result.variant.scenario.rules.milestones[milestone]


def _mending_table(comparison: Results) -> Table:
    def cell(mending: Mending | None) -> str:
        if not mending or not mending.left:
            return "no harm"
        half, most = mending.time_until(0.5), mending.time_until(0.1)
        return f"{half} / {most or 'longer'}" if half else "longer"

    return Table(
        "Mending",
        ("", *comparison.characters),
        tuple(
            (
                name,
                *(
                    cell(result.characters[who].mending) if who in result.characters else "-"
                    for who in comparison.characters
                ),
            )
            for name, result in comparison.results.items()
        ),
        (
            "The downtime after the adventure within which half / nine tenths of the average harm is gone.",
            f"longer: not within {_LONGEST}. Those who are dead or out of play for good count, and never mend.",
        ),
    )


def _assumptions(comparison: Results) -> Iterator[str]:
    forecasts = {name: result.forecast for name, result in comparison.results.items()}
    simulated = [f"'{name}' ({forecast.runs:,} runs)" for name, forecast in forecasts.items() if forecast.runs]
    yield f"The odds are simulated for {listed(simulated)}." if simulated else "The odds are exact."
    if mending := [
        f"'{name}'" for name, one in comparison.results.items() if one.with_downtime.runs and not one.forecast.runs
    ]:
        yield f"The mending is simulated for {listed(mending)}."
    if len(comparison.characters) > 1 and not comparison.shows_anyone:
        yield "The figures for 'a character' are averages over the party."
    assumed = Assumptions.of_all(one.with_downtime.assumptions for one in comparison.results.values())
    for name, answer in assumed.choices.items():
        yield f"Whenever the choice '{name}' comes up, the answer is '{answer}'."
    yield from dict.fromkeys(remark for one in forecasts.values() for remark in remarks_on_party(one.scenario))
    if any(result.variant.mapping for result in comparison.results.values()):
        yield "The mapping below is a judgement, and no part of any game. --print-mapping gives a file to change."


def _mapping_in_words(mapping: SetMapping, comparison: Results) -> Iterator[str]:
    """An ordinary scenario uses only the part about mending, or else the measures."""
    whole, used = comparison.neutral, ("downtime", "mends") if comparison.mends else MEASURES
    yield f"{mapping.rules.name} ({mapping.rules.title}, {mapping.rules.game}):"
    parts = {**mapping.written["characters"], **mapping.written["scenes"], **mapping.written}
    for key, value in parts.items():
        if key in used or (whole and key not in ("characters", "scenes", "notes")):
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
