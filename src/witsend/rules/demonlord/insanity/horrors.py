"""Facing horrors (D3) and horrifying creatures (D4)."""

from bisect import bisect_right
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from witsend.core.dice import D3, D6, Dice
from witsend.core.facts import Modifier
from witsend.core.fields import About
from witsend.core.names import folded
from witsend.core.steps import Outcome
from witsend.rules.demonlord.character.mind import Mind
from witsend.rules.demonlord.character.sheet import Turn
from witsend.rules.demonlord.character.tables import REVELATION
from witsend.rules.demonlord.insanity.challenges import ChallengeEvent, WillRoll, challenge
from witsend.rules.demonlord.insanity.gaining import ONE, gain

CROWD = 4


class Intensity(Struct, frozen=True):
    boons: int
    insanity: Dice
    lowest_difficulty: int


INTENSITIES = {
    "minor": Intensity(1, ONE, 0),
    "moderate": Intensity(0, ONE, 5),
    "major": Intensity(0, D3, 25),
    "severe": Intensity(-1, D3, 100),
    "extreme": Intensity(-2, D6, 500),
}


class Horror(ChallengeEvent, frozen=True, kw_only=True):
    """Face something dreadful: a Will challenge, or gain Insanity."""

    rule = "D3"
    common = True

    intensity: Annotated[
        Literal["minor", "moderate", "major", "severe", "extreme"],
        About("From minor (a mangled corpse) through major (burial alive) to extreme (the Demon Lord)", common=True),
    ] = "moderate"

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        return _face_intensity(turn, mind, self, self.intensity)


class Creatures(ChallengeEvent, frozen=True, kw_only=True):
    """See horrifying creatures: one Will challenge for them all, or gain Insanity."""

    rule = "D4"
    common = True

    difficulty: Annotated[int, About("The highest Difficulty among them", 0, common=True)] = 1
    count: Annotated[int, About("How many there are; four or more are worse", 1, common=True)] = 1
    threat: Annotated[str, About("A name for them; a character rolls for it only once between rests")] = ""

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if threat := folded(self.threat):
            if threat in mind.threats:
                turn.note("D4", f"They have faced {self.threat} since their last rest, and need not roll again.")
                return Outcome(mind)
            mind = replace(mind, threats=tuple(sorted((*mind.threats, threat))))
        crowd = self.count >= CROWD
        if turn.options.core_horrifying:
            insanity = D3 if self.circumstances.is_under(mind, "frightened") else ONE
            return _face(turn, mind, self, insanity, Modifier(-1 if crowd else 0, "four or more creatures"))
        names = list(INTENSITIES)
        row = bisect_right([intensity.lowest_difficulty for intensity in INTENSITIES.values()], self.difficulty) - 1
        name = names[min(row + 1, len(names) - 1) if crowd else row]
        raised = f", and four or more creatures make it {name}" if name != names[row] else ""
        turn.remind_gm("D4", f"Difficulty {self.difficulty} is {names[row]}{raised}.")
        return _face_intensity(turn, mind, self, name)


def _face_intensity(turn: Turn, mind: Mind, event: ChallengeEvent, name: str) -> Outcome[Mind]:
    intensity = INTENSITIES[name]
    return _face(turn, mind, event, intensity.insanity, Modifier(intensity.boons, f"{name} intensity"))


def _face(turn: Turn, mind: Mind, event: ChallengeEvent, insanity: Dice, boons: Modifier) -> Outcome[Mind]:
    roll = WillRoll(event.rule, "against Insanity", failure=(gain(event.rule, insanity, event.circumstances),))
    revelation = Modifier(1 if mind.revelation else 0, REVELATION)
    return challenge(turn, mind, event.circumstances, roll, boons, revelation, *mind.boons_to_resist())
