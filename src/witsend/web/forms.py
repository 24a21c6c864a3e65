# ruff: noqa: F403
"""Moved. This goes once its callers have followed."""

from witsend.web.framework.forms import *
