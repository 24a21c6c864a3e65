"""Short-term madness (D12), and passing time, in which its end rolls are made."""

from msgspec.structs import replace

from witsend.core import events
from witsend.core.actions.lengths import parse_lasts
from witsend.core.dice import D6
from witsend.core.game_time import MINUTE
from witsend.core.rows import suffer_row
from witsend.core.rows.performing import Perform
from witsend.core.steps import Chance, MindT, Outcome, Step, Steps, time_passes
from witsend.rules.demonlord.character.mind import Episode, Mind
from witsend.rules.demonlord.character.sheet import Turn
from witsend.rules.demonlord.character.tables import (
    BERSERK,
    DEATH,
    REVELATION,
    ROUND,
    SHORT_TERM,
    SHORT_TERM_TABLE,
    built_in_model,
)
from witsend.rules.demonlord.insanity.relief import RollRelief, relief_by_will

SOURCE = "short-term madness"

_FATIGUE = MINUTE
"""After going berserk."""


class ShortTermMadness(Step, frozen=True):
    """It ends the fright. Fury Unleashed takes the place of the table."""

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        turn.reach("mad")
        if mind.frightened:
            turn.note("D12", "Madness takes the place of the fright.")
        fury = BeginEpisode(Episode(BERSERK, ROUND, ends_by_roll=True, acts_as=BERSERK))
        return Outcome(replace(mind, frightened=0), (fury if turn.sheet.fury_unleashed else RollShortTerm(),))


class RollShortTerm(Chance, frozen=True):
    def resolve(self, turn: Turn) -> Steps:
        row = turn.roll_on(SHORT_TERM_TABLE.name)
        acts_as, own_text = built_in_model(row, SHORT_TERM_TABLE)
        actions = (Perform(row.do, "D12"),) if row.do else ()
        if acts_as in (DEATH, REVELATION):
            turn.note("D12", f"{row.name}: {own_text or SHORT_TERM[acts_as].text}")
            return (*actions, Die()) if acts_as == DEATH else (Reveal(), RollRelief("D12", D6), *actions)
        length = parse_lasts(row.lasts)
        if row.lasts and length:
            episode = Episode(
                row.name, length.roll(turn, f"{row.name} duration"), False, acts_as, own_text, row.modifier
            )
            return (BeginEpisode(episode), *actions, PassTime(0))
        if kind := SHORT_TERM.get(acts_as):
            episode = Episode(row.name, kind.period, kind.ends_on > 0, acts_as, own_text, row.modifier)
            return (BeginEpisode(episode), *actions)
        # A GM's row that is over at once, or that leaves its mark for good.
        suffer_row(turn, "D12", row, SOURCE)
        return (relief_by_will(turn, "D12"),)


class Die(Step, frozen=True):
    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        return Outcome(replace(mind, dead=True))


class Reveal(Step, frozen=True):
    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        return Outcome(replace(mind, revelation=True))


class BeginEpisode(Step, frozen=True):
    episode: Episode

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        turn.note("D12", f"Short-term madness: {self.episode.name}. {self.episode.effect}".strip())
        return Outcome(replace(mind, episode=self.episode))


class PassTime(Step, frozen=True):
    """Time passes as far as the next moment at which a short-term madness can end, and then goes on."""

    seconds: int

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        episode = mind.episode
        if episode is None or episode.due > self.seconds:
            return Outcome(time_passes(turn, mind, self.seconds))
        mind = replace(time_passes(turn, mind, episode.due), episode=replace(episode, due=episode.kind.period))
        left, period = self.seconds - episode.due, episode.kind.period
        if not episode.ends_by_roll:
            return Outcome(mind, (EndEpisode(), *_passing(left)))
        more = min(left // period, turn.rolls_in_a_row - 1)
        return Outcome(mind, (EndRoll(episode.name, episode.kind.ends_on, more, period, left),))


def _passing(seconds: int) -> Steps:
    return (PassTime(seconds),) if seconds else ()


class EndRoll(Chance, frozen=True):
    madness: str
    ends_on: int
    more: int = 0
    """How many of the next end rolls it makes too, for as long as they fail."""
    period: int = 0
    left: int = 0
    """The seconds that are to pass after the first. A pause that was stored without them has a step for them."""

    def resolve(self, turn: Turn) -> Steps:
        failed = turn.roll_several(lambda: self._failures(turn), self.ends_on, self.more)
        if failed > self.more:
            return self._after(self.more * self.period)
        waited = failed * self.period
        # The only timer that its end starts is the fatigue. Once that is over, nothing tells when the end came.
        as_good = 0 if self.left - waited >= _FATIGUE else waited
        return self._after(turn.in_detail(lambda: waited, lambda: as_good), EndEpisode())

    def _failures(self, turn: Turn) -> int:
        def ends() -> bool:
            return turn.roll(f"End of {self.madness} on {self.ends_on}+", D6) >= self.ends_on

        failed = 0
        while failed <= self.more and not turn.roll_several(ends, self.ends_on):
            failed += 1
        return failed

    def _after(self, waited: int, *ending: Step) -> Steps:
        return (*((Endure(waited),) if waited else ()), *ending, *_passing(self.left - waited))


class Endure(Step, frozen=True):
    """Whole periods of a short-term madness pass, and their end rolls have been made."""

    seconds: int

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        return Outcome(replace(time_passes(turn, mind, self.seconds), episode=mind.episode))


class EndEpisode(Step, frozen=True):
    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        episode, mind = mind.episode, replace(mind, episode=None)
        if episode is None:  # the GM ended it while its end roll was pending
            return Outcome(mind)
        if episode.acts_as == BERSERK:
            turn.note("D12", "The fury is spent, and they are fatigued for a minute.")
            return Outcome(mind.put_under("fatigued", _FATIGUE), (relief_by_will(turn, "D12", at_least=0),))
        turn.note("D12", f"{episode.name} ends.")
        return Outcome(mind, (relief_by_will(turn, "D12"),))


class Wait(events.Wait, frozen=True, kw_only=True):
    """Let time pass, with no rest. Frights run out, and a short-term madness makes its end rolls."""

    def run(self, turn: Turn, mind: MindT) -> Outcome[MindT]:
        return Outcome(mind, (PassTime(turn.seconds(self.duration)),))
