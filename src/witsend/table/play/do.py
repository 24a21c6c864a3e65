"""Putting characters through an event, and carrying on when what they wait for arrives."""

from collections.abc import Iterable, Mapping
from hashlib import blake2s
from typing import Any

from msgspec import structs

from witsend.core.errors import Refused, WitsEndError
from witsend.core.facts import Answer, Checked, Elapsed, Fact, PassedOn
from witsend.core.game_time import format_duration
from witsend.core.play import Allowance, Answerer, play
from witsend.core.steps import Steps
from witsend.table.commands.adventures import mark_played, note_milestones
from witsend.table.play.dice_sources import Pool
from witsend.table.state.adventures import Cue
from witsend.table.state.current import Audience, Character, Horror, Standing, State, Underway
from witsend.table.state.documents import encode
from witsend.table.state.results import Account, Command, DiceSource, Done, Result, account_of, band_of
from witsend.table.state.secrets import WIDEST_FIRST, move_on

Chains = Mapping[Audience, Steps]
"""A character's steps as each audience would have them. They differ when time has passed in secret."""
_GO_ON: Chains = dict.fromkeys(WIDEST_FIRST, ())


class Do(Command, frozen=True, kw_only=True, tag="do"):
    event: str
    fields: dict[str, Any]
    who: tuple[str, ...]
    exceptions: dict[str, dict[str, Any]] = {}
    busy: tuple[str, ...] = ()
    """Those whom `all` left out because they had something pending."""
    horror: str = ""
    called: str = ""
    """A title that the GM gave it, which players may read."""
    choices: dict[str, str] = {}
    ask: bool = False
    audience: Audience = "table"
    note: str = ""
    cue: Cue | None = None
    """The step of an adventure that it plays."""
    salt: str = ""
    """Makes this event's tickets unlike any other's, and keeps them the same in a replay."""

    @property
    def title(self) -> str:
        return self.called or self.horror or self.event.replace("-", " ").capitalize()

    def behind(self, state: State, name: str, audience: Audience = "gm") -> int:
        """How far a character is behind the start of the event (T3), by the times that an audience knows of."""
        times = state.times(audience, name)
        among = self.who if state.rules.event_type(self.event).takes_time else times
        return max(times[one] for one in among) - times[name]

    def chain(self, state: State, name: str, audience: Audience = "gm") -> Steps:
        """A character's steps: catching up, if they are behind, and then the event."""
        behind = self.behind(state, name, audience)
        event = state.rules.event(self.event, self.fields | self.exceptions.get(name, {}))
        return (state.rules.wait(behind).chain() if behind else ()) + event.chain()

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        if self.cue:
            mark_played(state, self.cue, entry)
        underway = Underway(entry, self.title, self.audience, self.choices, self.ask, ticket=self.salt)
        party = [state.member(name) for name in self.who]
        waits = {name: self.behind(state, name) for name in self.who}
        chains = {name: _chains(self, state, name) for name in self.who}
        results: list[Result] = []
        allowance = Allowance()
        for character in party:
            name = character.name
            if why_not := _why_left_out(state, character):
                results.append(Result(name, self.audience, remarks=(why_not,), origin=entry))
                continue
            own, *passed_on = _undergo(state, character, underway, chains[name], dice_source, allowance)
            caught_up = (f"First waits {format_duration(waits[name])} to catch up. [T3]",) if waits[name] else ()
            results += [structs.replace(own, remarks=caught_up), *passed_on]
        results += [Result(name, "gm", remarks=("Left out: still has something pending.",)) for name in self.busy]
        note_milestones(state, results)
        return Done(tuple(results))


class Resume(Command, frozen=True, kw_only=True, tag="answer"):
    origins: dict[str, int]
    """Who is answered for, and the entry that left each of them waiting."""

    @property
    def title(self) -> str:
        return "Answer"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        results: list[Result] = []
        allowance = Allowance()
        for name, origin in self.origins.items():
            # In a replay, the question may no longer come up.
            character = state.characters.get(name)
            if character and character.underway and character.underway.entry == origin:
                results += _undergo(state, character, character.underway, _GO_ON, dice_source, allowance)
        note_milestones(state, results)
        return Done(tuple(results))


def _why_left_out(state: State, character: Character) -> str | None:
    if character.underway:
        return f"Held back until entry {character.underway.entry} is answered."
    out = state.rules.out_of_play(character.sheet, character.mind)
    return out and f"Skipped: {character.name} is {out}."


