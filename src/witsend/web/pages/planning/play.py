"""Playing an adventure: the GM's screen, with what comes next and the odds of what is left above it."""

from msgspec import structs

from witsend.adventure.progress import repeating_keys
from witsend.core.errors import InvalidInput, OutOfDate, WitsEndError
from witsend.table.adventures import NextEvent, outline, particulars, standing_rules
from witsend.table.state.adventures import Cue
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, page, post
from witsend.web.pages.planning.jobs import forecast_context, plan_of
from witsend.web.pages.play.event_form import ChosenEvent, Prefill
from witsend.web.pages.play.events import event_panel, play_event
from witsend.web.pages.play.screen import screen


def play(request: PageRequest) -> str:
    plan = plan_of(request)
    playthrough = plan.playthrough
    try:
        up = playthrough.up_next
    except WitsEndError:  # the step needs mending, as the page then says in place of the odds
        up = None
    return screen(
        request,
        "planning/play.html",
        plan=plan,
        playthrough=playthrough,
        up=up,
        particulars=particulars(up.step, plan.state) if isinstance(up, NextEvent) else "",
        # A way's cost is for taking it at least once, which is not the choice at hand if it comes up again.
        shows_costs=bool(up and up.cue.step not in repeating_keys(playthrough.remaining.steps)),
        outline=outline(playthrough),
        standing_rules=standing_rules(playthrough),
        **forecast_context(request, plan, "play"),
    )


def next_event(request: PageRequest) -> str:
    """The panel of any event, filled in as planned."""
    up = plan_of(request).playthrough.up_next
    # An open panel is fetched again when it is stale, and what was typed in it must not land on another step.
    if not isinstance(up, NextEvent) or structs.replace(up.cue, played=0) != _cue(request):
        raise OutOfDate("The adventure has moved on since you looked. Close this, and see what comes next.")
    prefill = Prefill(
        title=up.title,
        note=up.note,
        fields=up.step.fields,
        exceptions=up.step.exceptions,
        left_out=up.left_out,
        remark=up.prompt if up.left_out else "",
        action=f"/plans/{up.cue.adventure}/do",
        hidden={"step": up.cue.step, "played": up.cue.played, "set_off_by": up.cue.set_off_by},
    )
    return event_panel(request, ChosenEvent.named(request.campaign, up.event), prefill)


def do(request: PageRequest) -> str:
    return request.notice(play_event(request, _cue(request)))


def decide(request: PageRequest) -> str:
    """With no answer, it is rolled."""
    request.refuse_if_paused()
    answer = request.characters() or list(filter(None, [request.text("answer")]))
    if request.flag("naming") and not answer:
        raise InvalidInput("Tick who it is for.")
    return request.notice(request.campaign.adventures.decide(_cue(request), *answer))


def skip(request: PageRequest) -> str:
    return request.notice(request.campaign.adventures.skip(_cue(request)))


def wait(request: PageRequest) -> str:
    request.refuse_if_paused()
    return request.notice(request.campaign.adventures.wait(request.text("adventure")))


def end(request: PageRequest) -> str:
    return request.notice(request.campaign.adventures.end(request.text("adventure")))


def restart(request: PageRequest) -> str:
    return request.notice(request.campaign.adventures.restart(request.text("adventure")))


def _cue(request: PageRequest) -> Cue:
    return Cue(
        request.text("adventure"), request.text("step"), request.number("played") or 0, request.text("set_off_by")
    )


ROUTES = [
    page("/plans/{adventure}/play", play),
    get("/plans/{adventure}/next", next_event),
    post("/plans/{adventure}/do", do),
    post("/plans/{adventure}/decide", decide),
    post("/plans/{adventure}/skip", skip),
    post("/plans/{adventure}/wait", wait),
    post("/plans/{adventure}/end", end),
    post("/plans/{adventure}/restart", restart),
]
