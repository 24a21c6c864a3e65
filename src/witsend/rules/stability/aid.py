"""Quick ways to steady a mind: meditation and first aid (S33, S34)."""

from typing import Annotated

from witsend.core.dice import D6
from witsend.core.errors import quoted
from witsend.core.events import Event
from witsend.core.facts import Modifier, Relieved, Target
from witsend.core.fields import About
from witsend.core.game_time import MINUTE
from witsend.core.steps import Chance, Elapse, Steps
from witsend.rules.gurps.rolls import success_roll, time_spent
from witsend.rules.gurps.scene import FreeModifier
from witsend.rules.gurps.sheet import MAX_SCORE
from witsend.rules.gurps.traits import Skill
from witsend.rules.stability import attacks, breakdown
from witsend.rules.stability.mind import Mind, Outcome
from witsend.rules.stability.recovery import LASTING_PROGRESS, Recovery
from witsend.rules.stability.sheet import Turn

_MEDITATION = 2 * MINUTE
_USUAL_SKILL = "Meditation"
_IN_DEPTH = 30 * MINUTE


class Meditate(Event, frozen=True, kw_only=True):
    """Two minutes and a skill roll regain 1 SP."""

    rule = "S33"
    group = "recovery"
    keeps_progress = LASTING_PROGRESS
    takes_time = True

    skill: Annotated[
        str | int, About("A skill on the sheet that you allow, such as Theology, or a level", common=True)
    ] = _USUAL_SKILL
    modifier: Annotated[int, About("A bonus for a fitting place, or anything else", -100, 100, common=True)] = 0

    def validate(self) -> None:
        self.given_skill()

    def given_skill(self) -> Skill | None:
        """From '12' or 'Theology 12'. A name alone is for the sheet to answer."""
        text = str(self.skill)
        if not text[-1:].isdigit():
            return None
        return Skill.parse(f"{_USUAL_SKILL} {text}" if text.isdigit() else text)

    def time_taken(self, turn: Turn, mind: Mind) -> int:
        return _MEDITATION

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (Elapse(_MEDITATION), MeditationRoll(self)))


class MeditationRoll(Chance, frozen=True):
    event: Meditate

    def resolve(self, turn: Turn) -> Steps:
        event = self.event
        skill = event.given_skill() or turn.sheet.skill(str(event.skill))
        if not skill:
            turn.refuse(f"{quoted(event.skill)} is not among the sheet's skills. Add it, or give its level as skill.")
            return ()
        target = Target(skill.name, skill.level).plus(Modifier(event.modifier, "modifier"))
        return (Recovery("S33", sp=1),) if success_roll(turn, "S33", "meditation roll", target).succeeded else ()


class FirstAid(Event, frozen=True, kw_only=True):
    """Someone talks them down (cinematic): 1 SP back, and the conditions from a breakdown or an attack end."""

    rule = "S34"
    group = "recovery"
    keeps_progress = LASTING_PROGRESS
    takes_time = True

    skill: Annotated[
        int, About("The helper's Empathy, Leadership, Psychology or Esoteric Medicine", 0, MAX_SCORE, common=True)
    ]
    time: Annotated[str, About("The time spent, from 0 for a slap (-10) to 30m (+5)", kind="duration")] = "1m"
    in_depth: Annotated[bool, About("Go on for 30 more minutes, for 1d more SP", common=True)] = False
    modifier: FreeModifier = 0

    def time_taken(self, turn: Turn, mind: Mind) -> int:
        return turn.seconds(self.time) + self.in_depth * _IN_DEPTH

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (Elapse(turn.seconds(self.time)), FirstAidRoll(self)))


class FirstAidRoll(Chance, frozen=True):
    event: FirstAid

    def resolve(self, turn: Turn) -> Steps:
        aid = self.event
        target = Target("the helper's skill", aid.skill).plus(
            time_spent(turn.seconds(aid.time), usual=MINUTE), Modifier(aid.modifier, "modifier")
        )
        if not success_roll(turn, "S34", "first aid roll", target).succeeded:
            return (Elapse(_IN_DEPTH),) if aid.in_depth else ()
        turn.tell(Relieved(breakdown.SOURCE))
        turn.tell(Relieved(attacks.SOURCE))
        return (Recovery("S34", sp=1), *((Elapse(_IN_DEPTH), InDepthAid()) if aid.in_depth else ()))


class InDepthAid(Chance, frozen=True):
    def resolve(self, turn: Turn) -> Steps:
        return (Recovery("S34", sp=turn.roll("in-depth aid SP", D6)),)
