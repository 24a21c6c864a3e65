"""Correcting the rolls and decisions of an entry, wherever in the log they were given."""

from collections.abc import Container, Iterator, Mapping
from random import Random, SystemRandom
from typing import NamedTuple

from msgspec import structs

from witsend.core.answers import TableAnswers
from witsend.core.dice import Dice
from witsend.core.errors import InvalidInput
from witsend.core.facts import Answer, Chosen, Rolled
from witsend.core.names import find_name, folded
from witsend.core.play import RollWanted
from witsend.table.corrections.logged_dice import Part, answers_in, later_answers, parts_in
from witsend.table.corrections.timeline import Timeline
from witsend.table.log.entries import Action, Replacement, Spare
from witsend.table.play.do import Resume


class _Place(NamedTuple):
    held: list[Answer]
    position: int

    @property
    def answer(self) -> Answer:
        return self.held[self.position]


class EntryAnswers:
    """The rolls and decisions that belong to an entry, with those that were given in later answers."""

    def __init__(self, timeline: Timeline, first: Action, monster_rolls: Container[str]) -> None:
        self.actions = _with_its_answers(timeline, first)
        self._monster_rolls = monster_rolls
        self._held = {action.id: answers_in(action) for action in self.actions}
        # The dice of someone who was amended out are still kept, but they are nobody's to correct.
        played = {(result.character, result.origin) for action in self.actions for result in action.results}
        self._parts = {part for part in played if part[1] == first.id or part in parts_in(first)}

    def by_character(self) -> dict[str, list[Answer]]:
        """A character's own come before a monster's, so that 'their first roll' is theirs."""
        return {name: [place.answer for place in places] for name, places in self._places().items()}

    def decide(self, choices: Mapping[str, str]) -> None:
        for places in self._places().values():
            for held, position in places:
                if isinstance(old := held[position], Chosen) and old.purpose in choices:
                    held[position] = Chosen(old.purpose, choices[old.purpose])

    def replace(self, name: str, which: str, typed: str | int | None, generator: Random) -> Replacement:
        """`which` is a roll's number or purpose, or nothing for the first, and then ':2' for its second die."""
        wanted, _, die = which.partition(":")
        place = self._find(name, wanted)
        old = place.answer
        assert isinstance(old, Rolled)
        new = _with_one_die(old, die, typed, generator) if die else _thrown(old.purpose, old.dice, typed, generator)
        place.held[place.position] = new
        return Replacement(name, old, new)

    def corrected(self, handed_over: Mapping[str, str]) -> Iterator[Action]:
        """The actions with all their answers set aside as spare, for a replay to take."""

        def owner(name: str, origin: int) -> str:
            return handed_over.get(name, name) if origin == self.actions[0].id else name

        for action in self.actions:
            held, command = self._held[action.id], action.command
            spare = tuple(Spare(owner(*part), part[1], tuple(given)) for part, given in held.items())
            if isinstance(command, Resume):
                command = Resume(origins={owner(name, origin): origin for name, origin in command.origins.items()})
            yield structs.replace(action, command=command, results=(), spare=spare)

    def _places(self) -> dict[str, list[_Place]]:
        places: dict[str, list[_Place]] = {}
        for held in self._held.values():
            for part, answers in held.items():
                if part in self._parts:
                    places.setdefault(part[0], []).extend(_Place(answers, one) for one in range(len(answers)))
        for found in places.values():
            found.sort(key=lambda place: place.answer.purpose in self._monster_rolls)
        return places

    def _find(self, name: str, wanted: str) -> _Place:
        rolls = [place for place in self._places().get(name, ()) if isinstance(place.answer, Rolled)]
        if not rolls or (not wanted and rolls[0].answer.purpose in self._monster_rolls):
            raise InvalidInput(f"There is no roll by '{name}' in that entry. Check its number in the log.")
        by_number = {str(number): place for number, place in enumerate(rolls, 1)}
        known = by_number | {place.answer.purpose: place for place in reversed(rolls)}
        return known[find_name("roll", wanted or "1", known, "in that entry", prefix=not wanted.isdecimal())]


def split_roll(key: str, names: Container[str]) -> tuple[str, str]:
    """'Ada:2' as a name and which roll. `names` are folded, and may hold colons themselves."""
    for end in range(len(key), 0, -1):
        if key[end : end + 1] in ("", ":") and folded(key[:end]) in names:
            return key[:end], key[end + 1 :]
    name, _, which = key.partition(":")
    return name, which


def reroller(seed: int | None) -> Random:
    """Unlike the generator of the same seed that makes the newly needed rolls."""
    return SystemRandom() if seed is None else Random(f"again {seed}")


def _with_its_answers(timeline: Timeline, first: Action) -> list[Action]:
    actions, followed = {first.id: first}, set[Part]()
    unread = [first]
    for action in unread:
        for part in parts_in(action):
            if part not in followed and first.id in (action.id, part[1]):
                followed.add(part)
                later = [one for one in later_answers(timeline, part, action.id) if one.id not in actions]
                actions |= {one.id: one for one in later}
                unread += later
    return [actions[entry] for entry in sorted(actions)]


def _thrown(purpose: str, dice: Dice, typed: str | int | None, generator: Random) -> Rolled:
    rolled = TableAnswers(() if typed is None else (typed,), {}, generator)(RollWanted(purpose, dice))
    assert isinstance(rolled, Rolled)
    return rolled


def _with_one_die(old: Rolled, die: str, typed: str | int | None, generator: Random) -> Rolled:
    sides = old.dice.each_die
    place = int(find_name("die", die, map(str, range(1, len(sides) + 1)), f"in that {old.purpose}")) - 1
    if len(sides) == 1:
        return _thrown(old.purpose, old.dice, typed, generator)
    if not old.faces:
        raise InvalidInput(f"Only the total of that {old.purpose} was given, so replace the whole roll.")
    face = _thrown(old.purpose, Dice(1, sides[place]), typed, generator).total
    faces = (*old.faces[:place], face, *old.faces[place + 1 :])
    return structs.replace(old, total=old.dice.total_of(faces), faces=faces)
