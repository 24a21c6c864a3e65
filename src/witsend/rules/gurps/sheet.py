"""The parts of a GURPS character that both rule sets read."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from witsend.core.errors import InvalidInput
from witsend.core.fields import About, Declared
from witsend.rules.gurps.traits import Skill, Trait, goes_by

MAX_SCORE = 100

_TRAITS_THAT_COUNT = (
    *("Acute Vision", "Addiction", "Attentive", "Bad Temper", "Berserk", "Blindness", "Bloodlust", "Broadminded"),
    *("Chummy", "Compulsive Behavior", "Cowardice", "Cultural Adaptability", "Daredevil", "Deafness", "Empathy"),
    *(
        "Gregarious",
        "Higher Purpose",
        "Language Talent",
        "Loner",
        "Nightmares",
        "Sadism",
        "Single-Minded",
        "Xenophilia",
    ),
)


class GurpsSheet(Declared, frozen=True, kw_only=True):
    """A GURPS character."""

    trait_fields: ClassVar[Mapping[str, str]] = {
        "Fearlessness": "fearlessness={level}",
        "Fearfulness": "fearfulness={level}",
        "Unfazeable": "unfazeable=true",
        "Combat Reflexes": "combat_reflexes=true",
        "Combat Paralysis": "combat_paralysis=true",
    }
    """The traits that have a field of their own, and how to give each."""

    iq: Annotated[int, About("Intelligence", 0, MAX_SCORE, common=True, label="IQ")] = 10
    will: Annotated[int, About("Will, if it differs from IQ", 0, MAX_SCORE, common=True, follows="iq")] = 10
    per: Annotated[int, About("Perception, if it differs from IQ", 0, MAX_SCORE, follows="iq")] = 10
    ht: Annotated[int, About("Health", 0, MAX_SCORE, label="HT")] = 10
    tl: Annotated[int, About("Tech level", 0, 20, label="TL")] = 8
    fearlessness: Annotated[int, About("Levels of Fearlessness", 0, MAX_SCORE, common=True)] = 0
    fearfulness: Annotated[int, About("Levels of Fearfulness", 0, MAX_SCORE)] = 0
    unfazeable: Annotated[bool, About("Has Unfazeable")] = False
    combat_reflexes: Annotated[bool, About("Has Combat Reflexes", common=True)] = False
    combat_paralysis: Annotated[bool, About("Has Combat Paralysis")] = False
    traits: Annotated[
        tuple[Trait, ...],
        About("Other traits, as in 'Cowardice (9), Daredevil, Magery 2'", suggestions=_TRAITS_THAT_COUNT),
    ] = ()
    skills: Annotated[tuple[Skill, ...], About("Skills with their levels, as in 'Meditation 14, Theology 12'")] = ()

    def validate(self) -> None:
        for trait in self.traits:
            if field := self.field_for(trait):
                raise InvalidInput(
                    f"{trait.name} has a field of its own. Take it out of the traits, and use that: {field}."
                )

    @classmethod
    def field_for(cls, trait: Trait) -> str | None:
        """How to give a trait that does not belong under `traits`, such as 'fearlessness=2'."""
        hows = (how for name, how in cls.trait_fields.items() if goes_by(trait.name, name))
        return next((how.format(level=trait.level or 1) for how in hows), None)

    def trait(self, *names: str) -> Trait | None:
        """The first of these traits that the character has."""
        return next((trait for name in names for trait in self.traits if goes_by(trait.name, name)), None)

    def skill(self, *names: str) -> Skill | None:
        """The best of these skills that the character has."""
        known = (skill for name in names for skill in self.skills if goes_by(skill.name, name))
        return max(known, key=lambda skill: skill.level, default=None)
