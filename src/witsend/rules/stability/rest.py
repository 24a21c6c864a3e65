"""Rest and therapy (S30-S32)."""

from typing import Annotated

from msgspec import Struct, structs

from witsend.core.events import Span
from witsend.core.facts import Elapsed, Modifier, Target
from witsend.core.fields import About
from witsend.core.game_time import DAY, WEEK
from witsend.core.steps import Chance, Repeat, Step, Steps
from witsend.rules.gurps.rolls import success_roll
from witsend.rules.gurps.sheet import MAX_SCORE
from witsend.rules.stability.harm import VERY_GROUNDED, Loss
from witsend.rules.stability.impulses import COMPULSION
from witsend.rules.stability.mind import Mind, Outcome, lsp_to_shed, sp_within_reach
from witsend.rules.stability.recovery import Recovery, recovered
from witsend.rules.stability.resisting import will
from witsend.rules.stability.rest_periods import Climb
from witsend.rules.stability.sheet import Turn

# The time between a therapist's rolls, by TL. There are none at TL0, and the last holds from TL12 up.
_SESSION_INTERVALS = (0, *[WEEK] * 3, 3 * DAY, 2 * DAY, *[DAY] * 3, DAY // 2, DAY // 3, DAY // 4, DAY // 5)
_SKILL_THAT_HELPS = 12
_DAYS_AT_A_TIME = 30


class Care(Struct, frozen=True, cache_hash=True):
    """The circumstances of a rest, without its length, so that every day of every such rest is the same step."""

    modifier: int = 0
    in_combat_zone: bool = False
    therapist: int = 0
    session_interval: int = 0
    ward: int = 0

    def recovery_target(self, turn: Turn) -> Target:
        therapist = Modifier(int(self.therapist >= _SKILL_THAT_HELPS), "a skilled therapist")
        return will(turn.sheet).plus(therapist, Modifier(self.modifier, "modifier"))

    def climb(self, turn: Turn, mind: Mind) -> Climb:
        ceiling = sp_within_reach(turn.sheet, mind)
        stress, without_battle_sp = turn.options.combat_stress, ceiling - mind.battle_sp
        if stress == "zone" and self.in_combat_zone:
            ceiling = without_battle_sp
        return Climb(turn.sheet, ceiling, without_battle_sp if stress == "slow" else ceiling)

    def can_help(self, turn: Turn, mind: Mind) -> bool:
        return lsp_to_shed(turn.sheet, mind) > 0 or mind.sp < self.climb(turn, mind).ceiling


class _Progress(Struct, gc=False):
    """What an unbroken rest carries from one event to the next, as the mind's `leftover` (T4)."""

    period_left: int = 0
    period_needs_roll: int = 0
    into_day: int = 0
    since_session: int = 0
    indulged: int = 0

    def carried_by(self, mind: Mind) -> Mind:
        leftover = structs.astuple(self)
        return structs.replace(mind, leftover=leftover if any(leftover) else ())


class Rest(Span, frozen=True, kw_only=True):
    """Relax somewhere safe. SP return within minutes or hours, and each full day may shed LSP."""

    rule = "S30"
    common = True
    leaves_streak_alone = ("duration", "indulgence", "compulsion")

    indulgence: Annotated[bool, About("A treat such as a massage or a brandy: 1 more SP", common=True)] = False
    compulsion: Annotated[bool, About("With the option compulsions: they indulge a Compulsive Behavior")] = False
    combat_zone: Annotated[bool, About("With the option combat_stress=zone: this is a combat zone")] = False
    modifier: Annotated[int, About("To their own recovery rolls", -100, 100)] = 0

    def care(self, turn: Turn) -> Care:
        return Care(self.modifier, self.combat_zone)

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        care = self.care(turn)
        outcome = Resting(turn.seconds(self.duration), care).run(turn, mind)
        if self.indulgence or (self.compulsion and turn.options.compulsions and turn.sheet.trait(COMPULSION)):
            return Outcome(outcome.mind, (*outcome.then, Indulgence(care)))
        return outcome


class Therapy(Rest, frozen=True, kw_only=True):
    """Rest under the care of someone with Psychology or a fitting Esoteric Medicine."""

    rule = "S32"
    common = False

    skill: Annotated[int, About("The therapist's skill", 0, MAX_SCORE, common=True)]
    tl: Annotated[int | None, About("The therapist's tech level, if not the patient's", 0, 20, label="TL")] = None
    ward: Annotated[bool, About("In a ward: half the TL, or ward_bonus, helps to shed LSP", common=True)] = False
    ward_bonus: Annotated[int | None, About("Your own figure for the ward, which can be negative", -100, 100)] = None

    def care(self, turn: Turn) -> Care:
        tl = turn.sheet.tl if self.tl is None else self.tl
        interval = _SESSION_INTERVALS[min(tl, len(_SESSION_INTERVALS) - 1)] * 2**turn.sheet.unhinged
        ward = self.ward * (tl // 2) if self.ward_bonus is None else self.ward_bonus
        return Care(self.modifier, self.combat_zone, self.skill, interval, ward)


class Resting(Step, frozen=True):
    """Rest up to the next roll that falls due, and leave the rest for after it."""

    rule = "S30"

    seconds: int
    care: Care

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if not self.seconds:
            return Outcome(mind)
        if self.seconds > DAY and self.care.can_help(turn, mind):
            # By days, so that a forecast reuses one step; a month at most, so that play skips ahead once all is well.
            days = min(self.seconds // DAY, _DAYS_AT_A_TIME)
            return Outcome(mind, (Repeat((Resting(DAY, self.care),), days), *self._after(days * DAY)))
        return self._until_next_roll(turn, mind)

    def _until_next_roll(self, turn: Turn, mind: Mind) -> Outcome:
        care, progress = self.care, _Progress(*mind.leftover)
        never, interval = self.seconds + 1, care.session_interval
        day_ends = DAY - progress.into_day if lsp_to_shed(turn.sheet, mind) else never
        session = interval - progress.since_session % interval if interval and care.can_help(turn, mind) else never
        seconds = min(self.seconds, day_ends, session)
        # A period that ends together with the day waits for the LSP roll (S31).
        sp, period, period_ends, by_roll = care.climb(turn, mind).through(
            min(seconds, day_ends - 1), mind.sp, progress.period_left, bool(progress.period_needs_roll)
        )
        seconds = min(seconds, period_ends)

        progress.period_left = (period_ends - seconds) % period
        progress.period_needs_roll = int(by_roll and progress.period_left > 0)
        progress.into_day = (progress.into_day + seconds) % DAY
        progress.since_session = (progress.since_session + seconds) % interval if interval else 0
        due: list[Step] = [SheddingRoll(care)] if seconds == day_ends else []
        if seconds == period_ends:
            due.append(PeriodEnds(care, by_roll))
        if seconds == session:
            due.append(Session(care))
        turn.tell(Elapsed(seconds))
        mind = recovered(turn, progress.carried_by(mind.aged(seconds)), sp - mind.sp)
        return Outcome(mind, (*due, *self._after(seconds)))

    def _after(self, seconds: int) -> Steps:
        return (Resting(self.seconds - seconds, self.care),) if seconds < self.seconds else ()


class SheddingRoll(Chance, frozen=True):
    care: Care

    def resolve(self, turn: Turn) -> Steps:
        grounded = turn.sheet.grounded
        target = self.care.recovery_target(turn).plus(
            Modifier(5 if grounded else 0, "Grounded"), Modifier(self.care.ward, "ward")
        )
        if success_roll(turn, "S31", "LSP recovery roll", target).succeeded:
            return (Recovery("S31", lsp=2 if grounded == VERY_GROUNDED else 1),)
        return ()


class PeriodEnds(Step, frozen=True):
    rule = "S30"

    care: Care
    by_roll: bool

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if mind.sp >= self.care.climb(turn, mind).ceiling:
            return Outcome(mind)
        return Outcome(mind, (RallyRoll(self.care),)) if self.by_roll else Outcome(recovered(turn, mind, sp=1))


class RallyRoll(Chance, frozen=True):
    care: Care

    def resolve(self, turn: Turn) -> Steps:
        roll = success_roll(turn, "S30", "SP recovery roll", self.care.recovery_target(turn))
        return (Recovery("S30", sp=1),) if roll.succeeded else ()


class Indulgence(Step, frozen=True):
    rule = "S30"

    care: Care

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        progress = _Progress(*mind.leftover)
        if progress.indulged:
            turn.note("S30", "An indulgence helps only once in an unbroken rest.")
            return Outcome(mind)
        progress.indulged = 1
        turn.note("S30", "An indulgence returns 1 more SP, if there is room for it.")
        return PeriodEnds(self.care, by_roll=False).run(turn, progress.carried_by(mind))


class Session(Step, frozen=True):
    care: Care

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if not self.care.can_help(turn, mind):
            return Outcome(mind)
        return Outcome(mind, (TherapistRoll(self.care.therapist, min(lsp_to_shed(turn.sheet, mind), 2)),))


class TherapistRoll(Chance, frozen=True):
    skill: int
    lsp: int
    """How many there are to shed, counted no further than one roll can restore."""

    def resolve(self, turn: Turn) -> Steps:
        roll = success_roll(turn, "S32", "therapist's roll", Target("the therapist's skill", self.skill))
        if not roll.succeeded:
            return (Loss("S32", sp=1),) if roll.critical else ()
        points = 2 if roll.critical else 1
        lsp = min(points, self.lsp)
        return (Recovery("S32", sp=points - lsp, lsp=lsp),)
