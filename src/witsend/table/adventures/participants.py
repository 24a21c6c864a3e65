"""The party as an adventure sees it: who is in play, what they have reached, and who takes part in a step."""

from random import Random

from witsend.adventure.chances import show_chance
from witsend.adventure.counter_tests import read_counter_test
from witsend.adventure.model import Adventure, AdventureStep, PartyTest, Pick
from witsend.adventure.party import failed_tests, is_in_play, is_named, picked
from witsend.adventure.progress import Progress
from witsend.table.state.current import Character, State


class Participants:
    def __init__(self, state: State, adventure: Adventure, progress: Progress) -> None:
        self._rules = state.rules
        self._stop_at = adventure.stop_at
        self._moves = progress.moves
        self.present = {
            name: one for name, one in state.characters.items() if not (one.profile.absent or one.profile.npc)
        }
        self.reached = {
            name: frozenset((*progress.reached.get(name, ()), *state.rules.milestones_at(one.sheet, one.mind)))
            for name, one in self.present.items()
        }
        """The milestones at which each began or stands, and those that they have reached in between."""

    def holds(self, test: PartyTest) -> bool:
        return test.holds(self.reached)

    def others_in_play(self, name: str) -> tuple[str, ...]:
        return tuple(other for other, one in self.present.items() if other != name and self._is_in_play(one))

    def picked(self, pick: Pick, step: AdventureStep) -> list[str]:
        party = self.present.values()
        if pick.how == "random":
            values: list[float] = [self._draw(step, "pick", one.name) for one in party]
        else:
            values = [self._rules.counters_of(one.mind)[pick.counter] for one in party]
        chosen = picked(pick, list(map(self._is_in_play, party)), values)
        return [name for name, is_picked in zip(self.present, chosen, strict=True) if is_picked]

    def left_out(self, step: AdventureStep, who: tuple[str, ...]) -> dict[str, str]:
        """Those present who take no part in an event, and why. `who` is that of the groups around it."""
        meant = self.picked(step.who, step) if isinstance(step.who, Pick) else step.who or who
        reasons = {name: self._why_left_out(one, step, is_named(meant, name)) for name, one in self.present.items()}
        return {name: reason for name, reason in reasons.items() if reason}

    def _why_left_out(self, character: Character, step: AdventureStep, is_meant: bool) -> str:
        rules = self._rules
        if not self._is_in_play(character):
            return rules.out_of_play(character.sheet, character.mind) or "the adventure has stopped for them"
        if not is_meant:
            return "not picked" if isinstance(step.who, Pick) else "not in this step"
        counters = rules.counters_of(character.mind)
        if failed := failed_tests((read_counter_test(*test) for test in step.when.items()), counters):
            return f"{rules.counter_field(failed[0].counter).label} is {counters[failed[0].counter]}"
        if self._draw(step, "chance", character.name) >= step.chance_each:
            return f"spared by the {show_chance(step.chance_each)} chance"
        return ""

    def _is_in_play(self, character: Character) -> bool:
        out_of_play = bool(self._rules.out_of_play(character.sheet, character.mind))
        return bool(is_in_play(out_of_play, self._stop_at in self.reached[character.name]))

    def _draw(self, step: AdventureStep, purpose: str, name: str) -> float:
        """A random number from 0 to 1 that holds until the next move, so that looking again does not reroll."""
        return Random(f"{step.key} {self._moves} {purpose} {name}").random()
