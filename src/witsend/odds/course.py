"""Following one character through their scenes, and reading the figures off after each."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from msgspec import Struct

from witsend.odds.figures import Odds as Odds
from witsend.odds.figures import Spread as Spread
from witsend.odds.figures import Standing as Standing
from witsend.odds.flow import Crowd, Flow
from witsend.odds.scenes import Journey, Scene
from witsend.odds.turns import Assumptions, milestone_bits


class Course(Struct, frozen=True):
    standings: Sequence[Standing]
    """At the start, and then after each scene."""
    assumptions: Assumptions
    error_bound: float = 0.0
    runs: int | None = None

    def odds(self, after: int = -1) -> Odds:
        """After that many scenes, or at the end."""
        standing = self.standings[after]
        final = {name: spread.as_dict() for name, spread in standing.counters.items()}
        return Odds(final, standing.ever, standing.tallies, self.error_bound, dict(self.assumptions.choices), self.runs)


class Follower:
    def __init__(self, journey: Journey, flow: Flow) -> None:
        self._journey = journey
        self._flow = flow
        self._bits = milestone_bits(journey.subject.rules)
        self._stop = self._bits[journey.stop_at] if journey.stop_at else 0

    def standings(self, on_scene: Callable[[float], None]) -> Iterator[Standing]:
        """`on_scene` hears the share of the scenes that is done."""
        flow, scenes = self._flow, self._journey.scenes
        crowd = flow.start(self._journey.mind)
        yield self._standing(crowd)
        for done, scene in enumerate(scenes, 1):
            crowd = self.after(flow.begin_scene(crowd, 1 / len(scenes)), scene)
            yield self._standing(crowd)
            on_scene(done / len(scenes))

    def after(self, crowd: Crowd, scene: Scene) -> Crowd:
        """The crowd once this scene and its gap are over."""
        gap = self._journey.gap
        if self._stop:
            return self._unless_stopped(self._unless_stopped(crowd, scene), Scene(gap))
        return self._play(crowd, Scene(scene.steps + gap, scene.otherwise + gap, scene.when, scene.chance))

    def _unless_stopped(self, crowd: Crowd, scene: Scene) -> Crowd:
        stopped = crowd.keys & self._stop != 0
        return self._flow.gather([crowd.part(stopped), self._play(crowd.part(~stopped), scene)])

    def _play(self, crowd: Crowd, scene: Scene) -> Crowd:
        flow, left_out = self._flow, []
        for test in scene.when:
            holds = test.holds(flow.counter(test.counter, crowd))
            left_out.append(crowd.part(~holds))
            crowd = crowd.part(holds)
        if scene.chance < 1:
            crowd, spared = flow.divide(crowd, scene.chance)
            left_out.append(spared)
        crowd = flow.advance(crowd, scene.steps)
        return flow.gather([crowd, flow.advance(flow.gather(left_out), scene.otherwise)]) if left_out else crowd

    def _standing(self, crowd: Crowd) -> Standing:
        counters = self._journey.subject.rules.counters
        by_set = np.bincount(crowd.keys & self._flow.milestone_mask, crowd.chances).tolist()
        return Standing(
            {name: Spread.of(self._flow.counter(name, crowd), crowd.chances) for name in counters},
            {
                name: min(1.0, sum((chance for held, chance in enumerate(by_set) if held & bit), 0.0))
                for name, bit in self._bits.items()
            },
            dict(self._flow.tallies),
        )
