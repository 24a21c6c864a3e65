"""Keeping an editor that was left open from putting old rules back."""

from hashlib import blake2s

from witsend.core.errors import InvalidInput
from witsend.web.framework.request import PageRequest


def version_of(edited: object) -> str:
    """For the editor's form to send back."""
    return blake2s(repr(edited).encode(), digest_size=8).hexdigest()


def refuse_if_stale(request: PageRequest, now: object, wanted: object) -> None:
    """A second press, after a lost answer, finds its own work there already, and is let through.

    The error is not OutOfDate, which would renew the form and so let the next press overwrite the change unseen.
    """
    if now != wanted and request.text("version") != version_of(now):
        raise InvalidInput("This has been changed since you opened it. Copy what you need, and open it again.")
