"""Moved. This goes once its callers have followed."""

from witsend.web.access.seats import GM_SEAT as GM_SEAT
from witsend.web.framework.site import Site as Site
