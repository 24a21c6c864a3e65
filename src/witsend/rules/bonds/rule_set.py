"""Sanity with Bonds as the rest of the program sees it."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from witsend.core.edits import keep_points_lost
from witsend.core.errors import Refused
from witsend.core.events import Event, Wait
from witsend.core.facts import Condition
from witsend.core.fields import About
from witsend.core.names import folded
from witsend.core.rule_set import Band, Gauge, RuleSet
from witsend.core.steps import Steps
from witsend.rules.bonds.character.bonds import GROUP, Bonds
from witsend.rules.bonds.character.editing import with_adaptations_of
from witsend.rules.bonds.character.mind import ADAPTABLE, Mind, is_adapted, most_san, power, starting_san
from witsend.rules.bonds.character.sheet import MAX_SAN, MAX_STAT, Options, Sheet
from witsend.rules.bonds.demo import DEMO
from witsend.rules.bonds.losses.checks import Check, Episode, Lose
from witsend.rules.bonds.losses.projecting import PROJECT
from witsend.rules.bonds.losses.repressing import REPRESS
from witsend.rules.bonds.recovery.home import HOME_BOND, Home
from witsend.rules.bonds.recovery.rest import Downtime, MakeRestless, Motivation, Reward, Sleep
from witsend.rules.bonds.status import band_of, conditions_of

MARKS = "marks"


class SanityWithBonds(RuleSet[Sheet, Mind, Options]):
    name = "bonds"
    title = "Sanity with Bonds"
    game = "d100 games"
    source = (
        "the open sanity mechanics of the Cthulhu Eternal System Reference Document, which Delta Green shares "
        "(both names are their owners' trademarks)"
    )
    round_length = 10
    rulebooks = ("witsend.rules.bonds",)

    sheet_type = Sheet
    mind_type = Mind
    options_type = Options
    events = (Check, Lose, Episode, Sleep, Motivation, Reward, Home, Wait, Downtime)
    counters: ClassVar[Mapping[str, About]] = {
        "san": About("Sanity: the number to roll under, and lost at 0", 0, MAX_SAN, common=True, label="SAN"),
        "wp": About("Willpower Points, which pay for projecting and repressing", 0, MAX_STAT, label="WP"),
        "breaking_point": About("SAN at or below this gives a disorder", 0, MAX_SAN, label="Breaking Point"),
    }
    counter_groups: ClassVar[Mapping[str, About]] = {
        GROUP: About("How strong the Bond is; at 0 it is gone", 0, 99, label="Bond"),
        MARKS: About("Losses from this source that count towards adapting to it", 0, 20, label="Marks"),
    }
    milestones: ClassVar[Mapping[str, str]] = {
        "adapted": "adapting to violence or helplessness",
        "temporary": "temporary insanity",
        "bond_broken": "a broken Bond",
        "disorder": "gaining a disorder",
        "lost": "being lost for good, at 0 SAN",
    }
    choices = (PROJECT, REPRESS, HOME_BOND)
    demo = DEMO

    def fresh_mind(self, sheet: Sheet) -> Mind:
        san, bonds = starting_san(sheet), Bonds().relisted((), sheet.starting_bonds())
        return Mind(san=san, wp=sheet.pow, breaking_point=max(0, san - sheet.pow), bonds=bonds)

    def new_character(self, values: Mapping[str, object], options: Options) -> tuple[dict[str, Any], Sheet, Mind]:
        """Someone who joins at or below their first Breaking Point has passed it, unless they are given one (B8)."""
        given, sheet, mind = super().new_character(values, options)
        named = (folded(name) for name, value in values.items() if value is not None)
        if mind.san <= mind.breaking_point and folded("breaking_point") not in named:
            mind = replace(mind, breaking_point=max(0, mind.san - sheet.pow))
        return given, sheet, mind

    def grouped_counters(self, mind: Mind) -> Mapping[str, int]:
        return mind.bonds.counters() | {f"{MARKS} {source}": mind.marks(source) for source in ADAPTABLE}

    def override(self, sheet: Sheet, mind: Mind, counters: Mapping[str, int]) -> Mind:
        san_cap, wp_cap = most_san(sheet, mind), power(sheet, mind)
        if counters.get("san", 0) > san_cap:
            raise Refused(f"SAN can be at most {san_cap} for this character: 99 less their Unnatural skill.")
        if counters.get("wp", 0) > wp_cap:
            raise Refused(f"WP can be at most {wp_cap} for this character, which is their POW.")
        for source in ADAPTABLE:
            mind = mind.with_marks(source, counters.get(f"{MARKS} {source}", mind.marks(source)))
        return replace(
            mind,
            san=counters.get("san", max(0, min(mind.san, san_cap))),
            wp=counters.get("wp", max(0, min(mind.wp, wp_cap))),
            breaking_point=counters.get("breaking_point", max(0, min(mind.breaking_point, MAX_SAN))),
            bonds=mind.bonds.with_counters(counters) if counters else mind.bonds,
        )

    def moved(self, sheet: Sheet, mind: Mind, counters: Mapping[str, int]) -> Mind:
        """No table row brings a broken Bond back (B11)."""
        broken = [key for key, score in mind.bonds.counters().items() if not score]
        return super().moved(sheet, mind, {key: value for key, value in counters.items() if key not in broken})

    def after_edit(self, old: Sheet, new: Sheet, mind: Mind) -> Mind:
        """A new Unnatural skill lowers only the cap on SAN, and someone lost stays lost (B9)."""
        old = with_adaptations_of(new, old, mind)
        mind = replace(mind, bonds=mind.bonds.relisted(old.starting_bonds(), new.starting_bonds()))
        starts = [self.fresh_mind(replace(sheet, unnatural=0)) for sheet in (old, new)]
        lost_in_play = mind.san <= 0 and "san" not in [name for name, *_ in mind.clipped]
        counters = [name for name in self.counters if not (name == "san" and lost_in_play)]
        return keep_points_lost(mind, counters, starts[0], starts[1], lambda moved: self.override(new, moved, {}))

    def band(self, sheet: Sheet, mind: Mind) -> Band:
        return band_of(sheet, mind)

    def gauges(self, sheet: Sheet, mind: Mind) -> tuple[Gauge, ...]:
        return Gauge("san", 0, max(1, starting_san(sheet))), Gauge("wp", 0, power(sheet, mind))

    def forgetting(self, later: Collection[Event]) -> Steps:
        return () if any(isinstance(event, Sleep | Downtime) for event in later) else (MakeRestless(),)

    def milestones_at(self, sheet: Sheet, mind: Mind) -> Iterator[str]:
        if mind.bonds.any_broken():
            yield "bond_broken"
        if any(is_adapted(sheet, mind, source) for source in ADAPTABLE):
            yield "adapted"
        if mind.san <= 0:
            yield "lost"

    def out_of_play(self, sheet: Sheet, mind: Mind) -> str | None:
        return "lost" if mind.san <= 0 else None

    def conditions(self, sheet: Sheet, options: Options, mind: Mind) -> list[Condition]:
        return [condition for condition, _ in conditions_of(sheet, mind)]

    def end_condition(self, sheet: Sheet, mind: Mind, name: str) -> Mind:
        endings = {folded(condition.name): without for condition, without in conditions_of(sheet, mind)}
        if without := endings.get(folded(name)):
            return without
        raise Refused(f"'{name}' follows from their SAN, their WP or their sheet, and ends when that changes.")
