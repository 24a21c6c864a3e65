"""An entry of the log, as one viewer may see it. A field is filled only where it is allowed."""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct, structs

from witsend.core.facts import Rolled
from witsend.core.names import find_name, folded
from witsend.core.rule_set import AnyRuleSet
from witsend.table.commands.overrides import Set
from witsend.table.log.entries import Action, Amend, Undo
from witsend.table.log.history import Past
from witsend.table.play.do import Do, Resume
from witsend.table.state.current import EVERYONE, Audience, State
from witsend.table.state.results import Result
from witsend.table.views.sentences import fields_in_words, shown
from witsend.table.views.tellings import Telling, telling_for
from witsend.table.views.viewers import Viewer


class Report(Struct):
    title: str
    at: str
    results: list[Telling]
    audience: Audience = "table"
    # The rest is for the GM alone.
    entry: int | None = None
    kind: str = ""
    """The command: 'do', 'answer', 'set', 'undo' and so on."""
    author: str = ""
    done_by: str = ""
    """For an undo, whose work it takes back."""
    details: str = ""
    note: str = ""
    remarks: tuple[str, ...] = ()
    mark: str = ""
    """'undone', 'amended' or 'struck', if a later entry did that."""
    revised: list["Report"] = []
    """The entries that read differently because of this amendment, as they now read."""

    @property
    def heading(self) -> str:
        secrecy = {"table": "", "player": "private", "gm": "secret"}[self.audience]
        marks = ", ".join(filter(None, (secrecy, self.mark)))
        number = f"#{self.entry} " if self.entry else ""
        return f"{number}{self.title}{f': {self.details}' if self.details else ''}{f' ({marks})' if marks else ''}"

    def __str__(self) -> str:
        lines = [self.heading, *(f"  {text}" for text in (self.note, *self.remarks) if text)]
        for telling in self.results:
            lines += [f"  {telling.character}", *(f"    {line}" for line in telling.lines)]
        return "\n".join([*lines, *map(str, self.revised)])


def log_for(
    viewer: Viewer,
    state: State,
    newest_first: Iterable[Past],
    who: str | None,
    limit: int | None,
    *,
    without_idle_waits: bool = False,
    departed: Iterable[str] = (),
) -> list[Report]:
    """Oldest first. The GM's `who` can also be one of the `departed`."""
    name = None
    if who is not None and folded(who) != EVERYONE:
        known = [*(name for name in state.characters if viewer.sees(state, name)), *(departed if viewer.is_gm else ())]
        name = find_name("character", who, known, prefix=not state.exact_names)
        newest_first = (past for past in newest_first if name in _characters_in(state, past))
    reports = (
        report
        for past in newest_first
        if (report := report_for(viewer, state, past, name))
        and not (without_idle_waits and _is_idle_wait(past, report))
    )
    return list(islice(reports, limit and max(0, min(limit, sys.maxsize))))[::-1]


def report_for(viewer: Viewer, state: State, past: Past, only: str | None = None) -> Report | None:
    """None if there is nothing in the entry for this viewer, who then learns not even that it exists."""
    command = past.action.command
    results = [result for result in results_for(viewer, state, past) if only in (None, result.character)]
    tellings = [telling for result in results if (telling := telling_for(viewer, state, result, _asked(past, result)))]
    if viewer.is_gm:
        return _gm_report(state.rules, past, tellings)
    if not (past.stands and tellings and isinstance(command, Do | Resume | Set)):
        return None
    title = ", ".join(dict.fromkeys(result.title for result in results if result.title)) or command.title
    private = all(result.audience == "player" for result in results)
    return Report(title, past.entry.at, tellings, "player" if private else "table")


def results_for(viewer: Viewer, state: State, past: Past) -> Iterator[Result]:
    """Those that the viewer may know of, under the names that their characters have now."""
    for result in past.results:
        bearer = state.bearer(result.character, past.action.id)
        if bearer and viewer.sees(state, bearer.name, result.audience):
            yield structs.replace(result, character=bearer.name)
        elif viewer.is_gm:
            yield result


def _characters_in(state: State, past: Past) -> Iterator[str]:
    command = past.action.command
    for name in (*(result.character for result in past.results), *(command.who if isinstance(command, Amend) else ())):
        bearer = state.bearer(name, past.action.id)
        yield bearer.name if bearer else name


def _asked(past: Past, result: Result) -> list[Rolled]:
    """The rolls that were put to someone, and not merely made for them."""
    answers = result.answers if past.gathered else result.answers[:1] if isinstance(past.action.command, Resume) else ()
    return [answer for answer in answers if isinstance(answer, Rolled)]


def _is_idle_wait(past: Past, report: Report) -> bool:
    command = past.action.command
    eventful = any(one.changes or one.facts or one.lines[-1].tone == "waiting" for one in report.results if one.lines)
    return isinstance(command, Do) and command.event == "wait" and not eventful


def _gm_report(rules: AnyRuleSet, past: Past, tellings: list[Telling]) -> Report:
    action, command = past.action, past.action.command
    report = Report(command.title, past.entry.at, tellings, entry=action.id, kind=str(command.__struct_config__.tag))
    report.author, report.remarks = past.entry.author, action.remarks
    if isinstance(command, Do | Set | Amend):
        report.note = command.note
    if isinstance(command, Do | Set):
        report.audience = command.audience
    if isinstance(command, Undo):
        report.done_by = command.done_by
    report.details = _details(rules, action)
    if action.struck:
        report.mark = "struck"
    elif not past.stands and report.kind not in ("undo", "redo"):
        report.mark = "undone"
    elif not action.tells_the_same(past.entry.action):
        report.mark = "amended"
    return report


def _details(rules: AnyRuleSet, action: Action) -> str:
    command = action.command
    if isinstance(command, Resume):
        return ", ".join(dict.fromkeys(f"{result.title}, from entry {result.origin}" for result in action.results))
    if isinstance(command, Amend):
        return _replacements(command)
    if not isinstance(command, Do):
        return ""
    exceptions = (
        f"for {name}, {fields_in_words(rules, command.event, fields)}" for name, fields in command.exceptions.items()
    )
    event = command.event if command.horror or command.called else ""
    shared = ", ".join(filter(None, (event, fields_in_words(rules, command.event, command.fields))))
    return "; ".join(filter(None, (shared, *exceptions)))


def _replacements(amend: Amend) -> str:
    """'Ada's fear roll was 14 and is now 5, by Luck'."""
    rolls = (
        f"{one.character}'s {one.old.purpose} was {shown(one.old)} and is now {shown(one.new)}"
        for one in amend.replaced
    )
    return ", by ".join(filter(None, ("; ".join(rolls), "Luck" if amend.luck else "")))
