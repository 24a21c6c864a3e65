"""Laying reports, the party and odds out as lines of Discord's markdown."""

from collections.abc import Iterator

from witsend.bot.bindings import Binding
from witsend.bot.messages.pages import bold, plain
from witsend.table import Chances, CharacterView, Report, Status, Telling

_LINES_AT_EACH_END = 5
_BAR_WIDTH = 8


def report_lines(report: Report, *, in_full: bool = False, mark: str = "") -> Iterator[str]:
    yield f"### {plain(report.heading)}{f' ({mark})' if mark else ''}"
    yield from (plain(remark) for remark in (report.note, *report.remarks) if remark)
    for telling in report.results:
        yield from _telling_lines(telling, in_full)
    if report.revised:
        yield "*These entries then read:*"
    for revised in report.revised:
        yield from report_lines(revised, in_full=in_full)


def only_waits(telling: Telling) -> bool:
    return telling.summary == "Pending" and not telling.facts


def _telling_lines(telling: Telling, in_full: bool) -> Iterator[str]:
    yield f"{bold(telling.character)}: {plain(telling.lines[-1] if only_waits(telling) else telling.summary)}"
    if only_waits(telling) or telling.summary == " ".join(line.text for line in telling.lines):
        return
    lines = [plain(line) for line in telling.lines]
    if not in_full and (left_out := len(lines) - 2 * _LINES_AT_EACH_END) > 1:
        lines[_LINES_AT_EACH_END:-_LINES_AT_EACH_END] = [f"*{left_out} more lines*"]
    yield from (f"> {line}" for line in lines)


def status_lines(status: Status, binding: Binding, *, in_detail: bool) -> Iterator[str]:
    yield f"### {plain(', '.join(['The party', *status.when]))}"
    if not status.characters:
        yield "Nobody is in the party yet. The GM can use `/add` or `/import`."
    for view in status.characters.values():
        yield _character_line(view, binding)
        yield from (f"> {plain(note.text)}" for note in view.notes(with_prompt=in_detail))
    yield from (f"**Pending**: {plain(pending)}" for pending in status.pending)


def odds_lines(chances: Chances) -> Iterator[str]:
    yield f"### {plain(chances.heading)}"
    for outlook in chances.outlooks():
        yield f"{bold(outlook.character)}: {plain(outlook.reaches)}"
        yield from (f"> {plain(text)}" for text in (*(counter.text for counter in outlook.counters), *outlook.notes))
    yield from (bold(line.text) if line.tone == "change" else plain(line.text) for line in chances.closing())


def person(binding: Binding, user: int) -> str:
    """By name where it is known: a mention that notifies nobody can show as a raw id."""
    return plain(binding.names[user]) if user in binding.names else f"<@{user}>"


def named(character: str, binding: Binding) -> str:
    """The character, with their player."""
    player = binding.players.get(character)
    return f"{bold(character)} ({person(binding, player)})" if player else bold(character)


def _character_line(view: CharacterView, binding: Binding) -> str:
    bars = (f"{plain(bar.label)} {_bar(bar.filled)} {bar.value}/{bar.full}" for bar in view.bars)
    words = map(plain, [view.band.name, *view.marks] if view.band else view.marks)
    return f"{named(view.name, binding)}: {', '.join([*bars, *words])}".removesuffix(": ")


def _bar(filled: float) -> str:
    cells = round(filled * _BAR_WIDTH)
    return "▰" * cells + "▱" * (_BAR_WIDTH - cells)
