"""Moved."""

from witsend.core.values.assignments import *  # noqa: F403
