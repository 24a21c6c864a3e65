"""An entry of the log, as one viewer may see it. A field is filled only where it is allowed."""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from witsend.core.facts import Afflicted, Changed, Checked, Elapsed, Fact, Noted, Rolled
from witsend.core.game_time import format_duration
from witsend.core.names import find_name, folded, names_starting
from witsend.core.values import show_values
from witsend.table.commands.overrides import Set
from witsend.table.log.entries import Action, Amend, Undo
from witsend.table.log.history import Past
from witsend.table.play.do import Do, Resume
from witsend.table.state.current import EVERYONE, Audience, State
from witsend.table.state.results import Account, Result
from witsend.table.views.sentences import Line, condition_in_words, explain, question_in_words, sentence
from witsend.table.views.status import condition_for, question_for
from witsend.table.views.viewers import Viewer


class Telling(Struct):
    """One character's part of a report."""

    character: str
    summary: str = ""
    """The gist, in a few words."""
    lines: tuple[Line, ...] = ()
    facts: tuple[Fact, ...] = ()
    counters: dict[str, int] = {}
    """As the entry left them."""


class Report(Struct):
    title: str
    at: str
    results: list[Telling]
    # The rest is for the GM alone.
    entry: int | None = None
    kind: str = ""
    """The command: 'do', 'answer', 'set', 'undo' and so on."""
    author: str = ""
    done_by: str = ""
    """For an undo, whose work it takes back."""
    audience: Audience = "table"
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
    viewer: Viewer, state: State, newest_first: Iterable[Past], who: str | None, limit: int | None
) -> list[Report]:
    if who is not None and folded(who) != EVERYONE:
        known = {name: None for name in state.characters if viewer.sees(state, name)}
        if viewer.is_gm and folded(who) not in map(folded, known) and not names_starting(who, known):
            # Perhaps someone who has left. Only the log still knows their name.
            newest_first = list(newest_first)
            known |= {part.character: None for past in newest_first for part in past.action.results}
        name = find_name("character", who, known, prefix=True)
        newest_first = (past for past in newest_first if any(part.character == name for part in past.results))
    else:
        name = None
    reports = (report for past in newest_first if (report := report_for(viewer, state, past, name)))
    return list(islice(reports, limit and max(0, min(limit, sys.maxsize))))[::-1]


def report_for(viewer: Viewer, state: State, past: Past, only: str | None = None) -> Report | None:
    """None if there is nothing in the entry for this viewer, who then learns not even that it exists."""
    command = past.action.command
    results = [result for result in past.results if only in (None, result.character)]
    if not viewer.is_gm:
        # What happened before a character joined happened to a namesake.
        since = {name for name, one in state.characters.items() if one.profile.joined <= past.action.id}
        results = [result for result in results if result.character in since]
    tellings = [telling for result in results if (telling := _telling_for(viewer, state, result))]
    if viewer.is_gm:
        return _gm_report(past, tellings)
    if not (past.stands and tellings and isinstance(command, Do | Resume | Set)):
        return None
    titles = (result.title for result in results if viewer.sees(state, result.character, result.audience))
    return Report(", ".join(dict.fromkeys(filter(None, titles))) or command.title, past.entry.at, tellings)


def _gm_report(past: Past, tellings: list[Telling]) -> Report:
    action, command = past.action, past.action.command
    report = Report(command.title, past.entry.at, tellings, action.id, str(command.__struct_config__.tag))
    report.author, report.remarks = past.entry.author, action.remarks
    if isinstance(command, Do | Set | Amend):
        report.note = command.note
    if isinstance(command, Do | Set):
        report.audience = command.audience
    if isinstance(command, Undo):
        report.done_by = command.done_by
    report.details = _details(action)
    if action.struck:
        report.mark = "struck"
    elif not past.stands and report.kind not in ("undo", "redo"):
        report.mark = "undone"
    elif not action.tells_the_same(past.entry.action):
        report.mark = "amended"
    return report


