"""Moved."""

from witsend.core.actions.lengths import *  # noqa: F403
