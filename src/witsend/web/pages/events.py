"""Moved. This goes once its callers have followed."""

from witsend.web.pages.play.events import ChosenEvent, EventForm
from witsend.web.pages.play.events import cue_in as cue_in

Picked, Asked = ChosenEvent, EventForm
