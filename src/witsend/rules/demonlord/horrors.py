"""Facing horrors (D3, D4)."""

from typing import Annotated, Literal

from witsend.core.events import Event
from witsend.core.fields import About

Intensity = Literal["minor", "moderate", "major", "severe", "extreme"]


class Horror(Event, frozen=True, kw_only=True):
    """Face something dreadful: a Will challenge, or gain Insanity."""

    intensity: Annotated[Intensity, About("How bad it is", common=True)] = "moderate"


class Creatures(Event, frozen=True, kw_only=True):
    """See horrifying creatures: one roll for all of them."""

    difficulty: Annotated[int, About("The highest Difficulty among them", 0, common=True)] = 1
    count: Annotated[int, About("How many there are; four or more are worse", 1, common=True)] = 1
    threat: Annotated[str, About("A name for them; a character rolls for it only once between rests")] = ""
