"""Playing characters' steps within one command, on how they stand and on how each audience believes they do."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import blake2s
from typing import NamedTuple

from msgspec import structs

from witsend.core.errors import InvalidInput, Refused, UnknownName
from witsend.core.facts import Answer, Elapsed, Fact, PassedOn
from witsend.core.limits import MAX_PASSING_ROUNDS
from witsend.core.play import Allowance, Answerer, play
from witsend.core.steps import Steps
from witsend.table.play.dice_sources import Pool
from witsend.table.state.current import Audience, Character, Horror, Standing, State, Underway
from witsend.table.state.documents import encode
from witsend.table.state.results import Account, DiceSource, Outcome, Result, account_of, band_of
from witsend.table.state.secrets import WIDEST_FIRST, as_believed, may_know, move_on, stamped

Chains = Mapping[Audience, Steps]
"""A character's steps as each audience would have them. They differ when time has passed in secret."""


def same_for_all(steps: Steps) -> Chains:
    return dict.fromkeys(WIDEST_FIRST, steps)


class _Passing(NamedTuple):
    sender: Character
    underway: Underway
    fact: PassedOn


class EventRunner:
    def __init__(self, state: State, dice_source: DiceSource) -> None:
        self._state, self._dice_source = state, dice_source
        self._allowance = Allowance()
        self._results: list[Result] = []
        self._passings: list[_Passing] = []

    def play(self, character: Character, underway: Underway, chains: Chains, remarks: tuple[str, ...] = ()) -> None:
        """Play the steps or, with none, go on from where the character paused."""
        name, answerer = character.name, self._dice_source.answerer(character.name, underway)
        truth, account, answers = self._dice_source.known_outcome(name, underway) or self._advance(
            character, underway, "gm", chains, answerer
        )

        def retell(audience: Audience) -> tuple[Standing, Account] | None:
            if audience not in character.believed and chains[audience] == chains["gm"]:
                return None
            story = None
            with suppress(Refused):
                story = self._advance(character, underway, audience, chains, Pool(answers))[:2]
            return as_believed(self._state, character, audience, story, (truth, account))

        told = move_on(character, truth, underway.audience, retell)
        believed = {audience: theirs for audience, theirs in told.items() if theirs != account}
        ticket = blake2s(encode((underway.ticket, name, answers)), digest_size=8).hexdigest()
        character.underway = structs.replace(underway, ticket=ticket) if truth.pause else None
        self._results.append(
            Result(name, underway.audience, account, remarks, underway.entry, underway.title, answers, believed)
        )
        self._passings += [_Passing(character, underway, fact) for fact in account.facts if isinstance(fact, PassedOn)]

    def leave_out(self, name: str, underway: Underway, why: str) -> None:
        self._results.append(Result(name, underway.audience, remarks=(why,), origin=underway.entry))

    def finish(self) -> tuple[Result, ...]:
        """Play what was passed on to others, round by round as a forecast does, and return all the results."""
        for _ in range(MAX_PASSING_ROUNDS):
            passings, self._passings = self._passings, []
            for passing in sorted(passings, key=lambda passing: passing.sender.profile.seat):
                for receiver in self._receivers(passing):
                    self._pass_on(passing, receiver)
            if not self._passings:
                return tuple(self._results)
        raise InvalidInput(f"This keeps passing from one character to another, for over {MAX_PASSING_ROUNDS} rounds.")

    def _receivers(self, passing: _Passing) -> list[Character]:
        sender, underway, fact = passing
        party = self._state.characters.values()
        if not fact.to:
            return [one for one in party if one is not sender and (one.is_at_the_table or one.name in underway.who)]
        try:
            return [self._state.member(fact.to)]
        except UnknownName:
            # They were there when the event began. Refusing an answer would leave the sender waiting for good.
            self._leave_to_the_gm(passing, f"{fact.to} is not in the party")
            return []

    def _pass_on(self, passing: _Passing, receiver: Character) -> None:
        _, underway, fact = passing
        steps = self._state.rules.event(fact.event, fact.fields).chain()
        if self._state.out_of_play(receiver):
            return
        if not receiver.underway:
            self.play(receiver, structs.replace(underway, reopened=False), same_for_all(steps))
        elif may_know(receiver.underway.audience, underway.audience):
            receiver.revise(lambda standing: _with_steps_queued(standing, steps))
            self.leave_out(receiver.name, underway, "Takes what was passed on once their pending question is answered.")
        else:
            self._leave_to_the_gm(passing, f"{receiver.name} is in the middle of a more open event")

    def _leave_to_the_gm(self, passing: _Passing, why: str) -> None:
        sender, underway, fact = passing
        note = f"{why}, so it did not pass on. Do it yourself: {Horror(fact.event, dict(fact.fields))}."
        self._results.append(Result(sender.name, "gm", remarks=(note,), origin=underway.entry, title=underway.title))

    def _advance(
        self, character: Character, underway: Underway, audience: Audience, chains: Chains, answerer: Answerer
    ) -> Outcome:
        """Play on the character as one audience has them."""
        state, before, steps = self._state, character.standing_for(audience), chains[audience]
        allowance = self._allowance if audience == "gm" else None
        answered: tuple[Answer, ...] = ()
        awaited: tuple[Answer, ...] = ()
        if before.pause and not steps:
            # What was asked is answered first. If a new sheet has made it moot, the answer is void, not a surplus.
            awaited = (answer,) if (answer := answerer(before.pause.question)) else ()
            steps, answered = before.pause.steps, before.pause.answered + awaited
        setting = state.setting(character.sheet)
        try:
            played = play(state.rules, setting, before.mind, steps, answerer, answered, allowance)
        except Refused as refusal:
            raise Refused(f"{character.name}: {refusal}") from None
        facts = stamped(_with_waits_joined(before.record.with_names(played.facts)), underway.entry)
        after = Standing(played.mind, before.record.after(facts), played.pause)
        account = account_of(state, character, band_of(state, character, before), after, facts)
        return Outcome(after, account, (*awaited, *played.answers))


def _with_steps_queued(standing: Standing, steps: Steps) -> Standing:
    pause = standing.pause
    return structs.replace(standing, pause=structs.replace(pause, steps=pause.steps + steps)) if pause else standing


def _with_waits_joined(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """A quiet year is one fact in the log, and not one for each day."""
    joined: list[Fact] = []
    for fact in facts:
        if isinstance(fact, Elapsed) and joined and isinstance(last := joined[-1], Elapsed):
            joined[-1] = Elapsed(last.seconds + fact.seconds)
        elif fact != Elapsed(0):
            joined.append(fact)
    return tuple(joined)
