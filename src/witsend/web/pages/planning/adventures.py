"""The planning page: a campaign's adventures, their odds, their settings and their files."""

from msgspec import structs
from starlette.responses import Response

from witsend.adventure.model import DEFAULT_GAP, Adventure
from witsend.core.game_time import parse_duration
from witsend.core.names import find_name, tidy_name
from witsend.formats.files import naming
from witsend.planning.adventures.plans import ENDING, Plan
from witsend.planning.scenario.campaigns import adventure_as_yaml
from witsend.table.exports import Download
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, go_to, page, picture, post
from witsend.web.pages.files import attachment
from witsend.web.pages.layout import gm_page
from witsend.web.pages.planning.jobs import cancel_jobs, forecast_context, plan_of, tuning_job, warm_up
from witsend.web.pages.planning.step_form import read_party_test
from witsend.web.pages.planning.story import Story
from witsend.web.pages.play.event_form import choices_in

_IN_PLACE_OF_A_CHART = b'<svg xmlns="http://www.w3.org/2000/svg"/>'


def planner(request: PageRequest) -> str:
    adventures = request.campaign.adventures
    if not (kept := adventures.all()):
        warm_up(request)
        return gm_page(request, "planning/no_plan.html")
    plan = plan_of(request) if request.text("adventure") else Plan(adventures.find())
    odds = forecast_context(request, plan, "plan")
    story, tuning = Story(plan, odds["outlook"]), tuning_job(request, plan)
    return gm_page(request, "planning/plan.html", adventures=kept, plan=plan, story=story, tuning=tuning, **odds)


def watch_milestone(request: PageRequest) -> str:
    plan = plan_of(request)
    milestone = find_name("milestone", request.text("milestone"), plan.state.rules.milestones)
    forecast_context(request, plan, "plan", milestone)
    return ""


def chart(request: PageRequest) -> Response:
    jobs = (request.site.worker.job((request.text("adventure"), purpose)) for purpose in ("plan", "tune"))
    found = (job.latest.get(request.text("chart")) for job in jobs if job)
    return picture(next((one for one in found if isinstance(one, bytes)), _IN_PLACE_OF_A_CHART))


def new_adventure(request: PageRequest) -> str:
    return request.render("planning/panels/new_adventure.html")


def create(request: PageRequest) -> Response:
    adventures, title = request.campaign.adventures, tidy_name("adventure", request.text("title"))
    adventures.save(Adventure(title=title), "Begun.")
    # A request that is sent again saves nothing, so the adventure to open is found by its title.
    return go_to(f"/plans/{adventures.find(title).adventure.key}")


def download(request: PageRequest) -> Response:
    state = request.campaign.state()
    adventure = state.adventure(request.text("adventure"))
    return attachment(Download(f"{adventure.title}.yaml", "application/yaml", adventure_as_yaml(adventure, state)))


def settings(request: PageRequest) -> str:
    plan = plan_of(request)
    return request.render(
        "planning/panels/settings.html",
        plan=plan,
        rules=plan.state.rules,
        choices=choices_in(request.campaign),
        usual_gap=DEFAULT_GAP,
        fault=plan.faults.get(ENDING),
    )


def configure(request: PageRequest) -> str:
    plan, gap, stop_at = plan_of(request), request.text("gap"), request.text("stop_at")
    rules = plan.state.rules
    with naming("Gap between steps"):
        parse_duration(gap or "0", rules.round_length)
    # An answer that the menu does not have, such as the name of a Bond from a file, stays unless another is picked.
    on_menu = {choice.name: dict(choice.options) for choice in choices_in(request.campaign)}
    answers = plan.state.read_choices(forms.filled_in(request, on_menu, "choose."))
    settings = {
        "title": tidy_name("adventure", request.text("title")),
        "gap": gap,
        "stop_at": stop_at and find_name("milestone", stop_at, rules.milestones),
        "end_when": read_party_test(request, plan, "end_when"),
    }

    def revised(old: Adventure) -> Adventure:
        choices = {
            name: answer for name, answer in old.choices.items() if answer not in on_menu.get(name, ())
        } | answers
        return structs.replace(old, choices=choices, **settings)

    request.campaign.adventures.revise(plan.adventure.key, revised, "Changed its settings.")
    return ""


def forget(request: PageRequest) -> Response:
    request.campaign.adventures.forget(key := request.text("adventure"))
    cancel_jobs(request, key)
    return go_to("/plans")


ROUTES = [
    page("/plans", planner),
    get("/new-plan", new_adventure),
    post("/plans", create),
    page("/plans/{adventure}", planner),
    post("/plans/{adventure}/milestone", watch_milestone),
    get("/plans/{adventure}/charts/{chart}.svg", chart),
    get("/plans/{adventure}/scenario.yaml", download),
    get("/plans/{adventure}/settings", settings),
    post("/plans/{adventure}/settings", configure),
    post("/plans/{adventure}/forget", forget),
]
