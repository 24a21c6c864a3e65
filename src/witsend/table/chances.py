"""The odds of a single event, for the party as it stands."""

from math import prod
from typing import TYPE_CHECKING

from msgspec import Struct

from witsend.core.errors import Refused
from witsend.core.percent import percent
from witsend.core.values import show_values
from witsend.table.playing import Do
from witsend.table.state import State

if TYPE_CHECKING:
    from witsend.odds import Odds


class Chances(Struct, frozen=True):
    title: str
    details: str
    characters: dict[str, "Odds"]
    now: dict[str, dict[str, int]]
    """Each character's counters before the event."""
    anyone: dict[str, float]
    """The chance that at least one of them reaches each milestone."""

    def __str__(self) -> str:
        return "\n".join(
            f"{name}: {', '.join(f'{milestone} {percent(chance)}' for milestone, chance in odds.ever.items())}"
            for name, odds in self.characters.items()
        )


def chances_of(state: State, do: Do) -> Chances:
    from witsend.odds import event_odds  # brings in NumPy, which play never needs

    characters, now = {}, {}
    for name, steps in do.chains(state).items():
        character = state.characters[name]
        try:
            characters[name] = event_odds(
                state.rules, state.setting(character.sheet), character.mind, steps, do.choices
            )
        except Refused as refusal:
            raise Refused(f"{name}: {refusal}") from None
        now[name] = state.rules.counters_of(character.mind)
    anyone = {name: 1 - prod(1 - odds.ever[name] for odds in characters.values()) for name in state.rules.milestones}
    return Chances(do.title, show_values(do.fields), characters, now, anyone)
