"""Stability Points as the rest of the program sees them."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from msgspec import structs

from witsend.core.errors import Refused
from witsend.core.events import Wait
from witsend.core.facts import Condition
from witsend.core.fields import About, fields_of
from witsend.core.prices import Price
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import Band, Gauge, RuleSet
from witsend.core.values import read_values
from witsend.rules.stability import breakdown, costs, ordeals, status, withdrawal
from witsend.rules.stability.aid import FirstAid, Meditate
from witsend.rules.stability.attacks import AbyssStaresBack, Attack, AuraOfMadness, BreathOfTheElderOne, Mend
from witsend.rules.stability.battle import Battle
from witsend.rules.stability.demo import DEMO
from witsend.rules.stability.direct import Lose, Spend
from witsend.rules.stability.grip import Fugue, Push
from witsend.rules.stability.healing import Heal
from witsend.rules.stability.impulses import GiveIn, SelfControl
from witsend.rules.stability.mind import Mind, in_shock, lost_at
from witsend.rules.stability.ordeals import CultureShock, Exertion, Isolation, Strain
from witsend.rules.stability.rest import Rest, Therapy
from witsend.rules.stability.sheet import AVERAGE_SANITY, LOWEST_BASE_SP, Options, Sheet
from witsend.rules.stability.shocks import Disturbance, Dread, Fear
from witsend.rules.stability.withdrawal import Withdrawal


class Stability(RuleSet[Sheet, Mind, Options]):
    name = "stability"
    title = "Stability Points"
    game = "GURPS 4e"
    source = 'Christopher R. Rice, "Mad as Bones", Pyramid #3/103 (2017), with his designer\'s notes'
    round_length = 1
    rulebooks = ("witsend.rules.stability", "witsend.rules.gurps")

    sheet_type = Sheet
    mind_type = Mind
    options_type = Options
    events = (
        *(Fear, Disturbance, Battle, SelfControl, GiveIn, Dread, Lose, Spend, Push),
        *(Attack, AuraOfMadness, BreathOfTheElderOne, AbyssStaresBack),
        *(Isolation, Exertion, Strain, CultureShock, Withdrawal),
        *(ordeals.BeginIsolation, ordeals.BeginStrain, ordeals.BeginCultureShock, withdrawal.BeginWithdrawal),
        *(ordeals.EndIsolation, ordeals.EndStrain, ordeals.EndCultureShock, withdrawal.EndWithdrawal),
        *(Rest, Therapy, Meditate, FirstAid, Heal, Fugue, Mend, Wait),
    )
    counters: ClassVar[Mapping[str, About]] = {
        "sp": About("Current Stability Points", label="SP"),
        "lsp": About("Long-Term Stability Points: lasting damage, which lowers the most SP can be", label="LSP"),
    }
    milestones: ClassVar[Mapping[str, str]] = {
        "shock": "mental shock, below a third of full SP",
        "breaking": "breaking, at 0 SP or less",
        "collapse": "a collapse, with SP as far below 0 as full SP is above",
        "scarred": "a permanent scar from a collapse",
        "lost": "being lost for good",
    }
    tallies: ClassVar[Mapping[str, str]] = {"scar_points": "Character points lost to scars"}
    accruing = "lsp"
    monster_rolls = frozenset({"monster's roll", "Dread damage"})
    choices = (breakdown.CHOICE,)
    tables: ClassVar[Mapping[str, RollTable | None]] = {breakdown.TABLE: None}
    purchases = (
        *(costs.StabilityAttack, costs.Terror, costs.Dread, costs.Healing),
        *(costs.Resilience, costs.Ability, costs.Disadvantage),
    )
    demo = DEMO

    def make_sheet(self, values: Mapping[str, object], options: Options) -> Sheet:
        given = read_values(fields_of(Sheet), values, "on a stability sheet")
        if options.sanity_attribute:
            given.setdefault("base_sp", given.setdefault("sanity", AVERAGE_SANITY))
        else:
            given.pop("sanity", None)
        sheet = super().make_sheet(given, options)
        return structs.replace(sheet, base_sp=max(LOWEST_BASE_SP, sheet.base_sp))

    def fresh_mind(self, sheet: Sheet) -> Mind:
        return Mind(sp=sheet.base_sp + sheet.grit, lsp=-sheet.grit)

    def override(self, sheet: Sheet, mind: Mind, counters: Mapping[str, int]) -> Mind:
        lowest = lost_at(sheet)
        lsp = _within(counters, "lsp", mind.lsp, -sheet.grit, sheet.base_sp - lowest, "Only grit takes it below 0.")
        sp = _within(counters, "sp", mind.sp, lowest, sheet.base_sp - lsp, "The most is base_sp less lsp.")
        # What is held back can be no more than what is missing.
        missing, hazards = sheet.base_sp - lsp - sp, []
        for hazard, held in mind.hazards:
            if missing:
                hazards.append((hazard, min(held, missing)))
                missing -= min(held, missing)
        grip_lost, battle_sp = mind.grip_lost and sp <= 0, min(mind.battle_sp, missing)
        return structs.replace(mind, sp=sp, lsp=lsp, grip_lost=grip_lost, hazards=tuple(hazards), battle_sp=battle_sp)

    def band(self, sheet: Sheet, mind: Mind) -> Band:
        return status.band(sheet, mind)

    def gauges(self, sheet: Sheet, mind: Mind) -> tuple[Gauge, ...]:
        return Gauge("sp", 0, sheet.base_sp + sheet.grit), Gauge("lsp", -sheet.grit, sheet.base_sp)

    def milestones_at(self, sheet: Sheet, mind: Mind) -> Iterable[str]:
        if mind.sp > 0:
            return ("shock",) if in_shock(sheet, mind) else ()
        if mind.sp > -sheet.base_sp:
            return ("shock", "breaking")
        return ("shock", "breaking", "collapse", *(("lost",) if mind.sp <= lost_at(sheet) else ()))

    def conditions(self, sheet: Sheet, options: Options, mind: Mind) -> Iterable[Condition]:
        return tuple(status.conditions(sheet, options, mind))

    def out_of_play(self, sheet: Sheet, mind: Mind) -> str | None:
        return "lost" if mind.sp <= lost_at(sheet) else None

    def end_condition(self, sheet: Sheet, mind: Mind, name: str) -> Mind:
        return status.without_condition(mind, name) or super().end_condition(sheet, mind, name)

    def sheet_price(self, sheet: Sheet) -> Price:
        return costs.sheet_price(sheet)


def _within(counters: Mapping[str, int], name: str, current: int, low: int, high: int, hint: str) -> int:
    """A value that the GM sets must be in range. One that they leave alone is brought into it."""
    if name not in counters:
        return max(low, min(current, high))
    if not low <= counters[name] <= high:
        raise Refused(f"{name} can be {low} to {high} for this character, not {counters[name]}. {hint}")
    return counters[name]
