"""Supplying what is pending."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from witsend.core.errors import InvalidInput, OutOfDate, Refused
from witsend.core.names import find_name, folded
from witsend.core.play import Answerer, ChoiceWanted
from witsend.table.log.entries import Action, Amend, NewEntry
from witsend.table.log.history import actions_since
from witsend.table.log.replay import left_waiting, replay
from witsend.table.play.dice_sources import PeopleAtTheTable, Rolling, TypedDice
from witsend.table.play.do import Resume
from witsend.table.session import Snapshot
from witsend.table.state.current import EVERYONE, Underway
from witsend.table.state.documents import changes_between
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
    if not viewer.is_gm and choices.keys() - {choice.name for choice in state.rules.choices if choice.by == "player"}:
        raise Refused("That choice is the GM's to make.")
    names = _answered_for(list(pending_for(viewer, state, state.characters.values())), reply, choices)
    resume = Resume(origins={one.name: one.underway.entry for one in map(state.member, names) if one.underway})
    people = PeopleAtTheTable(names, reply.dice, reply.seed, choices, reply.roll)
    try:
        if left_waiting(state).issuperset(resume.origins.items()):
            return snapshot.run(resume, people)
        return _answer_reopened(snapshot, resume, people)
    except Refused:
        if viewer.is_gm:
            raise
        # The reason can hold an entry's number, or a secret.
        raise Refused("That cannot be taken as things stand. Give your answer to the GM.") from None


def _answered_for(pending: Sequence[Pending], reply: Reply, choices: Mapping[str, str]) -> list[str]:
    """Those named, or with no names, everyone whose question the reply fits."""
    if reply.ticket is not None and not (pending := [one for one in pending if one.ticket == reply.ticket]):
        raise OutOfDate("That was already answered, or has been taken back.")
    if not pending:
        raise Refused("Nothing is pending.")
    rolls = reply.dice not in ((), [], "", {}) or bool(reply.roll)

    def is_answered(one: Pending) -> bool:
        return one.question.purpose in choices if isinstance(one.question, ChoiceWanted) else rolls

    by_name = {one.character: one for one in pending}
    who = reply.who or (list(reply.dice) if isinstance(reply.dice, Mapping) else ())
    if who and EVERYONE not in map(folded, who):
        named = [by_name[find_name("pending roll or choice for", typed, by_name, prefix=True)] for typed in who]
    else:
        named = list(filter(is_answered, pending)) or list(pending)
    for one in named:
        if not is_answered(one):
            raise InvalidInput(f"That does not answer what is pending. {one}")
    return [one.character for one in named]


def _answer_reopened(snapshot: Snapshot, resume: Resume, people: PeopleAtTheTable) -> NewEntry:
    """An answer to what an amendment left open belongs back there, and frees the entries that were held behind it."""

    def asking(name: str, underway: Underway) -> Answerer | None:
        return people.answerer(name, underway) if resume.origins.get(name) == underway.entry else None

    documents, first = snapshot.documents, min(resume.origins.values())
    actions = actions_since(snapshot.transaction, first)
    replayed = replay(documents, actions, asking, target=first)
    people.refuse_surplus()
    record = Amend(entry=first, of=actions[0].command.title, answer=True)
    changes = changes_between(documents, replayed.documents)
    return NewEntry(Action(snapshot.revision + 1, record, changes=changes), replayed.revisions)
