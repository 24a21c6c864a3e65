"""Keeping adventures in the campaign, and recording how far each has been played."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import structs

from witsend.adventure.editing import with_character_renamed, with_each_step
from witsend.adventure.model import MAX_DEPTH, Adventure, AdventureStep, depth_of
from witsend.adventure.progress import NewMilestone, Progress, remaining_steps
from witsend.core.errors import InvalidInput, OutOfDate
from witsend.core.facts import Reached
from witsend.core.fields import fields_of
from witsend.table.state.adventures import Cue, event_type_of
from witsend.table.state.current import State
from witsend.table.state.results import Command, DiceSource, Done, Result

MAX_WRITTEN_STEPS = 300
"""Each edit puts the whole adventure in the log."""


class SaveAdventure(Command, frozen=True, kw_only=True, tag="save-adventure"):
    adventure: Adventure
    change: str = ""
    """What is new in it, in words."""

    @property
    def title(self) -> str:
        return ": ".join(filter(None, (f"Plan {self.adventure.title}", self.change.removesuffix("."))))

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        if len(list(self.adventure.every_step())) > MAX_WRITTEN_STEPS:
            raise InvalidInput(
                f"An adventure here has at most {MAX_WRITTEN_STEPS} written steps. Use repeats, or split it."
            )
        if depth_of(self.adventure.steps) > MAX_DEPTH:
            raise InvalidInput(f"Groups and ways can lie at most {MAX_DEPTH} deep within each other.")
        state.adventures[self.adventure.key] = self.adventure
        state.progress.setdefault(self.adventure.key, Progress()).last_entry = entry
        return Done()


class LoadAdventures(Command, frozen=True, kw_only=True, tag="load-adventures"):
    adventures: tuple[Adventure, ...]

    @property
    def title(self) -> str:
        return f"Load {', '.join(one.title for one in self.adventures)}"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        for adventure in self.adventures:
            SaveAdventure(adventure=adventure).apply(state, entry, dice_source)
        return Done()


class ForgetAdventure(Command, frozen=True, kw_only=True, tag="forget-adventure"):
    key: str

    @property
    def title(self) -> str:
        return "Forget an adventure"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        title = state.adventure(self.key).title
        del state.adventures[self.key]
        state.progress.pop(self.key, None)
        return Done(remarks=(f"{title} is forgotten. Undo brings it back.",))


class RestartAdventure(Command, frozen=True, kw_only=True, tag="restart-adventure"):
    key: str

    @property
    def title(self) -> str:
        return "Start an adventure again"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        title, moves = state.adventure(self.key).title, progress_of(state, self.key).moves
        state.progress[self.key] = Progress(moves=moves + 1, last_entry=entry)
        return Done(remarks=(f"{title} is back at its first step. Nobody has changed.",))


class SkipStep(Command, frozen=True, kw_only=True, tag="skip-step"):
    cue: Cue
    called: str = "a step"

    @property
    def title(self) -> str:
        return f"Skip {self.called}"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        mark_played(state, self.cue, entry)
        return Done()


class Decide(Command, frozen=True, kw_only=True, tag="decide-step"):
    """Which way the story went. It has one of the outcomes that `Progress` keeps."""

    cue: Cue
    in_words: str
    rolled: bool = False
    happened: bool | None = None
    way: str = ""
    times: int | None = None
    picked: tuple[str, ...] = ()
    retreat: Literal["", "taken", "declined"] = ""

    @property
    def title(self) -> str:
        return f"{self.in_words} (rolled)" if self.rolled else self.in_words

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        if self.cue.adventure not in state.adventures:
            return Done()
        progress, key = _move(state, self.cue, entry), self.cue.step
        if self.happened is not None:
            progress.happened.setdefault(key, []).append(self.happened)
        if self.way:
            progress.ways.setdefault(key, []).append(self.way)
        if self.times is not None:
            progress.times.setdefault(key, []).append(self.times)
        if self.picked:
            progress.picked.setdefault(key, []).append(list(self.picked))
        progress.retreat = self.retreat or progress.retreat
        return Done()


def progress_of(state: State, key: str) -> Progress:
    return state.progress.get(key) or Progress()


def fresh_cue(state: State, cue: Cue) -> Cue:
    """Checked when it is asked for, and not in a replay, where an earlier move may have been struck."""
    adventure = state.adventure(cue.adventure)
    if cue.step:
        adventure.step(cue.step)
    if progress_of(state, cue.adventure).moves != cue.played:
        raise OutOfDate("The adventure has moved on since you looked, so that was not done again.")
    return cue


def mark_played(state: State, cue: Cue, entry: int) -> None:
    """Before the event itself, so that the milestones which it brings about count as new."""
    if cue.adventure not in state.adventures:
        return
    progress = _move(state, cue, entry)
    if cue.set_off_by:
        reactions = state.adventure(cue.adventure).reactions
        causes = {(cue.set_off_by, one.reached) for one in reactions if one.others.key == cue.step}
        progress.round = 1 + max((new.round for new in progress.new if (new.name, new.milestone) in causes), default=0)
        progress.reacted.append((cue.step, cue.set_off_by))
    else:
        progress.played[cue.step] = progress.played.get(cue.step, 0) + 1
        progress.new, progress.reacted, progress.round = [], [], 0


def note_milestones(state: State, results: Iterable[Result]) -> None:
    """A milestone counts for every adventure that is under way, whether or not one of its steps brought it about."""
    for result in results:
        facts = result.account.facts if result.account else ()
        if not (milestones := [fact.milestone for fact in facts if isinstance(fact, Reached)]):
            continue
        for key, progress in state.progress.items():
            adventure = state.adventures[key]
            if _is_under_way(adventure, progress, result.origin):
                added = _add_reached(progress, result.character, milestones)
                progress.new += [NewMilestone(result.character, milestone, progress.round) for milestone in added]
                if added and (adventure.reactions or adventure.end_when):
                    progress.moves += 1  # something else may come next now, so the cue that was given out is stale


def rename_in_adventures(state: State, old: str, new: str) -> None:
    def name(one: str) -> str:
        return new if one == old else one

    def with_helper_renamed(step: AdventureStep) -> AdventureStep:
        fields = fields_of(event).values() if (event := event_type_of(step, state)) else ()
        naming = {field.name for field in fields if field.about.skills or field.about.names_character}

        def renamed(values: dict[str, Any]) -> dict[str, Any]:
            return {key: name(value) if key in naming else value for key, value in values.items()}

        exceptions = {whose: renamed(own) for whose, own in step.exceptions.items()}
        return structs.replace(step, fields=renamed(step.fields), exceptions=exceptions)

    for key, adventure in state.adventures.items():
        state.adventures[key] = with_each_step(with_character_renamed(adventure, old, new), with_helper_renamed)
    for progress in state.progress.values():
        progress.picked = {key: [list(map(name, names)) for names in each] for key, each in progress.picked.items()}
        progress.reached = {name(whose): milestones for whose, milestones in progress.reached.items()}
        progress.new = [structs.replace(one, name=name(one.name)) for one in progress.new]
        progress.reacted = [(key, name(cause)) for key, cause in progress.reacted]


def rename_horror_in_adventures(state: State, old: str, new: str) -> None:
    for key, adventure in state.adventures.items():
        state.adventures[key] = with_each_step(
            adventure, lambda step: structs.replace(step, use=new) if step.use == old else step
        )


def forget_in_adventures(state: State, name: str) -> None:
    """For a character who is removed. A group that had picked only them picks again."""
    for progress in state.progress.values():
        for key, each in progress.picked.items():
            progress.picked[key] = list(filter(None, ([one for one in names if one != name] for names in each)))
        progress.reached.pop(name, None)
        progress.new = [new for new in progress.new if new.name != name]


def _move(state: State, cue: Cue, entry: int) -> Progress:
    """Counts one more move, and notes the milestones at which everyone stands."""
    progress = state.progress.setdefault(cue.adventure, Progress())
    progress.moves, progress.last_entry = progress.moves + 1, entry
    for name, character in state.characters.items():
        _add_reached(progress, name, state.rules.milestones_at(character.sheet, character.mind))
    return progress


def _add_reached(progress: Progress, name: str, milestones: Iterable[str]) -> list[str]:
    """Gives those that were not there yet."""
    known = progress.reached.get(name, [])
    if added := [milestone for milestone in dict.fromkeys(milestones) if milestone not in known]:
        progress.reached[name] = known + added
    return added


def _is_under_way(adventure: Adventure, progress: Progress, event_entry: int) -> bool:
    """The answers to its last step may come in after that was played, and still belong to it."""
    if not progress.has_begun or progress.retreat == "taken":
        return False
    return event_entry <= progress.last_entry or bool(remaining_steps(adventure.steps, progress))
