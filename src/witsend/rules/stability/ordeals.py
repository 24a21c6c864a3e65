"""Stress that goes on for hours or months: isolation, exertion, strain and culture shock (S20-S23)."""

from typing import Annotated, Literal

from msgspec import structs

from witsend.core.facts import Modifier, Target
from witsend.core.fields import About
from witsend.core.game_time import DAY, HOUR, WEEK
from witsend.core.ordeals import Ordeal, begin_and_end
from witsend.core.steps import Chance, Elapse, Step, Steps
from witsend.rules.stability.harm import Loss, blow
from witsend.rules.stability.mind import Mind, Outcome, lessened_by_grounded
from witsend.rules.stability.recovery import Recovery
from witsend.rules.stability.resisting import LongTrial, resist_roll, resist_target, resists, shrugs_off
from witsend.rules.stability.sheet import Sheet, Turn

_DISTANCES = {"similar": 0, "jarring": -2, "vast": -4, "alien": -6}
_SP_TO_STUDY_WELL = 12


class Isolation(LongTrial, Ordeal, frozen=True, kw_only=True):
    """Time without company: resist every 24 hours, or lose 1 SP."""

    rule = "S20"

    modifier: Annotated[int, About("From +4 with distractions to -10 for utter boredom", -10, 4, common=True)] = 0

    def period(self, turn: Turn, mind: Mind) -> int:
        if turn.sheet.trait("Gregarious"):
            return 6 * HOUR
        return 12 * HOUR if turn.sheet.trait("Chummy") else DAY

    def rolls(self) -> Steps:
        return (IsolationRoll(self),)

    def spares(self, turn: Turn, mind: Mind) -> bool:
        if turn.sheet.trait("Loner"):
            turn.note("S20", "A Loner does not mind being alone.")
            return True
        return shrugs_off(turn)


class IsolationRoll(Chance, frozen=True):
    event: Isolation

    def resolve(self, turn: Turn) -> Steps:
        target = resist_target(turn.sheet, self.event)
        if skill := turn.sheet.skill("Dreaming", "Meditation"):
            unbored = structs.replace(self.event, modifier=max(0, self.event.modifier))
            by_skill = resist_target(turn.sheet, unbored, Target(skill.name, skill.level))
            target = max(target, by_skill, key=lambda option: option.total)
        return () if resists(turn, "S20", "isolation roll", target) else blow(turn, 1)


class Exertion(LongTrial, frozen=True, kw_only=True):
    """Unbroken mental focus: 1 SP or more every (Will + 2) hours."""

    rule = "S21"
    group = "ordeal"

    hard: Annotated[bool, About("Using a Hard or Very Hard skill: +1", common=True)] = False
    daunting: Annotated[bool, About("Working at -10 or worse: +1")] = False
    hasty: Annotated[bool, About("Taking -5 or worse for haste: +1")] = False
    intensive: Annotated[bool, About("Intensive Training: +1")] = False
    hazardous: Annotated[bool, About("Using a non-combat skill while in danger: +1")] = False
    resist: Annotated[bool, About("Allow a resist roll to lessen each blow", common=True)] = False
    obsessed: Annotated[bool, About("The task is their Obsession: +3 to resist")] = False

    @property
    def toll(self) -> int:
        return 1 + [self.hard, self.daunting, self.hasty, self.intensive, self.hazardous].count(True)

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if self._spares(turn):
            outcome = Outcome(mind, (Elapse(self.time_taken(turn, mind)),))
        else:
            outcome = self.each_period(turn, mind, (turn.sheet.will + 2) * HOUR, ExertionToll(self))
        return Outcome(outcome.mind, (*outcome.then, StudyPenalty())) if self.intensive else outcome

    def _spares(self, turn: Turn) -> bool:
        if self.resist:
            return shrugs_off(turn)
        stopped = self.toll <= turn.sheet.resilience
        if stopped:
            turn.note("S4", "Mental Resilience stops all of this stress.")
        return stopped


class ExertionToll(Chance, frozen=True):
    event: Exertion

    def resolve(self, turn: Turn) -> Steps:
        event, sheet = self.event, turn.sheet
        if event.resist:
            target = resist_target(sheet, event).plus(
                Modifier(3 * bool(sheet.trait("Single-Minded")), "Single-Minded"),
                Modifier(int(bool(sheet.trait("Attentive"))), "Attentive"),
                Modifier(3 * event.obsessed, "Obsession"),
            )
            roll = resist_roll(turn, "S21", "exertion roll", target)
            if roll.succeeded:
                spared = 1 + roll.margin // 3
                return blow(turn, max(0, event.toll - spared), f"{event.toll}, less {spared} for the success")
        return blow(turn, event.toll)


