"""The planning page: a campaign's adventures, their odds, their settings and their files."""

from pathlib import Path
from typing import Any

from msgspec import structs
from starlette.responses import Response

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
from witsend.table.state.adventures import Adventure
from witsend.web import forms
from witsend.web.pages.files import attachment
from witsend.web.pages.screen import gm_page
from witsend.web.routing import get, go_to, page, picture, post
from witsend.web.visits import Visit

_IN_PLACE_OF_A_CHART = b'<svg xmlns="http://www.w3.org/2000/svg"/>'


def plan_of(visit: Visit) -> Plan:
    return Plan(visit.campaign, visit.text("adventure"))


def foreseen(visit: Visit, plan: Plan, *, milestone: str = "", odds_only: bool = False) -> dict[str, Any]:
    """The job that works out the odds of what is left, or else why there are none. It never waits for them."""
    worker, subject = visit.site.worker, (plan.adventure.key, "play" if odds_only else "plan")
    if not milestone and (last := worker.job(subject)) and isinstance(last.task, Foresee):
        milestone = last.task.milestone
    try:
        job = worker.order(subject, Foresee(plan.rest, plan.keys, milestone, odds_only))
    except WitsEndError as error:
        worker.cancel(subject)
        return {"job": None, "why_not": str(error)}
    # What follows the odds can be refused by itself, and they still hold then.
    return {"job": None if job.refusal and not job.results else job, "why_not": job.refusal}


def tuning_job(visit: Visit, plan: Plan) -> Job | None:
    """It lasts until the adventure or the party changes."""
    worker, subject = visit.site.worker, (plan.adventure.key, "tune")
    job = worker.job(subject)
    if job and isinstance(job.task, Tune) and plan.can_be_played() and job.task.scenario == plan.rest:
        return job
    worker.cancel(subject)
    return None


def planner(visit: Visit) -> str:
    adventures = sorted(visit.campaign.state().adventures.values(), key=lambda one: (one.title.casefold(), one.key))
    if not (key := visit.text("adventure") or next((one.key for one in adventures), "")):
        return gm_page(visit, "no_plan.html")
    plan = Plan(visit.campaign, key)
    tuning = tuning_job(visit, plan)
    return gm_page(visit, "plan.html", adventures=adventures, plan=plan, tuning=tuning, **foreseen(visit, plan))


def watch_milestone(visit: Visit) -> str:
    plan = plan_of(visit)
    foreseen(visit, plan, milestone=find_name("milestone", visit.text("milestone"), plan.state.rules.milestones))
    return ""


def chart(visit: Visit) -> Response:
    jobs = (visit.site.worker.job((visit.text("adventure"), purpose)) for purpose in ("plan", "tune"))
    found = (job.latest.get(visit.text("chart")) for job in jobs if job)
    return picture(next((one for one in found if isinstance(one, bytes)), _IN_PLACE_OF_A_CHART))


def new_adventure(visit: Visit) -> str:
    return visit.render("panels/new_adventure.html")


def create(visit: Visit) -> Response:
    adventure = Adventure(title=tidy_name("adventure", visit.text("title")))
    visit.campaign.save_adventure(adventure)
    return go_to(f"/plans/{adventure.key}")


def load(visit: Visit) -> Response:
    filename, content = visit.uploads()[0]
    with naming(filename):
        adventure = read_adventure(content, visit.campaign, Path(filename).stem)
    visit.campaign.save_adventure(adventure)
    return go_to(f"/plans/{adventure.key}")


def download(visit: Visit) -> Response:
    state = visit.campaign.state()
    adventure = state.adventure(visit.text("adventure"))
    return attachment(Download(f"{adventure.title}.yaml", "application/yaml", adventure_as_yaml(adventure, state)))


def settings(visit: Visit) -> str:
    plan = plan_of(visit)
    return visit.render("panels/adventure.html", plan=plan, rules=plan.state.rules, usual_gap=DEFAULT_GAP)


def configure(visit: Visit) -> str:
    state, gap, stop_at = visit.campaign.state(), visit.text("gap"), visit.text("stop_at")
    rules = state.rules
    try:
        parse_duration(gap or "0", rules.round_length)
    except InvalidInput as error:
        raise InvalidInput(f"gap: {error}") from None
    title = tidy_name("adventure", visit.text("title"))
    stop_at = stop_at and find_name("milestone", stop_at, rules.milestones)
    offered = [choice.name for choice in rules.choices]
    answers = state.read_choices(forms.filled_in(visit, offered, "choose."))

    def revised(old: Adventure) -> Adventure:
        choices = {name: answer for name, answer in old.choices.items() if name not in offered} | answers
        return structs.replace(old, title=title, gap=gap, stop_at=stop_at, choices=choices)

    visit.campaign.revise_adventure(visit.text("adventure"), revised, "Changed its settings.")
    return ""


def forget(visit: Visit) -> Response:
    visit.campaign.forget_adventure(key := visit.text("adventure"))
    for purpose in ("plan", "play", "tune"):
        visit.site.worker.cancel((key, purpose))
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
