"""Reading the .gca5 files of GURPS Character Assistant 5."""

import re
from xml.etree.ElementTree import Element

from witsend.core.names import folded
from witsend.formats.characters.gurps import GurpsCharacter, ListedModifier, ListedTrait
from witsend.formats.documents import xml_value
from witsend.formats.files import as_name

_SCORES = {"iq": "iq", "will": "will", "perception": "per", "ht": "ht", "fright check": "fright_check"}
_TRAIT_LISTS = ("advantages", "perks", "disadvantages", "quirks", "features")
_DR_BONUSES = (("me", "dr"), ("dr", ""))
"""The target and tag of a bonus to DR: the trait's own as armor, or the attribute."""


def read_character(character: Element, unnamed: str) -> GurpsCharacter:
    # An attribute's `level` is only what was bought.
    attributes = {folded(_name(each)): xml_value(each, "score") for each in _listed(character, "attributes")}
    return GurpsCharacter(
        xml_value(character, "name").text() or unnamed,
        {score: attributes[name].whole() for name, score in _SCORES.items() if name in attributes},
        (attributes.get("tech level") or xml_value(character, "campaign/basetl")).text(),
        [_trait(trait) for kind in _TRAIT_LISTS for trait in _listed(character, kind)],
        [(_name(skill), xml_value(skill, "level").whole(0)) for skill in _listed(character, "skills")],
    )


def _listed(character: Element, kind: str) -> list[Element]:
    return character.findall(f"traits/{kind}/trait")


def _name(trait: Element, level_name: str = "") -> str:
    name = xml_value(trait, "name").text()
    details = "; ".join(filter(None, (level_name, xml_value(trait, "nameext").text())))
    return f"{name} ({details})" if details else name


def _trait(trait: Element) -> ListedTrait:
    self_control, modifiers = 0, []
    for modifier in trait.iterfind("modifiers/modifier"):
        wording = f"{xml_value(modifier, 'shortname').text()} {_name(modifier)}".strip()
        if folded(xml_value(modifier, "group").text()) == "self control":
            number = re.search(r"\d{1,2}", wording, re.ASCII)
            self_control = int(number[0]) if number else 1
        else:
            free = not re.search("[1-9]", xml_value(modifier, "value").text() or "1")
            modifiers.append(ListedModifier(wording, xml_value(modifier, "level").whole(0), free))
    level, level_name = xml_value(trait, "level").whole(0), _level_name(trait)
    return ListedTrait(
        as_name(_name(trait, level_name)),
        0 if level_name or level == 1 else level,  # GCA gives level 1 to traits that have no levels, too
        self_control,
        modifiers=tuple(modifiers),
        gives_dr=_dr_given(trait),
    )


def _level_name(trait: Element) -> str:
    """The word for the trait's level, such as Wealth's 'Struggling'. Empty if it has none, or only a number."""
    listed = [name.strip(' "') for name in xml_value(trait, "calcs/levelnames").text().split(",")]
    from_level_1 = listed[1:] if listed[0].startswith("[") else listed  # one in brackets is level 0
    level = xml_value(trait, "level").whole(0)
    name = from_level_1[level - 1] if 0 < level <= len(from_level_1) else ""
    return name if any(map(str.isalpha, name)) else ""


def _dr_given(trait: Element) -> int:
    return sum(
        xml_value(bonus, "value").whole(0)
        for bonus in trait.iterfind("bonuses/bonus")
        if (folded(xml_value(bonus, "targetname").text()), folded(xml_value(bonus, "targettag").text())) in _DR_BONUSES
    )
