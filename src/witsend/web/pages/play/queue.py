"""Answering the rolls and choices that are pending."""

from collections.abc import Iterable, Iterator

from witsend.core.play import ChoiceWanted, RollWanted
from witsend.table import Pending
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import post


def shared_answers(pending: Iterable[Pending]) -> Iterator[tuple[str, str, list[str]]]:
    """For each choice that several players face: its name, the first answer that all of them can give, and who."""
    facing: dict[str, dict[str, list[str]]] = {}
    for one in pending:
        if isinstance(one.question, ChoiceWanted) and one.question.choice.by == "player":
            choice = one.question.choice
            facing.setdefault(choice.name, {})[one.character] = [option for option, _ in choice.options]
    for name, options in facing.items():
        first, *others = options.values()
        if others and (shared := [option for option in first if all(option in other for other in others)]):
            yield name, shared[0], list(options)


def answer(request: PageRequest) -> str:
    """For the GM, and for a player whose own question it is. Typed dice count, whichever button sent them."""
    request.refuse_if_paused()
    choice, typed = request.text("choice"), request.one_roll("dice")
    report = request.campaign.answer(
        dice=typed,
        choose={choice: request.text("answer")} if choice else {},
        roll="one" if request.flag("roll") and not typed else None,
        ticket=request.text("ticket"),
    )
    return request.notice(report)


def answer_for_all(request: PageRequest) -> str:
    request.refuse_if_paused()
    choose = {request.text("choice"): request.text("answer")}
    return request.notice(request.campaign.answer(*request.characters(), choose=choose))


def roll_the_rest(request: PageRequest) -> str:
    """The page first sends the dice that were typed, which may have been all that was owed."""
    request.refuse_if_paused()
    if not any(isinstance(one.question, RollWanted) for one in request.campaign.status().pending):
        return request.notice("No roll is left to make.")
    return request.notice(request.campaign.answer(roll="all"))


ROUTES = [post("/answer", answer), post("/answer-for-all", answer_for_all), post("/roll-the-rest", roll_the_rest)]
