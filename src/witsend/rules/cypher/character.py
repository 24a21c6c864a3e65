"""A Cypher character: the sheet, the options and what changes in play."""

from typing import Annotated

from witsend.core import steps
from witsend.core.fields import About, Declared
from witsend.core.turn import Turn

STEADY, PROVOKED, DISTURBED, UNHINGED = range(4)
TRACK = ("Steady", "Provoked", "Disturbed", "Unhinged")


class Sheet(Declared, frozen=True, kw_only=True):
    """The Intellect side of a character sheet."""

    intellect: Annotated[int, About("The Intellect Pool's maximum", 1, 200, common=True)]
    edge: Annotated[int, About("Intellect Edge, taken off every cost", 0, 20, common=True)] = 0
    effort: Annotated[int, About("The most levels of Effort on one task", 0, 10, common=True)] = 1
    tier: Annotated[int, About("Added to each recovery roll", 1, 10, common=True)] = 1
    defense: Annotated[int, About("Intellect defense: -1 inability, 1 trained, 2 specialized", -1, 2, common=True)] = 0
    armor: Annotated[int, About("Armor against mental and social attacks only", -20, 20)] = 0
    emotion: Annotated[str, About("What drives them once Provoked, such as anger or grief; the player sees it")] = ""


class Options(Declared, frozen=True, kw_only=True):
    """Variants of the mental damage track."""

    any_hit_below_half: Annotated[
        bool, About("Under half the Pool, every hit moves the track, not just the one that took it there")
    ] = False
    track_at: Annotated[
        str, About("The track moves when a hit takes the Pool below this share (C4)", kind="fraction")
    ] = "1/2"


class Mind(steps.Mind, frozen=True, kw_only=True):
    pool: int
    track: int = STEADY
    recoveries: int = 0
    """How many of the day's recovery rolls are used or lost."""


CypherTurn = Turn[Sheet, Options]
Outcome = steps.Outcome[Mind]
