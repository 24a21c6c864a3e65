"""Moved. This goes once its callers have followed."""

from witsend.web.pages.layout import gm_page as gm_page
from witsend.web.pages.play.screen import screen as screen
