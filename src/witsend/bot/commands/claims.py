"""Who plays whom. A claim gives nothing until the GM confirms it."""

import asyncio
from secrets import token_hex

from witsend.bot.bindings import Claim
from witsend.bot.channel.game import Seat
from witsend.bot.interactions.option_text import matching, suggest_character
from witsend.bot.interactions.respond import insist_on_gm
from witsend.bot.interactions.slash import Option, command
from witsend.bot.messages.layout import named, person
from witsend.bot.messages.pages import Page, bold, button, paged
from witsend.core.errors import OutOfDate, Refused
from witsend.core.names import find_name


@command("claim", Option("character", "Whom you play", required=True, suggest=suggest_character), for_gm=False)
async def claim(seat: Seat, character: str) -> list[Page]:
    """Ask to play a character. The GM confirms it."""
    if seat.viewer.is_gm:
        raise Refused("As the GM you can already see and roll for everyone.")
    party = await asyncio.to_thread(seat.campaign().status)
    binding = seat.binding
    name = find_name("character", character, [one for one in party.characters if one in binding.members], prefix=True)
    if name in seat.viewer.characters:
        raise Refused(f"You already play {name}.")
    wanted = Claim(seat.user, *binding.members[name])
    key = next((key for key, one in binding.claims.items() if one == wanted), token_hex(6))
    binding.claims[key] = wanted
    buttons = [
        button("Confirm", binding.button_id("confirm", key), main=True),
        button("Decline", binding.button_id("decline", key)),
    ]
    binding.names[seat.user] = seat.user_name
    claimant, gm = person(binding, seat.user), person(binding, binding.gm)
    asks = f"{claimant} asks to play {named(name, binding)}. {gm}, is that right?"
    seat.game.channel.post(f"claim {key}", paged([asks], buttons))
    return [Page("The GM has been asked in the channel.")]


async def decide(seat: Seat, key: str, *, granted: bool) -> list[Page]:
    insist_on_gm(seat)
    if not (asked := seat.binding.claims.pop(key, None)):
        raise OutOfDate("That claim was already answered.")
    if not (name := seat.binding.claimed_in(asked)):
        seat.game.channel.withdraw(f"claim {key}")
        raise OutOfDate(f"The {asked.character} who was claimed has left the party.")
    if granted:
        seat.binding.release(name)
        seat.binding.granted.append(asked)
    verdict = f"{person(seat.binding, asked.user)} {'plays' if granted else 'does not get'} {bold(name)}."
    seat.game.channel.post(f"claim {key}", [Page(verdict)])
    return [Page("Done. `/release` takes a character from their player." if granted else "Declined.")]


def _releasable(seat: Seat) -> list[str]:
    return list(seat.binding.players if seat.viewer.is_gm else seat.viewer.characters)


@command(
    "release",
    Option(
        "character", "Whom to free", required=True, suggest=lambda seat, typed, _: matching(typed, _releasable(seat))
    ),
    for_gm=False,
)
async def release(seat: Seat, character: str) -> list[Page]:
    """Stop playing a character. The GM can take any from their player."""
    name = find_name("claimed character", character, _releasable(seat), "for you to release", prefix=True)
    player = seat.binding.players[name]
    seat.binding.release(name)
    return [Page(f"{person(seat.binding, player)} no longer plays {bold(name)}.")]
