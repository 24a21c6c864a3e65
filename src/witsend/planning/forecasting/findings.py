"""A forecast in plain words. The terminal and the page only lay these out."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from witsend.core.fields import given_values
from witsend.core.game_time import format_duration
from witsend.core.percent import percent
from witsend.core.values import show_values
from witsend.odds.course import Spread
from witsend.odds.turns import Assumptions
from witsend.planning.scenario.model import Scenario

if TYPE_CHECKING:
    from witsend.planning.forecasting.forecast import Forecast

BAND = (0.05, 0.95)
"""The quantiles between which a counter ends 9 times in 10."""

_WORTH_LEADING_WITH = 0.05
_NEGLIGIBLE = 1e-5


class Table(Struct, frozen=True):
    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...] = ()

    def lines(self) -> list[str]:
        """The headings and the rows, lined up for a fixed-width font."""
        rows = (self.headings, *self.rows)
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        lines = []
        for name, *cells in rows:
            padded = (" " * (width - _width(cell)) + cell for cell, width in zip(cells, widths[1:], strict=True))
            lines.append("  ".join([name + " " * (widths[0] - _width(name)), *padded]))
        return lines


def _width(text: str) -> int:
    """In columns, of which a Chinese character takes two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


class Damage(Struct, frozen=True):
    """What one written step does, added up over its repeats."""

    label: str
    line: int | None
    steps: tuple[int, ...]
    """Its numbers, with repeats written out."""
    milestones: dict[str, float]
    """What it adds to the chance of anyone reaching each."""
    counters: dict[str, float]
    """How far it moves each for the worse, on average over the party."""


class Findings(Struct, frozen=True):
    title: str
    milestone: str
    """The one that the answer is about."""
    answer: str
    details: tuple[str, ...]
    most_damaging: Damage | None
    tables: tuple[Table, ...]
    assumptions: tuple[str, ...]

    def __str__(self) -> str:
        parts = [[self.answer, *self.details], *([table.title, *table.lines(), *table.notes] for table in self.tables)]
        return "\n\n".join(map("\n".join, [*parts, ["Assumptions", *self.assumptions]]))


def findings_of(forecast: "Forecast", milestone: str = "") -> Findings:
    scenario = forecast.scenario
    milestone = milestone or _leading_milestone(forecast)
    damage = _most_damaging(forecast, milestone)
    return Findings(
        title=f"{scenario.title or 'Forecast'}: {counted(forecast.length, 'step')}, {scenario.rules.title}",
        milestone=milestone,
        answer=_answer(forecast, milestone),
        details=(*_who_and_worse(forecast, milestone), _damage_in_words(scenario, damage, milestone)),
        most_damaging=damage,
        tables=(_milestone_table(forecast), _counter_table(forecast)),
        assumptions=(_method(forecast), *_assumptions(forecast), *scenario.remarks),
    )


def milestone_label(milestone: str) -> str:
    return milestone.replace("_", " ")


def _leading_milestone(forecast: "Forecast") -> str:
    """The one that the scenario stops at, or else the worst that is a real risk."""
    risks = forecast.party.anyone
    real = [name for name, chance in risks.items() if chance >= _WORTH_LEADING_WITH]
    return forecast.scenario.stop_at or (real[-1] if real else max(risks, key=risks.__getitem__))


def _answer(forecast: "Forecast", milestone: str) -> str:
    chance, names = forecast.anyone(milestone), list(forecast.courses)
    who = names[0] if len(names) == 1 else "someone"
    meaning = forecast.scenario.rules.milestones[milestone]
    return f"{meaning[0].upper()}{meaning[1:]}: the chance that it happens to {who} is {_chance(forecast, chance)}."


def _chance(forecast: "Forecast", chance: float) -> str:
    if forecast.runs:
        return f"about {percent(chance)} ({' to '.join(map(percent, forecast.interval(chance)))})"
    return percent(chance)


def _who_and_worse(forecast: "Forecast", milestone: str) -> Iterator[str]:
    risks = {name: odds.ever[milestone] for name, odds in forecast.characters.items()}
    most, least = max(risks, key=risks.__getitem__), min(risks, key=risks.__getitem__)
    if percent(risks[most]) != percent(risks[least]):
        yield f"{most} is most at risk ({percent(risks[most])}), and {least} least ({percent(risks[least])})."
    meanings = forecast.scenario.rules.milestones
    if (worst := list(meanings)[-1]) != milestone and forecast.anyone(worst):
        yield f"At worst, {meanings[worst]}: {_chance(forecast, forecast.anyone(worst))}."


def _most_damaging(forecast: "Forecast", milestone: str) -> Damage | None:
    """The step that adds most to the chance of the milestone or, if none adds to it, moves a counter furthest."""
    scenario, steps = forecast.scenario, range(forecast.length + 1)
    numbers: dict[int, list[int]] = {}
    for number, place in enumerate(scenario.order, 1):
        numbers.setdefault(place, []).append(number)

    def added(place: int, by_step: list[float]) -> float:
        return sum(by_step[number] - by_step[number - 1] for number in numbers[place])

    def harm(counter: str) -> list[float]:
        courses = forecast.courses.values()
        scale = scenario.harm_direction(counter) / len(courses)
        return [scale * sum(course.standings[step].counters[counter].mean for course in courses) for step in steps]

    risks = {name: [forecast.anyone(name, step) for step in steps] for name in scenario.rules.milestones}
    harms = {counter: harm(counter) for counter in scenario.rules.counters}
    for figures in (risks[milestone], *harms.values()):
        rises = {place: added(place, figures) for place in numbers}
        if rises[worst := max(rises, key=rises.__getitem__)] > _NEGLIGIBLE:
            return Damage(
                scenario.steps[worst].title,
                scenario.steps[worst].line,
                tuple(numbers[worst]),
                {name: max(0.0, added(worst, by_step)) for name, by_step in risks.items()},
                {counter: added(worst, by_step) for counter, by_step in harms.items()},
            )
    return None


