"""The day's four recovery rolls (C8)."""

from bisect import bisect_right
from itertools import accumulate
from typing import Annotated, Literal, get_args

from msgspec.structs import replace

from witsend.core.dice import Dice
from witsend.core.events import QuietDays
from witsend.core.fields import About
from witsend.core.game_time import DAY
from witsend.core.steps import Chance, Elapse, Step, Steps
from witsend.rules.cypher.character import STEADY, TRACK, CypherTurn, Mind, Outcome
from witsend.rules.cypher.tasks import Attempt, affordable_effort, defense_of
from witsend.rules.cypher.track import Verdict

RecoveryStep = Literal["action", "10m", "1h", "10h"]
STEPS = get_args(RecoveryStep)
LENGTHS = ("1 round", "10 minutes", "1 hour", "10 hours")
NIGHTS_REST = len(STEPS) - 1
CALMING_LEVEL = 3


class Recovery(Attempt, frozen=True, kw_only=True):
    """Take the day's next recovery roll. It restores points, and can lower the track."""

    rule = "C8"
    common = True
    takes_time = True

    step: Annotated[
        RecoveryStep | None, About("A later roll than the next; those skipped are lost for the day", common=True)
    ] = None
    keep: Annotated[int, About("Points of the roll that go to Might or Speed instead", 0, 20)] = 0

    def time_taken(self, turn: CypherTurn, mind: Mind) -> int:
        return turn.seconds(LENGTHS[self._which(mind)])

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        which = self._which(mind)
        if self.step and self.step != STEPS[which]:
            turn.refuse(f"The {self.step} recovery roll is gone for today, and the next is {STEPS[which]}.")
        skipped = ", and gives up the day's shorter rolls" if which > mind.recoveries else ""
        new_day = " A new day of recovery rolls begins." if which == NIGHTS_REST else ""
        turn.note("C8", f"Takes {LENGTHS[which] if which else 'an action'} to recover{skipped}.{new_day}")
        recovered = self.recover(turn, mind, which)
        return Outcome(recovered.mind, (Elapse(self.time_taken(turn, mind)), *recovered.then))

    def recover(self, turn: CypherTurn, mind: Mind, which: int) -> Outcome:
        """What one of the day's rolls gives, apart from the time that it takes."""
        rolls = (RecoveryRoll(self.keep), *self._calming(turn, mind, which))
        return Outcome(replace(mind, recoveries=(which + 1) % len(STEPS)), rolls)

    def _which(self, mind: Mind) -> int:
        return max(mind.recoveries, STEPS.index(self.step) if self.step else 0)

    def _calming(self, turn: CypherTurn, mind: Mind, which: int) -> Steps:
        if mind.track == STEADY:
            return ()
        if which == NIGHTS_REST:
            return (Calm(),)
        # Effort that even the best roll could not pay for is refused now, before anyone picks up a die.
        best_pool = min(turn.sheet.intellect, mind.pool + max(0, 6 + turn.sheet.tier - self.keep))
        affordable_effort(turn, best_pool, self.effort)
        stays = (Verdict("C8", f"Still {TRACK[mind.track]}."),)
        easing = defense_of(turn.sheet, mind)
        return (self.task("Calm down", CALMING_LEVEL, *easing, on_success=(Calm(),), on_failure=stays),)


class Downtime(QuietDays, frozen=True, kw_only=True):
    """Quiet days. They take each recovery roll that there is time for, until they are well."""

    rule = "C8"

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        time_of_day, mind = self.time_of_day(turn, mind)
        return Outcome(mind, (Recuperate(turn.seconds(self.duration), time_of_day),))


class Recuperate(Step, frozen=True):
    """Each day begins with its four recovery rolls, one after the other."""

    seconds: int
    time_of_day: int

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        ends = list(accumulate(map(turn.seconds, LENGTHS)))
        if mind.pool == turn.sheet.intellect and mind.track == STEADY:
            slept = self.seconds >= ((ends[NIGHTS_REST] - self.time_of_day) % DAY or DAY)
            return Outcome(replace(mind, recoveries=0) if slept else mind, (Elapse(self.seconds),))
        which = bisect_right(ends, self.time_of_day) % len(ends)
        wait = (ends[which] - self.time_of_day) % DAY
        if wait > self.seconds:
            return Outcome(mind, (Elapse(self.seconds),))
        roll = Recovery().recover(turn, mind, which) if which >= mind.recoveries else Outcome(mind)
        return Outcome(roll.mind, (Elapse(wait), *roll.then, Recuperate(self.seconds - wait, ends[which])))


class RecoveryRoll(Chance, frozen=True):
    keep: int

    def resolve(self, turn: CypherTurn) -> Steps:
        points = turn.roll("Recovery", Dice(1, add=turn.sheet.tier))
        kept = min(points, self.keep)
        if kept:
            turn.note("C8", f"{kept} of the {points} points go to other Pools.")
        return (Restore(points - kept),)


class Restore(Step, frozen=True):
    rule = "C8"

    points: int

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        pool = min(mind.pool + self.points, turn.sheet.intellect)
        if spare := mind.pool + self.points - pool:
            turn.note("C8", f"The Intellect Pool is full, which leaves {spare} for other Pools.")
        return Outcome(replace(mind, pool=pool))


class Calm(Step, frozen=True):
    rule = "C8"

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        # The GM can have cleared the track while the roll was pending.
        track = max(STEADY, mind.track - 1)
        turn.note("C8", f"Calms down, and is now {TRACK[track]}.")
        return Outcome(replace(mind, track=track))
