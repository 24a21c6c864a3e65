"""Keeping a secret event out of the numbers that players see afterwards.

An audience that misses an event goes on believing in the character as they were. Open events then happen to that
belief as well, with the same dice, for as long as the two stories look the same from outside.
"""

from collections.abc import Callable

from witsend.table.state.current import Audience, Character, Standing, State
from witsend.table.state.results import Account, conditions_of

Retelling = Callable[[Audience], tuple[Standing, Account] | None]
"""The same change made to what an audience believes, or None if they see it as it is."""

WIDEST_FIRST: tuple[Audience, ...] = ("table", "player", "gm")


def may_know(audience: Audience, meant_for: Audience) -> bool:
    return WIDEST_FIRST.index(audience) >= WIDEST_FIRST.index(meant_for)


def kept_from(state: State, character: Character) -> list[Audience]:
    """The audiences that see the character as they are not. Being wrong about the time alone does not count."""

    def as_shown(standing: Standing) -> object:
        counters = state.rules.counters_of(standing.mind)
        return counters, conditions_of(state, character, standing), standing.record.tallies, standing.pause is None

    truth = as_shown(character.standing)
    return [audience for audience, belief in character.believed.items() if as_shown(belief) != truth]


def move_on(character: Character, truth: Standing, meant_for: Audience, retell: Retelling) -> dict[Audience, Account]:
    """Give the character their new standing, and return the accounts of those who believe otherwise."""
    beliefs: dict[Audience, Standing] = {}
    accounts: dict[Audience, Account] = {}
    for audience in WIDEST_FIRST:
        if not may_know(audience, meant_for):
            beliefs[audience] = character.standing_for(audience)
        elif retold := retell(audience):
            beliefs[audience], accounts[audience] = retold
    character.standing = truth
    character.believed = {audience: belief for audience, belief in beliefs.items() if belief != truth}
    return accounts
