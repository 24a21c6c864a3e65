"""A mind as people see it. Players can be shown the band and the names of conditions, so those say nothing exact."""

from collections.abc import Iterator

from msgspec.structs import replace

from witsend.core.facts import Condition
from witsend.core.rule_set import Band
from witsend.rules.bonds.character.mind import (
    ADAPTABLE,
    DISORDER,
    Mind,
    Source,
    charisma,
    is_adapted,
    listed_disorders,
    power,
    starting_san,
    unnatural_skill,
)
from witsend.rules.bonds.character.sheet import Sheet

_STEADY = Band("Steady", 0, "You can still leave the work at the door. Be who you were before it began.")
_STRAINED = Band("Strained", 1, "Some of it follows you home. You go quiet at dinner, and wake before dawn.")
_WORN = Band("Worn", 2, "Ordinary life feels like an act. Let those close to you see that something is wrong.")
_UNRAVELLING = Band("Unravelling", 3, "Little holds you to the world now. Decide what you will not let go of.")
_LOST = Band("Lost", 4, "Nothing is left to hold on to. Agree with the GM how this story ends.")

_LOW_WP = 2


def band_of(sheet: Sheet, mind: Mind) -> Band:
    """By quarters of starting SAN. It never looks at the Breaking Point, which it would give away."""
    if mind.san <= 0:
        return _LOST
    quarters, full = 4 * mind.san, starting_san(sheet)
    if quarters > 3 * full:
        return _STEADY
    if quarters > 2 * full:
        return _STRAINED
    return _WORN if quarters > full else _UNRAVELLING


def conditions_of(sheet: Sheet, mind: Mind) -> Iterator[tuple[Condition, Mind | None]]:
    """Each condition, with the mind as it would be without it, or None if the GM cannot simply end it."""
    if mind.san <= 0:
        yield Condition("lost", "no event changes them"), None
        return
    if mind.wp <= 0:
        yield Condition("no willpower", "every SAN roll fails without dice"), None
    elif mind.wp <= _LOW_WP:
        yield Condition("low willpower", "-20 to actions, though not to SAN rolls"), None
    if mind.restless:
        yield Condition("restless", "the next sleep regains WP only after a SAN roll"), replace(mind, restless=False)
    for disorder in listed_disorders(sheet, mind):
        without = replace(mind, in_remission=(*mind.in_remission, disorder))
        yield Condition(disorder, "a disorder that stress can set off", source=DISORDER), without
    for source in ADAPTABLE:
        if is_adapted(sheet, mind, source):
            yield _adaptation(sheet, mind, source)
    if mind.unnatural_gained:
        effect = f"the Unnatural skill is now {unnatural_skill(sheet, mind)}"
        yield Condition("insight", effect), replace(mind, unnatural_gained=0)


def _adaptation(sheet: Sheet, mind: Mind, source: Source) -> tuple[Condition, Mind | None]:
    if source == "violence":
        cost, without = f"CHA is {charisma(sheet, mind)}", replace(mind, cha_lost=0)
    else:
        cost, without = f"POW is {power(sheet, mind)}", replace(mind, pow_lost=0)
    condition = Condition(f"adapted to {source}", f"SAN rolls against it succeed; {cost}")
    return condition, None if is_adapted(sheet, without, source) else without.with_marks(source, 0)
