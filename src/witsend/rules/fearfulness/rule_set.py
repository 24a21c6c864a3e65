"""The Fearfulness rules as the rest of the program sees them."""

from collections.abc import Collection, Iterator, Mapping
from typing import ClassVar

from msgspec.structs import replace

from witsend.core.edits import keep_points_lost
from witsend.core.events import Event, Wait
from witsend.core.facts import Condition
from witsend.core.fields import About
from witsend.core.prices import Price
from witsend.core.rule_set import Band, Demo, Gauge, RuleSet
from witsend.core.steps import Steps
from witsend.rules.fearfulness.character import Mind, Options, Sheet
from witsend.rules.fearfulness.fright import Fright
from witsend.rules.fearfulness.fright_table import COSMIC, NORMAL
from witsend.rules.fearfulness.prices import CosmicFearlessness, sheet_price
from witsend.rules.fearfulness.recovery import Downtime, EndAdventure, Treatment, without_temporary
from witsend.rules.gurps.threats import forgetting_threats

_COMPOSED = Band("Composed", 0, "Nothing has left its mark on you. Meet what comes as you always have.")
_BY_THIRDS = (
    Band("Uneasy", 1, "You sleep lightly and check the locks twice. Let it show in small habits."),
    Band("Haunted", 2, "What you saw keeps coming back. Flinch at reminders, and look for reasons not to go in first."),
    Band("Fraying", 3, "Any shadow could be the next one. Cling to whoever or whatever still feels safe."),
)
_UNPLAYABLE = Band("Unplayable", 4, "The fear has crowded out all else. Agree with the GM how this story ends.")


class Fearfulness(RuleSet[Sheet, Mind, Options]):
    name = "fearfulness"
    title = "A spiral of fear"
    game = "GURPS 4e"
    source = """Gene Michael Stover, "Cthulhu-like Sanity Rules" (2022), after Roger Bell_West's "Sanity for GURPS\""""
    round_length = 1
    rulebooks = ("witsend.rules.fearfulness", "witsend.rules.gurps")

    sheet_type = Sheet
    mind_type = Mind
    options_type = Options
    events = (Fright, Downtime, Treatment, EndAdventure, Wait)
    counters: ClassVar = {"fearfulness": About("The penalty to every fright check; below 0 it is a bonus", -100, 1000)}
    milestones: ClassVar = {
        "shaken": "failing a fright check",
        "marked": "growing more fearful",
        "unplayable": "becoming unplayable",
    }
    tallies: ClassVar = {"points_spent": "Character points spent on treatment"}
    tables: ClassVar = {"normal": NORMAL, "cosmic": COSMIC}
    purchases = (CosmicFearlessness,)
    demo = Demo(
        party={
            "Ada": {"iq": 12, "will": 11, "fearlessness": 2},
            "Bram": {"iq": 14, "will": 12, "mythos": 14, "cosmic_fearlessness": 1},
            "Cleo": {"iq": 10, "will": 12, "ht": 12, "combat_reflexes": True},
            "Dev": {"iq": 13, "fearfulness": 1, "traits": "Cowardice (12)"},
            "Esme": {"iq": 11, "unfazeable": True},
        },
        horrors={
            "The body in the cellar": Fright(body="mutilated", gore=2, dark=True),
            "Ghoul pack": Fright(count=6, looks="disgusting", danger=True, threat="ghouls"),
            "The stars are wrong": Fright(kind="cosmic", modifier=-1),
            "An army of the dead": Fright(kind="both", modifier=-1, count=100, danger=True),
        },
    )

    def fresh_mind(self, sheet: Sheet) -> Mind:
        return Mind(fearfulness=sheet.disadvantage)

    def override(self, sheet: Sheet, mind: Mind, counters: Mapping[str, int]) -> Mind:
        fearfulness = counters.get("fearfulness", mind.fearfulness)
        if fearfulness < mind.fearfulness:
            return mind.moved_to(fearfulness, sheet.disadvantage)
        return replace(mind, fearfulness=fearfulness)

    def after_edit(self, old: Sheet, new: Sheet, mind: Mind) -> Mind:
        """The counter follows the disadvantage (F1), but not below 0. Buying levels off moves only its floor (F9)."""

        def floored(moved: Mind) -> Mind:
            return replace(moved, fearfulness=max(moved.fearfulness, min(0, mind.fearfulness)))

        starts = Mind(fearfulness=old.fearfulness), Mind(fearfulness=new.fearfulness)
        return keep_points_lost(mind, self.counters, *starts, floored)

    def band(self, sheet: Sheet, mind: Mind) -> Band:
        if self.out_of_play(sheet, mind):
            return _UNPLAYABLE
        return _BY_THIRDS[3 * mind.fearfulness // sheet.breaking_point] if mind.fearfulness > 0 else _COMPOSED

    def gauges(self, sheet: Sheet, mind: Mind) -> tuple[Gauge, ...]:
        return (Gauge("fearfulness", 0, max(1, sheet.breaking_point)),)

    def milestones_at(self, sheet: Sheet, mind: Mind) -> tuple[str, ...]:
        return ("unplayable",) if self.out_of_play(sheet, mind) else ()

    def forgetting(self, later: Collection[Event]) -> Steps:
        return forgetting_threats(later)

    def out_of_play(self, sheet: Sheet, mind: Mind) -> str | None:
        return "unplayable" if mind.fearfulness >= sheet.breaking_point else None

    def conditions(self, sheet: Sheet, options: Options, mind: Mind) -> Iterator[Condition]:
        if mind.temporary and not self.out_of_play(sheet, mind):
            yield Condition("temporary fearfulness", f"the counter drops by {mind.temporary} when the adventure ends")

    def end_condition(self, sheet: Sheet, mind: Mind, name: str) -> Mind:
        return without_temporary(mind)

    def sheet_price(self, sheet: Sheet) -> Price:
        return sheet_price(sheet)
