"""Point costs, for games that have them."""

from msgspec import Struct

from witsend.core.fields import Declared


class Price(Struct, frozen=True):
    points: int
    working: tuple[str, ...]
    """The arithmetic, a line at a time."""
    warnings: tuple[str, ...] = ()


class Purchase(Declared, frozen=True, kw_only=True):
    """Something bought with character points. Its class name is its public name, and its docstring is its help."""

    def price(self) -> Price:
        raise NotImplementedError
