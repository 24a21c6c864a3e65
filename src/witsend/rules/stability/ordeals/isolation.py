"""Time without company (S20)."""

from typing import Annotated, Self

from msgspec import structs

from witsend.core.facts import Modifier, Target
from witsend.core.fields import About
from witsend.core.game_time import DAY, HOUR
from witsend.core.ordeals import Ordeal, begin_and_end
from witsend.core.steps import Steps
from witsend.rules.stability.mind import Mind, penalty_to_roll
from witsend.rules.stability.points.losing import blow
from witsend.rules.stability.points.resisting import Resist, ResistedSpan, ResistRoll, resists, shrugs_off
from witsend.rules.stability.sheet import Turn

_INNER_LIFE = ("Dreaming", "Meditation")


class Isolation(ResistedSpan, Ordeal, frozen=True, kw_only=True):
    """Time without company: resist every 24 hours, or lose 1 SP."""

    rule = "S20"

    modifier: Annotated[int, About("From +4 with distractions to -10 for utter boredom", -10, 4, common=True)] = 0

    def period(self, turn: Turn, mind: Mind) -> int:
        sheet = turn.sheet.without(mind.suppressed_traits)
        if sheet.trait("Gregarious"):
            return 6 * HOUR
        return 12 * HOUR if sheet.trait("Chummy") else DAY

    def rolls(self) -> Steps:
        return (Resist((IsolationRoll(self),)),)

    def spares(self, turn: Turn, mind: Mind) -> bool:
        if turn.sheet.without(mind.suppressed_traits).trait("Loner"):
            turn.note("S20", "A Loner does not mind being alone.")
            return True
        return shrugs_off(turn)


class IsolationRoll(ResistRoll, frozen=True):
    event: Isolation
    penalty: int = 0
    """For low SP, which hinders a skill that stands in for Will (S11)."""

    def for_mind(self, turn: Turn, mind: Mind) -> Self:
        roll = super().for_mind(turn, mind)
        return structs.replace(roll, penalty=penalty_to_roll(turn, mind)) if turn.sheet.skill(*_INNER_LIFE) else roll

    def resolve(self, turn: Turn) -> Steps:
        target = self.target(turn, self.event)
        if skill := turn.sheet.skill(*_INNER_LIFE):
            unbored = structs.replace(self.event, modifier=max(0, self.event.modifier))
            by_skill = self.target(turn, unbored, Target(skill.name, skill.level)).plus(
                Modifier(self.penalty, "low SP")
            )
            target = max(target, by_skill, key=lambda option: option.total)
        return () if resists(turn, "S20", "isolation roll", target) else blow(turn, 1)


BeginIsolation, EndIsolation = begin_and_end(Isolation)
