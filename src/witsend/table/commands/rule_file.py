"""Taking in a changed version of the campaign's rule file."""

from functools import partial
from typing import Any

from msgspec import structs

from witsend.core.errors import InvalidInput, Refused, WitsEndError
from witsend.core.rule_set import AnyRuleSet
from witsend.rule_files import rules_from_text
from witsend.table.state.current import Character, Standing, State
from witsend.table.state.results import Command, DiceSource, Done, Result


class UpdateRules(Command, frozen=True, kw_only=True, tag="rule-file"):
    """Old entries stay as they were. Whatever the new rules would leave stranded refuses the change."""

    text: str

    @property
    def title(self) -> str:
        return "Update the rules"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        from witsend.rule_files.updating import check_replaces, check_table  # brings in the YAML library

        old, new = state.rules, rules_from_text(self.text)
        check_replaces(old, new)
        if new.rule_file == old.rule_file:
            raise InvalidInput("The campaign already has exactly these rules.")
        if waiting := [name for name, character in state.characters.items() if character.underway]:
            raise Refused(f"Still pending: {', '.join(waiting)}. Answer or undo that before the rules change.")
        _check_horrors(state, new)
        for table in state.tables.values():
            check_table(new, table)
        results = [_carry_over(old, new, character) for character in state.characters.values()]
        state.rules, state.options = new, new.options_type()
        return Done(tuple(result for result in results if result.remarks), ("The new rules apply from now on.",))


def _check_horrors(state: State, new: AnyRuleSet) -> None:
    for name, horror in state.horrors.items():
        try:
            for own in ({}, *horror.exceptions.values()):
                new.event(horror.event, horror.fields | own)
            new.read_choices(horror.choices, state.tables.values())
        except WitsEndError as error:
            raise Refused(f"The horror {name} does not fit the new rules. {error} Change or forget it first.") from None


def _carry_over(old: AnyRuleSet, new: AnyRuleSet, character: Character) -> Result:
    """Gives the character a sheet and a mind of the new rules, and says which counters came or went."""
    from witsend.rule_files.updating import carried_mind, carried_sheet

    def carried(sheet: Any, standing: Standing) -> Standing:
        return structs.replace(standing, mind=carried_mind(old, new, character.sheet, sheet, standing.mind))

    before = old.counters_of(character.mind)
    try:
        given, sheet = carried_sheet(old, new, character.profile.given_values())
        character.revise(partial(carried, sheet))
    except Refused as error:
        raise Refused(f"{character.name}: {error}") from None
    character.profile = structs.replace(character.profile, sheet=sheet, given=tuple(given))
    after = new.counters_of(character.mind)
    gone = (f"No longer has {old.counter_field(key).label}." for key in before if key not in after)
    come = (f"Now has {new.counter_field(key).label} {value}." for key, value in after.items() if key not in before)
    return Result(character.name, "gm", remarks=(*gone, *come))
