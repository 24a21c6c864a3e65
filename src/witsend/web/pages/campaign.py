"""The campaign's options and roll tables."""

from msgspec import structs

from witsend.core.fields import Field, fields_of
from witsend.core.rule_set import AnyRuleSet
from witsend.table.commands.setup import topics_of
from witsend.table.state.current import TableOptions
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import page, post
from witsend.web.pages.layout import gm_page


def option_fields(rules: AnyRuleSet) -> dict[str, Field]:
    return fields_of(TableOptions) | fields_of(rules.options_type)


def settings(request: PageRequest) -> str:
    state = request.campaign.state()
    return gm_page(request, "campaign.html", fields=option_fields(state.rules), topics=topics_of(state))


def configure(request: PageRequest) -> str:
    state = request.campaign.state()
    shown = structs.asdict(state.options) | structs.asdict(state.table_options)
    edits = forms.edits(request, option_fields(state.rules), shown)
    return request.notice(request.campaign.configure(**edits) if edits else "Nothing was changed.")


def forget_table(request: PageRequest) -> str:
    return request.notice(request.campaign.forget_table(request.text("table")))


def check(request: PageRequest) -> str:
    problems = request.campaign.check()
    sound = "The file is sound, and its log leads to the stored state."
    return request.notice(f"The file is damaged. {' '.join(problems)}" if problems else sound)


ROUTES = [
    page("/campaign", settings),
    post("/campaign", configure),
    post("/forget-table", forget_table),
    post("/check", check, writes=False),
]
