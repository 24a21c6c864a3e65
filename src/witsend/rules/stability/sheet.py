"""A character under Stability Points, and the campaign's options."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from witsend.core.fields import About, Declared
from witsend.core.turn import Turn as AnyTurn
from witsend.rules.gurps.sheet import MAX_SCORE, GurpsSheet

LOWEST_BASE_SP = 3
AVERAGE_SANITY = 10


class Sheet(GurpsSheet, frozen=True, kw_only=True):
    """A GURPS character with Stability Points."""

    trait_fields: ClassVar[Mapping[str, str]] = {
        **GurpsSheet.trait_fields,
        "Grounded": "grounded={level}",
        "Very Grounded": "grounded=2",
        "Unhinged": "unhinged={level}",
        "Mental Resilience": "resilience={level}",
        "Resistant to Mental Stress": "resistant=3, 8 or immune",
        "Resistant (Mental Stress)": "resistant=3, 8 or immune",
        "Immunity to Mental Stress": "resistant=immune",
        "Damage Resistance": "dr={level}",
        "Mind Shield": "mind_shield={level}",
    }

    base_sp: Annotated[
        int, About("Full Stability Points, if they differ from IQ", 0, MAX_SCORE, follows="iq", label="Base SP")
    ] = 10
    grit: Annotated[int, About("Levels of negative LSP bought with points", 0, MAX_SCORE)] = 0
    grounded: Annotated[int, About("1 for Grounded, 2 for Very Grounded", 0, 2)] = 0
    unhinged: Annotated[int, About("Levels of Unhinged", 0, 3)] = 0
    resilience: Annotated[int, About("Damage Resistance with Mental Resilience", 0)] = 0
    resistant: Annotated[Literal[0, 3, 8, "immune"], About("The bonus from Resistant to Mental Stress")] = 0
    dr: Annotated[int, About("Ordinary Damage Resistance, which stops only attacks", 0, label="DR")] = 0
    mind_shield: Annotated[int, About("Levels of Mind Shield", 0, MAX_SCORE)] = 0
    sanity: Annotated[
        int | None, About("The Sanity attribute, 10 unless given; only with the option sanity_attribute", 0, MAX_SCORE)
    ] = None

    @property
    def immune(self) -> bool:
        return self.resistant == "immune"


class Options(Declared, frozen=True, kw_only=True):
    """Variants of the Stability Points rules."""

    free_restraint: Annotated[bool, About("A successful self-control roll costs no SP (S17)")] = False
    harsh_penalties: Annotated[bool, About("The low-SP penalty is -1 for each point below full SP (S36)")] = False
    sanity_attribute: Annotated[bool, About("A Sanity attribute sets SP and is rolled in place of Will (S37)")] = False
    will_self_control: Annotated[bool, About("Self-control is a resist roll against Will (S38)")] = False
    combat_stress: Annotated[
        Literal["off", "zone", "slow"],
        About("SP lost in battle do not return in a combat zone, or return slowly (S39)"),
    ] = "off"
    veterans: Annotated[
        Literal["off", "reduce", "roll"],
        About("Combat Reflexes takes 1 off the cost of a battle, or allows a roll to avoid it (S40)"),
    ] = "off"
    battle_lovers: Annotated[bool, About("With Bad Temper, Bloodlust or the like, a battle is giving in (S41)")] = False
    compulsions: Annotated[bool, About("Compulsive Behaviors soothe, and cost double to hold back (S42)")] = False


Turn = AnyTurn[Sheet, Options]
