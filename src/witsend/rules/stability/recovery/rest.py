"""Rest and therapy (S30-S32)."""

from typing import Annotated

from msgspec import Struct

from witsend.core.events import Span
from witsend.core.facts import Modifier, Target
from witsend.core.fields import About
from witsend.core.game_time import DAY, MINUTE, WEEK
from witsend.core.house_numbers import is_house_rule, note_house_rule
from witsend.core.progress import Progress
from witsend.core.steps import Chance, Elapse, Repeat, Step, Steps, next_ordeal_roll, time_passes
from witsend.rules.gurps.rolls import success_roll
from witsend.rules.gurps.sheet import MAX_SCORE
from witsend.rules.stability.mind import Mind, Outcome, lsp_to_shed, sp_within_reach
from witsend.rules.stability.points.fields import CombatZone
from witsend.rules.stability.points.losing import Loss
from witsend.rules.stability.points.regaining import (
    DAY_OF_REST,
    LASTING_PROGRESS,
    THERAPY,
    Recovery,
    grounded_bonus,
    held_by_zone,
    lsp_per_success,
    recovered,
)
from witsend.rules.stability.points.resisting import will
from witsend.rules.stability.recovery.rest_periods import RestPace
from witsend.rules.stability.sheet import Turn
from witsend.rules.stability.shocks.impulses import COMPULSION