class StudyPenalty(Step, frozen=True):
    def run(self, turn: Turn, mind: Mind) -> Outcome:
        penalty = lessened_by_grounded(turn.sheet, mind.sp - _SP_TO_STUDY_WELL)
        turn.note("S21", f"Study penalty for Intensive Training: {penalty or 'none'}.")
        return Outcome(mind)


class Strain(LongTrial, Ordeal, frozen=True, kw_only=True):
    """Stress with no let-up, such as a siege: resist every 24 hours, or gain 1 LSP."""

    rule = "S22"

    def period(self, turn: Turn, mind: Mind) -> int:
        return DAY

    def rolls(self) -> Steps:
        return (StrainRoll(self),)

    def spares(self, turn: Turn, mind: Mind) -> bool:
        return shrugs_off(turn)


class StrainRoll(Chance, frozen=True):
    event: Strain

    def resolve(self, turn: Turn) -> Steps:
        resisted = resists(turn, "S22", "strain roll", resist_target(turn.sheet, self.event))
        return () if resisted else (Loss("S22", lsp=1),)


class CultureShock(LongTrial, Ordeal, frozen=True, kw_only=True):
    """Living in a strange culture or another age: 1 LSP a week."""

    rule = "S23"

    assimilating: Annotated[bool, About("Trying to fit in: roll to avoid it, and to shed LSP", common=True)] = False
    distance: Annotated[
        Literal["similar", "jarring", "vast", "alien"],
        About("How strange the culture is: similar 0, jarring -2, vast -4, alien -6", common=True),
    ] = "similar"
    tl: Annotated[
        int | None, About("The tech level there: -2 for each above their own, -1 below", 0, 20, label="TL")
    ] = None
    learned: Annotated[bool, About("They have learned the culture or its language")] = False
    bought_tl: Annotated[bool, About("They have bought that tech level", label="Bought TL")] = False
    zealot: Annotated[bool, About("A disadvantage ties them to their home culture: 1 SP in place of the LSP")] = False

    def period(self, turn: Turn, mind: Mind) -> int:
        return WEEK

    def rolls(self) -> Steps:
        return (CultureToll(self), AssimilationRoll(self)) if self.assimilating else (CultureToll(self),)

    def spares(self, turn: Turn, mind: Mind) -> bool:
        at_home = not self.strangeness(turn.sheet)
        if at_home:
            turn.note("S23", "Neither the culture nor the technology is strange to them.")
        return at_home

    def strangeness(self, sheet: Sheet) -> list[Modifier]:
        """The cultural part and the tech gap, where each is left."""
        parts = []
        if not (self.learned or sheet.trait("Cultural Adaptability", "Xeno-Adaptability")):
            parts.append(Modifier(_DISTANCES[self.distance], f"{self.distance} cultural distance"))
        if self.tl is not None and self.tl != sheet.tl and not self.bought_tl:
            gap = self.tl - sheet.tl
            parts.append(Modifier(-2 * gap if gap > 0 else gap, "tech gap"))
        return parts

    def target(self, sheet: Sheet) -> Target:
        talent = Modifier(2 * bool(sheet.trait("Language Talent")), "Language Talent")
        return resist_target(sheet, self).plus(*self.strangeness(sheet), talent)


class CultureToll(Chance, frozen=True):
    event: CultureShock

    def resolve(self, turn: Turn) -> Steps:
        if self.event.assimilating:
            broadminded = Modifier(int(bool(turn.sheet.trait("Broadminded"))), "Broadminded")
            if resists(turn, "S23", "culture shock roll", self.event.target(turn.sheet).plus(broadminded)):
                return ()
        return blow(turn, 1) if self.event.zealot else (Loss("S23", lsp=1),)


class AssimilationRoll(Chance, frozen=True):
    event: CultureShock

    def resolve(self, turn: Turn) -> Steps:
        settled = resists(turn, "S23", "assimilation roll", self.event.target(turn.sheet))
        return (Recovery("S23", lsp=1),) if settled else ()


BeginIsolation, EndIsolation = begin_and_end(Isolation)
BeginStrain, EndStrain = begin_and_end(Strain)
BeginCultureShock, EndCultureShock = begin_and_end(CultureShock)
