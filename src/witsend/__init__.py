"""Wit's End: sanity rules for horror role-playing games, played at the table and forecast beforehand."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from witsend.core.errors import (
    AmbiguousName,
    CampaignFileError,
    InvalidInput,
    OutOfDate,
    Refused,
    RuleSetError,
    UnknownName,
    WitsEndError,
)

if TYPE_CHECKING:
    from witsend.planning import compare, forecast, tune, what_matters
    from witsend.rules import bonds, cypher, demonlord, fearfulness, stability
    from witsend.table import GM, SCREEN, Amendment, Campaign, NameTaken, Report, Status, Viewer, cost

__all__ = [
    "GM",
    "SCREEN",
    "AmbiguousName",
    "Amendment",
    "Campaign",
    "CampaignFileError",
    "InvalidInput",
    "NameTaken",
    "OutOfDate",
    "Refused",
    "Report",
    "RuleSetError",
    "Status",
    "UnknownName",
    "Viewer",
    "WitsEndError",
    "bonds",
    "compare",
    "cost",
    "cypher",
    "demonlord",
    "fearfulness",
    "forecast",
    "stability",
    "tune",
    "what_matters",
]


def __getattr__(name: str) -> Any:
    """Public names load on first use, so that each command starts with no more than it needs."""
    from witsend.rules import PACKAGES

    if name in PACKAGES:
        return import_module(PACKAGES[name])
    if name in __all__:
        for home in map(import_module, ("witsend.table", "witsend.planning")):
            if name in home.__all__:
                return getattr(home, name)
    raise AttributeError(f"module 'witsend' has no attribute {name!r}")
