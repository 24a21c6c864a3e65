"""What is left of a campaign's adventure as a scenario to forecast, or else what is wrong with it."""

from functools import cached_property

from witsend.adventure.model import AdventureStep, PartyTest, Reaction, as_written
from witsend.core.errors import Refused, WitsEndError
from witsend.planning.adventure_yaml.reader import check_part
from witsend.planning.scenario.campaigns import scenario_of, vocabulary_of
from witsend.planning.scenario.model import Scenario
from witsend.table.adventures import Playthrough
from witsend.table.adventures.words import title_of

ENDING = "ending"
"""Stands among the keys of the steps for the adventure's `end_when`."""


class Plan:
    def __init__(self, playthrough: Playthrough) -> None:
        self.playthrough = playthrough
        self.adventure = playthrough.adventure
        self.state = playthrough.state
        self.vocabulary = vocabulary_of(self.state)

    @cached_property
    def faults(self) -> dict[str, str]:
        """Why a part that is yet to be played no longer fits the campaign, by its key."""
        remaining = self.playthrough.remaining
        parts: dict[str, AdventureStep | Reaction | PartyTest | None] = {
            **{step.key: step for step in as_written(remaining.steps)},
            **{reaction.others.key: reaction for reaction in remaining.reactions},
            ENDING: remaining.end_when,
        }
        return {key: fault for key, part in parts.items() if part and (fault := self._fault_in(part))}

    @cached_property
    def rest(self) -> Scenario:
        """For those at the table, as they stand. Raises Refused if there is nothing that can be forecast."""
        playthrough = self.playthrough
        for key, fault in self.faults.items():
            part = "The point at which they leave" if key == ENDING else f"“{title_of(self.adventure.step(key))}”"
            raise Refused(f"{part} needs mending before there are odds. {fault}")
        if not (playthrough.reactions_due or any(step.is_event for step in as_written(playthrough.remaining.steps))):
            begun = playthrough.progress.has_begun
            raise Refused("No event is left to play." if begun else "Add an event, and the odds appear here.")
        return scenario_of(playthrough.remaining, self.state, playthrough.party.reached, playthrough.reactions_due)

    def _fault_in(self, part: AdventureStep | Reaction | PartyTest) -> str:
        try:
            check_part(part, self.vocabulary)
        except WitsEndError as error:
            return str(error)
        return ""
