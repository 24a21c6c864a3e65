"""Finding the campaign that a command is meant for."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from witsend.core.campaign_names import SUFFIX, campaigns_in, lost_campaigns_in, pointer_to_backups
from witsend.core.errors import CampaignFileError, WitsEndError
from witsend.core.names import folded

if TYPE_CHECKING:  # a forecast often has no campaign, and then need not wait for the table to load
    from witsend.table import Campaign

_NAMED = "witsend.campaign"


def _remember(ctx: click.Context, parameter: click.Parameter, path: str | None) -> None:
    if path:
        ctx.meta[_NAMED] = path


campaign_option = click.option("-c", "--campaign", hidden=True, expose_value=False, is_eager=True, callback=_remember)
"""Lets `-c` come after the command as well."""

viewer_option = click.option(
    "--as", "viewer", metavar="WHO", help="Show only what this character's player may see, or 'screen' for everyone."
)


def named_path(ctx: click.Context | None = None) -> Path | None:
    ctx = ctx or click.get_current_context()
    named = ctx.meta.get(_NAMED) or ctx.find_root().params.get("campaign") or os.environ.get("WITSEND_CAMPAIGN")
    return with_suffix(named) if named else None


def with_suffix(typed: str) -> Path:
    """What follows the dot in 'St. Mary' or 'act 1.2' is no suffix."""
    path = Path(typed)
    has_suffix = re.fullmatch(r"\.[a-zA-Z]\w*", path.suffix)
    return path if has_suffix or not path.name or path.is_file() else Path(f"{path}{SUFFIX}")


def must_be_kept(output: Path, sources: Iterable[Path]) -> bool:
    """Whether writing there would destroy a campaign, whichever it is, or a file that the command reads."""
    if not output.is_file():
        return False
    from witsend.store import is_campaign

    is_source = any(source.exists() and output.samefile(source) for source in sources)
    return is_source or output.suffix == SUFFIX or is_campaign(output)


def campaigns_here() -> list[Path]:
    return campaigns_in(Path())


def open_campaign(ctx: click.Context | None = None) -> "Campaign":
    from witsend.table import Campaign

    if path := named_path(ctx):
        return Campaign.open(path)
    here = campaigns_here()
    if len(here) > 1:
        raise CampaignFileError(
            f"There are several campaigns here: {', '.join(map(str, here))}. Pick one with -c FILE."
        )
    if not here:
        lost = [f"{path} is missing. {pointer_to_backups(path)}" for path in lost_campaigns_in(Path())]
        raise CampaignFileError(
            "\n".join(lost)
            or "There is no campaign here. Name one with -c FILE, or run `witsend new` or `witsend demo`."
        )
    return Campaign.open(here[0])


def campaign_if_any(ctx: click.Context | None = None) -> "Campaign | None":
    """For commands that can do without. A campaign that was asked for by name must still open."""
    return open_campaign(ctx) if named_path(ctx) or len(campaigns_here()) == 1 else None


def seen_as(campaign: "Campaign", viewer: str | None) -> "Campaign":
    from witsend.table import SCREEN, Viewer

    if viewer is None:
        return campaign
    is_screen = folded(viewer) == "screen"
    return campaign.used_by(SCREEN if is_screen else Viewer.player(campaign.state().character(viewer).name))


def names_and_pairs(campaign: "Campaign", words: Sequence[str]) -> tuple[list[str], list[str]]:
    """`Ada Bram sp=7` taken apart. A character's whole name is a name even with '=' in it."""
    party = set(map(folded, campaign.state().characters))
    names = [word for word in words if "=" not in word or folded(word) in party]
    return names, [word for word in words if word not in names]


def complete_who(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    try:
        names = [*open_campaign(ctx).status().characters, "all"]
    except WitsEndError:
        return []
    return [name for name in names if folded(name).startswith(folded(typed))]
