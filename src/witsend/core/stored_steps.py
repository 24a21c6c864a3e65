"""Moved."""

from witsend.core.rule_set.stored_steps import *  # noqa: F403
