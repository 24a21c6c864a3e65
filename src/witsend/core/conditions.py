"""Moved."""

from witsend.core.rows.conditions import *  # noqa: F403
