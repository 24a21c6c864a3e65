"""Moved. This goes once its callers have followed."""

from witsend.web.framework.request import PageRequest

Visit = PageRequest
