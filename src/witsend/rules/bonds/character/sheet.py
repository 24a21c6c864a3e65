"""The character sheet and the campaign's options."""

import re
from typing import Annotated, Self

from msgspec import Meta

from witsend.core import turn
from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import About, Declared, Listed
from witsend.core.names import folded, tidy_name

MAX_SAN = 99
MAX_STAT = 40
MAX_BONDS = 30
NO_BOND = ("never", "no")
"""The answers that decline to use a Bond, which therefore cannot be its name."""

_AT_CHA = " (CHA)"
"""Follows a name that ends in a number, such as Squad 5, which would else be read as its score."""
_SCORE = re.compile(r"(?<=\S)(?:[ :=]+(\d{1,2})| ?\((\d{1,2})\))$", re.ASCII)


class Bond(Listed, frozen=True, omit_defaults=True):
    """A Bond as the sheet lists it: `Sister`, or `Partner 8` if it does not start at CHA."""

    score: Annotated[int, Meta(ge=0, le=99)] | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        text = " ".join(text.split())
        if text.upper().endswith(_AT_CHA):
            return cls(tidy_name("Bond", text[: -len(_AT_CHA)]))
        if match := _SCORE.search(text):
            return cls(tidy_name("Bond", text[: match.start()]), int(match[1] or match[2]))
        return cls(tidy_name("Bond", text))

    def __str__(self) -> str:
        if self.score is not None:
            return f"{self.name} {self.score}"
        return self.name + _AT_CHA if _SCORE.search(self.name) else self.name


def check_bond_name(name: str) -> None:
    if folded(name) in NO_BOND:
        raise InvalidInput(f"A Bond cannot be called {quoted(name)}, which is the answer for using none.")


class Sheet(Declared, frozen=True, kw_only=True):
    """A character in a percentile game, as they are when they join the campaign."""

    pow: Annotated[
        int, About("Power: SAN starts at 5 times this, and WP at this", 1, MAX_STAT, common=True, label="POW")
    ] = 10
    cha: Annotated[int, About("Charisma, at which a Bond starts", 1, MAX_STAT, common=True, label="CHA")] = 10
    bonds: Annotated[
        tuple[Bond, ...], About("Who matters to them, with any score that is not CHA: 'Sister, Partner 8'", common=True)
    ] = ()
    unnatural: Annotated[int, About("The Unnatural skill: SAN never passes 99 less this", 0, MAX_SAN)] = 0
    disorders: Annotated[tuple[str, ...], About("Disorders that they have already")] = ()
    adapted_to_violence: Annotated[bool, About("Adapted already, with CHA and Bonds lowered for it")] = False
    adapted_to_helplessness: Annotated[bool, About("Adapted already, with POW lowered for it")] = False

    def validate(self) -> None:
        if len(self.bonds) > MAX_BONDS:
            raise InvalidInput(f"A sheet can list at most {MAX_BONDS} Bonds.")
        for bond in self.bonds:
            check_bond_name(bond.name)

    def starting_bonds(self) -> tuple[tuple[str, int], ...]:
        return tuple((bond.name, self.cha if bond.score is None else bond.score) for bond in self.bonds)


class Options(Declared, frozen=True, kw_only=True):
    """Variants of Sanity with Bonds."""

    insight: Annotated[bool, About("Insanity or a disorder from the unnatural raises the Unnatural skill (B17)")] = (
        False
    )
    temporary_at: Annotated[int, About("A loss of this much at once is temporary insanity (B6)", 1, 100)] = 5
    marks_to_adapt: Annotated[int, About("The marks that adapt someone to violence or helplessness (B10)", 1, 20)] = 3


Turn = turn.Turn[Sheet, Options]
