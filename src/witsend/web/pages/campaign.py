"""The campaign's options, game nights and roll tables."""

from msgspec import structs

from witsend.core.fields import Field, fields_of
from witsend.core.rule_set import AnyRuleSet
from witsend.table.commands.setup import topics_of
from witsend.table.state.current import TableOptions
from witsend.web import forms
from witsend.web.pages.screen import gm_page
from witsend.web.routing import get, page, post
from witsend.web.visits import Visit


def option_fields(rules: AnyRuleSet) -> dict[str, Field]:
    return fields_of(TableOptions) | fields_of(rules.options_type)


def settings(visit: Visit) -> str:
    state = visit.campaign.state()
    return gm_page(visit, "campaign.html", fields=option_fields(state.rules), topics=topics_of(state))


def configure(visit: Visit) -> str:
    state = visit.campaign.state()
    shown = structs.asdict(state.options) | structs.asdict(state.table_options)
    return visit.notice(visit.campaign.configure(**forms.edits(visit, option_fields(state.rules), shown)))


def new_night(visit: Visit) -> str:
    return visit.render("panels/night.html", status=visit.campaign.status())


def start_night(visit: Visit) -> str:
    return visit.notice(visit.campaign.start_night(visit.text("title")))


def forget_table(visit: Visit) -> str:
    return visit.notice(visit.campaign.forget_table(visit.text("table")))


def check(visit: Visit) -> str:
    problems = visit.campaign.check()
    sound = "The file is sound, and its log leads to the stored state."
    return visit.notice(f"The file is damaged. {' '.join(problems)}" if problems else sound)


ROUTES = [
    page("/campaign", settings),
    post("/campaign", configure),
    get("/night", new_night),
    post("/night", start_night),
    post("/forget-table", forget_table),
    post("/check", check, writes=False),
]
