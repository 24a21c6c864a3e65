"""An adventure laid out for the page: cards for its steps, and lanes side by side where the story parts."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from msgspec import structs

from witsend.adventure.chances import show_chance
from witsend.adventure.editing import Holder
from witsend.adventure.model import AdventureStep, as_written
from witsend.adventure.progress import repeating_keys
from witsend.core.percent import percent
from witsend.planning.adventures.page_tasks import Outlook
from witsend.planning.adventures.plans import ENDING, Plan
from witsend.table.adventures.outlines import particulars, reaction_in_words, shares_of, terms
from witsend.table.adventures.playthrough import StepStatus
from witsend.table.adventures.words import party_test_in_words, title_of, way_title


@dataclass
class Card:
    step: AdventureStep
    title: str
    particulars: str
    terms: list[str]
    status: StepStatus
    fault: str
    number: int | None
    """As the charts and findings count it: repeats take a number each time."""
    by_then: float | None
    """The chance of the milestone that the page is about, once this step is over. In a lane there is none."""
    within: "list[Card] | None" = None
    """The steps of a group that always happens."""
    lanes: "list[Lane]" = field(default_factory=list)


@dataclass
class Lane:
    label: str
    chance: str
    cost: float | None
    """The chance of the milestone by the end, if the story goes this way."""
    status: StepStatus
    holder: Holder | None = None
    """Where a step that is added to this lane goes, if one can be."""
    cards: list[Card] = field(default_factory=list)
    way: Card | None = None
    """Heads the lane, for a way of a `one_of`."""
    fork: Card | None = None
    """The ways that part within it, for a `one_of` that itself only may happen."""


class Story:
    def __init__(self, plan: Plan, outlook: Outlook | None) -> None:
        self._plan = plan
        self._outlook = outlook
        adventure = plan.adventure
        self.repeating = repeating_keys(plan.playthrough.remaining.steps)
        """The cost of a way among these is for taking it at least once."""
        self.cards = self._cards(adventure.steps)
        self.reactions = [(reaction_in_words(one), self._card(one.others)) for one in adventure.reactions]
        self.ending = adventure.end_when and party_test_in_words(adventure.end_when)
        self.ending_fault = plan.faults.get(ENDING)

    def _cards(self, steps: Iterable[AdventureStep], *, in_lane: bool = False) -> list[Card]:
        return [self._card(step, in_lane=in_lane) for step in steps]

    def _card(self, step: AdventureStep, *, in_lane: bool = False) -> Card:
        plan, outlook, forks = self._plan, self._outlook, step.chance is not None or step.test
        card = Card(
            step,
            title_of(step),
            particulars(step, plan.state),
            terms(structs.replace(step, chance=step.chance if step.test else None), plan.state),
            plan.playthrough.status_of([step]),
            plan.faults.get(step.key, ""),
            outlook.numbers.get(step.key) if outlook and step.is_event else None,
            None if in_lane or (step.is_group and not forks) else self._by_then(step),
        )
        if forks:
            card.lanes = self._whether(step)
        elif step.one_of:
            card.lanes = list(map(self._way, step.one_of, shares_of(step), count(1)))
        elif step.is_group:
            card.within = self._cards(step.steps, in_lane=in_lane)
        return card

    def _whether(self, step: AdventureStep) -> list[Lane]:
        """The odds of an `if` are known only from the forecast."""
        playthrough, (if_so, if_not) = self._plan.playthrough, self._costs(step)
        branch = self._outlook and self._outlook.branches.get(step.key)
        if step.test:
            chances = (_rounded(branch.chance), _rounded(branch.chance_of_else)) if branch else ("", "")
        else:
            chances = show_chance(step.chance or 0), show_chance(round(1 - (step.chance or 0), 9))
        so = Lane("If so", chances[0], if_so, playthrough.status_of_outcome(step, happened=True))
        otherwise = Lane("If not", chances[1], if_not, playthrough.status_of_outcome(step, happened=False))
        if step.one_of:
            so.fork = self._card(structs.replace(step, chance=None, test=None))
        elif step.is_group:
            so.holder, so.cards = Holder(step.key), self._cards(step.steps, in_lane=True)
        otherwise.holder, otherwise.cards = Holder(step.key, "otherwise"), self._cards(step.otherwise, in_lane=True)
        return [so, otherwise]

    def _way(self, way: AdventureStep, share: str, number: int) -> Lane:
        card = self._card(structs.replace(way, chance=None), in_lane=True)
        card.title = way_title(way, number)
        return Lane(card.title, share, self._costs(way)[0], card.status, way=card)

    def _by_then(self, step: AdventureStep) -> float | None:
        """A milestone stays reached, so the highest chance within a step is the one at its end."""
        figures = self._outlook.by_then if self._outlook else {}
        return max((figures[one.key] for one in as_written([step]) if one.key in figures), default=None)

    def _costs(self, step: AdventureStep) -> tuple[float | None, float | None]:
        return self._outlook.costs(step.key) if self._outlook else (None, None)


def _rounded(chance: float) -> str:
    return f"{chance:.0%}" if 0.01 <= chance <= 0.99 else percent(chance)
