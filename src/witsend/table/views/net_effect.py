"""How the party differs between two states: what an undo, a redo or an amendment comes to."""

from collections.abc import Iterator

from witsend.core.game_time import format_clock
from witsend.table.commands.party import differences
from witsend.table.state.current import Character, State
from witsend.table.state.results import conditions_of
from witsend.table.state.secrets import kept_from
from witsend.table.views.sentences import Line, change_in_words, question_in_words
from witsend.table.views.tellings import Telling


def net_effect(before: State, after: State) -> list[Telling]:
    tellings = []
    for name in before.characters | after.characters:
        old, new = before.characters.get(name), after.characters.get(name)
        if old and new:
            lines = tuple(_lines(before, old, after, new))
        else:
            lines = (Line("note", "Is in the party again." if new else "Is no longer in the party."),)
        if lines:
            counters = after.rules.counters_of(new.mind) if new else {}
            tellings.append(Telling(name, " ".join(line.text for line in lines), lines, counters=counters))
    return tellings


def _lines(before: State, old: Character, after: State, new: Character) -> Iterator[Line]:
    """A new question comes first, since the rest holds only until it is answered."""
    pause, differing = new.standing.pause, list(_differences(before, old, after, new))
    if pause and pause != old.standing.pause:
        yield Line("waiting", f"Pending: {question_in_words(pause.question)}")
        yield from [Line("note", "Until that is answered:")] if differing else ()
    yield from differing
    if old.standing.pause and not pause:
        yield Line("waiting", "Nothing is pending now.")


def _differences(before: State, old: Character, after: State, new: Character) -> Iterator[Line]:
    yield from (Line("change", f"{difference}.") for difference in differences(old.sheet, new.sheet))
    was, now = before.rules.counters_of(old.mind), after.rules.counters_of(new.mind)
    for name in was | now:
        if was.get(name, 0) != now.get(name, 0):
            label = after.rules.counter_field(name).label
            yield Line("change", change_in_words(label, was.get(name, 0), now.get(name, 0)))
    had = [condition.name for condition in conditions_of(before, old, old.standing)]
    has = [condition.name for condition in conditions_of(after, new, new.standing)]
    yield from (
        Line("condition", f"No longer: {name}.") for name in dict.fromkeys(had) if had.count(name) > has.count(name)
    )
    yield from (
        Line("condition", f"In force: {name}.") for name in dict.fromkeys(has) if has.count(name) > had.count(name)
    )
    if kept_from(before, old) and not kept_from(after, new):
        yield Line("secret", "Players now see them as they really are.")
    if old.standing.record.time != new.standing.record.time:
        yield Line("note", f"Their time is now {format_clock(new.standing.record.time)}.")
