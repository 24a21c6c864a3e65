"""Reading the .gca5 files of GURPS Character Assistant 5."""

import re
from xml.etree.ElementTree import Element

from witsend.core.errors import InvalidInput
from witsend.core.names import folded
from witsend.formats.characters import fitted
from witsend.formats.documents import xml_value
from witsend.formats.gurps import GurpsCharacter, ListedModifier, ListedTrait

_SCORES = {"iq": "iq", "will": "will", "perception": "per", "ht": "ht", "fright check": "fright_check"}
_TRAIT_LISTS = ("advantages", "perks", "disadvantages", "quirks", "features")


def read_character(character: Element, unnamed: str) -> GurpsCharacter:
    # An attribute's `level` is only what was bought.
    attributes = {folded(_name(each)): xml_value(each, "score") for each in _listed(character, "attributes")}
    if "iq" not in attributes:
        raise InvalidInput("A character in it has no IQ. Open it in GCA and save it again.")
    return GurpsCharacter(
        xml_value(character, "name").text() or unnamed,
        {score: attributes[name].whole() for name, score in _SCORES.items() if name in attributes},
        (attributes.get("tech level") or xml_value(character, "campaign/basetl")).text(),
        [_trait(trait) for kind in _TRAIT_LISTS for trait in _listed(character, kind)],
        [(_name(skill), xml_value(skill, "level").whole(0)) for skill in _listed(character, "skills")],
    )


def _listed(character: Element, kind: str) -> list[Element]:
    return character.findall(f"traits/{kind}/trait")


def _name(trait: Element) -> str:
    name, extension = xml_value(trait, "name").text(), xml_value(trait, "nameext").text()
    return f"{name} ({extension})" if extension else name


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
    level = xml_value(trait, "level").whole(0)
    # GCA gives level 1 to traits that have no levels, too.
    return ListedTrait(fitted(_name(trait)), level if level > 1 else 0, self_control, modifiers=tuple(modifiers))
