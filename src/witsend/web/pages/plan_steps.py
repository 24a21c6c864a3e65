"""Adding, changing and arranging the steps of an adventure."""

from collections.abc import Callable

from msgspec import structs

from witsend.adventure import editing
from witsend.adventure.model import Adventure, AdventureStep
from witsend.core.errors import OutOfDate
from witsend.core.names import tidy_name
from witsend.core.values import read_value
from witsend.planning.adventures.files import step_for
from witsend.planning.adventures.plans import check_step
from witsend.planning.scenario.step_reader import REPEAT, read_chance
from witsend.table.play.requests import read_event, read_exceptions
from witsend.table.state.documents import encode
from witsend.web.access.seats import slug
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post
from witsend.web.pages.plans import plan_of
from witsend.web.pages.play.events import ChosenEvent, EventForm


def menu(request: PageRequest) -> str:
    state = request.campaign.state()
    return request.render(
        "panels/step_menu.html",
        key=request.text("adventure"),
        group=request.text("group"),
        state=state,
        rules=state.rules,
    )


def new_step(request: PageRequest) -> str:
    """With no event, a new group."""
    event = ChosenEvent.named(request.campaign, request.text("event")) if request.text("event") else None
    return _panel(request, AdventureStep(key=""), event)


def old_step(request: PageRequest) -> str:
    state, step = request.campaign.state(), _step(request)
    known = step.do or step.use in state.horrors
    return _panel(request, step, ChosenEvent.named(request.campaign, step.do or step.use) if known else None)


def add(request: PageRequest) -> str:
    step = _read(request)
    return _revise(
        request, lambda old: editing.added(old, step, editing.Holder(request.text("group"))), f"Added {step}."
    )


def change(request: PageRequest) -> str:
    key, edited = request.text("step"), _read(request)

    def changed(old: Adventure) -> Adventure:
        if _version(step := old.step(key)) != request.text("version"):
            raise OutOfDate("This step was changed elsewhere since you opened it. Look it over, then save again.")
        return editing.replaced(old, key, structs.replace(edited, key=key, steps=step.steps))

    return _revise(request, changed, f"Changed {edited}.")


def move(request: PageRequest) -> str:
    step, beside, later = _step(request), request.text("beside"), request.flag("later")

    def moved(old: Adventure) -> Adventure:
        if beside:
            return editing.put_beside(old, step.key, beside, later=later)
        return editing.nudged(old, step.key, later=later)

    return _revise(request, moved, f"Moved {step}.")


def copy(request: PageRequest) -> str:
    step = _step(request)
    return _revise(request, lambda old: editing.doubled(old, step.key), f"Copied {step}.")


def remove(request: PageRequest) -> str:
    step = _step(request)
    _revise(request, lambda old: editing.replaced(old, step.key), f"Removed {step}.")
    return request.notice(f"Removed {step}. Undo brings it back.")


def _panel(request: PageRequest, step: AdventureStep, event: ChosenEvent | None) -> str:
    return request.render(
        "panels/step.html",
        plan=plan_of(request),
        step=step,
        event=event,
        version=_version(step),
        group=request.text("group"),
        repeat=REPEAT,
    )


def _step(request: PageRequest) -> AdventureStep:
    return request.campaign.state().adventure(request.text("adventure")).step(request.text("step"))


def _version(step: AdventureStep) -> str:
    return slug(encode(structs.replace(step, steps=())).decode())


def _read(request: PageRequest) -> AdventureStep:
    label = request.text("label") and tidy_name("step", request.text("label"))
    repeat = read_value(REPEAT, request.text("repeat") or 1)
    if not request.text("event"):
        return AdventureStep(label=label, repeat=repeat)
    state, asked = request.campaign.state(), EventForm.read(request)
    who = asked.ticked()
    saved_as, horror = read_event(state, asked.event.name, asked.fields)
    step = step_for(state, state.rules.event(horror.event, horror.fields), saved_as)
    everyone = set(who) == {name for name, one in state.characters.items() if not one.profile.npc}
    step = structs.replace(
        step,
        label=label or step.label,
        who=() if everyone else tuple(who),
        exceptions=read_exceptions(state, horror.event, who, asked.exceptions),
        when=forms.filled_in(request, state.rules.counters, "when."),
        chance_each=read_chance(request.text("chance") or 1),
        repeat=repeat,
    )
    check_step(state, step)
    return step


def _revise(request: PageRequest, revise: Callable[[Adventure], Adventure], change: str) -> str:
    """The page itself shows what changed, so there is no notice."""
    request.campaign.adventures.revise(request.text("adventure"), revise, change)
    return ""


ROUTES = [
    get("/plans/{adventure}/menu", menu),
    get("/plans/{adventure}/steps", new_step),
    post("/plans/{adventure}/steps", add),
    get("/plans/{adventure}/steps/{step}", old_step),
    post("/plans/{adventure}/steps/{step}", change),
    post("/plans/{adventure}/steps/{step}/move", move),
    post("/plans/{adventure}/steps/{step}/copy", copy),
    post("/plans/{adventure}/steps/{step}/remove", remove),
]
