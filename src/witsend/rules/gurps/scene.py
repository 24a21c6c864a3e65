"""The scene of a fright (G6), and the traits that it switches on (G4, G7)."""

from bisect import bisect_right
from typing import Annotated, Literal, Protocol

from witsend.core.events import Event
from witsend.core.facts import Modifier
from witsend.core.fields import About
from witsend.rules.gurps.sheet import GurpsSheet
from witsend.rules.gurps.traits import Trait

FreeModifier = Annotated[int, About("Any other bonus or penalty to the roll", -100, 100, common=True)]
Danger = Annotated[bool, About("There is physical danger, so Cowardice counts")]
Charging = Annotated[bool, About("Taking a needless risk, so Daredevil counts")]
SwornFoe = Annotated[bool, About("Facing a sworn foe, so Higher Purpose counts")]
Monster = Annotated[bool, About("Facing a monster, so Xenophilia counts")]

_BODY = {
    "prepared": Modifier(6, "body prepared for burial"),
    "unmarked": Modifier(2, "unmarked body"),
    "violent": Modifier(0, "violent death"),
}
_VICTIM = {
    "dependent": Modifier(-6, "victim is a Dependent"),
    "loved": Modifier(-4, "victim is a loved one"),
    "friend": Modifier(-2, "victim is a friend"),
    "acquaintance": Modifier(-1, "victim is an acquaintance"),
}
_VIEW = {"distant": Modifier(1, "seen from afar"), "remote": Modifier(3, "seen remotely")}
_SIZE = {"small": 1, "human": 0, "large": -1, "huge": -3, "vast": -6}
_LOOKS = {"disgusting": -1, "alien": -2, "impossible": -3}
_HORDES = (5, 10, 20, 50, 100)
_SEVERITY_OF_NUMBER = {"no roll": 4, 6: 4, 9: 3, 12: 2, 15: 1}


class TraitFlags(Protocol):
    """An event with the four flags of G7."""

    @property
    def danger(self) -> bool: ...
    @property
    def charging(self) -> bool: ...
    @property
    def sworn_foe(self) -> bool: ...
    @property
    def monster(self) -> bool: ...


def trait_modifiers(sheet: GurpsSheet, flags: TraitFlags, monster_implied: bool = False) -> tuple[Modifier, ...]:
    """G7, for the traits that this character has."""
    if not sheet.traits:
        return ()
    return (
        Modifier(-_strength(sheet.trait("Cowardice")) if flags.danger else 0, "Cowardice"),
        Modifier(1 if flags.charging and sheet.trait("Daredevil") else 0, "Daredevil"),
        Modifier(1 if flags.sworn_foe and sheet.trait("Higher Purpose") else 0, "Higher Purpose"),
        Modifier(_strength(sheet.trait("Xenophilia")) if flags.monster or monster_implied else 0, "Xenophilia"),
    )


def _strength(trait: Trait | None) -> int:
    """The size of the modifier that a self-control number gives (G4)."""
    return _SEVERITY_OF_NUMBER[trait.control_number] if trait else 0


class FrightScene(Event, frozen=True, kw_only=True):
    """An event that takes every circumstance of a fright."""

    modifier: FreeModifier = 0
    body: Annotated[
        Literal["prepared", "unmarked", "violent", "mutilated"] | None,
        About("A corpse: prepared for burial +6, unmarked +2, violent 0, mutilated -1 to -3", common=True),
    ] = None
    gore: Annotated[int, About("The size of the penalty for a mutilated body", 1, 3)] = 1
    victim: Annotated[
        Literal["dependent", "loved", "friend", "acquaintance"] | None,
        About("Who the victim is to the character: dependent -6, loved -4, friend -2, acquaintance -1", common=True),
    ] = None
    nonhuman: Annotated[bool, About("The body is neither human nor a beloved animal: +4")] = False
    touched: Annotated[bool, About("The character touched it, or it touched them: -1")] = False
    view: Annotated[
        Literal["distant", "remote"] | None,
        About("Distant (100 yards or more) +1, or remote (by camera or clairsentience) +3"),
    ] = None
    isolated: Annotated[bool, About("Far from any help: -1")] = False
    dark: Annotated[bool, About("In the dark, or in daylight for a night-dweller: -1", common=True)] = False
    alone: Annotated[bool, About("The character is alone: -2", common=True)] = False
    in_combat: Annotated[bool, About("In the heat of a fight: +5")] = False
    size: Annotated[
        Literal["small", "human", "large", "huge", "vast"] | None,
        About("A monster's size: small (dog) +1, human 0, large (bear to elephant) -1, huge -3, vast -6"),
    ] = None
    looks: Annotated[
        Literal["disgusting", "alien", "impossible"] | None,
        About("A monster's looks: disgusting -1, alien -2, impossible -3"),
    ] = None
    count: Annotated[int, About("How many monsters: -1 from 5, and 1 worse from each of 10, 20, 50 and 100", 0)] = 0
    experienced: Annotated[bool, About("The character has dealt with this kind of threat before: +1")] = False
    threat: Annotated[str, About("A name for the threat: +1 for each time it was faced in the past 24 hours")] = ""
    briefed: Annotated[int, About("The bonus for having been told what to expect", 0, 3)] = 0
    danger: Danger = False
    charging: Charging = False
    sworn_foe: SwornFoe = False
    monster: Monster = False

    def scene_modifiers(self, sheet: GurpsSheet, exposures: int) -> tuple[Modifier, ...]:
        """G6, G7 and the free modifier, for `Target.plus`. `exposures` is the mind's count for this threat."""
        return (
            *self._victim_modifiers(),
            Modifier(4 if self.nonhuman else 0, "not a human body"),
            Modifier(-1 if self.touched else 0, "touched"),
            *([_VIEW[self.view]] if self.view else []),
            Modifier(-1 if self.isolated else 0, "isolated"),
            Modifier(-1 if self.dark else 0, "dark"),
            Modifier(-2 if self.alone else 0, "alone"),
            Modifier(5 if self.in_combat else 0, "in combat"),
            Modifier(_SIZE[self.size] if self.size else 0, f"{self.size} monster"),
            Modifier(_LOOKS[self.looks] if self.looks else 0, f"{self.looks} looks"),
            Modifier(-bisect_right(_HORDES, self.count), f"for {self.count} monsters"),
            Modifier(1 if self.experienced else 0, "experienced"),
            Modifier(exposures, f"faced {self.threat} in the past day"),
            Modifier(self.briefed, "briefed"),
            *trait_modifiers(sheet, self, monster_implied=bool(self.size or self.looks or self.count)),
            Modifier(self.modifier, "modifier"),
        )

    def _victim_modifiers(self) -> list[Modifier]:
        modifiers = []
        if self.body in _BODY:
            modifiers.append(_BODY[self.body])
        elif self.body or self.gore > 1:
            modifiers.append(Modifier(-self.gore, "mutilated body"))
        return [*modifiers, _VICTIM[self.victim]] if self.victim else modifiers
