"""Putting things right: undo, redo, a reroll, and amending an older entry."""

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
from witsend.web import forms
from witsend.web.keys import slug
from witsend.web.routing import get, post
from witsend.web.visits import Visit

_MOST_ROLLS_EACH = 100
_MOST_ROLLS_IN_ALL = 2_000
"""Each is a field of the form, which has to stay small enough to be sent."""


def confirmation(visit: Visit) -> str:
    """Names what undo or redo would do, before it does it."""
    campaign, verb = visit.campaign, visit.request.url.path.strip("/")
    revision = campaign.revision()
    report = (campaign.undo if verb == "undo" else campaign.redo)(preview=True)
    return visit.render("panels/undo.html", verb=verb, report=report, revision=revision)


def undo(visit: Visit) -> str:
    return visit.notice(visit.campaign.undo())


def redo(visit: Visit) -> str:
    return visit.notice(visit.campaign.redo())


def reroll(visit: Visit) -> str:
    luck = Amendment(rolls={visit.text("roll"): None}, roll_missing=True, why="A reroll")
    return visit.notice(visit.campaign.amend(_entry(visit), luck))


def panel(visit: Visit) -> str:
    campaign = visit.campaign
    status, rules, entry = campaign.status(), campaign.rules, campaign.amendable(_entry(visit))
    rolls = _rolls(entry)
    return visit.render(
        "panels/amend.html",
        number=_entry(visit),
        entry=entry,
        event=rules.event_type(entry.command.event) if isinstance(entry.command, Do) else None,
        fields=_fields(rules, entry),
        rolls=rolls,
        most_rolls=min(_MOST_ROLLS_EACH, _MOST_ROLLS_IN_ALL // max(1, len(rolls))),
        choices=[choice for choice in rules.choices if choice.name in _decisions(entry)],
        seed=secrets.randbits(48),  # so that what was previewed is what happens
        status=status,
    )


def preview(visit: Visit) -> str:
    report, why_not = None, ""
    try:
        report = visit.campaign.amend(_entry(visit), _amendment(visit), preview=True)
    except WitsEndError as error:
        why_not = str(error)
    return visit.render("panels/amended.html", report=report, why_not=why_not)


def amend(visit: Visit) -> str:
    return visit.notice(visit.campaign.amend(_entry(visit), _amendment(visit)))


def _amendment(visit: Visit) -> Amendment:
    entry = visit.campaign.amendable(_entry(visit))
    command, who = entry.command, visit.texts("who")
    fields = _fields(visit.campaign.rules, entry)
    rolls: dict[str, str | int | None] = {}
    for name, made in _rolls(entry).items():
        for place in range(1, len(made) + 1):
            typed, again = visit.text(f"roll.{slug(name)}.{place}"), visit.flag(f"again.{slug(name)}.{place}")
            if typed or again:
                rolls[f"{name}:{place}"] = typed or None
    was = command.who if isinstance(command, Do | Set) else ()
    return Amendment(
        strike=visit.flag("strike") or bool(was and not who),
        who=who if set(who) != set(was) else (),
        keep_dice=visit.flag("keep_dice"),
        fields=forms.edits(visit, fields, command.fields) if isinstance(command, Do | Set | Add) else {},
        exceptions=forms.exceptions(visit, who, fields),
        rolls=rolls,
        choose=forms.filled_in(visit, _decisions(entry), "choose."),
        audience=visit.audience() if visit.text("audience") else None,
        roll_missing=visit.flag("roll_missing"),
        seed=visit.number("seed"),
        why=visit.text("why"),
    )


def _entry(visit: Visit) -> int:
    return visit.number("entry") or 0


def _fields(rules: AnyRuleSet, entry: Amendable) -> Mapping[str, Field]:
    if isinstance(entry.command, Do):
        return fields_of(rules.event_type(entry.command.event))
    return fields_of(rules.sheet_type) | rules.counter_fields() if isinstance(entry.command, Add | Set) else {}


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
    post("/entries/{entry}/reroll", reroll),
]
