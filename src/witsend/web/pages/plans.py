"""The planning page: a campaign's adventures, their odds, their settings and their files."""

from pathlib import Path
from typing import Any

from msgspec import structs
from starlette.responses import Response

from witsend.adventure.model import Adventure
from witsend.core.errors import InvalidInput, WitsEndError
from witsend.core.game_time import parse_duration
from witsend.core.names import find_name, tidy_name
from witsend.formats.files import naming
from witsend.planning.adventures.files import adventure_as_yaml, read_adventure
from witsend.planning.adventures.page_jobs import Foresee, Tune
from witsend.planning.adventures.plans import Plan
from witsend.planning.scenario.model import DEFAULT_GAP
from witsend.planning.worker import Job
from witsend.table.exports import Download
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, go_to, page, picture, post
from witsend.web.pages.files import attachment
from witsend.web.pages.layout import gm_page

_IN_PLACE_OF_A_CHART = b'<svg xmlns="http://www.w3.org/2000/svg"/>'


def plan_of(request: PageRequest) -> Plan:
    return Plan(request.campaign, request.text("adventure"))


def foreseen(request: PageRequest, plan: Plan, *, milestone: str = "", odds_only: bool = False) -> dict[str, Any]:
    """The job that works out the odds of what is left, or else why there are none. It never waits for them."""
    worker, subject = request.site.worker, (plan.adventure.key, "play" if odds_only else "plan")
    if not milestone and (last := worker.job(subject)) and isinstance(last.task, Foresee):
        milestone = last.task.milestone
    try:
        job = worker.order(subject, Foresee(plan.rest, plan.keys, milestone, odds_only))
    except WitsEndError as error:
        worker.cancel(subject)
        return {"job": None, "why_not": str(error)}
    # What follows the odds can be refused by itself, and they still hold then.
    return {"job": None if job.refusal and not job.results else job, "why_not": job.refusal}


def tuning_job(request: PageRequest, plan: Plan) -> Job | None:
    """It lasts until the adventure or the party changes."""
    worker, subject = request.site.worker, (plan.adventure.key, "tune")
    job = worker.job(subject)
    if job and isinstance(job.task, Tune) and plan.can_be_played() and job.task.scenario == plan.rest:
        return job
    worker.cancel(subject)
    return None


def planner(request: PageRequest) -> str:
    adventures = sorted(request.campaign.state().adventures.values(), key=lambda one: (one.title.casefold(), one.key))
    if not (key := request.text("adventure") or next((one.key for one in adventures), "")):
        return gm_page(request, "no_plan.html")
    plan = Plan(request.campaign, key)
    tuning = tuning_job(request, plan)
    return gm_page(request, "plan.html", adventures=adventures, plan=plan, tuning=tuning, **foreseen(request, plan))


def watch_milestone(request: PageRequest) -> str:
    plan = plan_of(request)
    foreseen(request, plan, milestone=find_name("milestone", request.text("milestone"), plan.state.rules.milestones))
    return ""


def chart(request: PageRequest) -> Response:
    jobs = (request.site.worker.job((request.text("adventure"), purpose)) for purpose in ("plan", "tune"))
    found = (job.latest.get(request.text("chart")) for job in jobs if job)
    return picture(next((one for one in found if isinstance(one, bytes)), _IN_PLACE_OF_A_CHART))


def new_adventure(request: PageRequest) -> str:
    return request.render("panels/new_adventure.html")


def create(request: PageRequest) -> Response:
    adventure = Adventure(title=tidy_name("adventure", request.text("title")))
    request.campaign.adventures.save(adventure)
    return go_to(f"/plans/{adventure.key}")


def load(request: PageRequest) -> Response:
    filename, content = request.uploads()[0]
    with naming(filename):
        adventure = read_adventure(content, request.campaign, Path(filename).stem)
    request.campaign.adventures.save(adventure)
    return go_to(f"/plans/{adventure.key}")


def download(request: PageRequest) -> Response:
    state = request.campaign.state()
    adventure = state.adventure(request.text("adventure"))
    return attachment(Download(f"{adventure.title}.yaml", "application/yaml", adventure_as_yaml(adventure, state)))


def settings(request: PageRequest) -> str:
    plan = plan_of(request)
    return request.render("panels/adventure.html", plan=plan, rules=plan.state.rules, usual_gap=DEFAULT_GAP)


def configure(request: PageRequest) -> str:
    state, gap, stop_at = request.campaign.state(), request.text("gap"), request.text("stop_at")
    rules = state.rules
    try:
        parse_duration(gap or "0", rules.round_length)
    except InvalidInput as error:
        raise InvalidInput(f"gap: {error}") from None
    title = tidy_name("adventure", request.text("title"))
    stop_at = stop_at and find_name("milestone", stop_at, rules.milestones)
    offered = [choice.name for choice in rules.choices]
    answers = state.read_choices(forms.filled_in(request, offered, "choose."))

    def revised(old: Adventure) -> Adventure:
        choices = {name: answer for name, answer in old.choices.items() if name not in offered} | answers
        return structs.replace(old, title=title, gap=gap, stop_at=stop_at, choices=choices)

    request.campaign.adventures.revise(request.text("adventure"), revised, "Changed its settings.")
    return ""


def forget(request: PageRequest) -> Response:
    request.campaign.adventures.forget(key := request.text("adventure"))
    for purpose in ("plan", "play", "tune"):
        request.site.worker.cancel((key, purpose))
    return go_to("/plans")


ROUTES = [
    page("/plans", planner),
    get("/new-plan", new_adventure),
    post("/plans", create),
    post("/load-plan", load, uploads=True),
    page("/plans/{adventure}", planner),
    post("/plans/{adventure}/milestone", watch_milestone),
    get("/plans/{adventure}/charts/{chart}.svg", chart),
    get("/plans/{adventure}/scenario.yaml", download),
    get("/plans/{adventure}/settings", settings),
    post("/plans/{adventure}/settings", configure),
    post("/plans/{adventure}/forget", forget),
]
