"""A mind as people see it: its band and its conditions, any of which the GM can end."""

from collections.abc import Iterator

from msgspec.structs import replace

from witsend.core.facts import Condition
from witsend.core.rule_set import Band
from witsend.rules.demonlord.character.madnesses import Madness
from witsend.rules.demonlord.character.mind import Mind
from witsend.rules.demonlord.character.sheet import Options, Sheet
from witsend.rules.demonlord.character.tables import FRACTURED_PERSONALITY, HOPE_AND_DESPAIR, MEMORY_LOSS, REVELATION
from witsend.rules.demonlord.insanity import short_term

STEADY = Band("Steady", 0, "Nothing has got under your skin. Play them as you first imagined them.")
UNEASY = Band("Uneasy", 1, "You sleep lightly and look twice at shadows. Let a small habit show it.")
SHAKEN = Band("Shaken", 2, "What you have seen keeps coming back. You snap, fall silent or cling to routine.")
HAUNTED = Band("Haunted", 2, "The worst has passed, but it changed you. Let your madness colour your choices.")
ON_THE_BRINK = Band("On the brink", 3, "You are barely holding together. One more shock could be too much.")
MAD = Band("Mad", 3, "The madness has you for now. Play its effect until it passes.")
DEAD = Band("Dead", 4, "The shock was more than your body could bear.")

_TIMED_EFFECTS = {
    "frightened": "1 bane on challenge rolls{in_sight}, and no fast turns.",
    "stunned": "No actions, and challenge rolls fail.",
    "dazed": "No actions.",
    "fatigued": "1 bane on challenge rolls.",
}


def band_of(sheet: Sheet, mind: Mind) -> Band:
    if mind.dead:
        return DEAD
    if mind.episode:
        return MAD
    if 4 * mind.insanity >= 3 * sheet.will:
        return ON_THE_BRINK
    if 2 * mind.insanity >= sheet.will:
        return SHAKEN
    if mind.madnesses.held:
        return HAUNTED
    return UNEASY if mind.insanity else STEADY


def conditions_of(sheet: Sheet, options: Options, mind: Mind) -> Iterator[tuple[Condition, Mind]]:
    """Each condition, with the mind as it would be without it."""
    if mind.dead:
        yield Condition("Dead", "Killed by a short-term madness."), replace(mind, dead=False)
    if episode := mind.episode:
        seconds = None if episode.ends_by_roll else episode.due
        yield Condition(episode.name, episode.effect, seconds, short_term.SOURCE), replace(mind, episode=None)
    in_sight = " (3 with the source in sight)" if options.sight_banes else ""
    for name, effect in _TIMED_EFFECTS.items():
        if seconds := getattr(mind, name):
            yield Condition(name.capitalize(), effect.format(in_sight=in_sight), seconds), replace(mind, **{name: 0})
    for held in mind.madnesses.held:
        yield Condition(held.name, _in_words(sheet, held), source="long-term madness"), mind.changing(held, stage=0)
        if held.suppressed:
            free = Condition(f"{held.name} suppressed", "The madness has no effect for now.", held.suppressed)
            yield free, mind.changing(held, suppressed=0)
    if mind.revelation:
        yield Condition(REVELATION, "1 boon against horrors and horrifying creatures."), replace(mind, revelation=False)


def _in_words(sheet: Sheet, held: Madness) -> str:
    words = [f"Stage {held.stage}.", held.effect]
    if held.acts_as == HOPE_AND_DESPAIR:
        words.append(f"Now: {'hope' if held.hopeful else 'despair'}.")
    if held.acts_as == FRACTURED_PERSONALITY:
        words.append(f"In control: {held.in_control} of {held.personalities} (1 is the true self).")
    if held.acts_as == MEMORY_LOSS and sheet.professions:
        words.append(f"Forgotten: {', '.join(sheet.professions)}.")
    if held.barred:
        words.append("No try at suppressing it until after a rest.")
    return " ".join(filter(None, words))
