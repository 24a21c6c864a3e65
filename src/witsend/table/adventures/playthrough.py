"""An adventure as it stands at the table: what is left of it, and what comes next."""

from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import Any

from msgspec import structs

from witsend.adventure.chances import show_chance, way_chances
from witsend.adventure.counter_tests import read_counter_test
from witsend.adventure.model import Adventure, AdventureStep, PartyTest, Pick, Reaction
from witsend.adventure.party import failed_tests, is_in_play, picked, reactions_due
from witsend.adventure.progress import remaining_steps
from witsend.table.adventures.up_next import NextEvent, PickWanted, TimesWanted, UpNext, Way, WayWanted
from witsend.table.commands.adventures import Decide, progress_of
from witsend.table.state.adventures import Cue
from witsend.table.state.current import Character, State
from witsend.table.views.sentences import sentence


class Playthrough:
    def __init__(self, state: State, key: str) -> None:
        self.state = state
        self.adventure = state.adventure(key)
        self.progress = progress_of(state, key)
        self.party = {
            name: one for name, one in state.characters.items() if not (one.profile.absent or one.profile.npc)
        }
        self.reached = {
            name: frozenset((*self.progress.reached.get(name, ()), *state.rules.milestones_at(one.sheet, one.mind)))
            for name, one in state.characters.items()
        }
        """The milestones at which each character began or stands, and those that they have reached in between."""

    @cached_property
    def remaining(self) -> Adventure:
        """What is left, if the party goes on. Its `end_when` is gone once they have passed that point."""
        adventure, retreat = self.adventure, self.progress.retreat
        steps = () if retreat == "taken" else remaining_steps(adventure.steps, self.progress)
        passed = retreat or self._should_leave()
        return structs.replace(adventure, steps=steps, end_when=None if passed else adventure.end_when)

    @cached_property
    def reactions_due(self) -> list[tuple[Reaction, str]]:
        """In the order in which they happen, each with whoever set it off."""
        progress, due = self.progress, list[tuple[Reaction, str]]()
        for round in sorted({new.round for new in progress.new}):
            newly = {
                name: [new.milestone for new in progress.new if (new.name, new.round) == (name, round)]
                for name in self.party
            }
            due += reactions_due(self.adventure.reactions, newly)
        return [
            (reaction, name)
            for reaction, name in due
            if (reaction.others.key, name) not in progress.reacted and self.others_in_play(name)
        ]

    @property
    def waiting_for(self) -> list[str]:
        """Those who owe a roll or a choice, which may yet change what comes next."""
        return [name for name, character in self.party.items() if character.underway]

    def others_in_play(self, name: str) -> tuple[str, ...]:
        return tuple(other for other, one in self.party.items() if other != name and self._is_in_play(one))

    @cached_property
    def up_next(self) -> UpNext | None:
        """None once it is over."""
        if self.reactions_due:
            return self._reaction(*self.reactions_due[0])
        if not self.remaining.steps:
            return None
        if (test := self._should_leave()) and not self.progress.retreat:
            return self._retreat(test)
        return self._first_of(self.remaining.steps[0], who=(), within=())

    def _first_of(self, step: AdventureStep, who: tuple[str, ...], within: tuple[str, ...]) -> UpNext:
        """`who` and `within` come from the groups around it."""
        about: dict[str, Any] = {"cue": self._cue(step), "title": sentence(str(step)), "within": within}
        if isinstance(step.repeat, str):
            return TimesWanted(**about, prompt=f"How many times? The plan says {step.repeat}.", dice=step.repeat)
        if step.chance is not None or step.test:
            return self._whether(step, about)
        if step.is_event:
            return self._event(step, who, about)
        if isinstance(step.who, Pick) and (names := self._picked(step.who, step)):
            prompt = f"It is for {_listed(names)}, {self._how_picked(step.who)}."
            return PickWanted(**about, prompt=prompt, picked=names, party=list(self.party))
        if step.one_of:
            return self._which(step, about)
        who = who if isinstance(step.who, Pick) else step.who or who
        return self._first_of(step.steps[0], who, (*within, step.label) if step.label else within)

    def _whether(self, step: AdventureStep, about: dict[str, Any]) -> WayWanted:
        cue, title = about["cue"], about["title"]
        chance = 1.0 if step.chance is None else step.chance
        prompt = "Does it happen?"
        if step.test:
            holds = self._holds(step.test)
            chance = chance if holds else 0.0
            prompt += f" The plan says only if {_in_words(step.test)}, and that is {'so' if holds else 'not so'}."
        yes = Way("Yes", chance, Decide(cue=cue, in_words=f"{title}: it happens", happened=True))
        no = Way("No", 1 - chance, Decide(cue=cue, in_words=f"{title}: it does not happen", happened=False))
        return WayWanted(**about, prompt=prompt, ways=(yes, no))

    def _which(self, step: AdventureStep, about: dict[str, Any]) -> WayWanted:
        ways = []
        for number, (way, chance) in enumerate(zip(step.one_of, way_chances(step.one_of), strict=True), 1):
            label = sentence(str(way)) if way.label or way.is_event else f"Way {number}"
            decision = Decide(cue=about["cue"], in_words=f"The story takes a way: {label}", way=way.key)
            ways.append(Way(label, chance, decision))
        return WayWanted(**about, prompt="Which way does it go?", ways=tuple(ways))

    def _retreat(self, test: PartyTest) -> WayWanted:
        cue, title = Cue(self.adventure.key, "", self.progress.moves), self.adventure.title
        leave = Way("They leave", 1.0, Decide(cue=cue, in_words=f"The party leaves {title}", retreat="taken"))
        stay = Way(
            "They press on", 0.0, Decide(cue=cue, in_words=f"The party presses on in {title}", retreat="declined")
        )
        prompt = f"The plan ends here, because {_in_words(test)}."
        return WayWanted(cue=cue, title="Time to retreat", prompt=prompt, ways=(leave, stay))

    def _reaction(self, reaction: Reaction, name: str) -> NextEvent:
        step = reaction.others
        about = {"cue": self._cue(step, name), "title": sentence(str(step)), "within": ("A reaction",)}
        event = self._event(step, self.others_in_play(name), about)
        cause = f"{name} has reached {reaction.reached.replace('_', ' ')}"
        return structs.replace(
            event,
            prompt=f"{cause}. {event.prompt}",
            note=step.label or f"A reaction: {cause}",
            left_out=event.left_out | {name: "set it off"},
        )

    def _event(self, step: AdventureStep, who: tuple[str, ...], about: dict[str, Any]) -> NextEvent:
        pick = step.who if isinstance(step.who, Pick) else None
        meant = self._picked(step.who, step) if isinstance(step.who, Pick) else step.who or who or self.party
        reasons = {name: self._why_left_out(one, step, name in meant) for name, one in self.state.characters.items()}
        names = [name for name, reason in reasons.items() if not reason]
        prompt = f"For {_listed(names)}{f', {self._how_picked(pick)}' if pick else ''}."
        return NextEvent(
            **about,
            prompt=prompt if names else "It is for nobody, as things stand.",
            step=step,
            event=step.use or step.do or (f"begin-{step.begin}" if step.begin else f"end-{step.end}"),
            note=step.label or next(reversed(about["within"]), ""),
            taking_part=names,
            left_out={name: reason for name, reason in reasons.items() if reason},
        )

    def _why_left_out(self, character: Character, step: AdventureStep, is_meant: bool) -> str:
        rules, name = self.state.rules, character.name
        if name not in self.party:
            return "NPC" if character.profile.npc else "absent"
        if not self._is_in_play(character):
            return rules.out_of_play(character.sheet, character.mind) or "the adventure has stopped for them"
        if not is_meant:
            return "not picked" if isinstance(step.who, Pick) else "not in this step"
        counters = rules.counters_of(character.mind)
        for test in failed_tests((read_counter_test(*test) for test in step.when.items()), counters):
            return f"{rules.counter_fields()[test.counter].label} is {counters[test.counter]}"
        if self._draw(step, "chance", name) >= step.chance_each:
            return f"spared by the {show_chance(step.chance_each)} chance"
        return ""

    def _is_in_play(self, character: Character) -> bool:
        out_of_play = bool(self.state.rules.out_of_play(character.sheet, character.mind))
        return bool(is_in_play(out_of_play, self.adventure.stop_at in self.reached[character.name]))

    def _picked(self, pick: Pick, step: AdventureStep) -> list[str]:
        party = self.party.values()
        if pick.how == "random":
            values: list[float] = [self._draw(step, "pick", one.name) for one in party]
        else:
            values = [self.state.rules.counters_of(one.mind)[pick.counter] for one in party]
        chosen = picked(pick, list(map(self._is_in_play, party)), values)
        return [name for name, is_picked in zip(self.party, chosen, strict=True) if is_picked]

    def _how_picked(self, pick: Pick) -> str:
        if pick.how == "random":
            return "drawn at random"
        return f"who has the {pick.how} {self.state.rules.counter_fields()[pick.counter].label}"

    def _draw(self, step: AdventureStep, purpose: str, name: str) -> float:
        """A random number from 0 to 1 that holds until the next move, so that looking again does not reroll."""
        return Random(f"{step.key} {self.progress.moves} {purpose} {name}").random()

    def _should_leave(self) -> PartyTest | None:
        """`end_when`, if it holds. It is first tested after a step."""
        test = self.adventure.end_when
        return test if test and self.progress.played and self._holds(test) else None

    def _holds(self, test: PartyTest) -> bool:
        return test.holds({name: self.reached[name] for name in self.party})

    def _cue(self, step: AdventureStep, set_off_by: str = "") -> Cue:
        return Cue(self.adventure.key, step.key, self.progress.moves, set_off_by)


def _in_words(test: PartyTest) -> str:
    return str(structs.replace(test, reached=test.reached.replace("_", " ")))


def _listed(names: Iterable[str]) -> str:
    *others, last = [*names] or [""]
    return f"{', '.join(others)} and {last}" if others else last
