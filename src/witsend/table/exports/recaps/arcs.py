"""What became of each character, as one viewer saw it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from msgspec import Struct

from witsend.core.errors import Refused
from witsend.core.facts import Afflicted, Condition
from witsend.core.names import capitalised
from witsend.table.state.current import Character, Standing, State
from witsend.table.state.results import Account, band_of, conditions_of
from witsend.table.views.tellings import net_changes


class Mark(Struct, frozen=True):
    """A scar, or something else that a character is still under."""

    name: str
    cause: str
    """The event and its chapter. Empty if the viewer did not see it happen."""


class Arc(Struct, frozen=True):
    character: str
    bands: list[str]
    """Where they began, the worst that they came to, and where they are now."""
    severity: int
    numbers: str
    """'SP 12 to 7, LSP 0 to 2'."""
    marks: list[Mark]


class ArcTracker:
    """Follows one character through the accounts that a viewer was given, oldest first."""

    def __init__(self, state: State, character: Character) -> None:
        self._state, self._character = state, character
        self._accounts: list[Account] = []
        self._in_force: set[str] = set()
        self._causes: defaultdict[tuple[str, int], list[str]] = defaultdict(list)

    def start_again(self) -> None:
        """The arc begins here. What caused their scars is still known."""
        self._accounts = []

    def follow(self, account: Account, cause: str) -> list[str]:
        """Returns what is newly in force, the only sign of what the rules hold in the mind, such as a madness."""
        self._accounts.append(account)
        before, self._in_force = self._in_force, {one.name for one in account.in_force}
        begun = [one for one in account.in_force if one.name not in before]
        lasting = [fact.condition for fact in account.facts if isinstance(fact, Afflicted) and fact.condition.lasting]
        for one in (*begun, *lasting):
            self._causes[one.name, one.since].append(cause)
        implied = self._implied_by(account.counters)[1] if begun else ()
        return [one.name for one in begun if one.name not in implied]

    def arc(self, standing: Standing, *, with_numbers: bool) -> Arc:
        now, counters = band_of(self._state, self._character, standing), self._state.rules.counters_of(standing.mind)
        bands = [now.name]
        if self._accounts:
            worst = max(self._accounts, key=lambda account: self._implied_by(account.counters)[0])
            was_worse = self._implied_by(worst.counters)[0] > now.severity
            bands = [self._accounts[0].band_before, *([worst.band] if was_worse else ()), now.name]
        numbers = ", ".join(self._numbers(counters)) if with_numbers else ""
        marks = self._marks(standing, self._implied_by(counters)[1])
        return Arc(self._character.name, [band for band, _ in groupby(bands)], now.severity, numbers, marks)

    def _implied_by(self, counters: dict[str, int]) -> tuple[int, set[str]]:
        """The severity of the band and the conditions that follow from these counters alone. The band tells those."""
        rules, sheet = self._state.rules, self._character.sheet
        with suppress(Refused):  # the sheet has changed since
            mind = rules.override(
                sheet, rules.fresh_mind(sheet), {name: counters[name] for name in rules.counters if name in counters}
            )
            return rules.band(sheet, mind).severity, {
                one.name for one in rules.conditions(sheet, self._state.options, mind)
            }
        return 0, set()

    def _numbers(self, now: dict[str, int]) -> Iterator[str]:
        first = self._accounts[0] if self._accounts else None
        moved = net_changes(first.facts) if first else {}
        for counter, value in now.items():
            start = first.counters.get(counter, 0) - moved.get(counter, 0) if first else value
            label = self._state.rules.counter_field(counter).label
            if start != value:
                yield f"{label} {start} to {value}"
            elif counter in self._state.rules.counters:
                yield f"{label} {value}"

    def _marks(self, standing: Standing, implied: set[str]) -> list[Mark]:
        """Of several of one kind that the log cannot tell apart, the newest gets the latest cause."""
        causes = {key: list(told) for key, told in self._causes.items()}
        marks = []
        for one in reversed(conditions_of(self._state, self._character, standing)):
            if one.seconds is None and one.name not in implied:
                told = causes.get((one.name, one.since))
                marks.append(Mark(_called(one), told.pop() if told else ""))
        return marks[::-1]


def _called(condition: Condition) -> str:
    return capitalised(f"{condition.name}: {condition.called}" if condition.called else condition.name)
