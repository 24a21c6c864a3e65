"""Planning an adventure: scenarios, forecasts, and their reports and charts."""

from witsend.odds.courses import Workings
from witsend.odds.progress import Cancelled, Progress
from witsend.planning.comparing.compare import Comparison, compare
from witsend.planning.forecasting.forecast import Forecast, forecast
from witsend.planning.scenario.examples import example_adventure
from witsend.planning.scenario.files import load_scenario, read_scenario
from witsend.planning.scenario.model import Scenario
from witsend.planning.tuning.tune import Tuning, tune
from witsend.planning.tuning.what_matters import WhatMatters, what_matters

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
