"""Turning the tree of an adventure into a program."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from msgspec import structs

from witsend.adventure.chances import repeat_chances, way_chances
from witsend.adventure.counter_tests import read_counter_test
from witsend.adventure.model import AdventureStep, Pick
from witsend.adventure.party import is_named
from witsend.core.events import Event
from witsend.core.ordeals import OrdealSwitch
from witsend.odds.story.moves import Move, sitting_out, waiting
from witsend.odds.story.program import Choose, Instruction, Leave, Mark, Play, Program, React, Roll, StepDone, Test
from witsend.odds.story.story import Story

_Who = tuple[str, ...] | int
"""Names, or the register of a pick."""


def compile_story(story: Story, room: Mapping[str, int] = MappingProxyType({})) -> Program:
    """`room` gives steps, by key, a number of repeats to make room for.

    Stories that differ only in those repeats, in chances and in fields then have their instructions at the same places.
    """
    return _Compiler(story, room).program()


class _Compiler:
    def __init__(self, story: Story, room: Mapping[str, int]) -> None:
        self._story, self._room = story, room
        self._adventure, self._vocabulary, self._rules = story.adventure, story.vocabulary, story.rules
        self._names = tuple(character.name for character in story.party)
        steps = {step.key: step for step in (*story.adventure.every_step(), *story.epilogue) if step.is_event}
        self._events = {key: self._events_of(step) for key, step in steps.items()}
        self._plays: dict[tuple[str, _Who], Play] = {}
        self._gap = (Move(waiting(self._rules, story.gap)),) * len(self._names)
        # Only a standing ordeal can bring a milestone during a gap.
        self._gaps_are_eventful = any(ordeal.standing for one in story.party for ordeal in one.mind.ordeals) or any(
            isinstance(events[0], OrdealSwitch) for events in self._events.values()
        )
        self._instructions: list[Instruction] = []
        self._steps: list[AdventureStep] = []
        self._gap_places: dict[int, int] = {}
        """By the number of the step that each follows."""
        self._branches: dict[tuple[str, bool], tuple[int, AdventureStep]] = {}

    def program(self) -> Program:
        adventure, due = self._adventure, self._story.due
        for place, (reaction, cause) in enumerate(due, 1):
            if others := tuple(name for name in self._names if name != cause):
                self._event(reaction.others, others, "", gap=False, settles=place == len(due))
        self._sequence(adventure.steps, who=(), label="", register=0)
        self._land(one for one in self._instructions if isinstance(one, Leave))
        for step in self._story.epilogue:
            self._event(step, step.who if isinstance(step.who, tuple) else (), "", settles=False)
        tables = self._story.party[0].subject.setting.tables.values()
        if not self._rules.may_run_events(tables):
            self._forget_in_gaps()
        return Program(
            instructions=self._instructions,
            names=self._names,
            steps=self._steps,
            branches=[(step, happened) for (_, happened), (_, step) in self._branches.items()],
            reactions=[(reaction, self._play(reaction.others, 0)) for reaction in adventure.reactions],
            stop_at=adventure.stop_at,
            may_pass_on=len(self._names) > 1
            and any(self._rules.may_pass_on(one, tables) for some in self._events.values() for one in some),
        )

    def _forget_in_gaps(self) -> None:
        """Minds that differ only in what no later event can read would otherwise be so many more states."""
        later = {event for reaction in self._adventure.reactions for event in self._events[reaction.others.key]}
        gap, events_seen = self._gap, -1
        for number in range(len(self._steps), 0, -1):
            if len(later) > events_seen:
                gap = (Move(self._gap[0].steps + self._rules.forgetting(later)),) * len(self._names)
                events_seen = len(later)
            if number in self._gap_places:
                self._instructions[self._gap_places[number]] = Play(gap, number=number)
            later.update(self._events[self._steps[number - 1].key])

    def _sequence(self, steps: Iterable[AdventureStep], who: _Who, label: str, register: int) -> None:
        """`who` and `label` are those of the enclosing groups, and `register` is the first that they leave free."""
        for step in steps:
            self._repeated(step, who, label, register)

    def _repeated(self, step: AdventureStep, who: _Who, label: str, register: int) -> None:
        """Dice for the number of times become a roll before each time, for whether there is another."""
        chances, exits = repeat_chances(step.repeat), list[Roll]()
        for done in range(self._room.get(step.key, max(chances))):
            if step.key in self._room or done >= min(chances):
                more = sum(chance for times, chance in chances.items() if times > done)
                exits.append(self._roll(more and more / (more + chances.get(done, 0.0))))
            self._attempt(step, who, label, register)
        self._land(exits)

    def _attempt(self, step: AdventureStep, who: _Who, label: str, register: int) -> None:
        failures: list[Roll | Test] = [] if step.chance is None else [self._roll(step.chance)]
        if step.test:
            failures.append(test := Test(step.test))
            self._add(test)
        if not failures:
            self._body(step, who, label, register)
            return
        self._mark(step)
        self._body(step, who, label, register)
        done = [self._jump()]
        self._land(failures)
        self._mark(step, happened=False)
        self._sequence(step.otherwise, who, label, register)
        self._land(done)

    def _body(self, step: AdventureStep, who: _Who, label: str, register: int) -> None:
        if isinstance(step.who, Pick):
            self._add(Choose(step.who, register))
            who, register = register, register + 1
        elif step.who:
            who = step.who
        if step.is_event:
            self._event(step, who, label)
        elif step.one_of:
            self._one_of(step, who, step.label or label, register)
        else:
            self._sequence(step.steps, who, step.label or label, register)

    def _one_of(self, step: AdventureStep, who: _Who, label: str, register: int) -> None:
        self._add(roll := Roll(tuple(way_chances(step.one_of)), []))
        done = []
        for way in step.one_of:
            roll.targets.append(len(self._instructions))
            if not way.test:  # which would mark it on passing
                self._mark(way)
            self._repeated(structs.replace(way, chance=None), who, label, register)
            done.append(self._jump())
        self._land(done)

    def _event(self, step: AdventureStep, who: _Who, label: str, *, gap: bool = True, settles: bool = True) -> None:
        spelled_out = self._vocabulary.spelled_out(step)
        names = () if isinstance(who, int) else who
        self._steps.append(structs.replace(spelled_out, label=spelled_out.label or label, who=names))
        number = len(self._steps)
        self._add(structs.replace(self._play(step, who), number=number))
        if settles:
            self._settle()
        if gap and self._story.gap:
            self._gap_places[number] = len(self._instructions)
            self._add(Play(self._gap, number=number))
            if settles and self._gaps_are_eventful:
                self._settle()
        self._add(StepDone())

    def _settle(self) -> None:
        if self._adventure.reactions:
            self._add(React())
        if self._adventure.end_when:
            self._add(Leave(self._adventure.end_when))

    def _play(self, step: AdventureStep, who: _Who) -> Play:
        if (step.key, who) not in self._plays:
            events = self._events[step.key]
            when = tuple(read_counter_test(*test) for test in step.when.items())
            sit_outs = {event: sitting_out(self._rules, event) for event in dict.fromkeys(events)}
            moves = {event: Move(event.chain(), sit_out, when, step.chance_each) for event, sit_out in sit_outs.items()}
            taking, waits = tuple(moves[event] for event in events), tuple(Move(sit_outs[event]) for event in events)
            if isinstance(who, int):
                play = Play(taking, waits, who)
            else:
                play = Play(
                    tuple((taking if is_named(who, name) else waits)[seat] for seat, name in enumerate(self._names))
                )
            self._plays[step.key, who] = play
        return self._plays[step.key, who]

    def _events_of(self, step: AdventureStep) -> list[Event]:
        usual, exceptions = self._vocabulary.event(step), self._vocabulary.spelled_out(step).exceptions
        return [self._vocabulary.event(step, name) if name in exceptions else usual for name in self._names]

    def _mark(self, step: AdventureStep, *, happened: bool = True) -> None:
        self._add(Mark(self._branches.setdefault((step.key, happened), (len(self._branches), step))[0]))

    def _roll(self, chance: float) -> Roll:
        """It goes on with this chance. Where it goes otherwise is set by `_land`."""
        self._add(roll := Roll((chance, 1 - chance), [len(self._instructions) + 1]))
        return roll

    def _jump(self) -> Roll:
        self._add(jump := Roll((1.0,), []))
        return jump

    def _land(self, jumps: Iterable[Roll | Test | Leave]) -> None:
        """Make the instruction that comes next the open target of each."""
        for jump in jumps:
            if isinstance(jump, Roll):
                jump.targets.append(len(self._instructions))
            else:
                jump.target = len(self._instructions)

    def _add(self, instruction: Instruction) -> None:
        self._instructions.append(instruction)
