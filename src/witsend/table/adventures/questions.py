"""Putting the next step, a reaction or a retreat to the GM."""

from typing import Any

from msgspec import structs

from witsend.adventure.chances import way_chances
from witsend.adventure.model import Adventure, AdventureStep, PartyTest, Pick, Reaction
from witsend.adventure.progress import asks_anything
from witsend.table.adventures.participants import Participants
from witsend.table.adventures.up_next import NextEvent, PickWanted, TimesWanted, UpNext, Way, WayWanted
from witsend.table.adventures.words import in_words, listed, party_test_in_words, pick_in_words, title_of, way_title
from witsend.table.commands.adventures import Decide, progress_of
from witsend.table.state.adventures import Cue, event_type_of
from witsend.table.state.current import State


class Questions:
    def __init__(self, state: State, key: str, party: Participants) -> None:
        self._state = state
        self._party = party
        self._cue = Cue(key, "", progress_of(state, key).moves)

    def about_step(self, step: AdventureStep, who: tuple[str, ...] = (), within: tuple[str, ...] = ()) -> UpNext:
        """The first thing that a step needs, in the order that they are settled. `who` is that of its groups."""
        about = {"cue": structs.replace(self._cue, step=step.key), "title": title_of(step), "within": within}
        if isinstance(step.repeat, str):
            return _times(step.repeat, about)
        if step.chance is not None or step.test:
            return self._whether(step, about)
        if step.is_event:
            return self._event(step, who, about)
        if isinstance(step.who, Pick) and (names := self._party.picked(step.who, step)):
            return self._pick(step, names, about)
        if step.one_of:
            return _which(step, about)
        who = who if isinstance(step.who, Pick) else step.who or who
        return self.about_step(
            next(filter(asks_anything, step.steps)), who, (*within, step.label) if step.label else within
        )

    def about_reaction(self, reaction: Reaction, name: str) -> NextEvent:
        step, cause = reaction.others, f"{name} has reached {in_words(reaction.reached)}"
        cue = structs.replace(self._cue, step=step.key, set_off_by=name)
        about = {"cue": cue, "title": title_of(step), "within": ("A reaction",)}
        event = self._event(step, self._party.others_in_play(name), about)
        return structs.replace(
            event,
            prompt=f"{cause}. {event.prompt}",
            note=step.label or f"A reaction: {cause}",
            left_out=event.left_out | {name: "set it off"},
        )

    def about_retreat(self, test: PartyTest) -> WayWanted:
        cue, adventure = self._cue, self._state.adventure(self._cue.adventure)
        stay = Decide(cue=cue, in_words=f"{adventure.title}: the party presses on", retreat="declined")
        return WayWanted(
            cue=cue,
            title="Time to retreat",
            prompt=f"The plan ends here, because {party_test_in_words(test)}.",
            ways=(Way("They leave", 1.0, retreat(cue, adventure)), Way("They press on", 0.0, stay)),
        )

    def _whether(self, step: AdventureStep, about: dict[str, Any]) -> WayWanted:
        cue, title = about["cue"], about["title"]
        chance, prompt = 1.0 if step.chance is None else step.chance, "Does it happen?"
        if step.test:
            holds = self._party.holds(step.test)
            chance = chance if holds else 0.0
            prompt += f" The plan says only if {party_test_in_words(step.test)}, which is {'' if holds else 'not '}so."
        yes = Way("Yes", chance, Decide(cue=cue, in_words=f"{title}: it happens", happened=True))
        no = Way("No", 1 - chance, Decide(cue=cue, in_words=f"{title}: it does not happen", happened=False))
        return WayWanted(**about, prompt=prompt, ways=(yes, no))

    def _pick(self, step: AdventureStep, names: list[str], about: dict[str, Any]) -> PickWanted:
        return PickWanted(**about, prompt=self._for_whom(names, step), picked=names, party=list(self._party.present))

    def _event(self, step: AdventureStep, who: tuple[str, ...], about: dict[str, Any]) -> NextEvent:
        left_out, event_type = self._party.left_out(step, who), event_type_of(step, self._state)
        names = [name for name in self._party.present if name not in left_out]
        return NextEvent(
            **about,
            prompt=self._for_whom(names, step),
            step=step,
            event=step.use or step.event_name,
            takes_time=bool(event_type and event_type.takes_time),
            note=step.label or next(reversed(about["within"]), ""),
            taking_part=names,
            left_out=left_out,
        )

    def _for_whom(self, names: list[str], step: AdventureStep) -> str:
        how = f" ({pick_in_words(step.who, self._state.rules)})" if isinstance(step.who, Pick) else ""
        return f"For {listed(names)}{how}." if names else "It is for nobody, as things stand."


def retreat(cue: Cue, adventure: Adventure) -> Decide:
    return Decide(cue=cue, in_words=f"{adventure.title}: the party leaves", retreat="taken")


def _times(dice: str, about: dict[str, Any]) -> TimesWanted:
    return TimesWanted(**about, prompt=f"How many times? The plan says {dice}.", dice=dice)


def _which(step: AdventureStep, about: dict[str, Any]) -> WayWanted:
    labels = (way_title(way, number) for number, way in enumerate(step.one_of, 1))
    ways = (
        Way(label, chance, Decide(cue=about["cue"], in_words=f"The way taken: {label}", way=way.key))
        for way, label, chance in zip(step.one_of, labels, way_chances(step.one_of), strict=True)
    )
    return WayWanted(**about, prompt="Which way does it go?", ways=tuple(ways))
