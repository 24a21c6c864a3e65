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
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, go_to, post
from witsend.web.pages.campaign import option_fields

_NOT_IN_FILE_NAMES = '/\\:*?"<>|'


def start(request: PageRequest) -> str:
    rule_sets = {rules: option_fields(rules) for rules in map(rule_set, PACKAGES)}
    return request.render("start.html", rule_sets=rule_sets, here=_campaigns(request), site=request.site)


def create(request: PageRequest) -> Response:
    rules = rule_set(request.text("rules"))
    options = forms.edits(request, option_fields(rules), prefix=f"{rules.name}.")
    return _play(request, Campaign.create(_path(request, request.text("name")), rules.name, options))


def demo(request: PageRequest) -> Response:
    rules = rule_set(request.text("rules")).name
    path = _path(request, f"demo-{rules}")
    return _play(request, Campaign.open(path) if path.exists() else add_sample_adventure(create_demo(path, rules)))


def open_(request: PageRequest) -> Response:
    here = _campaigns(request)
    name = request.text("name")
    return _play(request, Campaign.open(here.get(name) or here[find_name("campaign", name, here)]))


def restore(request: PageRequest) -> Response:
    filename, content = request.uploads()[0]
    path = _path(request, request.text("name") or Path(filename).stem)
    with TemporaryDirectory() as folder:
        (source := Path(folder, "upload")).write_bytes(content)  # SQLite reads a backup from a file
        try:
            restored = Campaign.restore(source, path)
        except WitsEndError as error:
            raise InvalidInput(str(error).replace(str(source), filename)) from None
    return _play(request, restored)


def _play(request: PageRequest, campaign: Campaign) -> Response:
    request.site.program.play(campaign)
    return go_to("/")


def _campaigns(request: PageRequest) -> dict[str, Path]:
    return {path.stem: path for path in campaigns_in(request.site.folder)}


def _path(request: PageRequest, typed: str) -> Path:
    name = tidy_name("campaign", typed).removesuffix(SUFFIX)
    if not name or name.startswith(".") or set(name) & set(_NOT_IN_FILE_NAMES):
        raise InvalidInput(
            f"{quoted(typed)} cannot name a file. Start with a letter, and leave out {' '.join(_NOT_IN_FILE_NAMES)}."
        )
    return request.site.folder / f"{name}{SUFFIX}"


ROUTES = [
    get("/start", start),
    post("/start", create),
    post("/start/demo", demo),
    post("/start/open", open_),
    post("/start/restore", restore, uploads=True),
]
