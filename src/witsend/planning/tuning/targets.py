"""What `tune` and `matters` aim at, which is a milestone and who must reach it, and the words that they share."""

from collections.abc import Iterable

from msgspec import Struct

from witsend.adventure.model import ANYONE, EVERYONE, NOBODY, PartyTest
from witsend.core.errors import Refused
from witsend.odds.methods.simulation import interval
from witsend.odds.story.results import Risks, Target
from witsend.planning.forecasting.assumptions import remarks_on_party
from witsend.planning.reports.findings import milestone_label, who_is_there
from witsend.planning.scenario.model import Scenario


class Goal(Struct, frozen=True):
    """A party test at the end of the adventure."""

    test: PartyTest
    party: tuple[str, ...]
    already: tuple[str, ...]
    """Those who have reached the milestone before the first step."""
    left_out: tuple[str, ...]
    """The same, if they alone would settle the test. It is then about the others."""

    @classmethod
    def of(cls, test: PartyTest, scenarios: Iterable[Scenario]) -> "Goal":
        """The scenarios are variations of one. Raises Refused if no adventure could change the answer."""
        first, *others = scenarios
        party = tuple(first.names)
        already = tuple(
            name for name in first.already(test.reached) if all(name in one.already(test.reached) for one in others)
        )
        if already and (already == party or test.by in already):
            there = who_is_there(list(already) if already == party else [str(test.by)], test.reached)
            raise Refused(f"{there} No step can change that, so aim at another milestone.")
        holds = test.holds({name: [test.reached] * (name in already) for name in party})
        goal = cls(test, party, already, already if holds != (test.by == NOBODY) else ())
        if isinstance(test.by, int) and test.by > len(party) - len(goal.left_out):
            raise Refused(
                f"There are not {test.by} in the party who have yet to reach '{milestone_label(test.reached)}'."
            )
        return goal

    @property
    def target(self) -> Target:
        seats = [seat for seat, name in enumerate(self.party) if self.test.counts(name) and name not in self.left_out]
        return Target(self.test.reached, tuple(seats), self.test.passing(len(self.party) - len(self.left_out)))

    @property
    def who(self) -> str:
        """Such as 'anyone', 'at least 2' or a name."""
        by, counted = self.test.by, [name for name in self.party if name not in self.left_out]
        if by in (ANYONE, EVERYONE, 1) and len(counted) == 1:
            return counted[0]
        return (
            f"at least {by}{' more' * bool(self.left_out)}"
            if isinstance(by, int)
            else f"{by}{' else' * bool(self.left_out)}"
        )

    @property
    def remarks(self) -> tuple[str, ...]:
        if not any(map(self.test.counts, self.already)):
            return ()
        how = "The figures are for the others." if self.left_out else "That counts."
        return (f"{who_is_there(list(self.already), self.test.reached)} {how}",)

    def __str__(self) -> str:
        several = self.who.startswith("at least") and self.test.by != 1
        return f"{self.who} {'reach' if several else 'reaches'} '{milestone_label(self.test.reached)}'"


def method_as_data(risks: Risks) -> dict[str, object]:
    return {"method": "simulated" if risks.runs else "exact", "error_bound": risks.error_bound, "runs": risks.runs}


def _method_in_words(risks: Risks) -> str:
    if not risks.runs:
        return "The odds are exact, to one part in a million."
    low, high = interval(0.5, risks.runs)
    return (
        f"Each chance is simulated from the same {risks.runs:,} runs, and may be out by {50 * (high - low):.1f} points "
        "either way."
    )


def meaning_of(scenario: Scenario, milestone: str) -> str:
    return f"{milestone_label(milestone)}: {scenario.rules.milestones[milestone]}"


def assumptions_of(scenario: Scenario, risks: Risks) -> tuple[str, ...]:
    return _method_in_words(risks), "All else is as in the adventure's forecast.", *remarks_on_party(scenario)
