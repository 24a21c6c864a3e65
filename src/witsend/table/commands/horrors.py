"""Horrors: events that are saved under a name."""

from collections.abc import Mapping

from msgspec import to_builtins

from witsend.core.errors import InvalidInput, Refused
from witsend.core.events import Event
from witsend.core.fields import given_values
from witsend.core.limits import MAX_HORRORS
from witsend.core.names import find_name, folded, public_name, tidy_name
from witsend.core.rule_set import AnyRuleSet
from witsend.table.commands.adventures import rename_horror_in_adventures
from witsend.table.state.current import Horror, State
from witsend.table.state.results import Command, DiceSource, Done


class NameTaken(Refused):
    """Saving would replace a horror, and the caller has not said that it may."""


class SaveHorror(Command, frozen=True, kw_only=True, tag="save-horror"):
    name: str
    horror: Horror
    instead_of: str = ""

    @property
    def title(self) -> str:
        if self.instead_of not in ("", self.name):
            return f"Rename the horror {self.instead_of} to {self.name}"
        return f"Save the horror {self.name}"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        state.rules.event(self.horror.event, self.horror.fields)  # refuses one that lacks a required field
        if self.instead_of not in ("", self.name):
            state.horrors.pop(self.instead_of, None)
            rename_horror_in_adventures(state, self.instead_of, self.name)
        return Done(remarks=(keep_horror(state, self.name, self.horror),))


class ForgetHorror(Command, frozen=True, kw_only=True, tag="forget-horror"):
    name: str

    @property
    def title(self) -> str:
        return f"Forget the horror {self.name}"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        name = find_name("saved horror", self.name, state.horrors)
        remark = f"{name} is no longer among the saved horrors. It was {state.horrors.pop(name)}. Undo brings it back."
        return Done(remarks=(remark,))


def horror_of(rules: AnyRuleSet, event: Event) -> Horror:
    """An event as the log keeps it. Its values are checked here, because a constructor does not check them."""
    name = public_name(type(event))
    if type(event) is not rules.event_type(name):
        raise InvalidInput(f"That {name} belongs to another rule set. This campaign uses {rules.name}.")
    return Horror(name, to_builtins(given_values(rules.event(name, given_values(event)))))


def horror_name(rules: AnyRuleSet, typed: str) -> str:
    name = tidy_name("horror", typed)
    if folded(name) in (folded(public_name(event)) for event in rules.events):
        raise InvalidInput(f"'{name}' is the name of an event, so a saved horror needs another.")
    return name


def refuse_to_replace(state: State, new: Mapping[str, Horror], but: str = "") -> None:
    """Raises NameTaken if a saved horror other than `but` has the name of a new one, and is not the same."""
    arriving = {folded(name): horror for name, horror in new.items()}
    taken = [name for name, old in state.horrors.items() if name != but and arriving.get(folded(name), old) != old]
    if taken:
        raise NameTaken(f"There is already a different horror called {', and one called '.join(taken[:10])}.")


def keep_horror(state: State, typed_name: str, horror: Horror) -> str:
    """Save it, in place of any of that name, and say so."""
    name = horror_name(state.rules, typed_name)
    key = folded(name)
    others = {other: saved for other, saved in state.horrors.items() if folded(other) != key}
    if len(others) >= MAX_HORRORS:
        raise InvalidInput(f"A campaign holds at most {MAX_HORRORS:,} saved horrors. Forget some first.")
    verb = "Replaced" if len(others) < len(state.horrors) else "Saved"
    state.horrors = others | {name: horror}
    return f"{verb} the horror {name}: {horror}."
