"""A GURPS character as any program keeps one, and what that means for the fields of our sheets."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from witsend.core.errors import InvalidInput
from witsend.core.limits import MAX_LIST_LENGTH
from witsend.core.names import folded
from witsend.core.rule_set import AnyRuleSet
from witsend.formats.characters.found import found_character
from witsend.formats.contents import FoundCharacter
from witsend.formats.files import as_name
from witsend.rules.gurps.sheet import GurpsSheet
from witsend.rules.gurps.traits import Skill, Trait, goes_by

GAME = "GURPS"
MORE_LSP = "Increased Long-Term Stability Points"
LESS_LSP = "Decreased Long-Term Stability Points"
_MORE_SP = "Increased Stability Points"
_LESS_SP = "Decreased Stability Points"

_SCORES = {"iq": "IQ", "will": "Will", "per": "Per", "ht": "HT"}
_NO_ROLL = 1
_MOST_LEVELS = 1000
_ORDINARY_DR = "Damage Resistance"
# Too many ways of writing these are in use for a list of names to find them.
_RESISTANCE = re.compile(r"(resistant|resistance|immunity|immune)\b")


class ListedModifier(Struct, frozen=True):
    text: str
    """Its name and notes."""
    level: int = 0
    free: bool = False


class ListedTrait(Struct, frozen=True):
    """A trait that is switched on, with the modifiers that are."""

    name: str
    level: int = 0
    self_control: int = 0
    """As GCS has it: 0 for a trait that takes no roll, and 1 for one that allows none."""
    notes: str = ""
    modifiers: tuple[ListedModifier, ...] = ()
    gives_dr: int = 0
    """The DR that the file has it give, under whatever name: a race's scales or stony skin."""

    @property
    def dr(self) -> int:
        return (self.level or 1) if goes_by(self.name, _ORDINARY_DR) else self.gives_dr

    @property
    def wording(self) -> str:
        """All that is written about it, since people put the same fact in the name, the notes or a modifier."""
        return folded("; ".join([self.name, self.notes, *(modifier.text for modifier in self.modifiers)]))

    @property
    def resists_stress(self) -> bool:
        return bool(_RESISTANCE.match(self.wording)) and "mental stress" in self.wording


class GurpsCharacter(Struct, frozen=True):
    name: str
    scores: Mapping[str, int]
    """By GCS's ids, with `base_sp` and `current_sp` where the sheet has a pool of Stability Points."""
    tech_level: str
    traits: Sequence[ListedTrait] | None
    """None if the file does not say, which is not the same as having none."""
    skills: Sequence[tuple[str, int]] | None
    remarks: Sequence[str] = ()

    def levels(self, name: str) -> int:
        return sum(trait.level or 1 for trait in self.traits or () if goes_by(trait.name, name))


def found_gurps_character(character: GurpsCharacter, rules: AnyRuleSet) -> FoundCharacter:
    if max(len(character.traits or ()), len(character.skills or ())) > MAX_LIST_LENGTH:
        raise InvalidInput(f"A character can have at most {MAX_LIST_LENGTH:,} traits, and as many skills.")
    if missing := [label for score, label in _SCORES.items() if score not in character.scores]:
        raise InvalidInput(
            f"It gives no {' or '.join(missing)} for {as_name(character.name)}. Save or export it again."
        )
    sheet: dict[str, object] = {field: character.scores.get(field) for field in (*_SCORES, "sanity")}
    if tech_level := re.match(r"(?:TL ?)?\(?(\d{1,2})(?: ?\+ ?(\d{1,2}))?", character.tech_level):
        sheet["tl"] = int(tech_level[1]) + int(tech_level[2] or 0)
    if character.skills is not None:
        sheet["skills"] = [Skill(as_name(name), level) for name, level in character.skills if name and level > 0]
    lacks: list[str] = []
    remarks = [*character.remarks, *_fright_check_remark(character)]
    if character.traits is not None:
        from_traits = _trait_fields(character, character.traits)
        sheet |= {field: value for field, value in from_traits.items() if value}
        lacks += [*from_traits, "base_sp"]
        sheet["traits"] = list(_other_traits(character.traits, rules.sheet_type))
        remarks += _trait_remarks(character.traits)
    stability, counters = _stability(character)
    sheet |= stability
    lacks = [field for field in lacks if field not in sheet]
    return found_character(character.name, sheet, counters, remarks, rules, lacks)


