"""Ordeals: hardships that roll once a period, for a given time (T4) or standing beside other events (T5)."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, ClassVar

from msgspec import NODEFAULT, defstruct, json, structs

from witsend.core.errors import Refused
from witsend.core.events import Event, Span, in_periods
from witsend.core.facts import Condition
from witsend.core.fields import given_values, summary_of
from witsend.core.game_time import format_duration
from witsend.core.names import find_name, public_name
from witsend.core.progress import OrdealProgress, Progress, StandingOrdeal
from witsend.core.steps import Elapse, Mind, MindT, Outcome, Steps
from witsend.core.turn import Turn
from witsend.core.values import show_values

SOURCE = "ordeal"


class Ordeal(Span, frozen=True, kw_only=True):
    """A hardship that keeps its progress through other events. `begin_and_end` lets it stand."""

    group = "ordeal"

    def period(self, turn: Any, mind: Any) -> int:
        raise NotImplementedError

    def rolls(self) -> Steps:
        """What happens at the end of each period."""
        raise NotImplementedError

    def spares(self, turn: Any, mind: Any) -> bool:
        """Whether this is no ordeal for the character. If so, a note says why."""
        return False

    def on_start(self, mind: Any) -> Any:
        """The mind as the event or the standing ordeal begins."""
        return mind

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        mind, seconds = self.on_start(mind), turn.seconds(self.duration)
        if self.spares(turn, mind):
            return Outcome(mind, (Elapse(seconds),))
        so_far, period = mind.ordeal(public_name(type(self))), self.period(turn, mind)
        then, left_over = in_periods(seconds, so_far.seconds, period, self.rolls(), partial(Elapse, during=so_far.name))
        lapses_in = 0 if so_far.standing else period
        return Outcome(mind.with_ordeal(structs.replace(so_far, seconds=left_over, lapses_in=lapses_in)), then)


class OrdealSwitch(Event, frozen=True, kw_only=True):
    """The beginning or the end of a standing ordeal. It takes no time, and interrupts nothing."""

    rule = "T5"
    group = "ordeal"
    ordeal: ClassVar[type[Ordeal]]
    verb: ClassVar[str]

    def keeps(self, turn: Turn[Any, Any], progress: Progress) -> bool:
        return True


class BeginOrdeal(OrdealSwitch, frozen=True, kw_only=True):
    verb = "begin"

    def validate(self) -> None:
        self._standing().validate()

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        ordeal = self._standing()
        mind = ordeal.on_start(mind)
        if ordeal.spares(turn, mind):
            return Outcome(mind)
        so_far, period = mind.ordeal(public_name(self.ordeal)), ordeal.period(turn, mind)
        seconds = min(so_far.seconds, period - 1)
        begins = "goes on" if so_far.standing else "begins"
        turn.note("T5", f"The {so_far.name} {begins}. It next takes its toll in {format_duration(period - seconds)}.")
        standing = StandingOrdeal(period, json.encode(given_values(self), order="sorted").decode())
        return Outcome(mind.with_ordeal(OrdealProgress(so_far.name, seconds, standing=standing)))

    def _standing(self) -> Ordeal:
        return self.ordeal(duration="0", **structs.asdict(self))


class EndOrdeal(OrdealSwitch, frozen=True, kw_only=True):
    verb = "end"

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        name = public_name(self.ordeal)
        turn.note("T5", f"The {name} ends." if mind.ordeal(name).standing else f"There is no standing {name} to end.")
        return Outcome(without_standing(mind, name))


def begin_and_end(ordeal: type[Ordeal]) -> tuple[type[Any], type[Any]]:
    """The two events that let an ordeal stand: BeginStrain, with all of Strain's fields but duration, and EndStrain."""

    def switch(kind: type[OrdealSwitch], fields: list[Any], summary: str) -> type[Any]:
        name, namespace = kind.verb.capitalize() + ordeal.__name__, {"ordeal": ordeal, "__doc__": summary}
        return defstruct(
            name, fields, bases=(kind,), module=ordeal.__module__, namespace=namespace, frozen=True, kw_only=True
        )

    settings = [
        (field.name, field.type) if field.default is NODEFAULT else (field.name, field.type, field.default)
        for field in structs.fields(ordeal)
        if field.name != "duration"
    ]
    return (
        switch(BeginOrdeal, settings, f"{summary_of(ordeal)} All time counts until it is ended."),
        switch(EndOrdeal, [], f"End a standing {public_name(ordeal)}."),
    )


def ordeals_in(events: Iterable[type[Event]]) -> dict[str, type[Ordeal]]:
    """The ordeals that can stand, by name."""
    return {public_name(event.ordeal): event.ordeal for event in events if issubclass(event, BeginOrdeal)}


def ordeal_event(events: Iterable[type[Event]], verb: str, typed: object) -> type[Event]:
    """The event that does 'begin' or 'end' to the ordeal of this name."""
    switches = (event for event in events if issubclass(event, OrdealSwitch))
    by_name = {public_name(event.ordeal): event for event in switches if event.verb == verb}
    if not by_name:
        raise Refused(f"These rules have no ordeal to {verb}.")
    return by_name[find_name("ordeal", typed, by_name)]


def standing_ordeals(mind: Mind) -> Iterator[Condition]:
    """For a rule set's `conditions`. Its `end_condition` can end one with `without_standing`."""
    for ordeal in mind.ordeals:
        if standing := ordeal.standing:
            settings = show_values(json.decode(standing.settings))
            effect = f"standing{f' ({settings})' if settings else ''}"
            due_in = format_duration(standing.period - ordeal.seconds)
            yield Condition(ordeal.name, f"{effect}; next takes its toll in {due_in}", source=SOURCE)


def without_standing(mind: MindT, name: str) -> MindT:
    """The ordeal no longer stands. Its progress stays until a whole period has passed without it."""
    ordeal = mind.ordeal(name)
    if not ordeal.standing:
        return mind
    return mind.with_ordeal(OrdealProgress(name, ordeal.seconds, lapses_in=ordeal.standing.period))
