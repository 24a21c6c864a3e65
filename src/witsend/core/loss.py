"""Moved."""

from witsend.core.values.loss import *  # noqa: F403
