"""Supplying what is pending."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct, structs

from witsend.core.errors import InvalidInput, OutOfDate, Refused
from witsend.core.names import folded
from witsend.core.play import Answerer, ChoiceWanted
from witsend.table.corrections.replay import Replay
from witsend.table.corrections.timeline import Timeline
from witsend.table.log.entries import Action, Amend, NewEntry
from witsend.table.log.history import entry_at
from witsend.table.play.dice_sources import PeopleAtTheTable, Rolling
from witsend.table.play.do import Do, Resume
from witsend.table.play.typed_dice import RealDice, TypedDice, names_in, read_dice
from witsend.table.session import Snapshot
from witsend.table.state.current import EVERYONE, State, Underway
from witsend.table.state.documents import play_key
from witsend.table.views.status import Pending, pending_for
from witsend.table.views.viewers import Viewer


class Reply(Struct, frozen=True):
    """The arguments of `Campaign.answer`."""

    who: Sequence[str]
    dice: TypedDice
    choose: Mapping[str, object]
    roll: Rolling | None
    seed: int | None
    ticket: str | None


def take_reply(snapshot: Snapshot, viewer: Viewer, reply: Reply) -> NewEntry:
    state = snapshot.state
    choices = state.read_choices(reply.choose)
    # A player's roll can lead straight to a choice of the GM's, which they must not slip an answer in for.
    if not viewer.is_gm and not all(state.rules.is_players_choice(name, state.tables.values()) for name in choices):
        raise Refused("That choice is the GM's to make.")
    seen = state.among(name for name in state.characters if viewer.sees(state, name))
    names = _answered_for(seen, list(pending_for(viewer, state, state.characters.values())), reply, choices)
    underway = {one.name: one.underway for one in map(state.member, names) if one.underway}
    resume = Resume(origins={name: event.entry for name, event in underway.items()})
    people = PeopleAtTheTable(_dice_in(seen, reply, names), reply.seed, choices, reply.roll)
    try:
        if any(event.reopened for event in underway.values()):
            return _answer_reopened(snapshot, resume, people)
        return snapshot.run(resume, people)
    except Refused:
        if viewer.is_gm:
            raise
        # The reason can hold an entry's number, or a secret.
        raise Refused("That cannot be taken as things stand. Give your answer to the GM.") from None


def _answered_for(state: State, pending: Sequence[Pending], reply: Reply, choices: Mapping[str, str]) -> list[str]:
    """Those named, or with no names, everyone whose question the reply fits."""
    if reply.ticket is not None and not (pending := [one for one in pending if one.ticket == reply.ticket]):
        raise OutOfDate("That was already answered, or has been taken back.")
    if not pending:
        raise Refused("Nothing is pending.")
    rolls = reply.dice not in ((), [], "", {}) or bool(reply.roll)

    def is_answered(one: Pending) -> bool:
        return one.question.purpose in choices if isinstance(one.question, ChoiceWanted) else rolls

    by_name = {one.character: one for one in pending}
    who = reply.who or (() if reply.ticket else names_in(reply.dice))
    if not who or EVERYONE in map(folded, who):
        names = [one.character for one in pending if is_answered(one)] or list(by_name)
    else:
        names = [character.name for character in state.party(who)]
    for name in names:
        if name not in by_name:
            raise InvalidInput(f"There is no pending roll or choice for {name}. Pending: {', '.join(by_name)}.")
        if not is_answered(by_name[name]):
            raise InvalidInput(f"That does not answer what is pending. {by_name[name]}")
    return names


def _dice_in(state: State, reply: Reply, names: list[str]) -> RealDice:
    """Dice without names answer the questions that were asked, even where that is a monster's roll."""
    if reply.ticket and isinstance(reply.dice, str) and reply.dice:
        return RealDice([reply.dice])  # one question takes one roll, however its faces are separated
    dice = read_dice(state, reply.dice, [names])
    return dice if names_in(reply.dice) and not reply.ticket else structs.replace(dice, not_for=frozenset())


def _answer_reopened(snapshot: Snapshot, resume: Resume, people: PeopleAtTheTable) -> NewEntry:
    """An answer to what an amendment left open belongs back there, and frees the entries that were held behind it."""
    timeline = Timeline(snapshot.transaction)
    names = {
        (snapshot.state.member(name).profile.name_at(origin), origin): name for name, origin in resume.origins.items()
    }
    due: defaultdict[int, set[str]] = defaultdict(set)
    for name, origin in names:
        due[_last_played(timeline, name, origin)].add(name)

    def asking(name: str, underway: Underway) -> Answerer | None:
        called_now = names.get((name, underway.entry))
        return people.answerer(called_now, underway) if called_now else None

    first = min(resume.origins.values())
    replayed = Replay(timeline, {}, asking, ask_what_was_owed=True).run(due, target=min(due))
    people.refuse_surplus()
    title = (timeline.action(first) or entry_at(snapshot.transaction, first).action).command.title
    record = Amend(entry=first, of=title, answer=True, who=tuple(resume.origins))
    return NewEntry(Action(timeline.last_id + 1, record, changes=replayed.changes), replayed.revised)


def _last_played(timeline: Timeline, name: str, origin: int) -> int:
    """The entry in which a character's part in an event came to its question, before any event that it holds back."""
    last = origin
    for action in timeline.about([play_key(name)], origin):
        results = [result for result in action.results if result.character == name and result.origin]
        if isinstance(action.command, Do) and name in action.command.who and results and not results[0].account:
            break
        if any(result.account and result.origin == origin for result in results):
            last = action.id
    return last
