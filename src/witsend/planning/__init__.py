"""Planning an adventure: scenarios, forecasts, and their reports and charts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from witsend.odds.progress import Progress
    from witsend.odds.workings import Workings
    from witsend.planning.comparing.compare import Comparison, compare
    from witsend.planning.forecasting.forecast import Forecast, forecast
    from witsend.planning.scenario.examples import example_adventure
    from witsend.planning.scenario.files import load_scenario, read_scenario
    from witsend.planning.scenario.model import Scenario
    from witsend.planning.tuning.tune import Tuning, tune
    from witsend.planning.tuning.what_matters import WhatMatters, what_matters
    from witsend.processes import Cancelled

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

_MODULES = {
    "odds.progress": ("Progress",),
    "odds.workings": ("Workings",),
    "planning.comparing.compare": ("Comparison", "compare"),
    "planning.forecasting.forecast": ("Forecast", "forecast"),
    "planning.scenario.examples": ("example_adventure",),
    "planning.scenario.files": ("load_scenario", "read_scenario"),
    "planning.scenario.model": ("Scenario",),
    "planning.tuning.tune": ("Tuning", "tune"),
    "planning.tuning.what_matters": ("WhatMatters", "what_matters"),
    "processes": ("Cancelled",),
}


def __getattr__(name: str) -> Any:
    """Public names load on first use, so that a command imports only the part that it runs."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"witsend.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
