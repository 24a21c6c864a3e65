"""A campaign's adventure as it stands: what is wrong with it, what comes next, and what is left of it."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from msgspec import structs

from witsend.adventure.model import AdventureStep, as_written
from witsend.core.errors import Refused, WitsEndError
from witsend.core.game_time import parse_duration
from witsend.core.names import find_name
from witsend.planning.adventures.files import written_adventure, written_step
from witsend.planning.scenario.files import read_scenario
from witsend.planning.scenario.model import DEFAULT_GAP, Scenario
from witsend.planning.scenario.step_reader import StepReader
from witsend.table import Campaign
from witsend.table.adventures import Playthrough
from witsend.table.state.current import State


def check_step(state: State, step: AdventureStep) -> None:
    """Raises InvalidInput if a scenario could not hold it, or if it names someone or something that has gone."""
    # A scenario takes the start of a name for the whole, but Adam must not take Ada's place.
    for name in (*(step.who if isinstance(step.who, tuple) else ()), *step.exceptions):
        find_name("character", name, state.characters, "in the campaign")
    horrors = dict([state.horror(find_name("saved horror", step.use, state.horrors))]) if step.use else {}
    StepReader(state.rules, list(state.characters), horrors).order(written_step(step))


class Plan:
    def __init__(self, campaign: Campaign, key: str) -> None:
        self._campaign = campaign
        self.state = campaign.state()
        self.adventure = self.state.adventure(key)
        self.playthrough = Playthrough(self.state, key)
        self.played = Counter(self.playthrough.progress.played)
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


def _times(steps: Iterable[AdventureStep], repeats: int = 1) -> Counter[str]:
    times = Counter[str]()
    for step in steps:
        times.update(
            _times(step.steps, repeats * int(step.repeat)) if step.is_group else {step.key: repeats * int(step.repeat)}
        )
    return times
