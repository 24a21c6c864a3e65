"""Reading the form for a step, a group, a choice of ways or a reaction."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import structs

from witsend.adventure.chances import read_chance, way_chances
from witsend.adventure.model import ANYONE, AdventureStep, PartyTest, Pick
from witsend.core.errors import InvalidInput
from witsend.core.names import tidy_name
from witsend.core.ordeals import OrdealSwitch
from witsend.core.values import read_value
from witsend.formats.files import naming
from witsend.planning.adventure_yaml.keys import REPEAT
from witsend.planning.adventure_yaml.step_reader import StepReader
from witsend.planning.adventure_yaml.writer import written_step
from witsend.planning.adventures.plans import Plan
from witsend.web.framework import forms
from witsend.web.framework.rendering import as_typed
from witsend.web.framework.request import PageRequest
from witsend.web.pages.play.event_form import EventForm


def read_step(request: PageRequest, plan: Plan, old: AdventureStep, *, is_way: bool) -> AdventureStep:
    """`old` with what the form says. The steps within it are kept."""
    with naming("Repeat"):
        repeat = read_value(REPEAT, request.text("repeat") or 1)
    step = structs.replace(
        read_event(request, plan, old) if request.text("event") else structs.replace(old, label=_label(request)),
        who=_who(request, plan),
        chance=read_percentage("Chance", request.text("chance")),
        test=read_party_test(request, plan, "if"),
        repeat=repeat,
    )
    if step.otherwise and not step.test and (is_way or step.chance is None):
        raise InvalidInput("It has steps under “If not”, so it needs a chance or a condition. Or remove those first.")
    return structs.replace(step, one_of=_ways(request, old)) if request.texts("way.key") else step


def read_event(request: PageRequest, plan: Plan, old: AdventureStep) -> AdventureStep:
    """The part of the form that a reaction has too."""
    form, counters = EventForm.read(request), plan.state.rules.counters
    step, chance_each = _event_of(form), read_percentage("Chance for each", request.text("chance_each"))
    typed = structs.replace(
        step,
        label=_label(request) or step.label,
        when=forms.filled_in(request, counters, "when."),
        chance_each=1.0 if chance_each is None else chance_each,
    )
    read = StepReader(plan.vocabulary, whole_names=True).step(written_step(typed))
    return structs.replace(read, key=old.key, otherwise=old.otherwise)


def read_party_test(request: PageRequest, plan: Plan, name: str) -> PartyTest | None:
    if not (reached := request.text(f"{name}.reached")):
        return None
    written = {"reached": reached, "by": request.text(f"{name}.by") or ANYONE}
    return StepReader(plan.vocabulary, whole_names=True).party_test(written)


def _event_of(form: EventForm) -> AdventureStep:
    """With its values as typed. A step cannot take one of a horror's values away, so it then stops using the horror."""
    saved_as, horror = form.event.saved_as, form.event.horror
    if saved_as and not any("" in values.values() for values in (form.fields, *form.exceptions.values())):
        own = {name: _unlike(horror.exceptions.get(name, {}), values) for name, values in form.exceptions.items()}
        return AdventureStep(use=saved_as, fields=form.fields, exceptions=_filled(own))
    if horror.audience != "table":
        raise InvalidInput("Without one of its values it would no longer be this horror, nor secret. Save another.")
    fields = _filled(horror.fields | form.fields)
    exceptions = _filled({name: _filled(own) for name, own in form.exceptions.items()})
    step = AdventureStep(label=saved_as, fields=fields, exceptions=exceptions)
    if not issubclass(form.event.declared, OrdealSwitch):
        return structs.replace(step, do=horror.event)
    verb, _, ordeal = horror.event.partition("-")
    return structs.replace(step, **{verb: ordeal})


def _unlike(saved: Mapping[str, object], typed: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in typed.items() if text != as_typed(saved.get(name))}


def _filled(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in ("", {})}


def _who(request: PageRequest, plan: Plan) -> tuple[str, ...] | Pick:
    how, reader = request.text("how"), StepReader(plan.vocabulary, whole_names=True)
    if how == "random":
        return reader.who({how: request.text("count") or 1})
    if how in ("lowest", "highest"):
        return reader.who({how: request.text("counter")})
    if how == "group":
        return ()
    players = {name for name, one in plan.state.characters.items() if not one.profile.npc}
    if set(ticked := request.characters()) == players:  # which then takes in whoever joins later
        return ("all",) if request.flag("in_named_group") else ()
    if not ticked:
        raise InvalidInput("Tick who is affected.")
    return tuple(ticked)


def _ways(request: PageRequest, old: AdventureStep) -> tuple[AdventureStep, ...]:
    """A spare row that was left empty is no way."""
    known, ways = {way.key: way for way in old.one_of}, []
    for key, label, chance in zip(*(request.texts(f"way.{part}") for part in ("key", "label", "chance")), strict=False):
        if key in known or label.strip() or chance.strip():
            label = label.strip() and tidy_name("way", label)
            way = known.get(key) or AdventureStep()
            ways.append(structs.replace(way, label=label, chance=read_percentage(label or "A way", chance.strip())))
    if len(ways) < 2 and not old.one_of:
        raise InvalidInput("Name at least two ways that the story can go.")
    way_chances(ways)
    return tuple(ways)


def _label(request: PageRequest) -> str:
    return request.text("label") and tidy_name("step", request.text("label"))


def read_percentage(label: str, typed: str) -> float | None:
    """The boxes ask for a percentage, so a bare 40 is 40%. All that a file takes, such as 0.4 or 2 in 5, is kept."""
    is_bare = re.fullmatch(r"[1-9]\d*([.,]\d+)?", typed)
    with naming(label):
        return read_chance(f"{typed}%" if is_bare else typed) if typed else None
