"""Correcting an older entry."""

from collections.abc import Mapping, Sequence
from random import Random, SystemRandom
from typing import Any

from msgspec import Struct, structs, to_builtins

from witsend.core.answers import TableAnswers
from witsend.core.errors import InvalidInput, Refused
from witsend.core.facts import Answer, Chosen, Rolled
from witsend.core.fields import fields_of
from witsend.core.names import find_name, folded
from witsend.core.play import RollWanted
from witsend.core.values import read_text
from witsend.store import Transaction
from witsend.table.documents import changed, changes_between, state_of
from witsend.table.edits import edited, without_defaults
from witsend.table.entries import Action, Amend, AnyCommand, Spare, Written
from witsend.table.hands import PeopleAtTheTable, Rolling, TypedDice
from witsend.table.history import actions_since, taken_back
from witsend.table.overrides import Set
from witsend.table.party import Add
from witsend.table.playing import Do, Resume
from witsend.table.replay import Thread, answers_in, replay
from witsend.table.requests import read_audience, read_exceptions
from witsend.table.sentences import answer_in_words
from witsend.table.setup import Create
from witsend.table.state import Audience, State


class Amendment(Struct, frozen=True, kw_only=True):
    """What should have been. Whatever is left out stays as it was."""

    strike: bool = False
    """It never happened."""
    who: Sequence[str] = ()
    keep_dice: bool = False
    """Those newly in `who` take over the dice of those no longer in it, in order."""
    fields: Mapping[str, object] = {}
    exceptions: Mapping[str, Mapping[str, object]] = {}
    rolls: Mapping[str, str | int | None] = {}
    """New dice, or None to roll again, for 'Ada' (her first roll), 'Ada:2' (her second) or 'Ada:breakdown'."""
    choose: Mapping[str, object] = {}
    audience: Audience | None = None
    dice: TypedDice = ()
    """For rolls that are newly needed."""
    roll_missing: bool = False
    """Make the newly needed rolls, rather than leave them pending."""
    seed: int | None = None
    """Use the same for a preview and the amendment itself, and both roll alike."""
    why: str = ""


class Amendable(Struct, frozen=True):
    """An entry as it now stands: what an amendment starts from."""

    command: AnyCommand
    struck: bool
    answers: dict[str, list[Answer]]
    """Each character's rolls and decisions, later answers included, in the order that `Amendment.rolls` counts."""


def amendable(transaction: Transaction, target: int) -> Amendable:
    actions = _from_target(transaction, target)
    threads = _threads_of(target, actions)
    answers: dict[str, list[Answer]] = {}
    for action in actions:
        for thread, given in answers_in(action).items():
            if thread in threads:
                answers.setdefault(thread[0], []).extend(given)
    return Amendable(actions[0].command, actions[0].struck, answers)


def amend(transaction: Transaction, entry_id: int, target: int, amendment: Amendment) -> Written:
    documents, originals = transaction.documents(), _from_target(transaction, target)
    then = state_of(changed(documents, taken_back(originals)))
    first = originals[0]
    command = _corrected(first.command, then, amendment)
    choices = then.rules.read_choices(amendment.choose)
    threads = _threads_of(target, originals)
    heirs = _heirs(first.command, command) if amendment.keep_dice else {}
    actions = _with_answers_corrected(originals, threads, heirs, choices, amendment)
    actions[0] = structs.replace(actions[0], command=command, struck=amendment.strike)

    roll: Rolling | None = "all" if amendment.roll_missing else None
    people = PeopleAtTheTable(state_of(documents).characters, amendment.dice, amendment.seed, roll=roll)
    replayed = replay(documents, actions, people, answering=None)
    people.refuse_surplus()
    rerolled = None in amendment.rolls.values()  # a reroll that comes out the same was still made
    if not rerolled and all(map(Action.tells_the_same, originals, replayed.revisions)):
        raise InvalidInput(f"That would change nothing about entry {target}. Say who, a field or a roll, or strike it.")
    party = state_of(replayed.documents).characters
    held_after = {name: character.underway.entry for name, character in party.items() if character.underway}
    remarks = tuple(
        f"Unused from entry {spare.origin}, {spare.character}: {', '.join(map(answer_in_words, spare.answers))}."
        for old, new in zip(originals, replayed.revisions, strict=True)
        for spare in new.spare
        if spare not in old.spare and spare.origin <= held_after.get(spare.character, spare.origin)
    )
    record = Amend(entry=target, of=first.command.title, note=read_text(amendment.why))
    changes = changes_between(documents, replayed.documents)
    return Written(Action(entry_id, record, remarks=remarks, changes=changes), replayed.revisions)


def _from_target(transaction: Transaction, target: int) -> list[Action]:
    if not transaction.row(target):
        raise InvalidInput(f"There is no entry {target}. The log has entries 1 to {transaction.last_id()}.")
    actions = actions_since(transaction, target)
    if not actions or actions[0].id != target:
        raise Refused(f"Entry {target} was undone, or is itself an undo, redo or amendment, so it cannot be amended.")
    if isinstance(actions[0].command, Create):
        raise Refused("The campaign's first entry cannot be amended. Change its options instead.")
    return actions


