"""An adventure as it stands at the table: what is left of it, and what comes next."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal

from msgspec import structs

from witsend.adventure.model import Adventure, AdventureStep, PartyTest, Reaction, as_written
from witsend.adventure.party import reactions_due
from witsend.adventure.progress import remaining_steps
from witsend.core.errors import WitsEndError
from witsend.table.adventures.participants import Participants
from witsend.table.adventures.questions import Questions
from witsend.table.adventures.up_next import UpNext
from witsend.table.adventures.words import listed
from witsend.table.commands.adventures import progress_of
from witsend.table.state.current import State

StepStatus = Literal["ahead", "next", "played", "passed"]
"""A step is passed once the story has gone another way, or has ended before it."""


class Playthrough:
    def __init__(self, state: State, key: str) -> None:
        self.state = state
        self.adventure = state.adventure(key)
        self.progress = progress_of(state, key)
        self.party = Participants(state, self.adventure, self.progress)

    @cached_property
    def up_next(self) -> UpNext | None:
        """None once it is over. Raises InvalidInput for ways whose chances do not add up."""
        questions = Questions(self.state, self.adventure.key, self.party)
        if self.reactions_due:
            return questions.about_reaction(*self.reactions_due[0])
        if not self.remaining.steps:
            return None
        if test := self._retreat_due():
            return questions.about_retreat(test)
        return questions.about_step(self.remaining.steps[0])

    @cached_property
    def remaining(self) -> Adventure:
        """What is left. From the moment that the party could retreat, it is what is left if they press on."""
        adventure, retreat = self.adventure, self.progress.retreat
        steps = () if retreat == "taken" else remaining_steps(adventure.steps, self.progress)
        end_when = None if retreat or self._retreat_due() else adventure.end_when
        return structs.replace(adventure, steps=steps, end_when=end_when)

    @cached_property
    def reactions_due(self) -> list[tuple[Reaction, str]]:
        """In the order in which they happen, each with whoever set it off."""
        progress, due = self.progress, list[tuple[Reaction, str]]()
        for round in sorted({new.round for new in progress.new if progress.retreat != "taken"}):
            newly_reached = {
                name: [new.milestone for new in progress.new if (new.name, new.round) == (name, round)]
                for name in self.party.present
            }
            due += reactions_due(self.adventure.reactions, newly_reached)
        return [
            (reaction, name)
            for reaction, name in due
            if (reaction.others.key, name) not in progress.reacted and self.party.others_in_play(name)
        ]

    @property
    def is_over(self) -> bool:
        return not (self.remaining.steps or self.reactions_due)

    @property
    def waiting_for(self) -> list[str]:
        """Those who owe a roll or a choice, which may yet change what comes next."""
        return [name for name, character in self.party.present.items() if character.underway]

    @property
    def summary(self) -> str:
        """Where it stands, in a sentence."""
        begun, played = self.progress.has_begun, sum(self.progress.played.values())
        if self.waiting_for:
            return f"Waiting for {listed(self.waiting_for)}."
        if self.progress.retreat == "taken":
            return "The party has left."
        if self.is_over:
            return "The story has come to its end." if begun else "It has no steps yet."
        return f"{played} step{'' if played == 1 else 's'} played." if begun else "Not yet begun."

    @property
    def gap(self) -> int:
        """The seconds of waiting that the plan has after each step. In play they pass only when the GM says so."""
        return self.adventure.gap_in_seconds(self.state.rules.round_length)

    @property
    def gap_is_due(self) -> bool:
        """Whether to offer it: after a step and its reactions, and before the next."""
        return bool(self.gap and self.progress.played and self.remaining.steps and not self.reactions_due)

    def status_of(self, steps: Sequence[AdventureStep]) -> StepStatus:
        """Of these steps taken together, with those within them."""
        keys = {step.key for step in as_written(steps)}
        if self._next_key in (step.key for step in steps):
            return "next"
        if not keys.isdisjoint(self._steps_left) or not self.progress.has_begun:
            return "ahead"
        if keys & self.progress.keys_reached:
            return "played"
        return "passed" if any(step.is_event or step.chance for step in as_written(steps)) else "ahead"

    def status_of_outcome(self, step: AdventureStep, *, happened: bool) -> StepStatus:
        """Of one of the two ways that a step's `chance` or `if` can go."""
        if (left := self._steps_left.get(step.key)) and (left.chance is not None or left.test):
            return "ahead"
        return "played" if happened in self.progress.happened.get(step.key, ()) else "passed"

    @cached_property
    def _steps_left(self) -> dict[str, AdventureStep]:
        return {step.key: step for step in as_written(self.remaining.steps)}

    @cached_property
    def _next_key(self) -> str:
        with suppress(WitsEndError):
            return self.up_next.cue.step if self.up_next else ""
        return ""

    def _retreat_due(self) -> PartyTest | None:
        """`end_when`, if it holds. It is tested after a step and its reactions, until the GM has answered it."""
        test, progress = self.adventure.end_when, self.progress
        is_tested = progress.played and not (progress.retreat or self.reactions_due)
        return test if test and is_tested and self.party.holds(test) else None
