"""`export`: the campaign as files for other programs, for players and for paper."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from witsend.cli.campaigns import campaign_option, must_be_kept, open_campaign, with_suffix
from witsend.cli.terminal import json_option, say, show_json
from witsend.core.errors import InvalidInput
from witsend.formats.files import file_bytes, replace_file
from witsend.table import exports

_STANDARD_OUTPUT = Path("-")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@click.group()
@campaign_option
def export() -> None:
    """Write the campaign out: whole, or as a log, a recap, a party sheet or a GCS sheet.

    \b
    Examples:
      witsend export json
      witsend export recap --last-night -o -
      witsend export gcs Ada ada.gcs
    """


def _writes_a_file(command: Callable[..., None]) -> Callable[..., None]:
    output = click.option(
        "-o", "--output", type=click.Path(path_type=Path, allow_dash=True), help="Where to write it, or - to print it."
    )
    force = click.option("--force", is_flag=True, help="Replace a file that is already there.")
    return output(force(json_option(campaign_option(command))))


@export.command("json")
@_writes_a_file
def whole(**where: Any) -> None:
    """The whole campaign, secrets included, which `witsend restore` takes back."""
    _save(exports.campaign_json(open_campaign()), **where)


@export.command()
@click.argument("file")
@json_option
@campaign_option
def backup(file: str, as_json: bool) -> None:
    """A copy of the campaign file, safe to take while a game is running."""
    if Path(file) == _STANDARD_OUTPUT:
        raise InvalidInput("A backup is a database, and cannot be printed. Name a file, or use `export json -o -`.")
    path = with_suffix(file)
    open_campaign().backup(path)
    _report(path, as_json)


@export.command()
@_writes_a_file
def log(**where: Any) -> None:
    """The whole log as CSV, secrets included."""
    _save(exports.log(open_campaign()), **where)


@export.command()
@click.option("--as", "player", metavar="WHO", help="Add what only this character's player has seen.")
@click.option("--last-night", is_flag=True, help="Only the latest game night.")
@click.option("--html", is_flag=True, help="As a page, not Markdown. A file that ends in .html is one anyway.")
@_writes_a_file
def recap(player: str | None, last_night: bool, html: bool, output: Path | None, **how: Any) -> None:
    """The story so far, a chapter for each game night, with only what players may see."""
    html = html or (output is not None and output.suffix.lower() in (".html", ".htm"))
    _save(exports.recap(open_campaign(), player, last_night=last_night, html=html), output=output, **how)


@export.command()
@click.option("--players", is_flag=True, help="Only what everyone at the table may see.")
@_writes_a_file
def sheet(players: bool, **where: Any) -> None:
    """The party as a page to print."""
    _save(exports.party_sheet(open_campaign(), for_players=players), **where)


@export.command()
@click.argument("who")
@click.argument("original", type=click.Path(path_type=Path))
@_writes_a_file
def gcs(who: str, original: Path, **where: Any) -> None:
    """A copy of a player's GCS sheet with their SP and LSP written in."""
    _save(exports.gcs_copy(open_campaign(), who, str(original), file_bytes(original)), original, **where)


def _save(download: exports.Download, *sources: Path, output: Path | None, force: bool, as_json: bool) -> None:
    if output == _STANDARD_OUTPUT:
        click.echo(_without_controls(download.content), nl=False)
        return
    path = output or Path()
    path = path / download.filename if path.is_dir() else path
    if must_be_kept(path, sources):
        raise InvalidInput(f"{path} is a campaign or the original, and is never replaced. Name another with -o.")
    if path.exists() and not force:
        raise InvalidInput(f"{path} already exists. Name another file with -o, or replace it with --force.")
    replace_file(path, download.content)
    _report(path, as_json)


def _report(path: Path, as_json: bool) -> None:
    if as_json:
        show_json({"file": click.format_filename(path)})
    else:
        say(f"Wrote {path}.")


def _without_controls(content: bytes) -> bytes:
    """With JSON's escape for each control character, so that a terminal acts on none and JSON means the same."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", content.decode()).encode()
