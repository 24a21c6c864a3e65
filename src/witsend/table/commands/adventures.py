"""Keeping adventures in the campaign, and track of how far each has been played."""

from witsend.core.errors import InvalidInput, OutOfDate
from witsend.table.state.adventures import MAX_DEPTH, MAX_WRITTEN_STEPS, Adventure, Cue, as_written, depth_of
from witsend.table.state.current import State
from witsend.table.state.results import Command, DiceSource, Done


class SaveAdventure(Command, frozen=True, kw_only=True, tag="save-adventure"):
    adventure: Adventure
    change: str = ""
    """What is new in it, in words."""

    @property
    def title(self) -> str:
        return f"Plan {self.adventure.title}"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        if len(list(as_written(self.adventure.steps))) > MAX_WRITTEN_STEPS:
            raise InvalidInput(
                f"An adventure here has at most {MAX_WRITTEN_STEPS} written steps. Use repeats, or split it."
            )
        if depth_of(self.adventure.steps) > MAX_DEPTH:
            raise InvalidInput(f"Groups can lie at most {MAX_DEPTH} deep within each other.")
        state.adventures[self.adventure.key] = self.adventure
        return Done(remarks=(self.change,) if self.change else ())


class ForgetAdventure(Command, frozen=True, kw_only=True, tag="forget-adventure"):
    key: str

    @property
    def title(self) -> str:
        return "Forget an adventure"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        title = state.adventure(self.key).title
        del state.adventures[self.key]
        state.played.pop(self.key, None)
        return Done(remarks=(f"{title} is forgotten.",))


class RestartAdventure(Command, frozen=True, kw_only=True, tag="restart-adventure"):
    key: str

    @property
    def title(self) -> str:
        return "Start an adventure again"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        state.played.pop(self.key, None)
        return Done(remarks=(f"{state.adventure(self.key).title} is back at its first step. Nobody has changed.",))


class SkipStep(Command, frozen=True, kw_only=True, tag="skip-step"):
    cue: Cue

    @property
    def title(self) -> str:
        return "Skip a step"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        adventure = state.adventure(self.cue.adventure)
        step = adventure.step(self.cue.step)
        mark_played(state, self.cue)
        return Done(remarks=(f"{adventure.title} goes on without {step}.",))


def fresh_cue(state: State, cue: Cue) -> Cue:
    """Checked when it is asked for, and not in a replay, where an earlier playing may have been struck."""
    state.adventure(cue.adventure).step(cue.step)
    if state.played.get(cue.adventure, {}).get(cue.step, 0) != cue.played:
        raise OutOfDate("The adventure has moved on since you looked, so that step was not played again.")
    return cue


def mark_played(state: State, cue: Cue) -> None:
    if cue.adventure in state.adventures:
        played = state.played.setdefault(cue.adventure, {})
        played[cue.step] = played.get(cue.step, 0) + 1
