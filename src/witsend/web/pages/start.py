"""The start page: making a campaign, or opening one."""

from datetime import UTC, datetime
from itertools import chain, count
from pathlib import Path

from starlette.responses import Response

from witsend.core.campaign_names import SUFFIX, campaigns_in, lost_campaigns_in
from witsend.core.errors import InvalidInput, quoted
from witsend.core.names import tidy_name
from witsend.formats.files import naming, text_of
from witsend.planning.adventures.files import add_sample_adventure
from witsend.rule_files import example_files, find_rules, rules_from_text
from witsend.rules import rule_set, rule_sets
from witsend.table import Campaign
from witsend.table.demo import create_demo
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, go_to, post
from witsend.web.pages.campaign import option_fields

_NOT_IN_FILE_NAMES = '/\\:*?"<>|'


def start(request: PageRequest) -> str:
    site = request.site
    changed = {path.stem: datetime.fromtimestamp(path.stat().st_mtime, UTC) for path in campaigns_in(site.folder)}
    return request.render(
        "start.html",
        rule_sets={rules: option_fields(rules) for rules in rule_sets()},
        recent=sorted(changed.items(), key=lambda item: item[1], reverse=True),
        lost=[path.stem for path in lost_campaigns_in(site.folder)],
        examples=example_files(),
        site=site,
    )


def create(request: PageRequest) -> Response:
    rules = rule_set(request.text("rules"))
    options = forms.edits(request, option_fields(rules), prefix=f"{rules.name}.")
    return switch_to(request, Campaign.create(path_for(request, request.text("name")), rules.name, options))


def create_from_rule_file(request: PageRequest) -> Response:
    filename, content = request.uploads()[0]
    return start_with_rule_file(request, filename, content)


def start_with_rule_file(request: PageRequest, filename: str, content: bytes) -> Response:
    with naming(filename):
        rules = rules_from_text(text_of(content))
    path = path_for(request, request.text("name")) if request.text("name") else unused(path_for(request, rules.name))
    return switch_to(request, Campaign.create(path, rules))


def demo(request: PageRequest) -> Response:
    example = example_files().get(request.text("example"))
    rules = find_rules(example) if example else rule_set(request.text("rules"))
    path = path_for(request, f"demo-{rules.name}")
    return switch_to(request, Campaign.open(path) if path.exists() else add_sample_adventure(create_demo(path, rules)))


def open_(request: PageRequest) -> Response:
    here = {path.stem: path for path in campaigns_in(request.site.folder)}
    if request.text("name") not in here:
        raise InvalidInput(f"{quoted(request.text('name'))} is no longer in {request.site.folder}.")
    return switch_to(request, Campaign.open(here[request.text("name")]))


def switch_to(request: PageRequest, campaign: Campaign) -> Response:
    request.site.program.play(campaign)
    return go_to("/")


def path_for(request: PageRequest, typed: str) -> Path:
    name = tidy_name("campaign", typed).removesuffix(SUFFIX)
    if not name or name.startswith(".") or set(name) & set(_NOT_IN_FILE_NAMES):
        raise InvalidInput(
            f"{quoted(typed)} cannot name a file. Start with a letter, and leave out {' '.join(_NOT_IN_FILE_NAMES)}."
        )
    return request.site.folder / f"{name}{SUFFIX}"


def unused(path: Path) -> Path:
    """The path itself if it is free, or else with the first free number after its name."""
    numbered = (path.with_stem(f"{path.stem} {number}") for number in count(2))
    return next(one for one in chain([path], numbered) if not one.exists())


ROUTES = [
    get("/start", start),
    post("/start", create),
    post("/start/rule-file", create_from_rule_file, uploads=True),
    post("/start/demo", demo),
    post("/start/open", open_),
]
