"""Editing the campaign's rule file, with each fault shown at its line."""

import re

from starlette.responses import Response

from witsend.core.errors import InvalidInput, OutOfDate
from witsend.core.names import find_name
from witsend.core.rulebook import rulebook_of
from witsend.rule_files import example_files, rules_from_text
from witsend.table.exports import Download
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post
from witsend.web.pages.files import attachment
from witsend.web.pages.house_rules.versions import refuse_if_stale, version_of

_YAML = "application/yaml"


def editor(request: PageRequest) -> str:
    text = request.campaign.rules.rule_file
    return request.render("house_rules/rule_file.html", text=text, version=version_of(text))


def preview(request: PageRequest) -> str:
    text = _typed(request)
    try:
        rules = rules_from_text(text)
    except InvalidInput as error:
        line = int(found[1]) if (found := re.search(r"\bline (\d+)", str(error))) else None
        written = "".join(text.split("\n")[line - 1 : line]).strip() if line else ""
        return request.render("house_rules/rule_file_preview.html", why_not=str(error), line=line, written=written)
    book = {rule_id: rule for rule_id, rule in rulebook_of(rules).items() if rule_id in rules.rulebook}
    return request.render("house_rules/rule_file_preview.html", why_not="", book=book)


def save(request: PageRequest) -> str:
    text = _typed(request)
    refuse_if_stale(request, request.campaign.rules.rule_file, text)
    return request.notice(request.campaign.update_rules(text))


def download(request: PageRequest) -> Response:
    if example := request.text("example"):
        path = example_files()[find_name("example", example, example_files())]
        return attachment(Download(path.name, _YAML, path.read_bytes()))
    rules = request.campaign.rules
    if not rules.rule_file:
        raise OutOfDate("This campaign has no rule file.")
    return attachment(Download(f"{rules.name}.yaml", _YAML, rules.rule_file.encode()))


def _typed(request: PageRequest) -> str:
    """Not stripped, since its lines are counted. A browser sends each line break as two characters."""
    return "".join(request.texts("text")[-1:]).replace("\r\n", "\n")


ROUTES = [
    get("/house-rules/file", editor),
    get("/house-rules/download", download),
    post("/house-rules/file/preview", preview, writes=False),
    post("/house-rules/file", save),
]
