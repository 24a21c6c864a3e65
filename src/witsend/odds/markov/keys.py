"""A key packs a state with the milestones reached on the way to it, so that milestones multiply no minds or edges.

From the top, its bits are the agenda, the mind's number, whether they are out of play, and one for each milestone.
"""

from collections.abc import Iterable

from witsend.odds.arrays import Bools, Ints, where
from witsend.odds.markov.agendas import DONE

_MIND_BITS = 24


class KeyFormat:
    def __init__(self, milestones: Iterable[str], until: int, keep: Iterable[str]) -> None:
        """All who reach the bit `until` get one key. Of the other milestones, only those to `keep` then count."""
        self._bits = {name: 1 << place for place, name in enumerate(milestones)}
        self._out_of_play = 1 << len(self._bits)
        self._mind_shift = len(self._bits) + 1
        self._agenda_shift = self._mind_shift + _MIND_BITS
        self._until = until
        self._kept_bits = self._bits_for(keep) | self._out_of_play

    def reached(self, milestone: str, keys: Ints) -> Bools:
        reached: Bools = keys & self._bits[milestone] != 0
        return reached

    def in_play(self, keys: Ints) -> Bools:
        in_play: Bools = keys & self._out_of_play == 0
        return in_play

    def bits_of(self, keys: Ints) -> Ints:
        return keys & (1 << self._mind_shift) - 1

    def minds_of(self, keys: Ints) -> Ints:
        return keys >> self._mind_shift & (1 << _MIND_BITS) - 1

    def agendas_of(self, keys: Ints) -> Ints:
        return keys >> self._agenda_shift

    def with_agenda(self, keys: Ints, agenda: Ints | int) -> Ints:
        """The same minds and milestones, about to go through this agenda. Whoever is out of play has none."""
        keys = keys & (1 << self._agenda_shift) - 1
        keys |= self.in_play(keys) * (agenda << self._agenda_shift)
        return keys

    def _bits_for(self, milestones: Iterable[str]) -> int:
        return sum({self._bits[name] for name in milestones})

    def _keys(self, minds: Ints, bits: Ints, agendas: Ints | int = DONE) -> Ints:
        return self._with_bits((agendas << _MIND_BITS | minds) << self._mind_shift, bits)

    def _key_hashes(self, mind_hashes: Ints, bits: Ints, agendas: Ints) -> Ints:
        """They are equal where the keys would be, and need no mind to have a number."""
        return self._with_bits(mind_hashes + (agendas << self._agenda_shift), bits)

    def _with_bits(self, states: Ints, bits: Ints) -> Ints:
        if not self._until:
            return states + bits
        states += bits & self._kept_bits
        states[where(bits & self._until != 0)] = self._until | self._out_of_play  # with the first mind
        return states