def _details(action: Action) -> str:
    command = action.command
    if isinstance(command, Resume):
        return ", ".join(dict.fromkeys(f"{result.title}, from entry {result.origin}" for result in action.results))
    if not isinstance(command, Do):
        return ""
    exceptions = (f"for {name}, {show_values(fields)}" for name, fields in command.exceptions.items())
    shared = ", ".join(filter(None, (command.horror and command.event, show_values(command.fields))))
    return "; ".join(filter(None, (shared, *exceptions)))


def _telling_for(viewer: Viewer, state: State, result: Result) -> Telling | None:
    if not viewer.sees(state, result.character, result.audience):
        return None
    account = result.believed.get(viewer.audience_for(result.character), result.account)
    remarks = [Line("note", remark) for remark in result.remarks if viewer.is_gm]
    if account is None:
        return Telling(result.character, remarks[0].text, tuple(remarks)) if remarks else None
    detail = viewer.detail(state)
    facts = tuple(_facts_for(viewer, state, account.facts))
    lines = [*remarks, *explain(state.rules, facts)]
    # An event always says how it left the character. To players, an edit does only if they see a difference.
    seen_to_matter = bool(lines) or (detail != "nothing" and account.band != account.band_before)
    if not (result.origin or viewer.is_gm or seen_to_matter):
        return None
    summary = _summary(viewer, state, account, facts)
    if lines and not (result.origin or any(isinstance(fact, Changed | Afflicted) for fact in facts)):
        summary = "; ".join(line.text.rstrip(".") for line in lines[:3])  # an edit that moved no counter
    lines += _closing(viewer, state, account)
    counters = account.counters if detail == "numbers" else {}
    return Telling(result.character, summary, tuple(lines), facts, counters)


def _facts_for(viewer: Viewer, state: State, facts: Iterable[Fact]) -> Iterator[Fact]:
    """The allow-list. Elapsed time is not on it, as it would show what passed in secret."""
    detail = viewer.detail(state)
    for fact in facts:
        if viewer.is_gm:
            yield fact
        elif isinstance(fact, Afflicted) and detail != "nothing":
            yield fact if detail == "numbers" else Afflicted("", condition_for(detail, fact.condition))
        elif detail == "numbers" and (
            isinstance(fact, Rolled | Checked | Changed) or (isinstance(fact, Noted) and not fact.gm_only)
        ):
            yield fact


def _closing(viewer: Viewer, state: State, account: Account) -> Iterator[Line]:
    detail = viewer.detail(state)
    if detail != "nothing":
        counters = state.rules.counter_fields()
        numbers = [f"{field.label} {account.counters[name]}" for name, field in counters.items() if detail == "numbers"]
        passed = sum(fact.seconds for fact in account.facts if isinstance(fact, Elapsed) and viewer.is_gm)
        when = f"{format_duration(passed)} later" if passed else "Now"
        was = f" (was {account.band_before})" if account.band != account.band_before else ""
        yield Line("standing", f"{when}: {', '.join([*numbers, account.band])}{was}.")
        for condition in account.in_force:
            yield Line("condition", f"In force: {condition_in_words(condition_for(detail, condition))}.")
    if account.waiting:
        question = question_for(viewer, detail, account.waiting)
        yield Line("waiting", f"Pending: {question_in_words(question)}" if question else "Waiting for the GM.")


def _summary(viewer: Viewer, state: State, account: Account, facts: tuple[Fact, ...]) -> str:
    """'Failure, SP -2, shaken, dazed': what a GM can take in at a glance."""
    verdicts = [fact for fact in facts if isinstance(fact, Checked)]
    parts = ["success" if verdict.succeeded else "failure" for verdict in verdicts if len(verdicts) == 1]
    for name, field in state.rules.counter_fields().items():
        if moved := sum(
            fact.after - fact.before for fact in facts if isinstance(fact, Changed) and fact.counter == name
        ):
            parts.append(f"{field.label} {moved:+}")
    if viewer.detail(state) != "nothing" and account.band != account.band_before:
        parts.append(f"now {account.band}")
    parts += dict.fromkeys(fact.condition.name for fact in facts if isinstance(fact, Afflicted))
    if account.waiting:
        parts.append("pending")
    return sentence(", ".join(parts) or ("no change" if viewer.detail(state) == "numbers" else "no change to be seen"))
