"""An adventure in words, with how far it has been played. Every front end lists its steps from these."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from msgspec import Struct

from witsend.adventure.chances import show_chance, way_chances
from witsend.adventure.model import AdventureStep, Pick, Reaction
from witsend.core.errors import InvalidInput
from witsend.core.fields import fields_of
from witsend.core.values import values_in_words
from witsend.table.adventures.playthrough import Playthrough, StepStatus
from witsend.table.adventures.words import (
    counter_test_in_words,
    in_words,
    party_test_in_words,
    pick_in_words,
    times_in_words,
    title_of,
)
from witsend.table.state.adventures import event_type_of
from witsend.table.state.current import State


class OutlineLine(Struct, frozen=True):
    depth: int
    status: StepStatus
    text: str


def outline(playthrough: Playthrough) -> list[OutlineLine]:
    """The steps from top to bottom."""
    state = playthrough.state

    def lines(steps: Iterable[AdventureStep], depth: int, shares: Iterable[str] = ()) -> Iterator[OutlineLine]:
        share = iter(shares)
        for step in steps:
            yield OutlineLine(depth, playthrough.status_of([step]), _in_full(step, state, next(share, "")))
            yield from lines(step.steps, depth + 1)
            yield from lines(step.one_of, depth + 1, shares_of(step))
            if step.otherwise:
                yield OutlineLine(depth + 1, playthrough.status_of_outcome(step, happened=False), "If not:")
                yield from lines(step.otherwise, depth + 2)

    return list(lines(playthrough.adventure.steps, 0))


def standing_rules(playthrough: Playthrough) -> list[str]:
    """What holds throughout the adventure, as sentences."""
    adventure, state = playthrough.adventure, playthrough.state
    rules = [f"{reaction_in_words(one)}: {_in_full(one.others, state)}." for one in adventure.reactions]
    if adventure.end_when:
        rules.append(f"They all leave once {party_test_in_words(adventure.end_when)}.")
    if adventure.stop_at:
        rules.append(f"It stops for whoever reaches {in_words(adventure.stop_at)}.")
    return rules


def reaction_in_words(reaction: Reaction) -> str:
    return f"When someone reaches {in_words(reaction.reached)}, the others"


def particulars(step: AdventureStep, state: State) -> str:
    """Its event, unless its title says that, and the event's values."""
    horror = state.horrors.get(step.use)
    event = horror.event if horror else step.event_name
    values = _values(step, (horror.fields if horror else {}) | step.fields, state)
    return " · ".join(filter(None, (in_words(event).capitalize() if step.label or horror else "", values)))


def terms(step: AdventureStep, state: State, share: str = "") -> list[str]:
    """Whether, how often and to whom it happens, in a few words each. A way is given its `share`."""
    rules = state.rules
    chance = "" if step.chance is None else f"{show_chance(step.chance)} chance"
    who = pick_in_words(step.who, rules) if isinstance(step.who, Pick) else ", ".join(step.who)
    words = [
        times_in_words(step.repeat) if step.repeat != 1 else "",
        share or chance,
        f"if {party_test_in_words(step.test)}" if step.test else "",
        who and f"for {who}",
        *(
            f"whose {rules.counter_field(counter).label} is {counter_test_in_words(test)}"
            for counter, test in step.when.items()
        ),
        f"{show_chance(step.chance_each)} for each" if step.chance_each != 1 else "",
        *(f"{_values(step, own, state)} for {name}" for name, own in step.exceptions.items()),
    ]
    return list(filter(None, words))


def shares_of(step: AdventureStep) -> list[str]:
    """The share of each of its ways, or as they were given if those do not add up."""
    with suppress(InvalidInput):
        return [show_chance(round(share, 3)) for share in way_chances(step.one_of)]
    return ["the rest" if way.chance is None else show_chance(way.chance) for way in step.one_of]


def _in_full(step: AdventureStep, state: State, share: str = "") -> str:
    details = "; ".join(filter(None, (particulars(step, state), *terms(step, state, share))))
    return f"{title_of(step)} ({details})" if details else title_of(step)


def _values(step: AdventureStep, values: Mapping[str, object], state: State) -> str:
    event = event_type_of(step, state)
    fields = fields_of(event) if event else {}
    flags = [fields[name].label for name, value in values.items() if value is True and name in fields]
    others = {name: value for name, value in values.items() if value is not True or name not in fields}
    return ", ".join(filter(None, (values_in_words(fields, others), *flags)))
