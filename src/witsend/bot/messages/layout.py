"""Laying reports, the party and odds out as lines of Discord's markdown."""

from collections.abc import Iterator, Mapping

from witsend.bot.messages.pages import bold, plain
from witsend.core.game_time import format_clock
from witsend.core.percent import percent
from witsend.table import Chances, CharacterView, Report, Status, Telling
from witsend.table.views.sentences import condition_in_words, sentence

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


def status_lines(status: Status, players: Mapping[str, int], *, in_detail: bool) -> Iterator[str]:
    yield "### The party" if status.clock is None else f"### The party, {plain(format_clock(status.clock))}"
    if not status.characters:
        yield "Nobody is in the party yet. The GM can use `/add` or `/import`."
    for view in status.characters.values():
        yield from _character_lines(view, players, in_detail)
    yield from (f"**Pending**: {plain(pending)}" for pending in status.pending)


def named(character: str, players: Mapping[str, int]) -> str:
    """With their player, whom a mention in an embed does not notify."""
    return f"{bold(character)} (<@{players[character]}>)" if character in players else bold(character)


def _character_lines(view: CharacterView, players: Mapping[str, int], in_detail: bool) -> Iterator[str]:
    parts = [f"{plain(bar.label)} {_bar(bar.filled)} {bar.value}/{bar.full}" for bar in view.bars]
    parts += filter(None, (plain(view.band.name) if view.band else "", "absent" * view.absent, "NPC" * view.npc))
    yield f"{named(view.name, players)}: {', '.join(parts)}".removesuffix(": ")
    notes = [sentence(condition_in_words(condition)) for condition in view.conditions + view.scars]
    notes += (f"{sentence(name.replace('_', ' '))}: {amount}" for name, amount in view.tallies.items())
    labels = {bar.counter: bar.label for bar in view.bars}
    if view.tonight:
        moves = (f"{labels.get(name, name)} {moved:+}" for name, moved in view.tonight.items())
        notes.append(f"This game night: {', '.join(moves)}")
    if in_detail and view.band and view.band.prompt:
        notes.append(f"To play it: {view.band.prompt}")
    yield from (f"> {plain(note)}" for note in notes)


def _bar(filled: float) -> str:
    cells = round(filled * _BAR_WIDTH)
    return "▰" * cells + "▱" * (_BAR_WIDTH - cells)


def odds_lines(chances: Chances, labels: Mapping[str, str]) -> Iterator[str]:
    yield f"### Odds of {plain(chances.title)}{f': {plain(chances.details)}' if chances.details else ''}"
    for name, odds in chances.characters.items():
        yield f"{bold(name)}: {chances_in_words(odds.ever)}"
        for counter in odds.final:
            mean = odds.mean(counter)
            yield f"> {plain(labels[counter])} from {chances.now[name][counter]} to {mean:.1f} on average"
    if len(chances.characters) > 1:
        yield f"**Anyone**: {chances_in_words(chances.anyone)}"
    if assumed := chances.assumed:
        yield plain(f"Assumes {', '.join(f'{name}={answer}' for name, answer in assumed.items())}.")


def chances_in_words(milestones: Mapping[str, float]) -> str:
    return plain(", ".join(f"{name.replace('_', ' ')} {percent(chance)}" for name, chance in milestones.items()))