def _trait_fields(character: GurpsCharacter, traits: Sequence[ListedTrait]) -> dict[str, object]:
    levels = character.levels
    resilience = sum(trait.dr for trait in traits if "mental resilience" in trait.wording)
    resistances = [_resistance(trait) for trait in traits if trait.resists_stress]
    return {
        "fearlessness": levels("Fearlessness"),
        "fearfulness": levels("Fearfulness"),
        "cosmic_fearlessness": levels("Cosmic Fearlessness"),
        "unfazeable": bool(levels("Unfazeable")),
        "combat_reflexes": bool(levels("Combat Reflexes")),
        "combat_paralysis": bool(levels("Combat Paralysis")),
        "grounded": 2 if levels("Very Grounded") else min(levels("Grounded"), 2),
        "unhinged": levels("Unhinged"),
        "grit": levels(LESS_LSP),
        "resilience": resilience + levels("Mental Resilience"),
        "dr": sum(trait.dr for trait in traits) - resilience,
        "mind_shield": levels("Mind Shield"),
        "resistant": max(resistances, key=[3, 8, "immune"].index, default=0),
        "mythos": next((level for name, level in character.skills or () if "mythos" in folded(name)), None),
    }


def _resistance(trait: ListedTrait) -> int | str:
    return "immune" if "immun" in trait.wording else 8 if re.search(r"\b8\b", trait.wording) else 3


def _stability(character: GurpsCharacter) -> tuple[dict[str, object], dict[str, int]]:
    """The sheet fields and counters of Mad as Bones, from its attributes or, where there are none, from its traits."""
    scores, levels = character.scores, character.levels
    sheet: dict[str, object] = {}
    counters = {}
    if "base_sp" in scores:
        sheet["base_sp"] = scores["base_sp"]
        counters["sp"] = scores["current_sp"]
    elif bought := levels(_MORE_SP) - levels(_LESS_SP):
        sheet["base_sp"] = scores["iq"] + bought
    if "lsp" in scores or levels(MORE_LSP):
        counters["lsp"] = scores.get("lsp", levels(MORE_LSP) - levels(LESS_LSP))
        sheet["grit"] = max(levels(LESS_LSP), -counters["lsp"])
    return sheet, counters


def _other_traits(traits: Sequence[ListedTrait], sheet_type: type[GurpsSheet]) -> Iterator[Trait]:
    for listed in traits:
        name = listed.name
        if addictive := re.search(r"(highly|totally) addictive", listed.wording):
            name = name if addictive[0] in folded(name) else as_name(f"{name} ({addictive[0]})")
        destabilizing = next((each for each in listed.modifiers if folded(each.text).startswith("destabili")), None)
        trait = Trait(
            name,
            min(max(listed.level, 0), _MOST_LEVELS),
            "no roll" if listed.self_control == _NO_ROLL else _usual_number(listed.self_control),
            destabilizing=(destabilizing.level or 1) if destabilizing else 0,
            two_way=bool(destabilizing and (destabilizing.free or "regain" in destabilizing.text)),
        )
        counted = any(goes_by(name, points) for points in (_MORE_SP, _LESS_SP, MORE_LSP, LESS_LSP))
        if name and not (counted or listed.resists_stress or sheet_type.field_for(trait)):
            yield trait


def _usual_number(self_control: int) -> Literal[6, 9, 12, 15] | None:
    usual: tuple[Literal[6, 9, 12, 15], ...] = (6, 9, 12, 15)
    return min(usual, key=lambda number: abs(number - self_control)) if self_control else None


def _fright_check_remark(character: GurpsCharacter) -> Iterator[str]:
    levels, stored = character.levels, character.scores.get("fright_check")
    reflexes = bool(levels("Combat Reflexes")) - bool(levels("Combat Paralysis"))
    will = character.scores["will"]
    ours = will + levels("Fearlessness") - levels("Fearfulness") + 2 * reflexes
    if stored and stored != ours:
        yield (
            f"The file gives Fright Check {stored}, but Will and traits give {ours}. Rolls use Will and traits; "
            f"if the file is right, add a modifier of {stored - ours:+} to this character's fright rolls."
        )


def _trait_remarks(traits: Sequence[ListedTrait]) -> Iterator[str]:
    for trait in traits:
        name, usual = trait.name, _usual_number(trait.self_control)
        if trait.self_control not in (0, _NO_ROLL, usual):
            yield f"{name} has self-control {trait.self_control}, which was taken as {usual}, the nearest usual number."
        if goes_by(name, "Unfazeable") and "familiar horrors" in trait.wording:
            yield "Unfazeable is limited to familiar horrors, but was taken in full. Switch it off for new ones."
        if trait.dr and re.search(r"\b(partial|limited)\b", trait.wording):
            yield f"{name} is partial or limited, but was taken in full."
