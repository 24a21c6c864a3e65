"""Planning an adventure: scenarios, forecasts, and their reports and charts."""

from witsend.odds.courses import Workings
from witsend.odds.progress import Cancelled, Progress
from witsend.planning.comparing import Comparison, compare
from witsend.planning.example_adventures import example_adventure
from witsend.planning.forecasts import Forecast, forecast
from witsend.planning.mattering import WhatMatters, what_matters
from witsend.planning.scenario import Scenario
from witsend.planning.scenario_files import load_scenario, read_scenario
from witsend.planning.tuning import Tuning, tune

__all__ = [
    "Cancelled",
    "Comparison",
    "Forecast",
    "Progress",
    "Scenario",
    "Tuning",
    "WhatMatters",
    "Workings",
    "compare",
    "example_adventure",
    "forecast",
    "load_scenario",
    "read_scenario",
    "tune",
    "what_matters",
]
