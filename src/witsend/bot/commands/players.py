"""What everyone at the table can do: look, answer what is pending, and ask for a pause."""

from itertools import chain

from discord import app_commands

from witsend.bot.channel.game import Seat
from witsend.bot.interactions.option_text import read_names, suggest_character, suggest_party
from witsend.bot.interactions.respond import insist_on_gm, outcome
from witsend.bot.interactions.slash import Option, command
from witsend.bot.messages.layout import report_lines, status_lines
from witsend.bot.messages.pages import Page, paged
from witsend.bot.messages.prompts import batches, prompt
from witsend.core.errors import OutOfDate, Refused
from witsend.core.play import ChoiceWanted
from witsend.table import SCREEN, Pending
from witsend.table.play.dice_sources import Rolling

_WHO = Option("who", "One or more names", suggest=suggest_party)


@command("status", _WHO, for_gm=False)
def status(seat: Seat, who: str = "") -> list[Page]:
    """Show the party, as far as you may see it."""
    seen = seat.campaign().status(*_names(seat, who))
    return paged(status_lines(seen, seat.binding, in_detail=bool(who)))


@command(
    "history",
    Option("who", "Only this character", suggest=suggest_character),
    Option("last", "How many entries. Default: 10", app_commands.Range[int, 1, 1_000]),
    for_gm=False,
)
def history(seat: Seat, who: str | None = None, last: int = 10) -> list[Page]:
    """Show what has happened, as far as you may know it."""
    reports = seat.campaign().log(who, limit=last)
    lines = chain.from_iterable(report_lines(report, in_full=True) for report in reports)
    return paged(lines if reports else ["Nothing has happened yet."])


@command("pending", for_gm=False)
def pending(seat: Seat) -> list[Page]:
    """Get buttons for every roll and choice that you can answer."""
    waiting = seat.campaign().status().pending
    return [prompt(seat.binding, batch) for batch in batches(waiting)] or [Page("Nothing is waiting for you.")]


@command("roll", _WHO, Option("dice", "Real dice: 14, or 4 5 3, or Ada=14,Bram=9"), for_gm=False)
def roll(seat: Seat, who: str = "", dice: str = "") -> list[Page]:
    """Make all of your pending rolls, or give real dice for them. The GM can do so for anyone."""
    seat.refuse_if_paused()
    return outcome(seat, seat.campaign().answer(*_names(seat, who), dice=dice, roll=None if dice else "all"))


@command("pause", for_gm=False)
def pause(seat: Seat) -> list[Page]:
    """Ask for the game to stop for a moment. Nobody is told who asked, and the log does not show it."""
    seat.game.pause.ask()
    return [Page("The table is being asked to pause. Nobody is told that it was you.")]


@command("carry-on")
def carry_on(seat: Seat) -> list[Page]:
    """End a pause."""
    insist_on_gm(seat)
    seat.game.pause.carry_on()
    return [Page("The pause is over.")]


def pending_with(seat: Seat, ticket: str) -> Pending:
    for one in seat.campaign().status().pending:
        if one.ticket == ticket:
            return one
    for one in seat.game.campaign.bulletins([SCREEN])[0].waiting:
        if one.ticket == ticket:
            raise Refused(f"That is for {one.character}'s player or the GM. To play a character, use /claim.")
    raise OutOfDate("That was already answered, or has been taken back.")


def answer(seat: Seat, ticket: str, *, typed: str = "", roll: Rolling | None = None, quiet: bool) -> list[Page]:
    seat.refuse_if_paused()
    question = pending_with(seat, ticket).question
    if isinstance(question, ChoiceWanted):
        report = seat.campaign().answer(choose={question.purpose: typed}, ticket=ticket)
    else:
        report = seat.campaign().answer(dice=typed, roll=roll, ticket=ticket)
    return [] if quiet else outcome(seat, report)


def details(seat: Seat, topic: str | None) -> list[Page]:
    """A posted entry in full, with whatever more this person may see of it."""
    entry = int(topic.removeprefix("entry ")) if topic else None
    news = seat.game.campaign.bulletins([seat.viewer], entry - 1)[0].news.get(entry) if entry else None
    if not (news and news.now):
        raise Refused("That is too long ago, or has been taken back. See /history.")
    return paged(report_lines(news.now, in_full=True))


def _names(seat: Seat, who: str) -> list[str]:
    return read_names(who, seat.campaign().status().characters)