# The time between a therapist's rolls, by TL. There are none at TL0, and the last holds from TL12 up.
_SESSION_INTERVALS = (0, *[WEEK] * 3, 3 * DAY, 2 * DAY, *[DAY] * 3, DAY // 2, DAY // 3, DAY // 4, DAY // 5)
_THERAPY_SKILLS = ("Psychology", "Esoteric Medicine")
_SKILL_THAT_HELPS = 12
_DAYS_AT_A_TIME = 30
_LONG_ENOUGH_TO_INDULGE = 10 * MINUTE

# The progress that only an unbroken rest keeps (T4).
_SP_PERIOD, _SP_PERIOD_BY_ROLL = "SP recovery", "SP recovery by roll"
_UNBROKEN, _INDULGED = "unbroken rest", "indulgence"


class RestSetting(Struct, frozen=True, cache_hash=True):
    """The circumstances of a rest, without its length, so that every day of every such rest is the same step."""

    modifier: int = 0
    in_combat_zone: bool = False
    therapist: int = 0
    session_interval: int = 0
    ward: int = 0
    treats_sp: bool = False

    def recovery_target(self, turn: Turn) -> Target:
        therapist = Modifier(1 if self.therapist >= _SKILL_THAT_HELPS else 0, "a skilled therapist")
        return will(turn.sheet).plus(therapist, Modifier(self.modifier, "modifier"))

    def pace(self, turn: Turn, mind: Mind) -> RestPace:
        ceiling = sp_within_reach(turn.sheet, mind) - held_by_zone(turn, mind, self.in_combat_zone)
        slow_from = ceiling - mind.battle_sp if turn.options.combat_stress == "slow" else ceiling
        sheet = turn.sheet.without(mind.suppressed_traits)
        return RestPace(sheet, turn.seconds(turn.options.rest_period), ceiling, slow_from)

    def can_help(self, turn: Turn, mind: Mind) -> bool:
        return lsp_to_shed(turn.sheet, mind) > 0 or mind.sp < self.pace(turn, mind).ceiling


class Rest(Span, frozen=True, kw_only=True):
    """Relax somewhere safe. SP return within minutes or hours, and each full day may shed LSP."""

    rule = "S30"
    common = True
    group = "recovery"
    restful = True
    keeps_progress = (*LASTING_PROGRESS, _SP_PERIOD, _SP_PERIOD_BY_ROLL, _UNBROKEN, _INDULGED)

    indulgence: Annotated[bool, About("A treat such as a massage or a brandy: 1 more SP", common=True)] = False
    compulsion: Annotated[bool, About("With the option Compulsions: they indulge a Compulsive Behavior")] = False
    combat_zone: CombatZone = False
    modifier: Annotated[int, About("To their own recovery rolls", -100, 100)] = 0

    def care(self, turn: Turn) -> RestSetting:
        return RestSetting(self.modifier, self.combat_zone)

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        care, seconds = self.care(turn), turn.seconds(self.duration)
        if is_house_rule(turn, "rest_period") and care.can_help(turn, mind):
            note_house_rule(turn, "S30", "rest_period")
        if is_house_rule(turn, "lsp_period") and lsp_to_shed(turn.sheet, mind):
            note_house_rule(turn, "S31", "lsp_period")
        unbroken = min(mind.progress_in(_UNBROKEN).seconds + seconds, _LONG_ENOUGH_TO_INDULGE)
        outcome = Resting(seconds, care).run(turn, mind.with_progress(Progress(_UNBROKEN, unbroken)))
        if self.indulgence or (self.compulsion and turn.options.compulsions and turn.sheet.trait(COMPULSION)):
            return Outcome(outcome.mind, (*outcome.then, Indulgence(care)))
        return outcome


class Therapy(Rest, frozen=True, kw_only=True):
    """Rest under the care of someone with Psychology or a fitting Esoteric Medicine."""

    rule = "S32"
    common = False
    restful = False

    skill: Annotated[
        int, About("The therapist's skill, or their name", 0, MAX_SCORE, common=True, skills=_THERAPY_SKILLS)
    ]
    tl: Annotated[int | None, About("The therapist's tech level, if not the patient's", 0, 20, label="TL")] = None
    ward: Annotated[bool, About("In a ward: half the TL, or your own bonus, helps to shed LSP", common=True)] = False
    treats_sp: Annotated[
        bool, About("The therapist's rolls restore SP even while there are LSP", label="Treats SP")
    ] = False
    ward_bonus: Annotated[int | None, About("Your own figure for the ward, which can be negative", -100, 100)] = None

    def care(self, turn: Turn) -> RestSetting:
        tl = turn.sheet.tl if self.tl is None else self.tl
        interval = _SESSION_INTERVALS[min(tl, len(_SESSION_INTERVALS) - 1)] * 2**turn.sheet.unhinged
        usual_bonus = tl // 2 if self.ward else 0
        ward = usual_bonus if self.ward_bonus is None else self.ward_bonus
        return RestSetting(self.modifier, self.combat_zone, self.skill, interval, ward, self.treats_sp)


class Resting(Step, frozen=True):
    """Rest up to the next roll that falls due, and leave the rest for after it."""

    rule = "S30"

    seconds: int
    care: RestSetting

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if not self.seconds:
            return Outcome(mind)
        ordeal, due_in = next_ordeal_roll(mind)
        if ordeal and not due_in:
            return Outcome(mind, (Elapse(0), self))
        if self.seconds > DAY and self.care.can_help(turn, mind):
            # By days, so that a forecast reuses one step; a month at most, so that play skips ahead once all is well.
            days = min(self.seconds // DAY, _DAYS_AT_A_TIME)
            return Outcome(mind, (Repeat((Resting(DAY, self.care),), days), *self._after(days * DAY)))
        # The pace can change with an ordeal's roll, and when Unhinged is no longer suppressed.
        changes = [left for _, left in mind.suppressed if left] + ([due_in] if ordeal else [])
        return self._until_next_roll(turn, mind, min([self.seconds, *changes]))

    def _until_next_roll(self, turn: Turn, mind: Mind, at_most: int) -> Outcome:
        care, never, interval = self.care, self.seconds + 1, self.care.session_interval
        day = turn.seconds(turn.options.lsp_period)
        into_day, since_session = min(mind.progress_in(DAY_OF_REST).seconds, day - 1), mind.progress_in(THERAPY).seconds
        day_ends = day - into_day if lsp_to_shed(turn.sheet, mind) else never
        session = interval - since_session % interval if interval and care.can_help(turn, mind) else never
        seconds = min(at_most, day_ends, session)
        # A period that ends together with the day waits for the LSP roll (S31).
        sp, period, period_ends, by_roll = care.pace(turn, mind).through(
            min(seconds, day_ends - 1), mind.sp, *_period_under_way(mind)
        )
        seconds = min(seconds, period_ends)

        due: list[Step] = [SheddingRoll(care)] if seconds == day_ends else []
        if seconds == period_ends:
            due.append(PeriodEnds(care, by_roll))
        if seconds == session:
            due.append(Session(care))
        mind = time_passes(turn, mind, seconds).with_progress(
            Progress(DAY_OF_REST, (into_day + seconds) % day, outlasts_waits=True),
            Progress(THERAPY, (since_session + seconds) % interval if interval else since_session, outlasts_waits=True),
            *_period_progress(period, (period_ends - seconds) % period, by_roll),
        )
        return Outcome(recovered(turn, mind, sp - mind.sp), (*due, *self._after(seconds)))

    def _after(self, seconds: int) -> Steps:
        return (Resting(self.seconds - seconds, self.care),) if seconds < self.seconds else ()


def _period_under_way(mind: Mind) -> tuple[int, int, bool]:
    """The length of the SP period under way, the seconds left of it, and whether it ends in a roll."""
    by_roll = mind.progress_in(_SP_PERIOD_BY_ROLL)
    part = by_roll if by_roll.period else mind.progress_in(_SP_PERIOD)
    return part.period, part.period - part.seconds, part is by_roll


def _period_progress(period: int, left: int, by_roll: bool) -> list[Progress]:
    """The progress that `_period_under_way` reads back."""
    under_way = [Progress(_SP_PERIOD_BY_ROLL if by_roll else _SP_PERIOD, period - left, period)] if left else []
    return [Progress(_SP_PERIOD, 0), Progress(_SP_PERIOD_BY_ROLL, 0), *under_way]


class SheddingRoll(Chance, frozen=True):
    care: RestSetting

    def resolve(self, turn: Turn) -> Steps:
        target = self.care.recovery_target(turn).plus(grounded_bonus(turn.sheet), Modifier(self.care.ward, "ward"))
        if success_roll(turn, "S31", "LSP recovery roll", target).succeeded:
            return (Recovery("S31", lsp=lsp_per_success(turn.sheet)),)
        return ()


class PeriodEnds(Step, frozen=True):
    rule = "S30"

    care: RestSetting
    by_roll: bool

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if mind.sp >= self.care.pace(turn, mind).ceiling:
            return Outcome(mind)
        return Outcome(mind, (RallyRoll(self.care),)) if self.by_roll else Outcome(recovered(turn, mind, sp=1))


class RallyRoll(Chance, frozen=True):
    care: RestSetting

    def resolve(self, turn: Turn) -> Steps:
        roll = success_roll(turn, "S30", "SP recovery roll", self.care.recovery_target(turn))
        return (Recovery("S30", sp=1),) if roll.succeeded else ()


class Indulgence(Step, frozen=True):
    rule = "S30"

    care: RestSetting

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if mind.progress_in(_INDULGED).seconds:
            turn.note("S30", "An indulgence helps only once in an unbroken rest.")
        elif mind.progress_in(_UNBROKEN).seconds < _LONG_ENOUGH_TO_INDULGE:
            turn.note("S30", "An indulgence helps only in a rest of 10 minutes or more.")
        elif mind.sp <= 0:
            turn.note("S30", "An indulgence helps only someone above 0 SP.")
        else:
            turn.note("S30", "An indulgence returns 1 more SP, if there is room for it.")
            return PeriodEnds(self.care, by_roll=False).run(turn, mind.with_progress(Progress(_INDULGED, 1)))
        return Outcome(mind)


class Session(Step, frozen=True):
    care: RestSetting

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        lsp = 0 if self.care.treats_sp else min(lsp_to_shed(turn.sheet, mind), 2)
        if not lsp and mind.sp >= self.care.pace(turn, mind).ceiling:
            return Outcome(mind)
        return Outcome(mind, (TherapistRoll(self.care.therapist, lsp, self.care.in_combat_zone),))


class TherapistRoll(Chance, frozen=True):
    skill: int
    lsp: int
    """How many there are to shed, counted no further than one roll can restore."""
    in_combat_zone: bool = False

    def resolve(self, turn: Turn) -> Steps:
        roll = success_roll(turn, "S32", "therapist's roll", Target("the therapist's skill", self.skill))
        if not roll.succeeded:
            return (Loss("S32", sp=1),) if roll.critical else ()
        points = 2 if roll.critical else 1
        lsp = min(points, self.lsp)
        return (Recovery("S32", points - lsp, lsp, self.in_combat_zone),)
