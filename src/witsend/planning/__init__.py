"""Planning an adventure: scenarios, forecasts, and their reports and charts."""

from witsend.odds.courses import Workings
from witsend.odds.progress import Cancelled, Progress
from witsend.planning.adventures import example_adventure
from witsend.planning.forecasts import Forecast, forecast
from witsend.planning.scenario import Scenario
from witsend.planning.scenario_files import load_scenario, read_scenario

__all__ = [
    "Cancelled",
    "Forecast",
    "Progress",
    "Scenario",
    "Workings",
    "example_adventure",
    "forecast",
    "load_scenario",
    "read_scenario",
]
