"""Making, opening or restoring a campaign."""

from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import Response

from witsend.core.campaign_names import SUFFIX, campaigns_in
from witsend.core.errors import InvalidInput, WitsEndError, quoted
from witsend.core.names import find_name, tidy_name
from witsend.planning.adventures.files import add_sample_adventure
from witsend.rules import PACKAGES, rule_set
from witsend.table import Campaign
from witsend.table.demo import create_demo
from witsend.web import forms
from witsend.web.pages.campaign import option_fields
from witsend.web.routing import get, go_to, post
from witsend.web.visits import Visit

_NOT_IN_FILE_NAMES = '/\\:*?"<>|'


def start(visit: Visit) -> str:
    rule_sets = {rules: option_fields(rules) for rules in map(rule_set, PACKAGES)}
    return visit.render("start.html", rule_sets=rule_sets, here=_campaigns(visit), site=visit.site)


def create(visit: Visit) -> Response:
    rules = rule_set(visit.text("rules"))
    options = forms.edits(visit, option_fields(rules), prefix=f"{rules.name}.")
    return _play(visit, Campaign.create(_path(visit, visit.text("name")), rules.name, options))


def demo(visit: Visit) -> Response:
    rules = rule_set(visit.text("rules")).name
    path = _path(visit, f"demo-{rules}")
    return _play(visit, Campaign.open(path) if path.exists() else add_sample_adventure(create_demo(path, rules)))


def open_(visit: Visit) -> Response:
    here = _campaigns(visit)
    name = visit.text("name")
    return _play(visit, Campaign.open(here.get(name) or here[find_name("campaign", name, here)]))


def restore(visit: Visit) -> Response:
    filename, content = visit.uploads()[0]
    path = _path(visit, visit.text("name") or Path(filename).stem)
    with TemporaryDirectory() as folder:
        (source := Path(folder, "upload")).write_bytes(content)  # SQLite reads a backup from a file
        try:
            restored = Campaign.restore(source, path)
        except WitsEndError as error:
            raise InvalidInput(str(error).replace(str(source), filename)) from None
    return _play(visit, restored)


def _play(visit: Visit, campaign: Campaign) -> Response:
    visit.site.play(campaign)
    return go_to("/")


def _campaigns(visit: Visit) -> dict[str, Path]:
    return {path.stem: path for path in campaigns_in(visit.site.folder)}


def _path(visit: Visit, typed: str) -> Path:
    name = tidy_name("campaign", typed).removesuffix(SUFFIX)
    if not name or name.startswith(".") or set(name) & set(_NOT_IN_FILE_NAMES):
        raise InvalidInput(
            f"{quoted(typed)} cannot name a file. Start with a letter, and leave out {' '.join(_NOT_IN_FILE_NAMES)}."
        )
    return visit.site.folder / f"{name}{SUFFIX}"


ROUTES = [
    get("/start", start),
    post("/start", create),
    post("/start/demo", demo),
    post("/start/open", open_),
    post("/start/restore", restore, uploads=True),
]
