"""The chance of one milestone in many variations of a scenario, for little more than the work of one.

What comes before a variation's first change is followed once for all of them. So is what comes after its last: they
go through that together, and a pass backwards tells them apart again.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec import Struct, structs

from witsend.core.errors import Refused
from witsend.odds.course import Follower
from witsend.odds.courses import TOLERANCE, Workings
from witsend.odds.exact import MEMORY_BUDGET
from witsend.odds.flow import NOBODY, Crowd, Flow, TooManyStates
from witsend.odds.graph import Graph
from witsend.odds.hitting import SeekingFlow, TracedFlow
from witsend.odds.numbering import Chances, Numbers
from witsend.odds.progress import Meter, Watcher
from witsend.odds.scenes import Journey, Scene
from witsend.odds.simulation import interval, simulate_variations, usual_runs
from witsend.odds.turns import milestone_bits
from witsend.planning.forecasting.forecast import chance_of_any
from witsend.planning.scenario.model import PlannedStep, Scenario

MAX_SIMULATED_STEPS = 20_000
"""Over all variations and characters, since each is simulated from start to end."""


class Variation(NamedTuple):
    """The scenario with other steps in the place of those from `start` up to `stop`, counted from 0."""

    start: int
    stop: int
    steps: Sequence[PlannedStep] = ()


class Risks(Struct, frozen=True):
    """The chance of the milestone in each variation."""

    characters: list[dict[str, float]]
    error_bound: float | None = None
    """No exact chance is too low by more, and none is too high."""
    runs: int | None = None

    @property
    def anyone(self) -> list[float]:
        return [chance_of_any(chances.values()) for chances in self.characters]

    @property
    def method(self) -> dict[str, object]:
        return {"method": "simulated" if self.runs else "exact", "error_bound": self.error_bound, "runs": self.runs}

    @property
    def method_in_words(self) -> str:
        if not self.runs:
            return "The odds are exact, to one part in a million."
        low, high = interval(0.5, self.runs)
        return (
            f"The states are too many for exact odds, so each chance is simulated from {self.runs:,} runs. It may be "
            f"out by {50 * (high - low):.1f} points either way, and smaller differences mean nothing."
        )


def risks_of(
    scenario: Scenario,
    milestone: str,
    variations: Sequence[Variation],
    watcher: Watcher | None = None,
    workings: Workings | None = None,
) -> Risks:
    names = [member.name for member in scenario.party]
    journeys = [scenario.journey(member) for member in scenario.party]
    detours = [_detours(scenario, name, variations) for name in names]
    meter, workings = Meter(watcher, "exact", len(names)), workings or Workings()
    with suppress(TooManyStates):
        searches = [
            _Search(journey, milestone, TOLERANCE / len(names), meter, seat) for seat, journey in enumerate(journeys)
        ]
        by_seat = [search.chances(theirs, workings) for search, theirs in zip(searches, detours, strict=True)]
        by_variation = [dict(zip(names, chances, strict=True)) for chances in zip(*by_seat, strict=True)]
        return Risks(by_variation, error_bound=sum(search.error_bound for search in searches))
    return _simulated(names, journeys, detours, milestone, watcher)


class _Detour(NamedTuple):
    """A variation as one character goes through it."""

    start: int
    stop: int
    scenes: tuple[Scene, ...]

    def taken(self, journey: Journey) -> Journey:
        scenes = journey.scenes
        return structs.replace(journey, scenes=scenes[: self.start] + self.scenes + scenes[self.stop :])


def _detours(scenario: Scenario, name: str, variations: Sequence[Variation]) -> list[_Detour]:
    return [
        _Detour(start, stop, tuple(step.scene_for(name, scenario.rules) for step in steps))
        for start, stop, steps in variations
    ]


class _Search:
    """For one character."""

    def __init__(self, journey: Journey, milestone: str, tolerance: float, meter: Meter, seat: int) -> None:
        bits = milestone_bits(journey.subject.rules)
        self._journey = journey
        self._bit = bits[milestone]
        self._idle_bits = sum(bit for name, bit in bits.items() if name != journey.stop_at)
        self._tolerance = tolerance / 3  # before, on and after a detour
        self._pulse, self._report = meter.pulse, meter.part(seat)
        self._scenes_done, self._scenes_in_all, self._held = 0, 1, 0
        self.error_bound = 0.0

    def chances(self, detours: Sequence[_Detour], workings: Workings) -> list[float]:
        distinct = list(dict.fromkeys(detours))  # a change to a step that they sit out is none to them
        chances = workings.use(self._journey.subject, lambda graph: self._follow(graph, distinct))
        return [min(1.0, chances[detour]) for detour in detours]

    def _follow(self, graph: Graph, detours: Sequence[_Detour]) -> dict[_Detour, float]:
        scenes = self._journey.scenes
        last_start, first_stop = max(one.start for one in detours), min(one.stop for one in detours)
        self._scenes_done = self._held = 0
        self._scenes_in_all = last_start + sum(len(one.scenes) for one in detours) + 2 * (len(scenes) - first_stop)
        before = self._flow(graph)
        crowd = before.start(self._journey.mind)
        if crowd.keys[0] & self._bit:
            return dict.fromkeys(detours, 1.0)

        chances, place, most_dropped = {}, 0, 0.0
        rejoining: dict[int, dict[_Detour, Crowd]] = defaultdict(dict)
        for detour in sorted(detours, key=lambda detour: detour.start):
            crowd, place = self._through(before, crowd, scenes[place : detour.start], last_start), detour.start
            aside = self._flow(graph)
            back = rejoining[detour.stop][detour] = self._through(aside, crowd, detour.scenes, len(detour.scenes))
            self._hold(*back)
            chances[detour], most_dropped = before.reached + aside.reached, max(most_dropped, aside.dropped)
        self.error_bound = before.dropped + most_dropped
        for detour, chance in self._still_to_come(graph, rejoining):
            chances[detour] += chance
        return chances

    def _still_to_come(
        self, graph: Graph, rejoining: dict[int, dict[_Detour, Crowd]]
    ) -> Iterator[tuple[_Detour, float]]:
        """For each detour, the chance of reaching the milestone after it. `rejoining` is by the next scene's place."""
        scenes = self._journey.scenes
        places, together, crowd, met = range(min(rejoining), len(scenes)), self._flow(graph), NOBODY, {}
        for place in places:  # forwards, to find the states that matter at each
            crowd = together.gather([crowd, *rejoining[place].values()])
            met[place] = crowd.keys
            self._hold(crowd.keys)
            crowd = self._through(together, crowd, [scenes[place]], len(places))
        self.error_bound += together.dropped
        traced, worth = TracedFlow(graph, self._pulse, self._bit), np.zeros(0)
        for place in reversed(places):
            worth = traced.worth(met.pop(place), partial(self._through, traced, scenes=[scenes[place]]), worth)
            for detour, back in rejoining[place].items():
                yield detour, float((back.chances * worth.take(back.keys)).sum())

    def _flow(self, graph: Graph) -> SeekingFlow:
        return SeekingFlow(graph, self._pulse, self._tolerance, self._bit)

    def _hold(self, *arrays: Numbers | Chances) -> None:
        self._held += sum(array.nbytes for array in arrays)
        if self._held > MEMORY_BUDGET:
            raise TooManyStates

    def _through(self, flow: Flow, crowd: Crowd, scenes: Sequence[Scene], out_of: int = 1) -> Crowd:
        """`out_of` counts all of the scenes that this flow will be given."""
        follower = Follower(self._journey, flow)
        for scene in scenes:
            crowd = follower.after(flow.begin_scene(crowd, 1 / out_of), scene)
            # States that differ only in other milestones have the same future, so they merge.
            crowd = flow.gather([Crowd(crowd.keys & ~self._idle_bits, crowd.chances), NOBODY])
            self._scenes_done += 1
            self._report(self._scenes_done / self._scenes_in_all)
        return crowd


def _simulated(
    names: list[str], journeys: list[Journey], detours: list[list[_Detour]], milestone: str, watcher: Watcher | None
) -> Risks:
    """Each variation as a forecast would simulate it."""
    count = len(detours[0])
    if count * sum(len(journey.scenes) for journey in journeys) > MAX_SIMULATED_STEPS:
        raise Refused(
            f"The states are too many for exact odds, and {count:,} simulations of this scenario would pass "
            f"the limit of {MAX_SIMULATED_STEPS:,} steps over all characters. Try fewer values, steps or characters, "
            "or a milder milestone."
        )
    meter, runs = Meter(watcher, "simulated", count * len(names)), usual_runs(journeys)
    chances: list[dict[str, float]] = [{} for _ in range(count)]
    for seat, (name, journey, theirs) in enumerate(zip(names, journeys, detours, strict=True)):
        courses = simulate_variations([detour.taken(journey) for detour in theirs], seat, runs, meter)
        for by_name, course in zip(chances, courses, strict=True):
            by_name[name] = course.standings[-1].ever[milestone]
    return Risks(chances, runs=runs)
