"""Point costs, for games that have them."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct

from witsend.core.errors import Refused
from witsend.core.events import Event
from witsend.core.fields import Declared, Field, fields_of
from witsend.core.names import public_name
from witsend.core.values import build


class Price(Struct, frozen=True):
    points: int
    working: tuple[str, ...]
    """The arithmetic, a line at a time."""
    warnings: tuple[str, ...] = ()


class Purchase(Declared, frozen=True, kw_only=True):
    """Something bought with character points. Its class name is its public name, and its docstring is its help."""

    inflicts: ClassVar[type[Event] | None] = None
    """The event that its victims go through, if it has any."""

    def price(self) -> Price:
        raise NotImplementedError

    def effects(self) -> dict[str, object]:
        """The values that it gives to the fields of the event that it inflicts."""
        return {}

    @classmethod
    def left_open(cls) -> dict[str, Field]:
        """What that event needs and points do not buy, such as the monster's Will."""
        needed = fields_of(cls.inflicts) if cls.inflicts else {}
        return {name: field for name, field in needed.items() if field.required and name not in fields_of(cls)}

    def as_event(self, left_open: Mapping[str, object]) -> Event:
        if self.inflicts is None:
            raise Refused(f"{public_name(type(self))} does nothing to a victim's mind, so it cannot be a horror.")
        return build(self.inflicts, {**left_open, **self.effects()})
