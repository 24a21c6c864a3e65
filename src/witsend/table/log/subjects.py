"""What each action is about. The file keeps an index of this, so that an amendment reads only what it can affect."""

from witsend.core.facts import PassedOn, Reached
from witsend.table.log.entries import Action, Amend, Redo, Spare, Undo
from witsend.table.play.do import Do, Resume
from witsend.table.state.documents import play_key
from witsend.table.state.results import Result

EVERYTHING = "*"
"""The subject of an action that can depend on any part of the campaign."""


def answers_subject(character: str) -> str:
    """The subject of the answers that were given for a character."""
    return f"answers/{character}"


def is_document(subject: str) -> bool:
    return subject != EVERYTHING and not subject.startswith(answers_subject(""))


def subjects_of(action: Action) -> set[str]:
    """The keys of the documents that it changes or depends on."""
    if isinstance(action.command, Undo | Redo | Amend):
        return set()
    subjects = {change.key for change in action.changes} | set(map(play_key, characters_in(action)))
    if isinstance(action.command, Resume):
        subjects.update(map(answers_subject, action.command.origins))
    return subjects | {EVERYTHING} if _depends_on_everything(action) else subjects


def characters_in(action: Action) -> set[str]:
    holders: tuple[Result | Spare, ...] = (*action.results, *action.spare)
    return {held.character for held in holders}.union(action.command.acts_on)


def passes_on(result: Result) -> bool:
    return _tells(result, PassedOn)


def _depends_on_everything(action: Action) -> bool:
    """What is passed on can reach anyone, and a milestone matters to any adventure that is running."""
    command = action.command
    in_adventure = isinstance(command, Do) and command.cue is not None
    reaches_out = any(passes_on(result) or _tells(result, Reached) for result in action.results)
    return not command.acts_on or in_adventure or reaches_out


def _tells(result: Result, kind: type) -> bool:
    return result.account is not None and any(isinstance(fact, kind) for fact in result.account.facts)
