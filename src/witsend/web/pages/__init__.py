"""The views, by topic. Any module in this package or below it that has `ROUTES` is served."""

from importlib import import_module
from pkgutil import walk_packages

from starlette.routing import Route


def all_routes() -> list[Route]:
    modules = (import_module(found.name) for found in walk_packages(__path__, f"{__name__}."))
    return [route for module in modules for route in getattr(module, "ROUTES", ())]
