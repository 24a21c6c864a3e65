"""Stability Points as the rest of the program sees them."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import ClassVar

from msgspec import structs

from witsend.core.errors import Refused
from witsend.core.events import Event, Wait
from witsend.core.facts import Condition
from witsend.core.fields import About, fields_of
from witsend.core.prices import Price
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import Band, Gauge, RuleSet
from witsend.core.steps import Steps
from witsend.core.values import parse_fraction, read_values
from witsend.rules.stability import costs, status
from witsend.rules.stability.demo import DEMO
from witsend.rules.stability.forgetting import forgetting
from witsend.rules.stability.mind import Mind, in_shock, lost_at, sp_within_reach
from witsend.rules.stability.ordeals.culture_shock import BeginCultureShock, CultureShock, EndCultureShock
from witsend.rules.stability.ordeals.exertion import Exertion
from witsend.rules.stability.ordeals.isolation import BeginIsolation, EndIsolation, Isolation
from witsend.rules.stability.ordeals.strain import BeginStrain, EndStrain, Strain
from witsend.rules.stability.ordeals.withdrawal import BeginWithdrawal, EndWithdrawal, Withdrawal
from witsend.rules.stability.points import breakdown
from witsend.rules.stability.recovery.aid import FirstAid, Meditate
from witsend.rules.stability.recovery.healing import Heal
from witsend.rules.stability.recovery.rest import Rest, Therapy
from witsend.rules.stability.sheet import AVERAGE_SANITY, LOWEST_BASE_SP, Options, Sheet
from witsend.rules.stability.shocks.attacks import AbyssStaresBack, Attack, AuraOfMadness, BreathOfTheElderOne, Mend
from witsend.rules.stability.shocks.battle import Battle
from witsend.rules.stability.shocks.direct import Lose, Spend
from witsend.rules.stability.shocks.dread import CONTEST_ROLL, DAMAGE_ROLL, Dread
from witsend.rules.stability.shocks.fear import Disturbance, Fear
from witsend.rules.stability.shocks.grip import Fugue, Push
from witsend.rules.stability.shocks.impulses import GiveIn, SelfControl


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
        *(BeginIsolation, BeginStrain, BeginCultureShock, BeginWithdrawal),
        *(EndIsolation, EndStrain, EndCultureShock, EndWithdrawal),
        *(Rest, Therapy, Meditate, FirstAid, Heal, Fugue, Mend, Wait),
    )
    counters: ClassVar[Mapping[str, About]] = {
        "sp": About("Current Stability Points", label="SP"),
        "lsp": About("Long-Term Stability Points: lasting damage, which lowers the most SP can be", label="LSP"),
    }
    milestones: ClassVar[Mapping[str, str]] = {
        "shock": "mental shock",
        "breaking": "breaking, at 0 SP or less",
        "collapse": "a collapse, with SP as far below 0 as full SP is above",
        "scarred": "a permanent scar from a collapse",
        "lost": "being lost for good",
    }
    side_milestone = "scarred"
    tallies: ClassVar[Mapping[str, str]] = {"scar_points": "Character points lost to scars"}
    monster_rolls = frozenset({CONTEST_ROLL, DAMAGE_ROLL})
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
        base_sp, by_the_book = max(LOWEST_BASE_SP, sheet.base_sp), options.shock_at == Options().shock_at
        shock_below = None if by_the_book else math.ceil(parse_fraction(options.shock_at) * base_sp)
        return structs.replace(sheet, base_sp=base_sp, shock_below=shock_below)

    def skill_of(self, sheet: Sheet, skills: tuple[str, ...]) -> int | None:
        """Empathy is an advantage, which is rolled as IQ."""
        by_iq = "IQ" in skills or ("Empathy" in skills and sheet.trait("Empathy"))
        levels = [skill.level] if (skill := sheet.skill(*skills)) else []
        return max([*levels, sheet.iq] if by_iq else levels, default=None)

    def fresh_mind(self, sheet: Sheet) -> Mind:
        return Mind(sp=sheet.base_sp + sheet.grit, lsp=-sheet.grit)

    def override(self, sheet: Sheet, mind: Mind, counters: Mapping[str, int]) -> Mind:
        lowest = lost_at(sheet)
        lsp = _within(counters, "lsp", mind.lsp, -sheet.grit, sheet.base_sp - lowest, "Only grit takes it below 0.")
        sp = _within(counters, "sp", mind.sp, lowest, sheet.base_sp - lsp, "The most is full SP less LSP.")
        # What is held back can be no more than what is missing.
        missing, hazards = sheet.base_sp - lsp - sp, []
        for hazard, held in mind.hazards:
            if missing:
                hazards.append((hazard, min(held, missing)))
                missing -= min(held, missing)
        grip_lost, battle_sp = mind.grip_lost and (sp <= 0 or "sp" not in counters), min(mind.battle_sp, missing)
        return structs.replace(mind, sp=sp, lsp=lsp, grip_lost=grip_lost, hazards=tuple(hazards), battle_sp=battle_sp)

    def after_edit(self, old: Sheet, new: Sheet, mind: Mind) -> Mind:
        """Someone lost stays lost (S6), unless it was an earlier edit that put them there."""
        if self.out_of_play(old, mind) and not mind.clipped:
            return structs.replace(mind, sp=lost_at(new), lsp=new.base_sp - lost_at(new))
        return super().after_edit(old, new, mind)

    def moved(self, sheet: Sheet, mind: Mind, counters: Mapping[str, int]) -> Mind:
        """SP that a table row gives are regained, so they bring a grip back (S12) and wait for a hazard (S25)."""
        if counters.get("sp", mind.sp) > mind.sp:
            reach = sp_within_reach(sheet, structs.replace(mind, lsp=counters.get("lsp", mind.lsp)))
            counters = {**counters, "sp": min(counters["sp"], reach)}
        after = super().moved(sheet, mind, counters)
        return structs.replace(after, grip_lost=False) if after.sp > mind.sp else after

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

    def forgetting(self, later: Collection[Event]) -> Steps:
        return forgetting(later)

    def sheet_price(self, sheet: Sheet) -> Price:
        return costs.sheet_price(sheet)


def _within(counters: Mapping[str, int], name: str, current: int, low: int, high: int, hint: str) -> int:
    """A value that the GM sets must be in range. One that they leave alone is brought into it."""
    if name not in counters:
        return max(low, min(current, high))
    if not low <= counters[name] <= high:
        raise Refused(f"{name.upper()} can be {low} to {high} for this character, not {counters[name]}. {hint}")
    return counters[name]
