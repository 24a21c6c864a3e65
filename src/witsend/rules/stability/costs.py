"""What stability, and the abilities that touch it, cost in character points (S43-S47)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from witsend.core.dice import parse_dice
from witsend.core.errors import InvalidInput
from witsend.core.fields import About
from witsend.core.prices import Price, Purchase
from witsend.rules.gurps.pricing import (
    SELF_CONTROL_MULTIPLIERS,
    Percentage,
    dice_as_levels,
    fright_trait_costs,
    itemised_price,
    modified_price,
    net_percent,
)
from witsend.rules.gurps.traits import SelfControlNumber
from witsend.rules.stability.mind import divided_up
from witsend.rules.stability.sheet import AVERAGE_SANITY, Sheet
from witsend.rules.stability.shocks import attacks, dread, fear
from witsend.rules.stability.shocks.impulses import WILL_MODIFIERS

_DR, _MIND_SHIELD, _HEALING, _TERROR = 5, 4, 30, 30
_FREE_DREAD = 10
_GROUNDED = {1: ("Grounded", 5, 10), 2: ("Very Grounded", 15, 12)}  # name, cost, the Will that it needs
_RESISTANT = {0: 0, 3: 10, 8: 15, "immune": 30}


def _taken(*offered: tuple[bool, str, int]) -> list[Percentage]:
    return [Percentage(name, percent) for taken, name, percent in offered if taken]


class Modified(Purchase, frozen=True, kw_only=True):
    """Anything that takes enhancements and limitations."""

    modifiers: Annotated[
        tuple[Percentage, ...], About("Any other modifiers, as in 'Hazard +50%, Melee Attack -30%'", common=True)
    ] = ()

    def own_modifiers(self) -> list[Percentage]:
        """Those that have a field of their own."""
        return []

    def all_modifiers(self) -> list[Percentage]:
        return [*self.own_modifiers(), *self.modifiers]


class Power(Modified, frozen=True, kw_only=True):
    """An ability that its owner's stability can fuel (S44)."""

    costs_sp: Annotated[int, About("SP for each use, priced as Costs Fatigue: -5% each", 0, label="Costs SP")] = 0
    costs_lsp: Annotated[int, About("LSP for each use, as Costs Hit Points: -10% each", 0, label="Costs LSP")] = 0

    def all_modifiers(self) -> list[Percentage]:
        return super().all_modifiers() + _taken(
            (self.costs_sp > 0, f"Costs {self.costs_sp} SP", -5 * self.costs_sp),
            (self.costs_lsp > 0, f"Costs {self.costs_lsp} LSP", -10 * self.costs_lsp),
        )


class HarmfulPower(Power, frozen=True, kw_only=True):
    """An ability that harms stability (S45)."""

    maddening: Annotated[bool, About("Maddening: +50%", common=True)] = False
    sanity_blasting: Annotated[bool, About("Sanity-Blasting: +300%", common=True)] = False
    always_on: Annotated[bool, About("Always On, as Terror and Dread take it: -20%")] = False

    def own_modifiers(self) -> list[Percentage]:
        return _taken(
            (self.maddening, "Maddening", 50),
            (self.sanity_blasting, "Sanity-Blasting", 300),
            (self.always_on, "Always On", -20),
        )

    def effects(self) -> dict[str, object]:
        return {"maddening": self.maddening, "sanity_blasting": self.sanity_blasting}


class StabilityAttack(HarmfulPower, frozen=True, kw_only=True):
    """An Innate Attack against stability: 10 points a die."""

    inflicts = attacks.Attack

    damage: Annotated[str | int, About("Dice, such as 3d or 1d+2", kind="dice", common=True)]
    mental_only: Annotated[bool, About("Mental Defense Only: +250%", common=True)] = False

    def validate(self) -> None:
        dice = parse_dice(self.damage)
        if not dice.plain or dice.sides != 6 or dice_as_levels(dice) <= 0:
            raise InvalidInput(f"damage: {dice} has no price. Give six-sided dice that can do harm, like 3d or 1d-2.")

    def own_modifiers(self) -> list[Percentage]:
        return super().own_modifiers() + _taken((self.mental_only, "Mental Defense Only", 250))

    def price(self) -> Price:
        dice = parse_dice(self.damage)
        return modified_price(f"Stability Attack {dice}", 10 * dice_as_levels(dice), self.all_modifiers())

    def effects(self) -> dict[str, object]:
        return super().effects() | {"damage": self.damage, "mental_only": self.mental_only}


class Terror(HarmfulPower, frozen=True, kw_only=True):
    """Terror: 30 points, and 10 for each -1 to the victim's roll."""

    inflicts = fear.Fear

    penalty: Annotated[
        int, About("The penalty to the victim's roll, with or without its sign", -100, 100, common=True)
    ] = 0

    def price(self) -> Price:
        levels = abs(self.penalty)
        return modified_price(f"Terror at {-levels}", _TERROR + 10 * levels, self.all_modifiers())

    def effects(self) -> dict[str, object]:
        return super().effects() | {"modifier": -abs(self.penalty)}


