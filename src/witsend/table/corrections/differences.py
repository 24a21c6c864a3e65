"""How a corrected history differs from the logged one at a point of a replay, and what that can affect."""

from collections.abc import Collection

from witsend.table.log.entries import Action
from witsend.table.log.subjects import EVERYTHING, passes_on
from witsend.table.play.believed_time import anyone_has_time_wrong
from witsend.table.state.codec import StateCodec, times_in
from witsend.table.state.current import State
from witsend.table.state.documents import Documents, character_of, folder_of, play_key, with_written

_OF_THE_RULES = ("campaign", "rule-file", "table")
"""The documents that every event depends on."""


class Differences:
    def __init__(self) -> None:
        self._documents: dict[str, bytes | None] = {}
        """The corrected form of each document that differs, or None if it has none."""
        self._keys: Collection[str] = ()
        self._at_another_time: set[str] = set()
        self._clock_differs = False
        self._compared: dict[str, tuple[bytes | None, bytes | None]] = {}
        self.true_times_differ = False

    @property
    def characters(self) -> set[str]:
        return set(filter(None, map(character_of, self._documents)))

    def applied_to(self, logged: Documents) -> Documents:
        return with_written(logged, self._documents)

    def compare(self, logged: Documents, corrected: Documents, codec: StateCodec) -> None:
        """Note what differs now."""
        self._keys = logged.keys() | corrected.keys()
        pairs = {key: (logged.get(key), corrected.get(key)) for key in self._keys}
        self._compared = {
            key: pair
            for key, pair in pairs.items()
            if self._compared.get(key) == pair or not codec.mean_the_same(key, *pair)
        }
        self._documents = {key: new for key, (_, new) in self._compared.items()}
        self._compare_times(logged, corrected)

    def subjects(self) -> Collection[str]:
        """What an action has to be about for it to come out differently."""
        if self._affect_every_event():
            return {EVERYTHING, *filter(character_of, self._keys)}
        return {EVERYTHING, *self._documents, *map(play_key, self.characters)} if self._documents else ()

    def affect_everyone_in(self, action: Action, state: State) -> bool:
        """Whether the characters in an action depend on each other or on what differs, and so are replayed together."""
        if self._affect_every_event():
            return True
        if not action.command.acts_on:
            return False
        changed = filter(None, (character_of(change.key) for change in action.changes))
        return (
            not set(changed) <= set(action.command.acts_on)
            or not self._at_another_time.isdisjoint(action.command.acts_on)
            or anyone_has_time_wrong(state)
            or any(map(passes_on, action.results))
        )

    def _affect_every_event(self) -> bool:
        return self._clock_differs or any(folder_of(key) in _OF_THE_RULES for key in self._documents)

    def _compare_times(self, logged: Documents, corrected: Documents) -> None:
        """Someone's time matters to the others only while it is ahead of theirs, since the clock is the latest (T3)."""
        times = {name: (times_in(logged, name), times_in(corrected, name)) for name in self.characters}
        moved = {name: max(old + new) for name, (old, new) in times.items() if old != new}
        others = set(filter(None, map(character_of, corrected))) - moved.keys() if moved else ()
        clock = max((min(times_in(corrected, name)) for name in others), default=0)
        self.true_times_differ = any(old[:1] != new[:1] for old, new in times.values())
        # The index has nothing on someone whom the log does not hold, so they have to be followed through every entry.
        unlogged = any(not old for old, _ in times.values())
        self._at_another_time, self._clock_differs = (
            set(moved),
            unlogged or any(time > clock for time in moved.values()),
        )
