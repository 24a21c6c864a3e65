"""Thousands of runs of the party, which go through a program side by side.

Each die is a function of the seed, the run and the place in the program. So variations of a story share their luck,
and a run of one variation that is just like the same run of the first needs no work of its own: it *sleeps* until an
instruction differs.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

import numpy as np

from witsend.adventure.model import PartyTest, Pick
from witsend.adventure.party import picked, reactions_due
from witsend.core.errors import InvalidInput
from witsend.core.facts import PassedOn
from witsend.core.limits import MAX_PASSING_ROUNDS
from witsend.core.names import folded
from witsend.odds.arrays import indices
from witsend.odds.markov.chain import Chain
from witsend.odds.story.moves import Mask, Move
from witsend.odds.story.program import Play, Program, StepDone
from witsend.odds.story.simulation.seat import Dice, Leg, Rows, Seat, advance, compact
from witsend.odds.story.walk import Parties, Variation

_STORY = -1
"""Labels the story's own dice, as a seat's number labels a character's."""


class SimulatedParties(Parties[Rows]):
    """Run r of variation v is row v * runs + r."""

    def __init__(
        self,
        program: Program,
        variations: Sequence[Variation],
        chain: Chain,
        seats: Sequence[int],
        runs: range,
        seed: int,
        pulse: Callable[[float], None],
    ) -> None:
        """All variations must agree on the sheets. `seats` are all of the party's, unless they are independent."""
        super().__init__(program, variations)
        self._runs, self._pulse, size = len(runs), pulse, len(variations) * len(runs)
        self._run_of_row = np.tile(indices(len(runs)), len(variations))
        self._dice = dice = Dice(self._run_of_row + runs.start, (seed,))
        self.seats = [
            Seat(seat, chain, [one.party[seat] for one in variations], dice, program.stop_at) for seat in seats
        ]
        self.awake = np.repeat([one.party != variations[0].party for one in variations], self._runs)
        self.awake[: self._runs] = True
        self.taken = np.zeros((len(program.branches), self._runs), bool)
        """By branch, in the first variation."""
        self._picks = np.zeros((0 if program.characters_are_independent else len(seats), size), np.int64)
        """By seat, with a bit for each register."""
        self._legs: list[Leg] = []
        """What has been played, but not yet worked out."""
        every_row = np.arange(size)
        self._reacted_to = {
            reaction.reached: np.array([seat.reached(reaction.reached, every_row) for seat in self.seats])
            for reaction, _ in program.reactions
        }

    def start(self) -> Rows:
        return self.awake.nonzero()[0]

    def join(self, several: Sequence[Rows]) -> Rows:
        return several[0] if len(several) == 1 else np.concatenate([np.empty(0, np.intp), *several])

    def separate(self, rows: Rows, variations: Sequence[int]) -> tuple[Rows, list[Rows]]:
        of_row, apart = rows // self._runs, []
        leaders, differs = rows.compress(of_row == 0), np.zeros(len(self.variations), np.bool_)
        differs[variations] = True
        differing = differs[of_row]
        theirs = np.sort(rows.compress(differing), kind="stable")  # which is quick on what is nearly in order
        for number in variations:
            first = number * self._runs
            sleepers = leaders.compress(~self.awake[leaders + first])
            self.awake[woken := sleepers + first] = True
            for column in (*(seat.keys for seat in self.seats), self._picks, *self._reacted_to.values()):
                column[..., woken] = column[..., sleepers]
            apart.append(np.concatenate([theirs[slice(*theirs.searchsorted([first, first + self._runs]))], woken]))
        return rows.compress(~differing), apart

    def catch_up(self) -> None:
        legs, self._legs = self._legs, []
        advance(legs, self._beat)

    def tidy(self, rows: Rows) -> Rows:
        compact(self.seats, self.awake)
        if len(self.variations) == 1 or self._all_differ_next():
            return rows
        leads = np.zeros(self._runs, bool)
        leads[rows.compress(rows < self._runs)] = True
        alike = rows.compress((rows >= self._runs) & leads[self._run_of_row[rows]])
        for column in (*(seat.keys for seat in self.seats), *self._picks):
            alike = alike.compress(column[alike] == column[self._run_of_row[alike]])
        self.awake[alike] = False
        return rows.compress(self.awake[rows])

    def _all_differ_next(self) -> bool:
        """Whether every variation has a change in the next step, for which its runs would only be woken again."""
        instructions = self.program.instructions
        later = range(self.place + 1, len(instructions))
        next_step = [*takewhile(lambda place: not isinstance(instructions[place], StepDone), later)]
        return all(any(place in one.changes for place in next_step) for one in self.variations[1:])

    def at_the_end(self, seat: Seat, milestone: str) -> Mask:
        """Whether the character has reached it, with a row for each variation and a column for each run."""
        every_row = np.arange(len(self.awake))
        return seat.reached(milestone, np.where(self.awake, every_row, self._run_of_row)).reshape(-1, self._runs)

    def play(self, rows: Rows, play: Play) -> Rows:
        picks = self._picks[:, rows] >> play.pick & 1 == 1 if play.pick is not None else None
        self._play(rows, play, picks, (self.place,))
        return rows

    def choose(self, rows: Rows, pick: Pick, register: int) -> Rows:
        values = [
            seat.dice.uniform(rows, self.place) if pick.how == "random" else seat.counter(pick.counter, rows)
            for seat in self.seats
        ]
        chosen = np.array(picked(pick, [seat.in_play(rows) for seat in self.seats], values), np.int64)
        self._picks[:, rows] = self._picks[:, rows] & ~(1 << register) | chosen << register
        return rows

    def roll(self, rows: Rows, chances: Sequence[float]) -> list[Rows]:
        ways = np.cumsum(chances[:-1]).searchsorted(self._dice.uniform(rows, _STORY, self.place), side="right")
        return [rows[ways == way] for way in range(len(chances))]

    def test(self, rows: Rows, test: PartyTest) -> tuple[Rows, Rows]:
        counts, passing = np.zeros(len(rows), np.int64), test.passing(len(self.seats))
        for name, seat in zip(self.program.names, self.seats, strict=True):
            if test.counts(name):
                counts += seat.reached(test.reached, rows)
        passed = (counts >= passing.start) & (counts < passing.stop)
        return rows[passed], rows[~passed]

    def mark(self, rows: Rows, branch: int) -> Rows:
        self.taken[branch, rows[rows < self._runs]] = True
        return rows

    def react(self, rows: Rows) -> Rows:
        names, plays = self.program.names, {id(reaction): play for reaction, play in self.program.reactions}
        stirred, played = rows, 0
        while len(stirred):
            new = self._newly_reached(stirred)
            by_name = {name: [one for one in new if new[one][seat].any()] for seat, name in enumerate(names)}
            order = [reaction for reaction, _ in self.program.reactions]
            for reaction, name in reactions_due(order, by_name):
                cause = names.index(name)
                some = stirred[new[reaction.reached][cause]]
                others = np.repeat((np.arange(len(names)) != cause)[:, None], len(some), axis=1)
                self._play(some, plays[id(reaction)], others, (self.place, played, order.index(reaction), cause))
                self.catch_up()
            stirred, played = stirred[np.any([some.any(axis=0) for some in new.values()], axis=0)], played + 1
        return rows

    def _newly_reached(self, rows: Rows) -> dict[str, Mask]:
        """For each milestone that has a reaction, by seat: whether it was reached since this was last asked."""
        new = {}
        for milestone, before in self._reacted_to.items():
            now = np.array([seat.reached(milestone, rows) for seat in self.seats])
            new[milestone] = now & ~before[:, rows]
            before[:, rows] = now
        return new

    def _play(self, rows: Rows, play: Play, picks: Mask | None, labels: tuple[int, ...]) -> None:
        """`picks` has a row for each seat."""
        playing = [seat.in_play(rows) for seat in self.seats]
        legs = self._legs
        for place, seat in enumerate(self.seats):
            taking_part = playing[place] if picks is None else playing[place] & picks[place]
            legs += seat.legs(rows.compress(taking_part), play.moves[seat.number], labels)
            if picks is not None:
                legs += seat.legs(rows.compress(playing[place] & ~taking_part), play.if_not_picked[seat.number], labels)
        if self.program.may_pass_on:
            self.catch_up()
            self._pass_on(rows, playing, labels)

    def _pass_on(self, rows: Rows, playing: Sequence[Mask], labels: tuple[int, ...]) -> None:
        """Whoever was in play as the step began takes what others pass on, since `stop_at` lets a step finish."""
        for turn in range(MAX_PASSING_ROUNDS + 1):
            told = [(sender, *passed) for sender, seat in enumerate(self.seats) for passed in seat.collect(rows)]
            if not told:
                return
            for sender, some, facts in told:
                for order, fact in enumerate(facts):
                    legs: list[Leg] = []
                    for number, move in self._receivers(sender, fact):
                        legs += self.seats[number].legs(
                            rows[some & playing[number]], move, (*labels, turn, sender, order)
                        )
                    advance(legs, self._beat)
        raise InvalidInput(f"These rules pass something from character to character over {MAX_PASSING_ROUNDS} times.")

    def _receivers(self, sender: int, fact: PassedOn) -> Iterator[tuple[int, Move]]:
        move = Move(self.variations[0].party[0].subject.rules.event(fact.event, fact.fields).chain())
        for number, name in enumerate(self.program.names):
            if folded(name) == folded(fact.to) if fact.to else number != sender:
                yield number, move

    def _beat(self) -> None:
        self._pulse(self.place / max(1, len(self.program.instructions)))