class Dread(HarmfulPower, frozen=True, kw_only=True):
    """Dread: 10 points for each level above 10, and 10 back for each below."""

    inflicts = dread.Dread

    level: Annotated[int, About("The level of Dread", 1, 500, common=True)]

    def price(self) -> Price:
        what, base = f"Dread {self.level}", 10 * (self.level - _FREE_DREAD)
        modifiers = self.all_modifiers()
        if base >= 0 or not modifiers:
            return modified_price(what, base, modifiers)
        net = net_percent(modifiers)
        points = min(0, divided_up(base * (100 - net), 100))
        reversed_net = f"Net {net:+}%, which counts the other way below level {_FREE_DREAD}: {points}"
        return Price(points, (f"{what}: {base}", *map(str, modifiers), reversed_net))

    def effects(self) -> dict[str, object]:
        return super().effects() | {"level": self.level}


class Healing(Power, frozen=True, kw_only=True):
    """Healing that works on the mind: 30 points before modifiers."""

    form: Annotated[
        Literal["psychiatric", "psychiatric-only"], About("Psychiatric +100%, or Psychiatric Only +0%", common=True)
    ] = "psychiatric"
    empathic: Annotated[bool, About("Empathic: -50%", common=True)] = False
    cure_affliction: Annotated[bool, About("Cure Affliction: +60%", common=True)] = False

    def own_modifiers(self) -> list[Percentage]:
        return _taken(
            (self.form == "psychiatric", "Psychiatric", 100),
            (self.form == "psychiatric-only", "Psychiatric Only", 0),
            (self.empathic, "Empathic", -50),
            (self.cure_affliction, "Cure Affliction", 60),
        )

    def price(self) -> Price:
        return modified_price("Healing", _HEALING, self.all_modifiers())


class Resilience(Power, frozen=True, kw_only=True):
    """Damage Resistance with Mental Resilience: 5 points a level, +100%."""

    level: Annotated[int, About("Levels of Damage Resistance", 1, common=True)]

    def own_modifiers(self) -> list[Percentage]:
        return [Percentage("Mental Resilience", 100)]

    def price(self) -> Price:
        return modified_price(f"Damage Resistance {self.level}", _DR * self.level, self.all_modifiers())


class Ability(Power, frozen=True, kw_only=True):
    """Any other ability, from its base cost."""

    points: Annotated[int, About("The base cost", 0, common=True)]

    def price(self) -> Price:
        return modified_price("Base cost", self.points, self.all_modifiers())


class Disadvantage(Modified, frozen=True, kw_only=True):
    """A mental disadvantage, with its self-control number and Destabilizing."""

    points: Annotated[int, About("The listed cost, with or without its sign", common=True)]
    self_control: Annotated[SelfControlNumber | None, About("Its self-control number, if not 12", common=True)] = None
    will: Annotated[
        Literal[5, 0, -5, -10, -15] | None, About("In place of a number, the modifier to Will (will_self_control)")
    ] = None
    destabilizing: Annotated[int, About("Levels of Destabilizing: +20% each", 0, 100, common=True)] = 0
    two_way: Annotated[bool, About("The form of Destabilizing that also helps on giving in: +0%")] = False

    def validate(self) -> None:
        if self.self_control and self.will is not None:
            raise InvalidInput("Give a self-control number or a modifier to Will, not both.")

    def own_modifiers(self) -> list[Percentage]:
        percent = 0 if self.two_way else 20 * self.destabilizing
        return _taken((self.destabilizing > 0, f"Destabilizing {self.destabilizing}", percent))

    def price(self) -> Price:
        by_will = (number for number, modifier in WILL_MODIFIERS.items() if modifier == self.will)
        multiplier = SELF_CONTROL_MULTIPLIERS[self.self_control or next(by_will, 12)]
        listed = -abs(self.points)
        what = f"{listed} times {float(multiplier):g} for self-control"
        return modified_price(what, listed * multiplier, self.all_modifiers())


def sheet_price(sheet: Sheet) -> Price:
    attribute, score = ("IQ", sheet.iq) if sheet.sanity is None else ("Sanity", sheet.sanity)
    grounded, grounded_cost, _ = _GROUNDED.get(sheet.grounded, ("Grounded", 0, 0))
    costs = {
        f"Sanity {score}": 0 if sheet.sanity is None else 10 * (score - AVERAGE_SANITY),
        f"SP {sheet.base_sp}, from {attribute} {score}": 2 * (sheet.base_sp - score),
        f"Grit {sheet.grit}": 2 * sheet.grit,
        grounded: grounded_cost,
        f"Unhinged {sheet.unhinged}": -5 * sheet.unhinged,
        f"Resistant to Mental Stress ({sheet.resistant})": _RESISTANT[sheet.resistant],
        f"DR {sheet.resilience} with Mental Resilience": Resilience(level=sheet.resilience).price().points,
        f"DR {sheet.dr}": _DR * sheet.dr,
        f"Mind Shield {sheet.mind_shield}": _MIND_SHIELD * sheet.mind_shield,
    }
    return itemised_price(costs | fright_trait_costs(sheet), _warnings(sheet, attribute, score))


def _warnings(sheet: Sheet, attribute: str, score: int) -> Iterator[str]:
    if sheet.base_sp > 20:
        yield "SP above 20 need the GM's leave."
    if sheet.base_sp < score - 4:
        yield f"SP more than 4 below {attribute} need the GM's leave."
    if 10 * abs(sheet.base_sp - sheet.will) > 3 * sheet.will:
        yield "In a realistic campaign, SP stay within 30% of Will."
    if 20 * sheet.grit > 3 * (sheet.iq + sheet.will):
        yield "Grit should be at most 30% of the average of IQ and Will."
    if sheet.grounded:
        name, _, will_needed = _GROUNDED[sheet.grounded]
        if sheet.will < will_needed:
            yield f"{name} needs Will {will_needed}."
