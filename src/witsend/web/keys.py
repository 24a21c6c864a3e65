"""Moved. This goes once its callers have followed."""

from witsend.web.access.seats import slug as slug
