"""`status`."""

import click
from wcwidth import ljust, wcswidth

from witsend.cli.campaigns import campaign_option, complete_who, open_campaign, seen_as, viewer_option
from witsend.cli.terminal import bar, json_option, printable, say, show_json
from witsend.core.fields import fields_of
from witsend.core.values import show_value
from witsend.table import Campaign, CharacterView, Status

_BAND_COLOURS = ("green", "yellow", "bright_red", "red", "magenta")
_NOTE_COLOURS = {"condition": "yellow", "secret": "cyan"}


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
    say(" | ".join([f"{campaign.path.stem} ({seen.rules})", *seen.when]), bold=True)
    if not seen.characters:
        say("Nobody is in the party yet. Use `witsend add` or `witsend import`.")
    width = max(map(wcswidth, seen.characters), default=0)
    for view in seen.characters.values():
        _show_character(view, width)
        for note in view.notes(with_prompt=in_detail):
            say(note.text, 4, fg=_NOTE_COLOURS.get(note.tone))
        if in_detail and view.sheet:
            _show_sheet(campaign, view.name)
    for pending in seen.pending:
        say(f"Pending: {pending}", fg="magenta", bold=True)


def _show_character(view: CharacterView, width: int) -> None:
    cells = [click.style(ljust(printable(view.name), width), bold=True)]
    colour = _BAND_COLOURS[view.band.severity] if view.band else None
    for one in view.bars:
        cells.append(f"{one.label} {click.style(bar(one.filled, 10), fg=colour)} {f'{one.value}/{one.full}':>6}")
    if view.band:
        cells.append(click.style(view.band.name, fg=colour))
    if view.marks:
        cells.append(click.style(f"({', '.join(view.marks)})", dim=True))
    click.echo("  " + "  ".join(cells))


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
