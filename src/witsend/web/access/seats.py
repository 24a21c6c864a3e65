"""A seat is whom a link is for: the GM, the shared display, or one character's player. It is part of their address."""

from collections.abc import Iterable
from hashlib import blake2s

from witsend.table.state.current import Profile

GM_SEAT = "gm"
DISPLAY_SEAT = "display"

LAST_SEAT_COOKIE = "witsend-seat"
"""Holds no token. It only leads someone who types the bare address to the seat that they joined last."""


def slug(text: str) -> str:
    """A short hash that stands for any name in an address, an element's id or a file name."""
    return blake2s(text.encode(errors="replace"), digest_size=8).hexdigest()


def home_of(seat: str) -> str:
    return "/" if seat == GM_SEAT else f"/at/{seat}"


def player_seats(party: Iterable[Profile]) -> dict[str, Profile]:
    """Every seat that leads to a character. The first that each has is the one that their link is made with.

    It follows the name that they joined under, so a rename keeps it. Someone who later joins under that same name is
    told apart by the entry that brought them in.
    """
    seats: dict[str, Profile] = {}
    for profile in sorted(party, key=lambda one: one.joined):
        seats.setdefault(slug(profile.joined_as), profile)
        seats[slug(f"{profile.joined_as}\0{profile.joined}")] = profile
    return seats
