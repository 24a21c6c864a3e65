"""Tuning an adventure, and keeping the value that came nearest."""

from witsend.adventure.model import PartyTest
from witsend.core.errors import InvalidInput, OutOfDate, Refused
from witsend.planning.adventures.dials import dials_of
from witsend.planning.adventures.page_tasks import TuneTask
from witsend.planning.tuning.ranges import read_range
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post
from witsend.web.pages.planning.jobs import plan_of, tuning_job
from witsend.web.pages.planning.step_form import read_party_test, read_percentage

_USUAL_TARGET = 0.25


def panel(request: PageRequest) -> str:
    """Filled in as it last was, or else for the `step` that matters most."""
    plan = plan_of(request)
    dials, last = dials_of(plan), tuning_job(request, plan)
    if last:
        task = last.task
    elif dials and plan.state.rules.milestones:
        dial = next((dial for dial in dials if dial.keys == (request.text("step"),)), dials[0])
        milestone = request.text("milestone") or next(iter(plan.state.rules.milestones))
        task = TuneTask(plan.rest, dial, dial.start, PartyTest(milestone), _USUAL_TARGET)
    else:
        raise Refused("There is nothing to tune: it needs an amount to vary, and a milestone to aim at.")
    return request.render("planning/panels/tune.html", plan=plan, dials=dials, task=task)


def start(request: PageRequest) -> str:
    """What can be checked quickly is, so that a slip is told of while the form is still open."""
    plan, values = plan_of(request), request.text("values")
    if not (dial := next((dial for dial in dials_of(plan) if dial.id == request.text("vary")), None)):
        raise OutOfDate("That can no longer be varied. Choose something else.")
    read_range(dial.field, values, plan.state.rules.round_length)
    test, chance = read_party_test(request, plan, "target"), read_percentage("Chance", request.text("percent"))
    if test is None or chance is None:
        raise InvalidInput("Say which milestone, and what chance of it you want.")
    request.site.worker.order((plan.adventure.key, "tune"), TuneTask(plan.rest, dial, values, test, chance))
    return ""


def stop(request: PageRequest) -> str:
    request.site.worker.cancel((request.text("adventure"), "tune"))
    return ""


def apply(request: PageRequest) -> str:
    plan = plan_of(request)
    job = tuning_job(request, plan)
    if not (job and isinstance(job.task, TuneTask) and (tuning := job.results.get("tuning"))):
        raise OutOfDate("The adventure or the party has changed since it was tuned. Tune it again.")
    dial, value = job.task.dial, tuning.best.value
    if dial.character:
        change = f"Set {dial.character}'s {dial.field.label} to {value}."
        request.campaign.set(dial.character, {dial.field.name: value}, why="From tuning an adventure")
    else:
        change = f"Set {dial.field.label.lower()} to {tuning.knob.show(value)} on “{dial.whose}”."
        request.campaign.adventures.revise(plan.adventure.key, lambda old: tuning.knob.applied_to(old, value), change)
    stop(request)
    return request.notice(change)


ROUTES = [
    get("/plans/{adventure}/tune", panel),
    post("/plans/{adventure}/tune", start),
    post("/plans/{adventure}/tune/stop", stop),
    post("/plans/{adventure}/tune/apply", apply),
]
