"""What a character who has lost their grip can do: push on, or withdraw into a fugue (S12, S13)."""

from typing import Annotated

from msgspec import structs

from witsend.core.events import Event
from witsend.core.fields import About
from witsend.core.game_time import HOUR, MINUTE
from witsend.core.steps import Elapse
from witsend.rules.gurps.scene import FreeModifier
from witsend.rules.stability.mind import Mind, Outcome
from witsend.rules.stability.points.losing import Pushing
from witsend.rules.stability.sheet import Turn


class Push(Event, frozen=True, kw_only=True):
    """Act under stress with no grip on oneself: a breakdown roll every second."""

    rule = "S13"
    takes_time = True

    seconds: Annotated[int, About("Seconds of stressful action", 1, HOUR, common=True)] = 1
    modifier: FreeModifier = 0

    def time_taken(self, turn: Turn, mind: Mind) -> int:
        return self.seconds

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if not mind.without_grip:
            turn.note("S13", "They have a grip on themselves, so there is nothing to roll.")
            return Outcome(mind, (Elapse(self.seconds),))
        return Outcome(mind, (Pushing(self.seconds, self.modifier),))


class Fugue(Event, frozen=True, kw_only=True):
    """Do nothing at all for (20 - Will) minutes, and get a fragile grip back."""

    rule = "S12"
    group = "recovery"
    takes_time = True

    def time_taken(self, turn: Turn, mind: Mind) -> int:
        return max(1, 20 - turn.sheet.will) * MINUTE

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        regained = "They come out of it with a fragile grip." if mind.without_grip else "Their grip was not lost."
        turn.note("S12", regained)
        return Outcome(structs.replace(mind, grip_lost=False), (Elapse(self.time_taken(turn, mind)),))
