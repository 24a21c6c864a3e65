"""Adding, changing and arranging the steps and the reactions of an adventure."""

from collections.abc import Callable
from typing import Any, cast

from msgspec import structs

from witsend.adventure import editing
from witsend.adventure.editing import Holder
from witsend.adventure.model import Adventure, AdventureStep, PartyTest, Reaction
from witsend.core.errors import OutOfDate, WitsEndError
from witsend.core.names import find_name
from witsend.planning.adventure_yaml.reader import check_part
from witsend.planning.adventures.plans import Plan
from witsend.table.adventures.words import title_of
from witsend.table.state.documents import encode
from witsend.web.access.seats import slug
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post
from witsend.web.pages.planning.jobs import plan_of
from witsend.web.pages.planning.step_form import read_event, read_step
from witsend.web.pages.play.event_form import ChosenEvent


def menu(request: PageRequest) -> str:
    """With `reaction`, it offers events to react with."""
    state = request.campaign.state()
    return request.render(
        "planning/panels/step_menu.html",
        key=request.text("adventure"),
        holder=_holder(request),
        reaction=request.flag("reaction"),
        state=state,
        rules=state.rules,
    )


def new_step(request: PageRequest) -> str:
    """For an `event`, or else for a group of the given `shape`."""
    plan, first_milestone = plan_of(request), next(iter(request.campaign.rules.milestones), "")
    event = ChosenEvent.named(request.campaign, request.text("event")) if request.text("event") else None
    shapes: dict[str, dict[str, Any]] = {
        "chance": {"chance": 0.5},
        "if": {"test": PartyTest(first_milestone)},
        "repeat": {"repeat": 2},
    }
    step = AdventureStep(key="", **shapes.get(request.text("shape"), {}))
    reaction = Reaction(first_milestone, step) if request.flag("reaction") else None
    return _panel(request, plan, step, event, _holder(request), reaction)


def old_step(request: PageRequest) -> str:
    plan = plan_of(request)
    step, reaction = plan.adventure.step(request.text("step")), _reaction(plan.adventure, request.text("step"))
    try:
        event = ChosenEvent.named(request.campaign, step.use or step.event_name) if step.is_event else None
    except WitsEndError:  # its horror has been forgotten, so all that is left is to remove it
        event = None
    holder = Holder() if reaction else editing.holder_of(plan.adventure, step.key)[0]
    return _panel(request, plan, step, event, holder, reaction)


def add(request: PageRequest) -> str:
    plan, holder = plan_of(request), _holder(request)
    if request.text("reached"):
        return _save_reaction(request, plan, AdventureStep(), "Added")
    step = read_step(request, plan, AdventureStep(), is_way=holder.part == "one_of")
    check_part(step, plan.vocabulary)
    return _revise(request, lambda old: editing.added(old, step, holder), f"Added {_named(step)}.")


def change(request: PageRequest) -> str:
    plan, key = plan_of(request), request.text("step")
    if _reaction(plan.adventure, key):
        return _save_reaction(request, plan, plan.adventure.step(key), "Changed")

    def changed(old: Adventure) -> Adventure:
        if _version(old.step(key)) != request.text("version"):
            raise OutOfDate("This step was changed elsewhere since you opened it. Look it over, then save again.")
        step = read_step(request, plan, old.step(key), is_way=editing.is_way(old, key))
        check_part(step, plan.vocabulary)
        return editing.replaced(old, key, step)

    return _revise(request, changed, f"Changed {_named(plan.adventure.step(key))}.")


def move(request: PageRequest) -> str:
    """To `beside` another step, into a list of steps, or else by one place."""
    step, beside, later = _step(request), request.text("beside"), request.flag("later")

    def moved(old: Adventure) -> Adventure:
        if beside:
            return editing.put_beside(old, step.key, beside, later=later)
        if request.text("part"):
            return editing.put_into(old, step.key, _holder(request))
        return editing.nudged(old, step.key, later=later)

    return _revise(request, moved, f"Moved {_named(step)}.")


def copy(request: PageRequest) -> str:
    step = _step(request)
    return _revise(request, lambda old: editing.doubled(old, step.key), f"Copied {_named(step)}.")


def remove(request: PageRequest) -> str:
    step = _step(request)
    _revise(request, lambda old: editing.removed(old, step.key), f"Removed {_named(step)}.")
    return request.notice(f"Removed {_named(step)}. Undo brings it back.")


def _save_reaction(request: PageRequest, plan: Plan, old: AdventureStep, verb: str) -> str:
    milestone = find_name("milestone", request.text("reached"), plan.state.rules.milestones)
    reaction = Reaction(milestone, read_event(request, plan, old))
    change = f"{verb} the reaction {_named(reaction.others)}."
    return _revise(request, lambda adventure: editing.with_reaction(adventure, reaction), change)


def _panel(
    request: PageRequest,
    plan: Plan,
    step: AdventureStep,
    event: ChosenEvent | None,
    holder: Holder,
    reaction: Reaction | None,
) -> str:
    return request.render(
        "planning/panels/step.html",
        plan=plan,
        rules=plan.state.rules,
        step=step,
        title=title_of(step),
        event=event,
        reaction=reaction,
        holder=holder,
        has_ways=bool(step.one_of) or request.text("shape") == "one_of",
        in_named_group=editing.is_for_some(plan.adventure, holder),
        version=_version(step),
    )


def _holder(request: PageRequest) -> Holder:
    part = find_name("part of a step", request.text("part") or "steps", editing.PARTS)
    return Holder(request.text("group"), cast(editing.Part, part))


def _step(request: PageRequest) -> AdventureStep:
    return request.campaign.state().adventure(request.text("adventure")).step(request.text("step"))


def _reaction(adventure: Adventure, key: str) -> Reaction | None:
    return next((reaction for reaction in adventure.reactions if reaction.others.key == key), None)


def _named(step: AdventureStep) -> str:
    return f"“{title_of(step)}”"


def _version(step: AdventureStep) -> str:
    """Changes with all that the step's form shows."""
    ways = [(way.key, way.label, way.chance) for way in step.one_of]
    return slug(encode((structs.replace(step, steps=(), one_of=(), otherwise=()), ways)).decode())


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
