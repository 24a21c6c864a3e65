"""Paused steps as data for the campaign file. Each is stored under the kebab-case name of its class."""

from functools import cache
from typing import Any

from msgspec import Struct, ValidationError, convert, structs, to_builtins

from witsend.core.errors import RuleSetError, quoted
from witsend.core.names import public_name
from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Step, Steps


class StoredStep(Struct):
    step: str
    fields: dict[str, Any]


def store_steps(rules: AnyRuleSet, steps: Steps) -> list[StoredStep]:
    """Raises RuleSetError for a step that would not come back the same, before anything is written."""
    try:
        stored = _stored(steps)
        changed = [step for step, loaded in zip(steps, load_steps(rules, stored), strict=True) if step != loaded]
    except (TypeError, ValidationError) as error:
        raise _cannot_pause(rules, f"a step ({error})") from None
    if changed:
        raise _cannot_pause(rules, f"the step {type(changed[0]).__name__}")
    return stored


def load_steps(rules: AnyRuleSet, stored_steps: list[StoredStep]) -> Steps:
    steps = []
    for stored in stored_steps:
        kind = _step_type(rules, stored.step)
        nested = {name: load_steps(rules, convert(stored.fields.get(name), list[StoredStep])) for name in _nested(kind)}
        steps.append(structs.replace(convert(stored.fields | dict.fromkeys(nested, ()), kind), **nested))
    return tuple(steps)


def step_types(rules: AnyRuleSet) -> dict[str, type[Step]]:
    """The steps that a set can pause at, by stored name. Where two share a name, the nearer to the set has it."""
    kinds: list[type[Step]] = [Step]
    for kind in kinds:
        kinds += kind.__subclasses__()
    from_outside = [kind for kind in kinds if not _is_in(kind, "witsend")]
    packages = ("witsend.core", *rules.rulebooks, type(rules).__module__)
    own = [kind for package in packages for kind in kinds if _is_in(kind, package)]
    return {public_name(kind): kind for kind in (*from_outside, *own, *rules.events)}


def _stored(steps: Steps) -> list[StoredStep]:
    return [
        StoredStep(
            public_name(type(step)),
            to_builtins(step) | {name: _stored(getattr(step, name)) for name in _nested(type(step))},
        )
        for step in steps
    ]


@cache
def _step_type(rules: AnyRuleSet, name: str) -> type[Step]:
    if not (kind := step_types(rules).get(name)):
        raise ValidationError(f"The {rules.name} rules have no step {quoted(name)}")
    return kind


@cache
def _nested(kind: type[Step]) -> list[str]:
    """The fields that hold steps of any type, which need their names stored too."""
    return [field.name for field in structs.fields(kind) if field.type == Steps]


def _is_in(kind: type, package: str) -> bool:
    return f"{kind.__module__}.".startswith(f"{package}.")


def _cannot_pause(rules: AnyRuleSet, what: str) -> RuleSetError:
    return RuleSetError(
        rules.name,
        f"{what} cannot be stored while it waits",
        "A step needs a class name that no other has, and fields whose values are plain data of the annotated types",
    )
