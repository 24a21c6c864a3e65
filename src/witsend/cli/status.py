"""`status`."""

import click
from rich.cells import cell_len

from witsend.cli.campaigns import campaign_option, complete_who, open_campaign, seen_as, viewer_option
from witsend.cli.terminal import bar, json_option, printable, say, show_json
from witsend.core.fields import fields_of
from witsend.core.game_time import format_clock, format_duration
from witsend.core.values import show_value
from witsend.table import Campaign, CharacterView, Status
from witsend.table.views.sentences import condition_in_words, sentence

_BAND_COLOURS = ("green", "yellow", "bright_red", "red", "magenta")


@click.command()
@click.argument("who", nargs=-1, shell_complete=complete_who)
@viewer_option
@json_option
@campaign_option
def status(who: tuple[str, ...], viewer: str | None, as_json: bool) -> None:
    """Show the party at a glance, or some characters with their sheets.

    \b
    Examples:
      witsend status
      witsend status Ada
      witsend status --as Bram
    """
    campaign = seen_as(open_campaign(), viewer)
    seen = campaign.status(*who)
    if as_json:
        show_json(seen)
    else:
        show_status(campaign, seen, in_detail=bool(who))


def show_status(campaign: Campaign, seen: Status, *, in_detail: bool = False) -> None:
    say(_heading(campaign, seen), bold=True)
    if not seen.characters:
        say("Nobody is in the party yet. Use `witsend add` or `witsend import`.")
    width = max(map(cell_len, seen.characters), default=0)
    for view in seen.characters.values():
        _show_character(view, width, seen.clock)
        if in_detail and view.band and view.band.prompt:
            say(f"To play it: {view.band.prompt}", 4)
        if in_detail and view.sheet:
            _show_sheet(campaign, view.name)
    for pending in seen.pending:
        say(f"Pending: {pending}", fg="magenta", bold=True)


def _heading(campaign: Campaign, seen: Status) -> str:
    parts = [f"{campaign.path.stem} ({seen.rules})"]
    if seen.clock is not None:
        parts.append(format_clock(seen.clock))
    if seen.night:
        parts.append(f"night {seen.night}{f': {seen.night_title}' if seen.night_title else ''}")
    return " | ".join(parts)


def _show_character(view: CharacterView, width: int, clock: int | None) -> None:
    cells = [click.style(printable(view.name) + " " * (width - cell_len(view.name)), bold=True)]
    colour = _BAND_COLOURS[view.band.severity] if view.band else None
    for one in view.bars:
        cells.append(f"{one.label} {click.style(bar(one.filled, 10), fg=colour)} {f'{one.value}/{one.full}':>6}")
    if view.band:
        cells.append(click.style(view.band.name, fg=colour))
    behind = clock - view.time if clock and view.time is not None and not view.out_of_play else 0
    marks = {"absent": view.absent, "NPC": view.npc, f"{format_duration(behind)} behind the clock": behind}
    if any(marks.values()):
        cells.append(click.style(f"({', '.join(mark for mark, holds in marks.items() if holds)})", dim=True))
    click.echo("  " + "  ".join(cells))
    labels = {one.counter: one.label for one in view.bars}
    for condition in view.conditions + view.scars:
        say(f"{sentence(condition_in_words(condition))}.", 4, fg="yellow")
    if view.tallies:
        say(sentence(", ".join(f"{name.replace('_', ' ')} {amount}" for name, amount in view.tallies.items())), 4)
    if view.tonight:
        moves = (f"{labels.get(name, name)} {moved:+}" for name, moved in view.tonight.items())
        say(f"This game night: {', '.join(moves)}", 4, dim=True)
    for audience, counters in view.believed.items():
        numbers = ", ".join(f"{labels.get(name, name)} {value}" for name, value in counters.items())
        say(f"A secret is kept from the {audience}, who would say {numbers}", 4, fg="cyan")


def _show_sheet(campaign: Campaign, name: str) -> None:
    sheet = campaign.state().characters[name].sheet
    values = ((field, getattr(sheet, field.name)) for field in fields_of(type(sheet)).values())
    filled = [(field, value) for field, value in values if value]
    say(
        ", ".join(
            one.label if value is True else f"{one.label} {value}" for one, value in filled if one.kind != "list"
        ),
        4,
    )
    for field, value in filled:
        if field.kind == "list":
            say(f"{field.label}: {show_value(value)}", 4)
