"""A rule file's counters, bands and milestones, as the rest of the program asks a rule set about them."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar

from msgspec import structs

from witsend.core.actions.expressions import expression
from witsend.core.actions.model import Action, RunEvent, every_action
from witsend.core.actions.scope import CharacterScope
from witsend.core.errors import Refused
from witsend.core.events import Event
from witsend.core.facts import Condition
from witsend.core.limits import MAX_NUMBER
from witsend.core.names import capitalised
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import Band, Gauge, RuleSet, group_members
from witsend.rule_files.model import Counter, RuleFile

_WORST_IN_PLAY = 3
_SPAN_OF_AN_OPEN_GAUGE = 10


class FileRules(RuleSet[Any, Any, Any]):
    """Each rule file has a subclass, with its own declarations."""

    file: ClassVar[RuleFile]

    def fresh_mind(self, sheet: Any) -> Any:
        mind = self.mind_type()
        for name, counter in self.file.counters.items():
            start = int(CharacterScope(self, sheet, mind).value_of(counter.start))
            members = (
                group_members(name, ((each, start) for each in getattr(sheet, counter.each))) if counter.each else {}
            )
            mind = structs.replace(mind, **{name: tuple(members.items()) if counter.each else start})
            if name not in self._dependent:
                mind = self._within_bounds(sheet, mind, [name])
        return self._within_bounds(sheet, mind, self._dependent)

    def override(self, sheet: Any, mind: Any, counters: Mapping[str, int]) -> Any:
        if self.counter_groups:  # the sheet says who the members are
            held, fresh = self.grouped_counters(mind), self.fresh_mind(sheet)
            groups = {name: getattr(fresh, name) for name in self.counter_groups}
            kept = {
                name: tuple((key, held.get(key, start)) for key, start in members) for name, members in groups.items()
            }
            mind = structs.replace(mind, **kept)
        moved = self.moved(sheet, mind, self.counters_of(mind) | dict(counters))
        for key, value in self.counters_of(moved).items():
            if counters.get(key, value) != value:
                low, high = self._bounds(self.file.counters[key.partition(" ")[0]], CharacterScope(self, sheet, moved))
                raise Refused(
                    f"{self.counter_field(key).label} can be {low} to {high} for this character, not {counters[key]}."
                )
        return moved

    def moved(self, sheet: Any, mind: Any, counters: Mapping[str, int]) -> Any:
        fields: dict[str, Any] = {}
        for key, value in counters.items():
            if key in self.counters:
                fields[key] = value
            else:
                group = key.partition(" ")[0]
                fields[group] = tuple((member, counters.get(member, score)) for member, score in getattr(mind, group))
        in_order = [name for name in fields if name not in self._dependent] + self._dependent
        return self._within_bounds(sheet, structs.replace(mind, **fields), in_order)

    def grouped_counters(self, mind: Any) -> Mapping[str, int]:
        return {key: score for group in self.counter_groups for key, score in getattr(mind, group)}

    def band(self, sheet: Any, mind: Any) -> Band:
        names, is_out = list(self.file.bands), bool(self.out_of_play(sheet, mind))
        if (place := self._band_place(sheet, mind)) is None:
            return Band("Out of play", 4, "") if is_out else Band("In play", 0, "")
        # The bands run from sound to broken, unless characters start in the last one.
        steps_down = (
            len(names) - 1 - place if self._band_place(sheet, self.fresh_mind(sheet)) == len(names) - 1 else place
        )
        severity = 4 if is_out else round(_WORST_IN_PLAY * steps_down / max(1, len(names) - 1))
        return Band(capitalised(names[place]), severity, self.file.bands[names[place]].help)

    def gauges(self, sheet: Any, mind: Any) -> tuple[Gauge, ...]:
        scope, fresh = CharacterScope(self, sheet, mind), self.fresh_mind(sheet)
        gauges = []
        for name in self.counters:
            counter, start = self.file.counters[name], getattr(fresh, name)
            low, high = self._bounds(counter, scope)
            empty = low if counter.low else min(0, start)
            full = high if counter.high else start if start > empty else empty + _SPAN_OF_AN_OPEN_GAUGE
            gauges.append(Gauge(name, empty, full, counter.worse))
        return tuple(gauges)

    def milestones_at(self, sheet: Any, mind: Any) -> Iterable[str]:
        scope = CharacterScope(self, sheet, mind)
        return [name for name, state in self.file.milestones.items() if state.when and scope.value_of(state.when)]

    def conditions(self, sheet: Any, options: Any, mind: Any) -> Iterable[Condition]:
        return ()

    def out_of_play(self, sheet: Any, mind: Any) -> str | None:
        test = self.file.out_of_play
        return "out of play" if test and CharacterScope(self, sheet, mind).value_of(test) else None

    def may_pass_on(self, event: Event, tables: Iterable[RollTable]) -> bool:
        return self._has_others or super().may_pass_on(event, tables)

    @cached_property
    def _has_others(self) -> bool:
        return any(isinstance(action, RunEvent) and action.others for action in actions_in(self.file))

    @cached_property
    def _dependent(self) -> list[str]:
        """The counters whose bounds move with other counters."""
        return [
            name
            for name, counter in self.file.counters.items()
            if any(
                bound and expression(bound).names & self.file.counters.keys() for bound in (counter.low, counter.high)
            )
        ]

    def _band_place(self, sheet: Any, mind: Any) -> int | None:
        scope = CharacterScope(self, sheet, mind)
        tests = (band.when or "false" for band in self.file.bands.values())
        return next((place for place, test in enumerate(tests) if scope.value_of(test)), None)

    def _within_bounds(self, sheet: Any, mind: Any, names: Iterable[str]) -> Any:
        for name in names:
            counter, held = self.file.counters[name], getattr(mind, name)
            low, high = self._bounds(counter, CharacterScope(self, sheet, mind))
            if counter.each:
                mind = structs.replace(
                    mind, **{name: tuple((key, int(max(low, min(score, high)))) for key, score in held)}
                )
            elif not low <= held <= high:
                mind = structs.replace(mind, **{name: max(low, min(held, high))})
        return mind

    @staticmethod
    def _bounds(counter: Counter, scope: CharacterScope) -> tuple[int, int]:
        """The 0 that is added turns a true or a false into a number."""
        low = -MAX_NUMBER if counter.low is None else max(-MAX_NUMBER, min(scope.value_of(counter.low) + 0, MAX_NUMBER))
        high = MAX_NUMBER if counter.high is None else min(scope.value_of(counter.high) + 0, MAX_NUMBER)
        return low, high


def actions_in(file: RuleFile) -> list[Action]:
    lists = [event.do for event in file.events.values()] + [threshold.do for threshold in file.thresholds]
    lists += [row.do for table in file.tables.values() for row in table.rows]
    return [action for actions in lists for action in every_action(actions)]
