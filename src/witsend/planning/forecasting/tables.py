"""The tables of a forecast's report."""

from collections.abc import Iterator

from witsend.core.percent import percent
from witsend.odds.figures import Spread
from witsend.planning.forecasting.results import Figures
from witsend.planning.reports.findings import Table, milestone_label

BAND = (0.05, 0.95)
"""The quantiles between which a counter ends 9 times in 10."""

_MOST_HEADCOUNTS = 4
_ALREADY = "already"


def milestone_table(forecast: Figures) -> Iterator[Table]:
    """One table, or none if the rules have no milestones."""
    meanings, party, size = forecast.scenario.rules.milestones, forecast.party, len(forecast.scenario.party)
    rows = [
        (name, *(_ALREADY if name in forecast.already[one] else percent(standing.ever[one]) for one in meanings))
        for name, standing in forecast.standings(-1).items()
    ]
    notes = [f"{milestone_label(name)}: {meaning}" for name, meaning in meanings.items()]
    if size > 1:
        everyone_is = [name for name, there in forecast.already.items() if len(there) == size]
        rows.append(("anyone", *(_ALREADY if name in everyone_is else percent(party.newly[name]) for name in meanings)))
        rows += [
            (f"at least {count}", *(percent(party.at_least[name][count]) for name in meanings))
            for count in range(2, min(size, _MOST_HEADCOUNTS + 1))
        ]
        rows.append(("everyone", *map(percent, party.everyone.values())))
        if any(forecast.already.values()):
            notes.append("anyone: of those who are not there already. The rows below it count them in")
    if meanings:
        yield Table(
            "Chance of reaching each milestone", ("", *map(milestone_label, meanings)), tuple(rows), tuple(notes)
        )


def branch_table(forecast: Figures, milestone: str) -> Iterator[Table]:
    """One table, or none for a story that does not branch."""
    rows = tuple(
        (
            branch.title,
            percent(branch.chance),
            *(percent(given[milestone]) if given else "-" for given in (branch.taken, branch.not_taken)),
        )
        for branch in forecast.branches.values()
    )
    if rows and milestone:
        note = f"if so, if not: the chance that anyone reaches '{milestone_label(milestone)}' by the end"
        yield Table("What each branch costs", ("", "happens", "if so", "if not"), rows, (note,))


def counter_table(forecast: Figures) -> Table:
    rules, starts, ends = forecast.scenario.rules, forecast.standings(0), forecast.standings(-1)
    tallies = [name for name, total in forecast.party.tallies.items() if total]
    headings = [""]
    for field in rules.counter_fields().values():
        headings += [f"{field.label} now", "at the end"]
    rows = [
        (
            name,
            *(_in_words(standing.counters[counter]) for counter in rules.counters for standing in (starts[name], end)),
            *(f"{end.tallies[tally]:.2f}" for tally in tallies),
        )
        for name, end in ends.items()
    ]
    return Table(
        "Where they end up",
        (*headings, *map(milestone_label, tallies)),
        tuple(rows),
        (
            "at the end: the median, and the range in which it lies at least 9 times in 10",
            *(f"{milestone_label(name)}: {rules.tallies[name].lower()}, on average" for name in tallies),
        ),
    )


def group_tables(forecast: Figures) -> Iterator[Table]:
    """One for each group of counters, such as Bonds, in which anything is likely to move."""
    rules, ends = forecast.scenario.rules, forecast.standings(-1)
    for group, about in rules.counter_groups.items():
        rows = tuple(
            (f"{name}: {key.removeprefix(f'{group} ')}", _in_words(spread), _in_words(ends[name].counters[key]))
            for name, start in forecast.standings(0).items()
            for key, spread in start.counters.items()
            if key.startswith(f"{group} ")
        )
        if any(now != later for _, now, later in rows):
            yield Table(f"Where they end up: {about.label or group}", ("", "now", "at the end"), rows)


def _in_words(spread: Spread) -> str:
    low, high = map(spread.quantile, BAND)
    return f"{spread.quantile(0.5)}" + (f" ({low} to {high})" if low < high else "")
