"""The odds of a single event, for the party as it stands."""

from collections.abc import Container, Iterator, Mapping
from math import prod
from time import monotonic
from typing import TYPE_CHECKING

from msgspec import Struct

from witsend.core.errors import Refused
from witsend.core.names import capitalised
from witsend.core.percent import percent
from witsend.table.play.do import Do
from witsend.table.state.current import State
from witsend.table.state.secrets import may_give_away
from witsend.table.views.first_verdict import FirstVerdict, first_verdict
from witsend.table.views.sentences import Line, fields_in_words, name_in_words, secret_warning

if TYPE_CHECKING:
    from witsend.odds import Odds

SECONDS_FOR_ODDS = 30
"""How long a front end waits for the odds of one event."""


class CounterOdds(Struct, frozen=True):
    text: str
    """'SP from 12 to 10.4 on average'."""
    outcomes: dict[int, float]
    """The chance of each value, starting from the present one. Empty if the counter cannot move."""


class Outlook(Struct, frozen=True):
    """One character's odds in words."""

    character: str
    counters: tuple[CounterOdds, ...]
    notes: tuple[str, ...]
    reaches: str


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
    labels: dict[str, str]
    """Of the counters."""
    first_roll: dict[str, FirstVerdict]
    """For each character who has a roll to make, how the first one may go."""
    warnings: tuple[str, ...]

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

    @property
    def heading(self) -> str:
        return f"Odds of {self.title}: {self.details}".removesuffix(": ")

    def outlooks(self) -> Iterator[Outlook]:
        for name, odds in self.characters.items():
            counters = tuple(self._counter_odds(name, counter) for counter in odds.final)
            notes = tuple(f"On average {mean:.2g} {name_in_words(of)}" for of, mean in odds.tallies.items() if mean)
            if first := self.first_roll.get(name):
                critical = f" ({percent(first.critical)} critical)" if first.critical else ""
                notes = (f"{capitalised(first.purpose)}: {percent(first.success)} chance of success{critical}", *notes)
            yield Outlook(name, counters, notes, chances_in_words(odds.ever, self.held[name]))

    def closing(self) -> Iterator[Line]:
        """What holds for the party as a whole."""
        if len(self.characters) > 1:
            who = "Anyone else" if any(self.held.values()) else "Anyone"
            yield Line("change", f"{who}: {chances_in_words(self.anyone_else)}")
        if assumed := self.assumed:
            yield Line("note", f"Assumes {', '.join(f'{name}={answer}' for name, answer in assumed.items())}.")
        yield from (Line("secret", warning) for warning in self.warnings)

    def __str__(self) -> str:
        return "\n".join(f"{outlook.character}: {outlook.reaches}" for outlook in self.outlooks())

    def _counter_odds(self, name: str, counter: str) -> CounterOdds:
        odds, now, label = self.characters[name], self.now[name][counter], self.labels[counter]
        outcomes = odds.final[counter]
        if list(outcomes) == [now]:
            return CounterOdds(f"{label} stays at {now}", {})
        in_order = sorted(outcomes.items(), reverse=max(outcomes) <= now)
        return CounterOdds(f"{label} from {now} to {odds.mean(counter):.1f} on average", dict(in_order))


def chances_in_words(milestones: Mapping[str, float], held: Container[str] = ()) -> str:
    return ", ".join(
        f"{name_in_words(name)} {'already' if name in held else percent(chance)}" for name, chance in milestones.items()
    )


def chances_of(state: State, do: Do, patience: float) -> Chances:
    from witsend.odds import Workings, event_odds  # brings in NumPy, which play never needs

    deadline, workings = monotonic() + patience, Workings()

    def watch(progress: object) -> None:
        if monotonic() >= deadline:
            raise Refused("the odds take too long to work out here. Try a shorter span, or a forecast.")

    characters, now, held, verdicts = {}, {}, {}, {}
    for name in do.who:
        character, steps = state.characters[name], do.chain(state, name)
        setting = state.setting(character.sheet)
        try:
            characters[name] = event_odds(state.rules, setting, character.mind, steps, do.choices, watch, workings)
        except Refused as refusal:
            raise Refused(f"{name}: {refusal}") from None
        if verdict := first_verdict(state.rules, setting, character.mind, steps, do.choices):
            verdicts[name] = verdict
        now[name] = state.rules.counters_of(character.mind)
        held[name] = tuple(state.rules.milestones_at(character.sheet, character.mind))
    anyone = {name: 1 - prod(1 - odds.ever[name] for odds in characters.values()) for name in state.rules.milestones}
    return Chances(
        do.title,
        fields_in_words(state.rules, do.event, do.fields),
        characters,
        now,
        anyone,
        held,
        {counter: state.rules.counter_field(counter).label for one in now.values() for counter in one},
        verdicts,
        tuple(secret_warning(name) for name in do.who if may_give_away(state, state.characters[name])),
    )
