"""Luck: making one character's roll, or one die of it, again."""

from witsend.core.facts import Rolled
from witsend.table import Amendment
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post

_MOST_ROLLS = 30
"""The panel for amending offers more."""


def panel(request: PageRequest) -> str:
    campaign, number, name = request.campaign, request.number("entry") or 0, request.text("who")
    revision, character = campaign.revision(), campaign.state().characters.get(name)
    answers = campaign.amendable(number).answers.get(character.profile.name_at(number) if character else name, ())
    # A monster's rolls are numbered last, so leaving them out keeps the numbers of the rest.
    own = [one for one in answers if isinstance(one, Rolled) and one.purpose not in request.rules.monster_rolls]
    return request.render("corrections/luck.html", number=number, name=name, rolls=own[:_MOST_ROLLS], revision=revision)


def reroll(request: PageRequest) -> str:
    """`roll` is a key of `Amendment.rolls`. With no dice typed, it is rolled here."""
    request.refuse_if_paused()
    luck = Amendment(rolls={request.text("roll"): request.text("dice") or None}, luck=True, roll_missing=True)
    return request.notice(request.campaign.amend(request.number("entry") or 0, luck))


ROUTES = [get("/entries/{entry}/luck", panel), post("/entries/{entry}/reroll", reroll)]
