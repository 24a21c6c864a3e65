"""A seat is whom a link is for: the GM, the shared display, or one character's player. It is part of their address."""

from hashlib import blake2s

GM_SEAT = "gm"
DISPLAY_SEAT = "display"
"""A player's seat is the slug of their character's name."""

LAST_SEAT_COOKIE = "witsend-seat"
"""Holds no token. It only leads someone who types the bare address to the seat that they joined last."""


def slug(text: str) -> str:
    """A short hash that stands for any name in an address, an element's id or a file name."""
    return blake2s(text.encode(errors="replace"), digest_size=8).hexdigest()


def home_of(seat: str) -> str:
    return "/" if seat == GM_SEAT else f"/at/{seat}"
