"""Telling an event and the answers that came later as one story, however many entries they took."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import structs

from witsend.table.log.history import Past
from witsend.table.play.do import Resume
from witsend.table.state.results import Account, Result


def grouped_by_event(newest_first: Iterable[Past]) -> Iterator[Past]:
    """The entries without the answers, whose results go with the event that asked for them.

    Of each result's `answers`, only those that someone was asked for are kept.
    """
    answered: defaultdict[int, list[Result]] = defaultdict(list)
    for past in newest_first:
        if not isinstance(past.action.command, Resume):
            later = answered.pop(past.action.id, None)
            own = (structs.replace(result, answers=()) for result in past.action.results)
            yield structs.replace(past, gathered=_joined([*own, *reversed(later)])) if later else past
        elif past.stands:
            for result in reversed(past.action.results):
                answered[result.origin].append(structs.replace(result, answers=result.answers[:1]))


def _joined(results: Iterable[Result]) -> tuple[Result, ...]:
    joined: dict[str, Result] = {}
    for result in results:
        first = joined.get(result.character)
        if first and first.account and result.account:
            believed = {
                audience: _continued(
                    first.believed.get(audience, first.account), result.believed.get(audience, result.account)
                )
                for audience in first.believed | result.believed
            }
            account, answers = _continued(first.account, result.account), first.answers + result.answers
            result = structs.replace(first, account=account, answers=answers, believed=believed)
        joined[result.character] = result
    return tuple(joined.values())


def _continued(first: Account, then: Account) -> Account:
    gave_away = first.gave_away or then.gave_away
    return structs.replace(then, facts=first.facts + then.facts, band_before=first.band_before, gave_away=gave_away)
