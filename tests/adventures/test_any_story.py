"""Play keeps no cursor, so it is checked against the obvious walk through the tree."""

from random import Random

import pytest

from witsend.adventure import editing
from witsend.adventure.model import Adventure, AdventureStep, Pick, as_written
from witsend.table.adventures import NextEvent, PickWanted, Playthrough, TimesWanted
from witsend.table.commands.adventures import SkipStep


def any_step(random, depth):
    def some():
        return tuple(any_step(random, depth + 1) for _ in range(random.randrange(3)))

    kind = random.choice(["event", "group", "ways"] if depth < 3 else ["event"])
    forks = random.random() < 0.3
    return AdventureStep(
        key=random.randbytes(4).hex(),
        do="fear" if kind == "event" else "",
        steps=some() if kind == "group" else (),
        one_of=(AdventureStep(steps=some()), AdventureStep(do="battle")) if kind == "ways" else (),
        chance=0.5 if forks else None,
        otherwise=some() if forks and depth < 3 else (),
        repeat=random.choice([1, 1, 1, 0, 2, "1d3-1"]),
        who=Pick("random") if kind != "event" and random.random() < 0.2 else (),
    )


def make_a_move(state, up, random):
    command = SkipStep(cue=up.cue) if isinstance(up, NextEvent) else up.decide([], random)
    command.apply(state, 1, None)
    return command


def walk(steps, decisions, who):
    """The events in order, each with whom it is for. `decisions` has the outcomes at each step, in order."""

    def outcome(step, kind):
        return next(decisions.get((step.key, kind), iter(())), None)

    for step in steps:
        for _ in range(step.repeat if isinstance(step.repeat, int) else outcome(step, "times") or 0):
            if step.chance and not outcome(step, "happened"):
                yield from walk(step.otherwise, decisions, who)
            elif step.is_event:
                yield step.key, who
            else:
                theirs = list(outcome(step, "picked") or ()) if step.who else who
                way = outcome(step, "way")
                yield from walk([*step.steps, *(one for one in step.one_of if one.key == way)], decisions, theirs)


@pytest.fixture
def state(party):
    return party.state()


def test_play_goes_where_its_decisions_lead(state):
    for seed in range(150):
        random, decisions, events = Random(seed), {}, []
        adventure = Adventure(title="Any", steps=tuple(any_step(random, 0) for _ in range(3)))
        state.adventures[adventure.key] = adventure
        while up := Playthrough(state, adventure.key).up_next:
            move = make_a_move(state, up, random)
            if isinstance(up, NextEvent):
                events.append((up.step.key, up.taking_part))
                continue
            kind = {TimesWanted: "times", PickWanted: "picked"}.get(type(up), "way" if move.way else "happened")
            decisions.setdefault((up.cue.step, kind), []).append(getattr(move, kind))
        outcomes = {asked: iter(each) for asked, each in decisions.items()}
        assert events == list(walk(adventure.steps, outcomes, list(state.characters))), seed


def test_play_comes_to_an_end_however_the_plan_is_edited_on_the_way(state):
    for seed in range(150):
        random = Random(seed)
        adventure = Adventure(title="Any", steps=tuple(any_step(random, 0) for _ in range(3)))
        for move in range(2_000):
            if move < 20 and (keys := [step.key for step in as_written(adventure.steps)]):
                key = random.choice(keys)
                edits = [editing.removed(adventure, key), editing.nudged(adventure, key, later=random.random() < 0.5)]
                adventure = random.choices([adventure, *edits], [4, 1, 4])[0]
            state.adventures[adventure.key] = adventure
            if not (up := Playthrough(state, adventure.key).up_next):
                break
            make_a_move(state, up, random)
        assert not up, seed
