"""Moved."""

from witsend.core.rows.performing import *  # noqa: F403
