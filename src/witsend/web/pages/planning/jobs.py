"""Ordering the odds of an adventure from the worker. No request waits for them."""

from contextlib import suppress
from typing import Any, Literal, get_args

from witsend.core.errors import WitsEndError
from witsend.planning.adventures.page_tasks import ForecastTask, TuneTask, WarmUp
from witsend.planning.adventures.plans import Plan
from witsend.planning.worker import Job
from witsend.web.framework.request import PageRequest

Purpose = Literal["plan", "play", "tune"]


def plan_of(request: PageRequest) -> Plan:
    return Plan(request.campaign.adventures.get(request.text("adventure")))


def forecast_context(request: PageRequest, plan: Plan, purpose: Purpose, milestone: str = "") -> dict[str, Any]:
    """For a template: the `job` that works out the odds of what is left, its latest `outlook`, and `why_not`."""
    worker, subject = request.site.worker, (plan.adventure.key, purpose)
    if not milestone and (last := worker.job(subject)) and isinstance(last.task, ForecastTask):
        milestone = last.task.milestone if last.task.milestone in plan.state.rules.milestones else ""
    try:
        job = worker.order(subject, ForecastTask(plan.rest, milestone, odds_only=purpose == "play")).snapshot()
    except WitsEndError as error:
        worker.cancel(subject)
        warm_up(request)
        return {"job": None, "outlook": None, "why_not": str(error)}
    if job.refusal and not job.results:  # if only what follows the odds was refused, they still hold
        return {"job": None, "outlook": None, "why_not": job.refusal}
    return {"job": job, "outlook": job.latest.get("outlook"), "why_not": job.refusal}


def warm_up(request: PageRequest) -> None:
    request.site.worker.order("warm up", WarmUp())


def tuning_job(request: PageRequest, plan: Plan) -> Job | None:
    """It lasts until the adventure or the party changes."""
    worker, subject = request.site.worker, (plan.adventure.key, "tune")
    job = worker.job(subject)
    with suppress(WitsEndError):
        if job and isinstance(job.task, TuneTask) and job.task.scenario == plan.rest:
            return job.snapshot()
    worker.cancel(subject)
    return None


def cancel_jobs(request: PageRequest, key: str) -> None:
    for purpose in get_args(Purpose):
        request.site.worker.cancel((key, purpose))
