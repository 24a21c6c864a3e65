"""Moved."""

from witsend.core.values.documents import *  # noqa: F403
