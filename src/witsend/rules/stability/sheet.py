"""A character under Stability Points, and the campaign's options."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self

from msgspec import structs

from witsend.core.errors import InvalidInput
from witsend.core.fields import About, Declared
from witsend.core.game_time import MINUTE, parse_duration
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
    shock_below: int | None = None
    """Where the option shock_at puts mental shock. It is here because a mind's band is read without the options."""

    @property
    def immune(self) -> bool:
        return self.resistant == "immune"

    def disadvantages_by_name(self) -> list[str]:
        """All that `without` can take away."""
        own_fields = {
            "Fearfulness": self.fearfulness,
            "Combat Paralysis": self.combat_paralysis,
            "Unhinged": self.unhinged,
        }
        return [*(trait.name for trait in self.traits), *(name for name, held in own_fields.items() if held)]

    def without(self, names: tuple[str, ...]) -> Self:
        """The sheet as it counts while these disadvantages are suppressed (S35)."""
        if not names:
            return self
        return structs.replace(
            self,
            traits=tuple(trait for trait in self.traits if trait.name not in names),
            fearfulness=0 if "Fearfulness" in names else self.fearfulness,
            unhinged=0 if "Unhinged" in names else self.unhinged,
            combat_paralysis=self.combat_paralysis and "Combat Paralysis" not in names,
        )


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

    shock_at: Annotated[str, About("Mental shock begins below this share of full SP (S10)", kind="fraction")] = "1/3"
    margin_per_point: Annotated[int, About("A failed roll costs 1 SP for this much of its margin (S15)", 1, 20)] = 3
    fails_on: Annotated[int, About("A resist roll of this or more always fails (S8)", 5, 18)] = 14
    rest_period: Annotated[str, About("The rest that returns 1 SP to someone above 0 (S30)", kind="duration")] = "10m"
    lsp_period: Annotated[
        str, About("The rest that gives a roll to shed LSP (S31)", kind="duration", label="LSP period")
    ] = "24h"

    def validate(self) -> None:
        for what, period in (("rest period", self.rest_period), ("LSP period", self.lsp_period)):
            if parse_duration(period, round_length=1) < MINUTE:
                raise InvalidInput(f"The {what} must be a minute or more, not {period}.")


Turn = AnyTurn[Sheet, Options]
