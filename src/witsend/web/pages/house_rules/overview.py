"""The page that shows how this campaign differs from the book, and leads to the editors."""

from pathlib import Path

from witsend.core.fields import fields_of, given_values
from witsend.core.values import values_in_words
from witsend.rule_files import example_files
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import page
from witsend.web.pages.layout import gm_page


def overview(request: PageRequest) -> str:
    state = request.campaign.state()
    options = fields_of(state.rules.options_type)
    return gm_page(
        request,
        "house_rules/overview.html",
        has_options=bool(options),
        changed_options=values_in_words(options, given_values(state.options)),
        tables={**state.rules.tables, **state.tables},
        own_tables=state.tables,
        examples={name: _opening_comment(path) for name, path in example_files().items()},
    )


def _opening_comment(path: Path) -> str:
    return path.read_text("utf-8").partition(".")[0].removeprefix("# ")


ROUTES = [page("/house-rules", overview)]
