"""Correcting an older entry."""

from collections.abc import Iterator, Mapping

from msgspec import Struct, structs

from witsend.core.errors import InvalidInput, Refused
from witsend.core.facts import Answer
from witsend.core.names import folded
from witsend.core.play import Answerer
from witsend.core.values import read_text
from witsend.table.commands.setup import Create
from witsend.table.corrections.amendment import Amendment, corrected_command, with_values_read
from witsend.table.corrections.dice import EntryAnswers, reroller, split_roll
from witsend.table.corrections.logged_dice import answers_in
from witsend.table.corrections.replay import Replay, Replayed
from witsend.table.corrections.timeline import Timeline
from witsend.table.log.entries import Action, Amend, AnyCommand, NewEntry, Replacement
from witsend.table.log.subjects import characters_in
from witsend.table.play.dice_sources import PeopleAtTheTable
from witsend.table.play.do import Do
from witsend.table.play.typed_dice import read_dice
from witsend.table.session import Snapshot
from witsend.table.state.codec import state_of, underway_in
from witsend.table.state.current import State, Underway
from witsend.table.state.documents import changed
from witsend.table.views.sentences import answer_in_words


class Amendable(Struct, frozen=True):
    """An entry as it now stands: what an amendment starts from."""

    command: AnyCommand
    struck: bool
    answers: dict[str, list[Answer]]
    """Each character's rolls and decisions, later answers included, in the order that `Amendment.rolls` counts."""
    party: tuple[str, ...]
    """Everyone who was in the party then, by their names at the time."""


def amendable(snapshot: Snapshot, target: int) -> Amendable:
    timeline = Timeline(snapshot.transaction)
    first = _action_to_amend(timeline, target)
    then = state_of(timeline.documents_before(target))
    answers = EntryAnswers(timeline, first, then.rules.monster_rolls).by_character()
    return Amendable(with_values_read(first.command, then), first.struck, answers, tuple(then.characters))


def amend(snapshot: Snapshot, target: int, amendment: Amendment) -> NewEntry:
    timeline = Timeline(snapshot.transaction)
    first = _action_to_amend(timeline, target)
    then = _state_then(snapshot.state, timeline, target)
    command = corrected_command(first.command, then, amendment)
    joining = [name for name in command.acts_on if name not in first.command.acts_on]
    leaving = [name for name in first.command.acts_on if name not in command.acts_on]

    answers = EntryAnswers(timeline, first, then.rules.monster_rolls)
    answers.decide(then.read_choices(amendment.choose))
    replaced = tuple(_replacements(answers, then, amendment))
    actions = answers.corrected(dict(zip(leaving, joining, strict=False)) if amendment.keep_dice else {})
    corrected = {action.id: action for action in actions}
    corrected[target] = structs.replace(corrected[target], command=command, struck=amendment.strike)

    due = {old.id: names for old in answers.actions if (names := _affected(old, corrected[old.id]))}
    due.setdefault(target, set())
    touched = sorted(set().union(*due.values(), (one.character for one in replaced)))
    _add_lead_up(due, then, command)
    replayed = _replay(timeline, then, corrected, due, target, amendment, joining)

    retold = [new for old, new in replayed.revised if not new.tells_the_same(old)]
    if not retold and None not in amendment.rolls.values():  # a reroll that comes out the same was still made
        raise InvalidInput(f"That would change nothing about entry {target}. Say who, a field or a roll, or strike it.")
    record = Amend(
        entry=target,
        of=first.command.title,
        note=read_text(amendment.why),
        who=tuple(_called_now(snapshot.state, name, target) for name in touched),
        replaced=tuple(
            structs.replace(one, character=_called_now(snapshot.state, one.character, target)) for one in replaced
        ),
        luck=bool(replaced) and (amendment.luck or folded(amendment.why) == "luck"),
    )
    action = Action(timeline.last_id + 1, record, remarks=_unused(timeline, replayed), changes=replayed.changes)
    return NewEntry(action, replayed.revised)


