"""Quick ways to steady a mind: meditation and first aid (S33, S34)."""

from typing import Annotated

from witsend.core.dice import D6
from witsend.core.errors import quoted
from witsend.core.events import Event
from witsend.core.facts import Modifier, Relieved, Target
from witsend.core.fields import About
from witsend.core.game_time import MINUTE
from witsend.core.rows.conditions import relieved
from witsend.core.steps import Chance, Elapse, Step, Steps
from witsend.rules.gurps.rolls import success_roll, time_spent
from witsend.rules.gurps.scene import FreeModifier
from witsend.rules.gurps.sheet import MAX_SCORE
from witsend.rules.gurps.traits import Skill
from witsend.rules.stability.mind import Mind, Outcome, penalty_to_roll
from witsend.rules.stability.points import breakdown
from witsend.rules.stability.points.fields import CombatZone
from witsend.rules.stability.points.regaining import LASTING_PROGRESS, Recovery
from witsend.rules.stability.sheet import Turn
from witsend.rules.stability.shocks import attacks

_MEDITATION = 2 * MINUTE
_USUAL_SKILL = "Meditation"
_HELPING_SKILLS = ("Empathy", "Leadership", "Psychology", "Esoteric Medicine")
_IN_DEPTH = 30 * MINUTE


class Meditate(Event, frozen=True, kw_only=True):
    """Two minutes and a skill roll regain 1 SP."""

    rule = "S33"
    group = "recovery"
    keeps_progress = LASTING_PROGRESS
    takes_time = True

    skill: Annotated[
        str | int,
        About("A skill on the sheet that you allow, such as Theology, or a level", common=True, picks_from="skills"),
    ] = _USUAL_SKILL
    modifier: Annotated[int, About("A bonus for a fitting place, or anything else", -100, 100, common=True)] = 0
    combat_zone: CombatZone = False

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
        return Outcome(mind, (Elapse(_MEDITATION), MeditationRoll(self, penalty_to_roll(turn, mind))))


class MeditationRoll(Chance, frozen=True):
    event: Meditate
    penalty: int = 0

    def resolve(self, turn: Turn) -> Steps:
        event = self.event
        skill = event.given_skill() or turn.sheet.skill(str(event.skill))
        if not skill:
            turn.refuse(f"{quoted(event.skill)} is not among the sheet's skills. Add it, or give its level.")
            return ()
        target = Target(skill.name, skill.level).plus(
            Modifier(event.modifier, "modifier"), Modifier(self.penalty, "low SP")
        )
        if success_roll(turn, "S33", "meditation roll", target).succeeded:
            return (Recovery("S33", sp=1, in_combat_zone=event.combat_zone),)
        return ()


class FirstAid(Event, frozen=True, kw_only=True):
    """Someone talks them down (cinematic): 1 SP back, and the conditions from a breakdown or an attack end."""

    rule = "S34"
    group = "recovery"
    keeps_progress = LASTING_PROGRESS
    takes_time = True

    skill: Annotated[
        int,
        About(
            "The helper's name, or their Empathy, Leadership, Psychology or Esoteric Medicine",
            0,
            MAX_SCORE,
            common=True,
            skills=_HELPING_SKILLS,
        ),
    ]
    time: Annotated[str, About("The time spent, from 0 for a slap (-10) to 30m (+5)", kind="duration")] = "1m"
    in_depth: Annotated[bool, About("Go on for 30 more minutes, for 1d more SP", common=True)] = False
    modifier: FreeModifier = 0

    def time_taken(self, turn: Turn, mind: Mind) -> int:
        return turn.seconds(self.time) + (_IN_DEPTH if self.in_depth else 0)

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
        return (Calmed(), Recovery("S34", sp=1), *((Elapse(_IN_DEPTH), InDepthAid()) if aid.in_depth else ()))


class Calmed(Step, frozen=True):
    """The passing conditions from a breakdown or an attack end."""

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        for source in (breakdown.SOURCE, attacks.SOURCE):
            turn.tell(Relieved(source))
            mind = relieved(mind, source)
        return Outcome(mind)


class InDepthAid(Chance, frozen=True):
    def resolve(self, turn: Turn) -> Steps:
        return (Recovery("S34", sp=turn.roll("in-depth aid SP", D6)),)
