"""Putting things right: undo, redo, and amending an older entry."""

import secrets
from collections.abc import Mapping

from witsend.core.errors import WitsEndError
from witsend.core.facts import Chosen, Rolled
from witsend.core.fields import Field, fields_of
from witsend.core.rule_set import AnyRuleSet
from witsend.table import Amendment
from witsend.table.commands.overrides import Set
from witsend.table.commands.party import Add
from witsend.table.corrections.amend import Amendable
from witsend.table.play.do import Do
from witsend.web.access.seats import slug
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post
from witsend.web.pages.play.event_form import choices_in

_MOST_ROLLS_EACH = 100
_MOST_ROLLS_IN_ALL = 2_000
"""Each is a field of the form, which has to stay small enough to be sent."""


def confirmation(request: PageRequest) -> str:
    """Names what undo or redo would do, before it does it."""
    campaign, verb = request.campaign, request.http.url.path.strip("/")
    revision = campaign.revision()
    report = (campaign.undo if verb == "undo" else campaign.redo)(preview=True)
    return request.render("corrections/undo.html", verb=verb, report=report, revision=revision)


def undo(request: PageRequest) -> str:
    return request.notice(request.campaign.undo())


def redo(request: PageRequest) -> str:
    return request.notice(request.campaign.redo())


def panel(request: PageRequest) -> str:
    campaign = request.campaign
    revision, rules, entry = campaign.revision(), request.rules, campaign.amendable(_entry(request))
    rolls = _rolls(entry)
    return request.render(
        "corrections/amend.html",
        number=_entry(request),
        entry=entry,
        event=rules.event_type(entry.command.event) if isinstance(entry.command, Do) else None,
        fields=_fields(rules, entry),
        rolls=rolls,
        most_rolls=min(_MOST_ROLLS_EACH, _MOST_ROLLS_IN_ALL // max(1, len(rolls))),
        choices=[choice for choice in choices_in(campaign) if choice.name in _decisions(entry)],
        seed=secrets.randbits(48),  # so that what was previewed is what happens
        revision=revision,
    )


def preview(request: PageRequest) -> str:
    report, why_not = None, ""
    try:
        report = request.campaign.amend(_entry(request), _amendment(request), preview=True)
    except WitsEndError as error:
        why_not = str(error)
    return request.render("corrections/amended.html", report=report, why_not=why_not)


def amend(request: PageRequest) -> str:
    return request.notice(request.campaign.amend(_entry(request), _amendment(request)))


def _amendment(request: PageRequest) -> Amendment:
    entry = request.campaign.amendable(_entry(request))
    command, who = entry.command, request.texts("who")
    fields = _fields(request.rules, entry)
    rolls: dict[str, str | int | None] = {}
    for name, made in _rolls(entry).items():
        for place in range(1, len(made) + 1):
            typed, again = request.text(f"roll.{slug(name)}.{place}"), request.flag(f"again.{slug(name)}.{place}")
            if typed or again:
                rolls[f"{name}:{place}"] = typed or None
    was = command.who if isinstance(command, Do | Set) else ()
    return Amendment(
        strike=request.flag("strike") or bool(was and not who),
        who=who if set(who) != set(was) else (),
        keep_dice=request.flag("keep_dice"),
        fields=forms.edits(request, fields, command.fields) if isinstance(command, Do | Set | Add) else {},
        exceptions=forms.exceptions(request, who, fields, command.exceptions if isinstance(command, Do) else {}),
        rolls=rolls,
        choose=forms.filled_in(request, _decisions(entry), "choose."),
        audience=request.audience() if request.text("audience") else None,
        title=request.text("title") if request.texts("title") else None,
        roll_missing=request.flag("roll_missing"),
        seed=request.number("seed"),
        why=request.text("why"),
    )


def _entry(request: PageRequest) -> int:
    return request.number("entry") or 0


def _fields(rules: AnyRuleSet, entry: Amendable) -> Mapping[str, Field]:
    command = entry.command
    if isinstance(command, Do):
        return fields_of(rules.event_type(command.event))
    if not isinstance(command, Add | Set):
        return {}
    members = (key for key in command.fields if key.partition(" ")[0] in rules.counter_groups)  # such as a Bond
    return fields_of(rules.sheet_type) | rules.counter_fields() | {key: rules.counter_field(key) for key in members}


def _rolls(entry: Amendable) -> dict[str, list[Rolled]]:
    return {name: [one for one in given if isinstance(one, Rolled)] for name, given in entry.answers.items()}


def _decisions(entry: Amendable) -> set[str]:
    return {one.purpose for given in entry.answers.values() for one in given if isinstance(one, Chosen)}


ROUTES = [
    get("/undo", confirmation),
    get("/redo", confirmation),
    post("/undo", undo),
    post("/redo", redo),
    get("/entries/{entry}", panel),
    post("/entries/{entry}", amend),
    post("/entries/{entry}/preview", preview, writes=False),
]
