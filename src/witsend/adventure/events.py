"""From a step's names and fields to the event that it stands for."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct, structs, to_builtins

from witsend.adventure.model import AdventureStep
from witsend.core.events import Event
from witsend.core.fields import given_values
from witsend.core.names import find_name, public_name
from witsend.core.ordeals import ordeal_event
from witsend.core.values import build, show_values


class Words(Protocol):
    """What steps are written in: a rule set, or the neutral words of a comparison."""

    @property
    def name(self) -> str: ...

    @property
    def events(self) -> Sequence[type[Event]]: ...

    @property
    def counters(self) -> Mapping[str, object]: ...

    @property
    def milestones(self) -> Mapping[str, str]: ...

    @property
    def round_length(self) -> int: ...

    def event_type(self, name: object) -> type[Event]: ...

    def with_helpers(
        self, event: object, values: Mapping[str, object], sheets: Mapping[str, Any]
    ) -> dict[str, object]: ...


class Vocabulary(Struct, frozen=True):
    """All that the steps of an adventure can name."""

    rules: Words
    sheets: Mapping[str, Any]
    """Of every character who can be named, whether they take part or not."""
    horrors: Mapping[str, AdventureStep] = {}
    """Each as a step with `do`, `fields` and `exceptions`."""

    def step_naming(self, key: str, typed: object, *, prefix: bool = False) -> AdventureStep:
        """A step with only its `do`, `use`, `begin` or `end`, under the proper name of what was typed."""
        if key == "do":
            return AdventureStep(do=public_name(self.rules.event_type(typed)))
        if key == "use":
            return AdventureStep(use=find_name("saved horror", typed, self.horrors, prefix=prefix))
        ordeal = public_name(ordeal_event(self.rules.events, key, typed)).removeprefix(f"{key}-")
        return AdventureStep(begin=ordeal) if key == "begin" else AdventureStep(end=ordeal)

    def spelled_out(self, step: AdventureStep) -> AdventureStep:
        """The same step with `do`, and with the fields of the horror that it used."""
        if step.use:
            horror = self.horrors[find_name("saved horror", step.use, self.horrors)]
            exceptions = {
                name: horror.exceptions.get(name, {}) | step.exceptions.get(name, {})
                for name in horror.exceptions | step.exceptions
            }
            fields, label = horror.fields | step.fields, step.label or step.use
            return structs.replace(step, do=horror.do, use="", label=label, fields=fields, exceptions=exceptions)
        return structs.replace(step, do=step.event_name, begin="", end="")

    def event_type(self, step: AdventureStep) -> type[Event]:
        return self.rules.event_type(self.spelled_out(step).do)

    def event(self, step: AdventureStep, name: str = "") -> Event:
        """The step's event, as it is for the character of this name or else for most."""
        step = self.spelled_out(step)
        own = dict(step.exceptions.get(name, {}))
        do, values = (own.pop("do"), own) if "do" in own else (step.do, step.fields | own)
        return build(self.rules.event_type(do), self.rules.with_helpers(do, values, self.sheets))

    def title(self, step: AdventureStep) -> str:
        """What reports call a step."""
        if step.label or step.use:
            return str(step)
        if not step.is_event:
            return f"if {step.test}" if step.test else self._group_title(step)
        event = self.event(step)
        name, values = public_name(type(event)), show_values(given_values(event))
        return f"{name} ({values})" if values else name

    def _group_title(self, step: AdventureStep) -> str:
        if not step.steps:
            return str(step) if step.one_of else "nothing"
        return self.title(step.steps[0]) + ", and more" * (len(step.steps) > 1)


def step_doing(event: Event) -> AdventureStep:
    return AdventureStep(do=public_name(type(event)), fields=to_builtins(given_values(event)))
