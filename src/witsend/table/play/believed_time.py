"""Letting the time that passed in secret be forgotten once it no longer matters.

Players are never shown the clock. All that matters to them is who is behind whom, so their times can all be moved by
the same amount. Without that, one secret hour would keep a second copy of every character for good.
"""

from collections import Counter
from collections.abc import Iterable

from msgspec import structs

from witsend.table.state.current import Audience, Character, State

_PLAYERS: tuple[Audience, ...] = ("table", "player")


def anyone_has_time_wrong(state: State) -> bool:
    return any(_lag(one, audience) for one in state.characters.values() for audience in one.believed)


def level_with_the_table(party: Iterable[Character], start: int) -> None:
    """An open event starts at one time for all in it, so none of them stays ahead by time that passed in private."""
    for character in party:
        if character.standing_for("player").record.time > start and not character.underway:
            _believe(character, "player", start)


def realign(state: State) -> None:
    """Move all believed times by the amount that puts the most of them right."""
    lags = Counter(_lag(one, audience) for one in state.characters.values() for audience in _PLAYERS)
    lag = max(lags, key=lags.__getitem__, default=0)
    if lags[lag] > lags[0]:
        for character in state.characters.values():
            for audience in _PLAYERS:
                _believe(character, audience, character.standing_for(audience).record.time + lag)


def _lag(character: Character, audience: Audience) -> int:
    return character.standing.record.time - character.standing_for(audience).record.time


def _believe(character: Character, audience: Audience, time: int) -> None:
    standing = character.standing_for(audience)
    character.believed[audience] = structs.replace(standing, record=structs.replace(standing.record, time=time))
    if character.believed[audience] == character.standing:
        del character.believed[audience]
