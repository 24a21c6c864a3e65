"""Correcting an older entry."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, structs, to_builtins

from witsend.core.errors import InvalidInput, Refused
from witsend.core.facts import Answer
from witsend.core.fields import fields_of
from witsend.core.names import folded
from witsend.core.play import Answerer
from witsend.core.values import adjusts, read_text
from witsend.store import Transaction
from witsend.table.commands.edits import edited, without_defaults
from witsend.table.commands.overrides import Set
from witsend.table.commands.party import Add
from witsend.table.commands.setup import Create
from witsend.table.corrections.dice import threads_of_first, with_answers_corrected
from witsend.table.log.entries import Action, Amend, AnyCommand, NewEntry
from witsend.table.log.history import actions_since, taken_back
from witsend.table.log.replay import Replayed, answers_in, left_waiting, replay
from witsend.table.play.dice_sources import PeopleAtTheTable, Rolling, TypedDice
from witsend.table.play.do import Do
from witsend.table.play.requests import as_stored, read_audience, read_exceptions, several
from witsend.table.state.current import Audience, State, Underway
from witsend.table.state.documents import Documents, changed, changes_between, state_of
from witsend.table.views.sentences import answer_in_words


class Amendment(Struct, frozen=True, kw_only=True):
    """What should have been. Whatever is left out stays as it was."""

    strike: bool = False
    """It never happened. Amending a struck entry without this brings it back."""
    who: str | Sequence[str] = ()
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
    threads = threads_of_first(actions)
    answers: dict[str, list[Answer]] = {}
    for action in actions:
        for thread, given in answers_in(action).items():
            if thread in threads:
                answers.setdefault(thread[0], []).extend(given)
    return Amendable(actions[0].command, actions[0].struck, answers)


def amend(transaction: Transaction, entry_id: int, target: int, amendment: Amendment) -> NewEntry:
    documents, originals = transaction.documents(), _from_target(transaction, target)
    then = state_of(changed(documents, taken_back(originals)))
    first = originals[0]
    command = _corrected(first.command, then, amendment)
    handed_over = _dice_handed_over(first.command, command) if amendment.keep_dice else {}
    actions = with_answers_corrected(
        originals, handed_over, then.read_choices(amendment.choose), amendment.rolls, amendment.seed
    )
    actions[0] = structs.replace(actions[0], command=command, struck=amendment.strike)
    lead_up = _lead_up(transaction, then, actions[0])
    originals = lead_up + originals
    replayed = _replayed(documents, lead_up + actions, target, amendment)
    rerolled = None in amendment.rolls.values()  # a reroll that comes out the same was still made
    if not rerolled and all(map(Action.tells_the_same, originals, replayed.revisions)):
        raise InvalidInput(f"That would change nothing about entry {target}. Say who, a field or a roll, or strike it.")
    record = Amend(entry=target, of=first.command.title, note=read_text(amendment.why))
    changes = changes_between(documents, replayed.documents)
    return NewEntry(Action(entry_id, record, remarks=_unused(originals, replayed), changes=changes), replayed.revisions)


def _lead_up(transaction: Transaction, then: State, corrected: Action) -> list[Action]:
    """If someone in the event was then in the middle of an earlier one, the replay has to begin with that."""
    who = corrected.command.who if isinstance(corrected.command, Do) else ()
    begun = [one.underway.entry for name, one in then.characters.items() if name in who and one.underway]
    return [action for action in actions_since(transaction, min(begun)) if action.id < corrected.id] if begun else []


def _replayed(documents: Documents, actions: list[Action], target: int, amendment: Amendment) -> Replayed:
    now = state_of(documents)
    owed_anyway = left_waiting(now)
    roll: Rolling | None = "all" if amendment.roll_missing else None
    people = PeopleAtTheTable(now.characters, amendment.dice, amendment.seed, roll=roll)

    def asking(name: str, underway: Underway) -> Answerer | None:
        if (name, underway.entry) in owed_anyway:
            return None
        # A roll that the correction newly calls for is not made behind anyone's back.
        return people.answerer(name, structs.replace(underway, ask=True))

    replayed = replay(documents, actions, asking, target)
    people.refuse_surplus()
    return replayed


def _unused(originals: list[Action], replayed: Replayed) -> tuple[str, ...]:
    """The dice that the amendment has left over, but for those that only wait behind a pending roll."""
    party = state_of(replayed.documents).characters
    held_after = {name: character.underway.entry for name, character in party.items() if character.underway}
    return tuple(
        f"Unused from entry {spare.origin}, {spare.character}: {', '.join(map(answer_in_words, spare.answers))}."
        for old, new in zip(originals, replayed.revisions, strict=True)
        for spare in new.spare
        if spare not in old.spare and spare.origin <= held_after.get(spare.character, spare.origin)
    )


def _from_target(transaction: Transaction, target: int) -> list[Action]:
    if not transaction.row(target):
        raise InvalidInput(f"There is no entry {target}. The log has entries 1 to {transaction.last_id()}.")
    actions = actions_since(transaction, target)
    if not actions or actions[0].id != target:
        raise Refused(f"Entry {target} was undone, or is itself an undo, redo or amendment, so it cannot be amended.")
    if isinstance(actions[0].command, Create):
        raise Refused("The campaign's first entry cannot be amended. Change its options instead.")
    return actions


def _corrected(command: AnyCommand, then: State, amendment: Amendment) -> AnyCommand:
    wanted: dict[str, Any] = {
        "who": amendment.who and tuple(character.name for character in then.party(several(amendment.who))),
        "fields": amendment.fields,
        "exceptions": amendment.exceptions,
        "audience": amendment.audience and read_audience(amendment.audience),
    }
    wanted = {part: value for part, value in wanted.items() if value}
    if lacking := [part for part in wanted if part not in command.__struct_fields__]:
        raise InvalidInput(f"That entry ({command.title}) has no '{lacking[0]}' to amend.")
    if isinstance(command, Do):
        return _corrected_event(command, then, wanted, then.read_choices(amendment.choose))
    if isinstance(command, Add | Set) and amendment.fields:
        edits = as_stored(amendment.fields)
        wanted["fields"] = _laid_over(
            command.fields, _worked_out(command, then, edits) if isinstance(command, Add) else edits
        )
    return structs.replace(command, **wanted)


def _laid_over(old: Mapping[str, Any], edits: Mapping[str, Any]) -> dict[str, Any]:
    """An edit takes the place of the old one of its field, but `sp-=1` after `sp=8` adjusts that value."""

    def replaces(new_key: str, old_key: str) -> bool:
        same_field = folded(new_key.rstrip("+")) == folded(old_key.rstrip("+"))
        return same_field and (adjusts(old_key) or not adjusts(new_key))

    return {key: value for key, value in old.items() if not any(replaces(new, key) for new in edits)} | dict(edits)


def _worked_out(add: Add, then: State, edits: Mapping[str, Any]) -> Mapping[str, Any]:
    """With each adjustment turned into the value that it gives, since a new character takes only values."""
    adjustments = {key: value for key, value in edits.items() if adjusts(key)}
    if not adjustments:
        return edits
    rules, values = then.rules, {key: value for key, value in edits.items() if not adjusts(key)}
    _, sheet, mind = rules.new_character(_laid_over(add.fields, values), then.options)
    fields, now = rules.counter_fields() | fields_of(rules.sheet_type), rules.counters_of(mind) | structs.asdict(sheet)
    return _laid_over(values, as_stored(edited(fields, now, adjustments, f"on a {rules.name} sheet")))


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


def _dice_handed_over(old: AnyCommand, new: AnyCommand) -> dict[str, str]:
    before, after = (command.who if isinstance(command, Do) else () for command in (old, new))
    leaving, joining = [name for name in before if name not in after], [name for name in after if name not in before]
    return dict(zip(leaving, joining, strict=False))