def _threads_of(target: int, actions: list[Action]) -> set[Thread]:
    return {thread for action in actions for thread in answers_in(action) if target in (action.id, thread[1])}


def _corrected(command: AnyCommand, then: State, amendment: Amendment) -> AnyCommand:
    wanted: dict[str, Any] = {
        "who": amendment.who and tuple(character.name for character in then.party(amendment.who)),
        "fields": amendment.fields,
        "exceptions": amendment.exceptions,
        "audience": amendment.audience and read_audience(amendment.audience),
    }
    wanted = {part: value for part, value in wanted.items() if value}
    if lacking := [part for part in wanted if part not in command.__struct_fields__]:
        raise InvalidInput(f"That entry ({command.title}) has no '{lacking[0]}' to amend.")
    if isinstance(command, Do):
        return _corrected_event(command, then, wanted, then.rules.read_choices(amendment.choose))
    if isinstance(command, Add | Set) and amendment.fields:
        replaced = set(map(folded, amendment.fields))
        kept = {name: value for name, value in command.fields.items() if folded(name.rstrip("+")) not in replaced}
        wanted["fields"] = kept | to_builtins(dict(amendment.fields))
    return structs.replace(command, **wanted)


def _corrected_event(do: Do, then: State, wanted: Mapping[str, Any], choices: dict[str, str]) -> Do:
    declared = fields_of(then.rules.event_type(do.event))
    now = {name: field.default for name, field in declared.items()} | do.fields
    fields = without_defaults(do.fields | edited(declared, now, wanted.get("fields", {}), f"in {do.event}"))
    who = wanted.get("who", do.who)
    added = read_exceptions(then, do.event, who, wanted.get("exceptions", {}))
    exceptions = {name: do.exceptions.get(name, {}) | added.get(name, {}) for name in who}
    return structs.replace(
        do,
        who=who,
        busy=tuple(name for name in do.busy if name not in who),
        fields=to_builtins(fields),
        exceptions={name: values for name, values in exceptions.items() if values},
        choices=do.choices | choices,
        audience=wanted.get("audience", do.audience),
    )


def _heirs(old: AnyCommand, new: AnyCommand) -> dict[str, str]:
    before, after = (command.who if isinstance(command, Do) else () for command in (old, new))
    leaving, joining = [name for name in before if name not in after], [name for name in after if name not in before]
    return dict(zip(leaving, joining, strict=False))


def _with_answers_corrected(
    actions: list[Action],
    threads: set[Thread],
    heirs: Mapping[str, str],
    choices: Mapping[str, str],
    amendment: Amendment,
) -> list[Action]:
    """The actions with their answers, corrected where they belong to `threads`, laid out for a replay to take."""
    held = [answers_in(action) for action in actions]
    places: dict[str, list[tuple[list[Answer], int]]] = {}
    for answers_by_thread in held:
        for thread, answers in answers_by_thread.items():
            for place, answer in enumerate(answers if thread in threads else ()):
                if isinstance(answer, Rolled):
                    places.setdefault(thread[0], []).append((answers, place))
                elif answer.purpose in choices:
                    answers[place] = Chosen(answer.purpose, choices[answer.purpose])
    generator = SystemRandom() if amendment.seed is None else Random(f"again {amendment.seed}")
    for which, typed in amendment.rolls.items():
        answers, place = _find_roll(which, places)
        old = answers[place]
        assert isinstance(old, Rolled)
        new = TableAnswers(() if typed is None else (typed,), {}, generator)(RollWanted(old.purpose, old.dice))
        answers[place] = new or old

    def owner(name: str, origin: int) -> str:
        return heirs.get(name, name) if origin == actions[0].id else name

    def laid_out(action: Action, answers_by_thread: dict[Thread, list[Answer]]) -> Action:
        spare = tuple(Spare(owner(*thread), thread[1], tuple(given)) for thread, given in answers_by_thread.items())
        command = action.command
        if isinstance(command, Resume):
            command = Resume(origins={owner(name, origin): origin for name, origin in command.origins.items()})
        return structs.replace(action, command=command, results=(), spare=spare)

    return list(map(laid_out, actions, held))


def _find_roll(which: str, places: Mapping[str, list[tuple[list[Answer], int]]]) -> tuple[list[Answer], int]:
    name, _, wanted = which.rpartition(":") if ":" in which and which not in places else (which, "", "1")
    rolls = places[find_name("roll by", name, places, "in that entry", prefix=True)]
    by_number = {str(number): roll for number, roll in enumerate(rolls, 1)}
    by_purpose = {answers[place].purpose: (answers, place) for answers, place in reversed(rolls)}
    return (by_number | by_purpose)[find_name("roll", wanted, by_number | by_purpose, "in that entry", prefix=True)]
