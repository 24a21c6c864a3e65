"""Carrying a character over to a changed rule file. Nothing is lost: what has no place in it refuses the change."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from witsend.core.actions.writing import write_actions
from witsend.core.errors import InvalidInput, Refused
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import AnyRuleSet
from witsend.core.rule_set.row_actions import read_actions
from witsend.core.steps import Mind
from witsend.core.values import build
from witsend.rule_files.file_rules import FileRules


def check_replaces(old: AnyRuleSet, new: AnyRuleSet) -> None:
    if not old.rule_file:
        raise Refused(
            f"This campaign uses the {old.name} rules, which no rule file can replace. Start a new one with it."
        )
    if old.name != new.name:
        raise Refused(
            f"That file holds the {new.name} rules, and this campaign uses {old.name}. Start a new campaign with it, "
            f"or if it is a new version, give it 'rule_set: {old.name}'."
        )


def carried_sheet(old: AnyRuleSet, new: AnyRuleSet, given: Mapping[str, object]) -> tuple[dict[str, Any], Any]:
    """The values that were given for a sheet, under their new names, and the whole new sheet."""
    renamed = _renamed(old, new)
    values = {renamed.get(name, name): value for name, value in given.items()}
    if stranded := [name for name in values if name not in _file_rules(new).file.sheet]:
        raise Refused(f"The new rules have no field {stranded[0]}, which the sheet gives. {_keep(stranded[0])}")
    try:
        return values, new.make_sheet(values, build(new.options_type, {}))
    except InvalidInput as error:
        raise Refused(f"The sheet does not fit the new rules. {error}") from None


def carried_mind(old: AnyRuleSet, new: AnyRuleSet, old_sheet: Any, new_sheet: Any, mind: Mind) -> Mind:
    """Every counter keeps its value, and a new one is at its start. Only one that has never moved can go."""
    renamed, starts = _renamed(old, new), old.counters_of(old.fresh_mind(old_sheet))
    fresh = new.fresh_mind(new_sheet)
    known, counters = new.counters_of(fresh), {}
    for key, value in old.counters_of(mind).items():
        group, space, member = key.partition(" ")
        if (new_key := renamed.get(group, group) + space + member) in known:
            counters[new_key] = value
        elif value != starts.get(key):
            raise Refused(f"The new rules have no counter {key}, which stands at {value}. {_keep(group)}")
    shared = {field.name: getattr(mind, field.name) for field in structs.fields(Mind) if field.name != "clipped"}
    try:
        carried: Mind = new.override(new_sheet, structs.replace(fresh, **shared), counters)
    except Refused as error:
        raise Refused(f"It does not fit the new rules: {error} Set it within that first.") from None
    return carried


def check_table(new: AnyRuleSet, table: RollTable) -> None:
    """The actions in a campaign's own table must still mean something."""
    for row in table.rows:
        try:
            read_actions(write_actions(row.do), new)
        except InvalidInput as error:
            raise Refused(
                f"The row {row.name} of your {table.name} table does not fit the new rules. {error} Change or forget "
                "that table first."
            ) from None


def _renamed(old: AnyRuleSet, new: AnyRuleSet) -> dict[str, str]:
    """A `was` that has been applied before is passed over, so it can stay in the file."""
    before = _file_rules(old).file
    former = _file_rules(new).file.former_names
    return {was: name for name, was in former.items() if name not in before.sheet and name not in before.counters}


def _file_rules(rules: AnyRuleSet) -> FileRules:
    assert isinstance(rules, FileRules)
    return rules


def _keep(name: str) -> str:
    return f"Keep it in the file or, if it has a new name, give that one 'was: {name}'."
