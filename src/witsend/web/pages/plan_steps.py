"""Adding, changing and arranging the steps of an adventure."""

from msgspec import structs

from witsend.core.errors import OutOfDate
from witsend.core.names import tidy_name
from witsend.core.values import read_value
from witsend.planning.adventures import outline
from witsend.planning.adventures.files import step_for
from witsend.planning.adventures.plans import check_step
from witsend.planning.scenario.step_reader import REPEAT, read_chance
from witsend.table.play.requests import read_event, read_exceptions
from witsend.table.state.adventures import Adventure, AdventureStep
from witsend.table.state.documents import encode
from witsend.web import forms
from witsend.web.keys import slug
from witsend.web.pages.events import Asked, Picked
from witsend.web.pages.plans import plan_of
from witsend.web.routing import get, post
from witsend.web.visits import Visit


def menu(visit: Visit) -> str:
    state = visit.campaign.state()
    return visit.render(
        "panels/step_menu.html", key=visit.text("adventure"), group=visit.text("group"), state=state, rules=state.rules
    )


def new_step(visit: Visit) -> str:
    """With no event, a new group."""
    event = Picked.named(visit.campaign, visit.text("event")) if visit.text("event") else None
    return _panel(visit, AdventureStep(key=""), event)


def old_step(visit: Visit) -> str:
    state, step = visit.campaign.state(), _step(visit)
    known = step.do or step.use in state.horrors
    return _panel(visit, step, Picked.named(visit.campaign, step.do or step.use) if known else None)


def add(visit: Visit) -> str:
    step = _read(visit)
    return _revise(visit, lambda old: outline.added(old, step, visit.text("group")), f"Added {step}.")


def change(visit: Visit) -> str:
    key, edited = visit.text("step"), _read(visit)

    def changed(old: Adventure) -> Adventure:
        if _version(step := old.step(key)) != visit.text("version"):
            raise OutOfDate("This step was changed elsewhere since you opened it. Look it over, then save again.")
        return outline.replaced(old, key, structs.replace(edited, key=key, steps=step.steps))

    return _revise(visit, changed, f"Changed {edited}.")


def move(visit: Visit) -> str:
    step, beside, later = _step(visit), visit.text("beside"), visit.flag("later")

    def moved(old: Adventure) -> Adventure:
        if beside:
            return outline.put_beside(old, step.key, beside, later=later)
        return outline.nudged(old, step.key, later=later)

    return _revise(visit, moved, f"Moved {step}.")


def copy(visit: Visit) -> str:
    step = _step(visit)
    return _revise(visit, lambda old: outline.doubled(old, step.key), f"Copied {step}.")


def remove(visit: Visit) -> str:
    step = _step(visit)
    _revise(visit, lambda old: outline.replaced(old, step.key), f"Removed {step}.")
    return visit.notice(f"Removed {step}. Undo brings it back.")


def _panel(visit: Visit, step: AdventureStep, event: Picked | None) -> str:
    return visit.render(
        "panels/step.html",
        plan=plan_of(visit),
        step=step,
        event=event,
        version=_version(step),
        group=visit.text("group"),
        repeat=REPEAT,
    )


def _step(visit: Visit) -> AdventureStep:
    return visit.campaign.state().adventure(visit.text("adventure")).step(visit.text("step"))


def _version(step: AdventureStep) -> str:
    return slug(encode(structs.replace(step, steps=())).decode())


def _read(visit: Visit) -> AdventureStep:
    label = visit.text("label") and tidy_name("step", visit.text("label"))
    repeat = read_value(REPEAT, visit.text("repeat") or 1)
    if not visit.text("event"):
        return AdventureStep(label=label, repeat=repeat)
    state, asked = visit.campaign.state(), Asked.read(visit)
    who = asked.ticked()
    saved_as, horror = read_event(state, asked.event.name, asked.fields)
    step = step_for(state, state.rules.event(horror.event, horror.fields), saved_as)
    everyone = set(who) == {name for name, one in state.characters.items() if not one.profile.npc}
    step = structs.replace(
        step,
        label=label or step.label,
        who=() if everyone else tuple(who),
        exceptions=read_exceptions(state, horror.event, who, asked.exceptions),
        when=forms.filled_in(visit, state.rules.counters, "when."),
        chance=read_chance(visit.text("chance") or 1),
        repeat=repeat,
    )
    check_step(state, step)
    return step


def _revise(visit: Visit, revise: outline.Revision, change: str) -> str:
    """The page itself shows what changed, so there is no notice."""
    visit.campaign.revise_adventure(visit.text("adventure"), revise, change)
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
