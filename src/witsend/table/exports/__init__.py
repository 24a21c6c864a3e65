"""Giving a campaign back as files. Each holds only what the campaign's viewer may see, so any page can offer it."""

from pathlib import PureWindowsPath

from msgspec import Struct

from witsend.core.errors import Refused
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import read_text
from witsend.formats.files import naming
from witsend.table.campaign import Campaign
from witsend.table.exports.log_csv import log_as_csv
from witsend.table.exports.party_sheet import party_as_html
from witsend.table.exports.recaps.chronicle import chronicle_for
from witsend.table.exports.recaps.markdown import recap_as_markdown
from witsend.table.exports.recaps.page import recap_as_html
from witsend.table.views.viewers import GM, SCREEN, Viewer


class Download(Struct, frozen=True):
    filename: str
    media_type: str
    content: bytes


def campaign_json(campaign: Campaign) -> Download:
    """The whole campaign, secrets included, which `Campaign.restore` takes back."""
    return Download(f"{_title(campaign)}.json", "application/json", campaign.dump())


def log(campaign: Campaign) -> Download:
    # Without the byte order mark, Excel takes UTF-8 for the local code page.
    content = log_as_csv(campaign.log(limit=None), campaign.rules).encode("utf-8-sig")
    return Download(f"{_title(campaign)}-log.csv", "text/csv; charset=utf-8", content)


def recap(campaign: Campaign, player: str | None = None, *, last_night: bool = False, html: bool = False) -> Download:
    """What the whole table knows, or with a character's name what their player knows. Markdown, unless `html`."""
    viewer = SCREEN if player is None else Viewer.player(campaign.state().character(player).name)
    with campaign.used_by(GM).history() as (state, newest_first):  # anyone may ask: the chronicle does the filtering
        chronicle = chronicle_for(viewer, state, newest_first, last_night=last_night)
    title = _title(campaign)
    if html:
        return Download(f"{title}-recap.html", "text/html; charset=utf-8", recap_as_html(title, chronicle).encode())
    return Download(f"{title}-recap.md", "text/markdown; charset=utf-8", recap_as_markdown(title, chronicle).encode())


def party_sheet(campaign: Campaign, *, for_players: bool = False) -> Download:
    seen = campaign.used_by(SCREEN) if for_players else campaign
    content = party_as_html(_title(campaign), seen.status(), campaign.rules).encode()
    return Download(f"{_title(campaign)}-party.html", "text/html; charset=utf-8", content)


def fits_gcs(rules: AnyRuleSet) -> bool:
    return rules.counters.keys() == {"sp", "lsp"}


def gcs_copy(campaign: Campaign, who: str, filename: str, original: bytes) -> Download:
    """A player's GCS sheet with their SP and LSP as the GM knows them."""
    from witsend.formats.characters.gcs.writing import with_stability

    state = campaign.state()
    character = state.character(who)
    counters = state.rules.counters_of(character.mind)
    if not fits_gcs(state.rules):
        raise Refused(f"GCS has a place for SP and LSP, but none for the counters of the {state.rules.name} rules.")
    with naming(filename):
        content = with_stability(original, base_sp=character.sheet.base_sp, grit=character.sheet.grit, **counters)
    return Download(f"{PureWindowsPath(filename).stem}-stability.gcs", "application/json", content)


def _title(campaign: Campaign) -> str:
    """As text that can be encoded, which a file's name need not be."""
    return read_text(campaign.path.stem)