def _damage_in_words(scenario: Scenario, damage: Damage | None, milestone: str) -> str:
    if damage is None:
        return "No step does any damage."
    first, times = damage.steps[0], len(damage.steps)
    where = f"at step {first}" if times == 1 else f"{times} times from step {first} on"
    effects = []
    moves = [
        f"{field.label} by {scenario.harm_direction(name) * damage.counters[name] / times:+.1f}"
        for name, field in scenario.rules.counter_fields().items()
        if damage.counters[name] / times >= 0.05
    ]
    if moves:
        effects.append(f"moves {' and '.join(moves)} for the average character{' each time' * (times > 1)}")
    if (points := 100 * damage.milestones[milestone]) >= 0.05:
        in_all = " in all" * (times > 1)
        effects.append(f"adds {points:.1f} percentage points to the chance of '{milestone_label(milestone)}'{in_all}")
    return f"The most damaging step is {damage.label}, {where}." + (f" It {', and '.join(effects)}." if effects else "")


def _milestone_table(forecast: "Forecast") -> Table:
    meanings = forecast.scenario.rules.milestones
    rows = [(name, odds.ever) for name, odds in forecast.characters.items()]
    if len(rows) > 1:
        rows += [("anyone", forecast.party.anyone), ("everyone", forecast.party.everyone)]
    return Table(
        "Chance of reaching each milestone",
        ("", *map(milestone_label, meanings)),
        tuple((name, *map(percent, chances.values())) for name, chances in rows),
        tuple(f"{milestone_label(name)}: {meaning}" for name, meaning in meanings.items()),
    )


def _counter_table(forecast: "Forecast") -> Table:
    rules = forecast.scenario.rules
    tallies = [name for name, total in forecast.party.tallies.items() if total]
    headings = [""]
    for field in rules.counter_fields().values():
        headings += [f"{field.label} now", "at the end"]
    rows = []
    for name, course in forecast.courses.items():
        start, end, cells = course.standings[0], course.standings[-1], [name]
        for counter in rules.counters:
            cells += [_spread_in_words(start.counters[counter]), _spread_in_words(end.counters[counter])]
        rows.append((*cells, *(f"{end.tallies[tally]:.2f}" for tally in tallies)))
    return Table(
        "Where they end up",
        (*headings, *map(milestone_label, tallies)),
        tuple(rows),
        (
            "at the end: the median, and the range in which it lies at least 9 times in 10",
            *(f"{milestone_label(name)}: {rules.tallies[name].lower()}, on average" for name in tallies),
        ),
    )


def _spread_in_words(spread: Spread) -> str:
    low, high = map(spread.quantile, BAND)
    return f"{spread.quantile(0.5)}" + (f" ({low} to {high})" if low < high else "")


def _method(forecast: "Forecast") -> str:
    if forecast.runs:
        low, high = forecast.interval(0.5)
        return (
            f"The odds are simulated, from {counted(forecast.runs, 'run')} with seed {forecast.seed}. Their 95% "
            f"intervals reach at most {50 * (high - low):.1f} percentage points either way."
        )
    if not forecast.error_bound:
        return "The odds are exact."
    return f"The odds are exact, but for unlikely turns of events with a total chance of {forecast.error_bound:.1e}."


def _assumptions(forecast: "Forecast") -> Iterator[str]:
    scenario = forecast.scenario
    assumed = Assumptions.of_all(course.assumptions for course in forecast.courses.values())
    choices = {choice.name: choice for choice in scenario.rules.choices}
    for name, answer in {**scenario.choices, **assumed.choices}.items():
        meaning = f" ({dict(choices[name].options)[answer]})" if name in choices else ""
        hint = " Give another answer under 'choices'." * (name not in scenario.choices)
        yield f"Whenever the choice '{name}' comes up, the answer is '{answer}'{meaning}.{hint}"
    if options := given_values(scenario.options):
        yield f"Options: {show_values(options)}."
    if scenario.tables:
        yield f"The campaign's own tables are used: {', '.join(table.name for table in scenario.tables)}."
    if scenario.ruled_out:
        yield f"Table rows on these topics are rolled again: {', '.join(scenario.ruled_out)}."
    gap = scenario.gap
    yield (
        f"Everyone waits {format_duration(gap)} after each step, with no rest."
        if gap
        else "No time passes between steps."
    )
    if scenario.stop_at:
        yield f"Whoever reaches '{milestone_label(scenario.stop_at)}' is left as they are after that step."
    if assumed.refusal:
        yield f"Where play would refuse a step, as much of it is done as can be. For example: {assumed.refusal}"
    if len(scenario.party) > 1:
        yield "Characters do not affect each other."


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"
