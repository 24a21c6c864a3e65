"""The odds of a single event, for the party as it stands."""

from math import prod
from time import monotonic
from typing import TYPE_CHECKING

from msgspec import Struct

from witsend.core.errors import Refused
from witsend.core.percent import percent
from witsend.core.values import show_values
from witsend.table.play.do import Do
from witsend.table.state.current import State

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
    held: dict[str, tuple[str, ...]]
    """The milestones that each character is at already."""

    @property
    def anyone_else(self) -> dict[str, float]:
        """As `anyone`, among those who are not there already."""
        return {
            milestone: 1
            - prod(
                1 - odds.ever[milestone] for name, odds in self.characters.items() if milestone not in self.held[name]
            )
            for milestone in self.anyone
        }

    @property
    def assumed(self) -> dict[str, str]:
        """The answers taken for choices that came up and had not been given."""
        return {name: answer for odds in self.characters.values() for name, answer in odds.assumed.items()}

    def __str__(self) -> str:
        return "\n".join(
            f"{name}: {', '.join(f'{milestone} {percent(chance)}' for milestone, chance in odds.ever.items())}"
            for name, odds in self.characters.items()
        )


def chances_of(state: State, do: Do, patience: float) -> Chances:
    from witsend.odds import event_odds  # brings in NumPy, which play never needs

    deadline = monotonic() + patience

    def watch(progress: object) -> None:
        if monotonic() >= deadline:
            raise Refused("the odds take too long to work out here. Try a shorter span, or `witsend forecast`.")

    characters, now, held = {}, {}, {}
    for name in do.who:
        character, steps = state.characters[name], do.chain(state, name)
        try:
            characters[name] = event_odds(
                state.rules, state.setting(character.sheet), character.mind, steps, do.choices, watch
            )
        except Refused as refusal:
            raise Refused(f"{name}: {refusal}") from None
        now[name] = state.rules.counters_of(character.mind)
        held[name] = tuple(state.rules.milestones_at(character.sheet, character.mind))
    anyone = {name: 1 - prod(1 - odds.ever[name] for odds in characters.values()) for name in state.rules.milestones}
    return Chances(do.title, show_values(do.fields), characters, now, anyone, held)