def _action_to_amend(timeline: Timeline, target: int) -> Action:
    if not isinstance(target, int) or not 1 <= target <= timeline.last_id:
        raise InvalidInput(f"There is no entry {target}. The log has entries 1 to {timeline.last_id}.")
    if not (action := timeline.action(target)):
        raise Refused(f"Entry {target} was undone, or is itself an undo, redo or amendment, so it cannot be amended.")
    if isinstance(action.command, Create):
        raise Refused("The campaign's first entry cannot be amended. Change its options instead.")
    return action


def _state_then(now: State, timeline: Timeline, target: int) -> State:
    """Just before the entry. Someone who has been renamed since answers to both names."""
    then = state_of(timeline.documents_before(target))
    then.exact_names = now.exact_names
    stayed = {name: one.name for name in then.characters if (one := now.bearer(name, target))}
    then.later_names = dict.fromkeys(stayed.keys() & now.characters.keys(), "") | {
        new: old for old, new in stayed.items()
    }
    return then


def _called_now(now: State, name: str, entry: int) -> str:
    character = now.bearer(name, entry)
    return character.name if character else name


def _replacements(answers: EntryAnswers, then: State, amendment: Amendment) -> Iterator[Replacement]:
    generator, names = reroller(amendment.seed), set(map(folded, (*then.characters, *then.later_names)))
    for key, typed in amendment.rolls.items():
        who, which = split_roll(key, names)
        yield answers.replace(then.character(who).name, which, typed, generator)


def _affected(old: Action, new: Action) -> set[str]:
    """Those whose part in an action the correction changes."""
    was, now = old.command, new.command
    if old.struck != new.struck or _without_exceptions(was) != _without_exceptions(now):
        return characters_in(old) | characters_in(new)
    before, after = answers_in(old), answers_in(new)
    names = {part[0] for part in before | after if before.get(part) != after.get(part)}
    if isinstance(was, Do) and isinstance(now, Do):
        names.update(name for name in now.who if was.exceptions.get(name) != now.exceptions.get(name))
    return names


def _without_exceptions(command: AnyCommand) -> AnyCommand:
    return structs.replace(command, exceptions={}) if isinstance(command, Do) else command


def _add_lead_up(due: dict[int, set[str]], then: State, command: AnyCommand) -> None:
    """If someone in the event was then in the middle of an earlier one, the replay has to begin with that."""
    for name in command.who if isinstance(command, Do) else ():
        if (character := then.characters.get(name)) and character.underway:
            due.setdefault(character.underway.entry, set()).add(name)


def _replay(
    timeline: Timeline,
    then: State,
    corrected: Mapping[int, Action],
    due: dict[int, set[str]],
    target: int,
    amendment: Amendment,
    joining: list[str],
) -> Replayed:
    dice = read_dice(then, amendment.dice, [joining])
    people = PeopleAtTheTable(dice, amendment.seed, roll="all" if amendment.roll_missing else None)

    def asking(name: str, underway: Underway) -> Answerer | None:
        if amendment.luck and underway.ask and not amendment.dice:
            return None  # a reroll with one tap leaves the dice of such an event to its players
        # A roll that the correction newly calls for is made only if the GM has asked for that.
        return people.answerer(name, structs.replace(underway, ask=True))

    replayed = Replay(timeline, corrected, asking).run(due, target)
    people.refuse_surplus()
    return replayed


def _unused(timeline: Timeline, replayed: Replayed) -> tuple[str, ...]:
    """The dice that the amendment has left over, but for those that only wait behind a pending roll."""
    documents = changed(timeline.documents, replayed.changes)
    spares = [spare for old, new in replayed.revised for spare in new.spare if spare not in old.spare]
    pending = {name: underway_in(documents, name) for name in {spare.character for spare in spares}}
    return tuple(
        f"Unused from entry {spare.origin}, {spare.character}: {', '.join(map(answer_in_words, spare.answers))}."
        for spare in spares
        if not (underway := pending[spare.character]) or spare.origin <= underway.entry
    )
