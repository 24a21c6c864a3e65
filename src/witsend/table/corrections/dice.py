"""Correcting the rolls and decisions of an entry, wherever in the log they were given."""

from collections.abc import Mapping
from random import Random, SystemRandom

from msgspec import structs

from witsend.core.answers import TableAnswers
from witsend.core.errors import InvalidInput
from witsend.core.facts import Answer, Chosen, Rolled
from witsend.core.names import find_name
from witsend.core.play import RollWanted
from witsend.table.log.entries import Action, Spare
from witsend.table.log.replay import Thread, answers_in
from witsend.table.play.do import Resume

_Place = tuple[list[Answer], int]


def threads_of_first(actions: list[Action]) -> set[Thread]:
    return {thread for action in actions for thread in answers_in(action) if actions[0].id in (action.id, thread[1])}


def with_answers_corrected(
    actions: list[Action],
    handed_over: Mapping[str, str],
    choices: Mapping[str, str],
    rolls: Mapping[str, str | int | None],
    seed: int | None,
) -> list[Action]:
    """The actions with the answers that belong to the first corrected, laid out for a replay to take."""
    # The dice of someone who was amended out are still kept, but they are nobody's to correct.
    taking_part = {(result.character, result.origin) for action in actions for result in action.results}
    threads = threads_of_first(actions) & taking_part
    held = [answers_in(action) for action in actions]
    places: dict[str, list[_Place]] = {}
    for answers_by_thread in held:
        for thread, answers in answers_by_thread.items():
            for place, answer in enumerate(answers if thread in threads else ()):
                if isinstance(answer, Rolled):
                    places.setdefault(thread[0], []).append((answers, place))
                elif answer.purpose in choices:
                    answers[place] = Chosen(answer.purpose, choices[answer.purpose])
    generator = SystemRandom() if seed is None else Random(f"again {seed}")
    for which, typed in rolls.items():
        answers, place = _find_roll(which, places)
        old = answers[place]
        assert isinstance(old, Rolled)
        new = TableAnswers(() if typed is None else (typed,), {}, generator)(RollWanted(old.purpose, old.dice))
        answers[place] = new or old

    def owner(name: str, origin: int) -> str:
        return handed_over.get(name, name) if origin == actions[0].id else name

    def laid_out(action: Action, answers_by_thread: dict[Thread, list[Answer]]) -> Action:
        spare = tuple(Spare(owner(*thread), thread[1], tuple(given)) for thread, given in answers_by_thread.items())
        command = action.command
        if isinstance(command, Resume):
            command = Resume(origins={owner(name, origin): origin for name, origin in command.origins.items()})
        return structs.replace(action, command=command, results=(), spare=spare)

    return list(map(laid_out, actions, held))


def _find_roll(which: str, places: Mapping[str, list[_Place]]) -> _Place:
    if not places:
        raise InvalidInput("Nobody rolled in that entry, so there is no roll to replace. Check its number in the log.")
    name, _, wanted = which.rpartition(":") if ":" in which and which not in places else (which, "", "1")
    rolls = places[find_name("roll by", name, places, "in that entry", prefix=True)]
    by_number = {str(number): roll for number, roll in enumerate(rolls, 1)}
    by_purpose = {answers[place].purpose: (answers, place) for answers, place in reversed(rolls)}
    return (by_number | by_purpose)[find_name("roll", wanted, by_number | by_purpose, "in that entry", prefix=True)]
