"""A forecast in plain words."""

from collections.abc import Iterator

from msgspec import Struct

from witsend.core.names import capitalised
from witsend.core.percent import percent
from witsend.planning.forecasting.assumptions import assumptions_of
from witsend.planning.forecasting.results import Branch, Figures
from witsend.planning.forecasting.tables import branch_table, counter_table, group_tables, milestone_table
from witsend.planning.reports.findings import Findings, counted, listed, milestone_label, who_is_there
from witsend.planning.scenario.model import Scenario

_WORTH_LEADING_WITH = 0.05
_NEGLIGIBLE = 1e-5
_MOST_BRANCHES_IN_WORDS = 3
_SUBJECTS = ("they", "he", "she", "it", "we", "you", "someone", "somebody", "nobody", "everyone")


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


class ForecastFindings(Findings, frozen=True, kw_only=True):
    most_damaging: Damage | None


def findings_of(forecast: Figures, milestone: str = "") -> ForecastFindings:
    scenario = forecast.scenario
    milestone = milestone or leading_milestone(forecast)
    damage = _most_damaging(forecast, milestone)
    details = (_who_is_at_risk, _costliest_branches, _at_worst) if milestone else ()
    return ForecastFindings(
        title=f"{scenario.title or 'Forecast'}: {counted(forecast.length, 'step')}, {scenario.rules.title}",
        milestone=milestone,
        answer=_answer(forecast, milestone) if milestone else "These rules have no milestones, only counters.",
        details=(
            *(sentence for detail in details for sentence in detail(forecast, milestone)),
            _damage_in_words(scenario, damage, milestone),
        ),
        most_damaging=damage,
        tables=(
            *milestone_table(forecast),
            *branch_table(forecast, milestone),
            counter_table(forecast),
            *group_tables(forecast),
        ),
        assumptions=assumptions_of(forecast),
    )


def leading_milestone(forecast: Figures) -> str:
    """The one that the adventure stops at, or else the worst that is a real risk. Empty if the rules have none."""
    adventure, risks = forecast.scenario.adventure, forecast.party.newly
    real = [name for name, chance in risks.items() if chance >= _WORTH_LEADING_WITH]
    # Of equal risks, such as none at all, one that somebody has yet to reach.
    likeliest = max(risks, key=lambda name: (risks[name], -len(forecast.already[name])), default="")
    return adventure.stop_at or (real[-1] if real else likeliest)


def _answer(forecast: Figures, milestone: str) -> str:
    there, meaning = forecast.already[milestone], forecast.scenario.rules.milestones[milestone]
    others, opening = [name for name in forecast.scenario.names if name not in there], capitalised(meaning)
    if not others:
        return f"{opening}: {who_is_there(there, milestone)}"
    who = others[0] if len(others) == 1 else "someone else" if there else "someone"
    answer = f"{opening}: the chance that it happens to {who} is {_chance(forecast, forecast.newly(milestone))}."
    return f"{answer} {who_is_there(there, milestone)}" if there else answer


def _chance(forecast: Figures, chance: float) -> str:
    if forecast.runs:
        return f"about {percent(chance)} ({' to '.join(map(percent, forecast.interval(chance)))})"
    return percent(chance)


def _who_is_at_risk(forecast: Figures, milestone: str) -> Iterator[str]:
    standings = forecast.standings(-1).items()
    risks = {name: one.ever[milestone] for name, one in standings if name not in forecast.already[milestone]}
    if len(set(map(percent, risks.values()))) > 1:
        most, least = max(risks, key=risks.__getitem__), min(risks, key=risks.__getitem__)
        yield f"{most} is most at risk ({percent(risks[most])}), and {least} least ({percent(risks[least])})."


def _at_worst(forecast: Figures, milestone: str) -> Iterator[str]:
    meanings = forecast.scenario.rules.milestones
    if (worst := list(meanings)[-1]) != milestone and forecast.newly(worst):
        yield f"At worst, {meanings[worst]}: {_chance(forecast, forecast.newly(worst))}."


def _costliest_branches(forecast: Figures, milestone: str) -> Iterator[str]:
    """The labelled ones that make the most difference, in the order of the story."""

    def difference(branch: Branch) -> float:
        return abs(branch.taken[milestone] - branch.not_taken[milestone])

    # The two ways of a one_of have the same figures the other way round, so only the first is kept.
    by_figures: dict[frozenset[str], Branch] = {}
    for branch in forecast.branches.values():
        if branch.label and branch.taken and branch.not_taken:
            by_figures.setdefault(
                frozenset(map(percent, (branch.taken[milestone], branch.not_taken[milestone]))), branch
            )
    branches = [branch for figures, branch in by_figures.items() if len(figures) > 1]
    costliest = sorted(branches, key=difference, reverse=True)[:_MOST_BRANCHES_IN_WORDS]
    for branch in sorted(costliest, key=branches.index):
        taken, not_taken = percent(branch.taken[milestone]), percent(branch.not_taken[milestone])
        first_word, _, rest = branch.label.partition(" ")
        if rest and first_word.lower() in _SUBJECTS:
            yield f"If {first_word.lower()} {rest}, {taken}; if not, {not_taken}."
        else:
            yield f"If it comes to '{branch.label}', {taken}; if not, {not_taken}."


def _most_damaging(forecast: Figures, milestone: str) -> Damage | None:
    """The step that adds most to the chance of the milestone or, if none adds to it, moves a counter furthest."""
    scenario, steps = forecast.scenario, range(forecast.length + 1)
    numbers: dict[str, list[int]] = {}
    for number, step in enumerate(scenario.steps, 1):
        numbers.setdefault(step.key, []).append(number)

    def added(key: str, by_step: list[float]) -> float:
        return sum(by_step[number] - by_step[number - 1] for number in numbers[key])

    def harm(counter: str) -> list[float]:
        scale = scenario.harm_direction(counter) / len(scenario.party)
        return [scale * sum(one.counters[counter].mean for one in forecast.standings(step).values()) for step in steps]

    risks = {name: [forecast.newly(name, step) for step in steps] for name in scenario.rules.milestones}
    harms = {counter: harm(counter) for counter in scenario.rules.counters}
    for figures in (*([risks[milestone]] if milestone else []), *harms.values()):
        rises = {key: added(key, figures) for key in numbers}
        if rises and rises[worst := max(rises, key=rises.__getitem__)] > _NEGLIGIBLE:
            return Damage(
                scenario.step(numbers[worst][0]).title,
                scenario.step(numbers[worst][0]).line,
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
        effects.append(f"moves {listed(moves)} for the average character{' each time' * (times > 1)}")
    if (points := 100 * damage.milestones.get(milestone, 0)) >= 0.05:
        in_all = " in all" * (times > 1)
        effects.append(f"adds {points:.1f} percentage points to the chance of '{milestone_label(milestone)}'{in_all}")
    return f"The most damaging step is {damage.label}, {where}." + (f" It {', and '.join(effects)}." if effects else "")
