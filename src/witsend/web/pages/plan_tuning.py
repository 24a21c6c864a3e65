"""Tuning an adventure, and keeping a value that was tried."""

from msgspec import structs

from witsend.adventure import editing
from witsend.adventure.model import Adventure
from witsend.core.errors import InvalidInput, OutOfDate, Refused
from witsend.core.names import find_name
from witsend.core.values import read_value, show_value
from witsend.planning.adventures.page_jobs import Tune, worth_tuning
from witsend.planning.scenario.step_reader import read_chance
from witsend.planning.tuning.ranges import read_range
from witsend.planning.tuning.tune import Tuning, tunable_fields
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post
from witsend.web.pages.plans import plan_of, tuning_job

_USUAL_TARGET = "25%"


def panel(request: PageRequest) -> str:
    """Filled in as it last was, or else for the step whose number is given."""
    plan = plan_of(request)
    rest, last = plan.rest, tuning_job(request, plan)
    steps = {place: worth_tuning(rest.steps[place], rest.rules.round_length) for place in dict.fromkeys(rest.order)}
    if not (steps := {place: fields for place, fields in steps.items() if fields}):
        raise Refused("No step that is left to play has an amount to vary.")
    if last and isinstance(last.task, Tune):
        return request.render("panels/tune.html", plan=plan, steps=steps, task=last.task)
    numbers, wanted = plan.numbers(), request.number("from")
    place = min(steps, key=lambda place: numbers[plan.keys[place]] != wanted)
    field, values = steps[place][0]
    suggested = Tune(rest, place, field.name, values, (request.text("milestone"), _USUAL_TARGET))
    return request.render("panels/tune.html", plan=plan, steps=steps, task=suggested)


def start(request: PageRequest) -> str:
    """What can be checked quickly is, so that a slip is told of while the form is still open."""
    plan, (key, _, vary) = plan_of(request), request.text("vary").partition(".")
    rest, values, chance = plan.rest, request.text("values"), f"{request.text('percent').rstrip('% ')}%"
    places = [place for place in set(rest.order) if key in ("", plan.keys[place])]
    fields = {name: field for place in places for name, field in tunable_fields(rest.steps[place].event).items()}
    if vary not in fields:
        raise InvalidInput("No step that is left to play has that to vary. Choose another.")
    read_range(fields[vary], values, rest.rules.round_length)
    read_chance(chance)
    target = find_name("milestone", request.text("milestone"), rest.rules.milestones), chance
    task = Tune(rest, places[0] if key else None, vary, values, target)
    request.site.worker.order((plan.adventure.key, "tune"), task)
    return ""


def stop(request: PageRequest) -> str:
    request.site.worker.cancel((request.text("adventure"), "tune"))
    return ""


def apply(request: PageRequest) -> str:
    plan = plan_of(request)
    if not (job := tuning_job(request, plan)) or "tuning" not in job.results:
        raise OutOfDate("The adventure or the party has changed since it was tuned. Tune it again.")
    tuning: Tuning = job.results["tuning"]
    field, keys = tuning.knob.field, [plan.keys[place] for place in tuning.knob.places]
    value = read_value(field, request.text("value"))

    def tuned(adventure: Adventure) -> Adventure:
        for step in map(adventure.step, keys):
            turned = structs.replace(step, fields=step.fields | {field.name: value})
            adventure = editing.replaced(adventure, step.key, turned)
        return adventure

    where = plan.adventure.step(keys[0]) if len(keys) == 1 else f"{len(keys)} steps"
    change = f"Set {field.name} to {show_value(value)} on {where}."
    request.campaign.adventures.revise(plan.adventure.key, tuned, change)
    stop(request)
    return request.notice(change)


ROUTES = [
    get("/plans/{adventure}/tune", panel),
    post("/plans/{adventure}/tune", start),
    post("/plans/{adventure}/tune/stop", stop),
    post("/plans/{adventure}/tune/apply", apply),
]