def _chains(do: Do, state: State, name: str) -> Chains:
    if any(character.believed for character in state.characters.values()):
        return {audience: do.chain(state, name, audience) for audience in WIDEST_FIRST}
    return dict.fromkeys(WIDEST_FIRST, do.chain(state, name))


def _undergo(
    state: State,
    character: Character,
    underway: Underway,
    chains: Chains,
    dice_source: DiceSource,
    allowance: Allowance,
) -> list[Result]:
    """Play the steps, or with none, go on from where the character paused."""
    answerer = dice_source.answerer(character.name, underway)
    truth, account, answers = _advance(state, character, character.standing, chains["gm"], answerer, allowance)

    def retell(audience: Audience) -> tuple[Standing, Account] | None:
        if audience not in character.believed and chains[audience] == chains["gm"]:
            return None
        try:
            belief, story, _ = _advance(
                state, character, character.standing_for(audience), chains[audience], Pool(answers)
            )
        except Refused:
            return None
        return (belief, story) if _holds_up(story, account) else None

    believed = move_on(character, truth, underway.audience, retell)
    ticket = blake2s(encode((underway.ticket, character.name, answers)), digest_size=8).hexdigest()
    character.underway = structs.replace(underway, ticket=ticket) if truth.pause else None
    results = [
        Result(character.name, underway.audience, account, (), underway.entry, underway.title, answers, believed)
    ]
    for passed in (fact for fact in account.facts if isinstance(fact, PassedOn)):
        try:
            other = _free_character(state, passed.to)
        except WitsEndError as error:
            if chains is not _GO_ON:
                raise
            # Refusing an answer would leave the character waiting for good.
            note = f"{error} So it did not pass on. Do it yourself: {Horror(passed.event, dict(passed.fields))}."
            results.append(Result(character.name, "gm", remarks=(note,), origin=underway.entry, title=underway.title))
            continue
        chain = state.rules.event(passed.event, passed.fields).chain()
        results += _undergo(state, other, underway, dict.fromkeys(WIDEST_FIRST, chain), dice_source, allowance)
    return results


def _free_character(state: State, typed: str) -> Character:
    character = state.character(typed)
    if character.underway:
        raise Refused(f"{character.name} has something pending, and takes no new event until it is answered.")
    return character


def _advance(
    state: State,
    character: Character,
    before: Standing,
    steps: Steps,
    answerer: Answerer,
    allowance: Allowance | None = None,
) -> tuple[Standing, Account, tuple[Answer, ...]]:
    answered: tuple[Answer, ...] = ()
    awaited: tuple[Answer, ...] = ()
    if before.pause and not steps:
        # What was asked is answered first. If a new sheet has since made it moot, the answer is void, not a surplus.
        awaited = (answer,) if (answer := answerer(before.pause.question)) else ()
        steps, answered = before.pause.steps, before.pause.answered + awaited
    try:
        played = play(state.rules, state.setting(character.sheet), before.mind, steps, answerer, answered, allowance)
    except Refused as refusal:
        raise Refused(f"{character.name}: {refusal}") from None
    facts = _with_waits_joined(played.facts)
    after = Standing(played.mind, before.record.after(facts), played.pause)
    account = account_of(state, character, band_of(state, character, before), after, facts)
    return after, account, (*awaited, *played.answers)


def _holds_up(story: Account, truth: Account) -> bool:
    """A belief lasts until it would ask another question than the truth does, or call a failed roll a success."""

    def outline(account: Account) -> tuple[str | None, list[bool]]:
        verdicts = [fact.succeeded for fact in account.facts if isinstance(fact, Checked)]
        return account.waiting.purpose if account.waiting else None, verdicts

    (question, verdicts), (true_question, true_verdicts) = outline(story), outline(truth)
    return question == true_question and verdicts == true_verdicts[: len(verdicts)]


def _with_waits_joined(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """A quiet year is one fact in the log, and not one for each day."""
    joined: list[Fact] = []
    for fact in facts:
        if isinstance(fact, Elapsed) and joined and isinstance(last := joined[-1], Elapsed):
            joined[-1] = Elapsed(last.seconds + fact.seconds)
        elif fact != Elapsed(0):
            joined.append(fact)
    return tuple(joined)
