"""A campaign's adventure as it stands: what is wrong with it, what comes next, and what is left of it."""

import random
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct, structs

from witsend.core.errors import Refused, WitsEndError
from witsend.core.game_time import parse_duration
from witsend.core.names import find_name
from witsend.core.percent import percent
from witsend.planning.adventures.files import written_adventure, written_step
from witsend.planning.scenario.files import read_scenario
from witsend.planning.scenario.model import DEFAULT_GAP, PlannedStep, Scenario
from witsend.planning.scenario.step_reader import StepReader
from witsend.table import Campaign
from witsend.table.state.adventures import AdventureStep, Cue, as_written
from witsend.table.state.current import Character, State


class NextStep(Struct, frozen=True):
    cue: Cue
    written: AdventureStep
    left_out: dict[str, str]
    """Those whom it passes by, and why."""
    taking_part: list[str]


def check_step(state: State, step: AdventureStep) -> None:
    """Raises InvalidInput if a scenario could not hold it, or if it names someone or something that has gone."""
    # A scenario takes the start of a name for the whole, but Adam must not take Ada's place.
    for name in (*step.who, *step.exceptions):
        find_name("character", name, state.characters, "in the campaign")
    horrors = dict([state.horror(find_name("saved horror", step.use, state.horrors))]) if step.use else {}
    StepReader(state.rules, list(state.characters), horrors).order(written_step(step))


class Plan:
    def __init__(self, campaign: Campaign, key: str) -> None:
        self._campaign = campaign
        self.state = campaign.state()
        self.adventure = self.state.adventure(key)
        self.played = Counter(self.state.played.get(key, {}))
        self.keys = [step.key for step in as_written(self.adventure.steps) if not step.is_group]
        """Of the steps of its scenario, in their order there."""
        self.times = _times(self.adventure.steps)
        """How often each comes up."""
        self.faults: dict[str, str] = {}
        for step in map(self.adventure.step, self.keys):
            try:
                check_step(self.state, step)
            except WitsEndError as error:
                self.faults[step.key] = str(error)

    @property
    def length(self) -> int:
        return self.times.total()

    @property
    def done(self) -> int:
        return (self.times & self.played).total()

    @property
    def gap(self) -> int:
        return parse_duration(self.adventure.gap, self.state.rules.round_length) if self.adventure.gap else DEFAULT_GAP

    def can_be_played(self) -> bool:
        try:
            return bool(self.rest)
        except WitsEndError:
            return False

    def numbers(self) -> dict[str, int]:
        """Where each step first comes up in what is left, as its forecast counts."""
        order = self.rest.order if self.can_be_played() else ()
        return {self.keys[place]: order.index(place) + 1 for place in set(order)}

    @cached_property
    def rest(self) -> Scenario:
        """What has yet to be played, for those at the table as they stand. Raises Refused if that cannot be said."""
        if self.faults:
            raise Refused("A step no longer fits the campaign. Mend it, or remove it.")
        if self.done == self.length:
            raise Refused("Every step has been played." if self.length else "Add a step, and the odds appear here.")
        present = [character.name for character in self.state.party()]
        # A step may name someone who is absent tonight.
        written = written_adventure(self.adventure, self.state) | {"party": list(self.state.characters)}
        whole, seen, order = read_scenario(written, self._campaign), Counter[int](), []
        for place in whole.order:
            seen[place] += 1
            if seen[place] > self.played[self.keys[place]]:
                order.append(place)
        party = tuple(member for member in whole.party if member.name in present)
        return structs.replace(whole, party=party, order=tuple(order))

    def up_next(self) -> NextStep:
        place = self.rest.order[0]
        key, planned = self.keys[place], self.rest.steps[place]
        reasons = {name: self._passes_by(planned, key, one) for name, one in self.state.characters.items()}
        return NextStep(
            Cue(self.adventure.key, key, self.played[key]),
            self.adventure.step(key),
            {name: why for name, why in reasons.items() if why},
            [member.name for member in self.rest.party if not reasons[member.name]],
        )

    def _passes_by(self, step: PlannedStep, key: str, character: Character) -> str:
        rules, stop_at = self.state.rules, self.adventure.stop_at
        if step.who is not None and character.name not in step.who:
            return "not in this step"
        if stop_at in rules.milestones_at(character.sheet, character.mind):
            return "the adventure stops for them"
        counters = rules.counters_of(character.mind)
        for test in step.when:
            if not test.holds(counters[test.counter]):
                return f"{rules.counter_fields()[test.counter].label} is {counters[test.counter]}"
        # Seeded, so that looking again does not roll again. Their time makes it another roll in another playing.
        luck = random.Random(f"{key} {self.played[key]} {character.name} {character.standing.record.time}").random()
        return f"missed by the {percent(step.chance)} chance" if luck >= step.chance else ""


def _times(steps: Iterable[AdventureStep], repeats: int = 1) -> Counter[str]:
    times = Counter[str]()
    for step in steps:
        times.update(_times(step.steps, repeats * step.repeat) if step.is_group else {step.key: repeats * step.repeat})
    return times
