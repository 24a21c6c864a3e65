"""Supplying what is pending."""

from collections.abc import Mapping, Sequence

from witsend.core.errors import InvalidInput, OutOfDate, Refused
from witsend.core.names import find_name, folded
from witsend.core.play import ChoiceWanted
from witsend.store import Transaction
from witsend.table.documents import changes_between
from witsend.table.entries import Action, Amend, Written
from witsend.table.hands import PeopleAtTheTable
from witsend.table.history import actions_since
from witsend.table.playing import Resume
from witsend.table.replay import replay
from witsend.table.state import EVERYONE, State
from witsend.table.status import Pending


def request_answer(
    state: State,
    pending: Sequence[Pending],
    who: Sequence[str],
    ticket: str | None,
    choices: Mapping[str, str],
    rolls: bool,
) -> Resume:
    """Who is answered for: those named, or with no names, everyone whose question the answer fits."""
    if ticket is not None and not (pending := [one for one in pending if one.ticket == ticket]):
        raise OutOfDate("That was already answered, or has been taken back.")
    if not pending:
        raise Refused("Nothing is pending.")
    by_name = {one.character: one for one in pending}
    if who and EVERYONE not in map(folded, who):
        named = [by_name[find_name("pending roll or choice for", typed, by_name, prefix=True)] for typed in who]
    else:
        named = [one for one in pending if _is_answered(one, choices, rolls)] or list(pending)
    for one in named:
        if not _is_answered(one, choices, rolls):
            raise InvalidInput(f"That does not answer what is pending. {one}")
    underway = {one.character: state.characters[one.character].underway for one in named}
    return Resume(origins={name: event.entry for name, event in underway.items() if event})


def insist_on_players_choices(state: State, choices: Mapping[str, str]) -> None:
    """A player's roll can lead straight to a choice of the GM's, which they must not slip an answer in for."""
    if choices.keys() - {choice.name for choice in state.rules.choices if choice.by == "player"}:
        raise Refused("That choice is the GM's to make.")


def answer_reopened(transaction: Transaction, entry_id: int, resume: Resume, people: PeopleAtTheTable) -> Written:
    """An answer to what an amendment left open belongs back there, and frees the entries that were held behind it."""
    documents, actions = transaction.documents(), actions_since(transaction, min(resume.origins.values()))
    replayed = replay(documents, actions, people, answering=resume.origins.items())
    people.refuse_surplus()
    record = Amend(entry=actions[0].id, of=actions[0].command.title, answer=True)
    return Written(Action(entry_id, record, changes=changes_between(documents, replayed.documents)), replayed.revisions)


def _is_answered(pending: Pending, choices: Mapping[str, str], rolls: bool) -> bool:
    return pending.question.purpose in choices if isinstance(pending.question, ChoiceWanted) else rolls
