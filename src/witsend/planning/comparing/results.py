"""What a comparison has found."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from witsend.planning.comparing.variants import MENDING_TIMES, Variant
from witsend.planning.forecasting.results import Figures

_NO_HARM = 0.005


class Onset(Struct, frozen=True):
    """How soon one character, or anyone, reaches one measure."""

    chance: float
    """By the end."""
    likely_by: int | None
    """The first point at which it is more likely than not."""
    by_point: list[float]
    """From the start."""

    @classmethod
    def of(cls, chances: list[float]) -> "Onset":
        return cls(chances[-1], next((point for point, chance in enumerate(chances) if chance > 0.5), None), chances)


class Mending(Struct, frozen=True):
    """How one character's counter comes back in the downtime after the adventure."""

    counter: str
    harm: float
    """How far it is from where a fresh character has it when the adventure ends, on average."""
    left: dict[str, float]
    """The share of that which is left after each time. Empty if there is no harm to speak of."""

    def time_until(self, share_left: float) -> str | None:
        return next((time for time, left in self.left.items() if left <= share_left), None)


class Fate(Struct, frozen=True):
    reaches: dict[str, Onset | None]
    """By measure. None for one that the rules do not have."""
    mending: Mending | None


class Result:
    """What one variant does to each character."""

    def __init__(self, variant: Variant, forecast: Figures, with_downtime: Figures) -> None:
        self.variant = variant
        self.forecast = forecast
        self.with_downtime = with_downtime
        standings = list(map(forecast.standings, variant.points))
        self.characters = {
            member.name: Fate(
                {
                    measure: Onset.of([point[member.name].ever[milestone] for point in standings])
                    if milestone
                    else None
                    for measure, milestone in variant.milestones.items()
                },
                self._mending(member.name, member.sheet),
            )
            for member in variant.scenario.party
        }

    @cached_property
    def anyone(self) -> dict[str, Onset | None]:
        """By measure, and without those who were there at the start."""
        return {
            measure: Onset.of([self.forecast.newly(milestone, point) for point in self.variant.points])
            if milestone
            else None
            for measure, milestone in self.variant.milestones.items()
        }

    def _mending(self, name: str, sheet: Any) -> Mending | None:
        variant, scenario = self.variant, self.variant.scenario
        if not (variant.mapping and variant.mending_points):
            return None
        counter = variant.mapping.mends
        fresh, direction = getattr(scenario.rules.fresh_mind(sheet), counter), scenario.harm_direction(counter)
        harm, *later = (
            max(0.0, direction * (self.with_downtime.standings(point)[name].counters[counter].mean - fresh))
            for point in variant.mending_points
        )
        left = {time: one / harm for time, one in zip(MENDING_TIMES, later, strict=True)} if harm > _NO_HARM else {}
        return Mending(counter, harm, left)


class Results:
    def __init__(self, results: Sequence[Result], *, neutral: bool) -> None:
        self.results = {result.variant.name: result for result in results}
        self.neutral = neutral
        self.point = "scene" if neutral else "step"
        """What is counted along the way."""
        titles = dict.fromkeys(result.variant.scenario.title for result in results)
        self.title = " and ".join(filter(None, titles))
        self.lengths = [len(result.variant.points) - 1 for result in results]
        self.characters = list(dict.fromkeys(name for result in results for name in result.characters))
        self.measures = list(results[0].variant.milestones)
        self.mends = any(result.variant.mending_points for result in results)
        self.shows_anyone = not neutral and any(len(result.characters) > 1 for result in results)
        """A neutral party is a sample of nerves, so its chance as a party means little."""
