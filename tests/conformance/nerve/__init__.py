"""`nerve`: a whole rule set in one file. It is the example in docs/adding-a-rule-set.md."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from witsend.core import steps
from witsend.core.dice import D3, Dice
from witsend.core.events import Event, Span, Wait
from witsend.core.facts import Checked, Choice, Condition, Modifier, Target
from witsend.core.fields import About, Declared
from witsend.core.game_time import HOUR
from witsend.core.roll_tables import RollTable, Row
from witsend.core.rows import suffer_row
from witsend.core.rows.conditions import condition_modifiers
from witsend.core.rule_set import Band, Demo, Gauge, RuleSet
from witsend.core.steps import Chance, Outcome, Step

BREAKING_POINT = 6
REACTION = Choice("reaction", "Endure it, or give way?", (("endure", "1d3 stress"), ("flinch", "1 stress")), "endure")
FLINCHES = RollTable(
    "flinch", Dice(1), (Row(1, 4, "Scream"), Row(5, 6, "Shakes", "-1 to aim", topics=("panic",), lasts="1d minutes"))
)


class Sheet(Declared, frozen=True, kw_only=True):
    """A character."""

    nerve: Annotated[int, About("Roll this or less on 2d6 to keep calm", 2, 12, common=True)] = 7


class Options(Declared, frozen=True, kw_only=True):
    """These rules have no options."""


class Mind(steps.Mind, frozen=True, kw_only=True):
    stress: int = 0


class Scare(Event, frozen=True, kw_only=True):
    """Something jumps out."""

    rule = "N1"
    common = True

    modifier: Annotated[int, About("A bonus or penalty to Nerve", -6, 6, common=True)] = 0

    def run(self, turn, mind):
        target = Target("Nerve", turn.sheet.nerve).plus(
            Modifier(self.modifier, "modifier"), Modifier(-mind.stress, "stress"), *condition_modifiers(mind)
        )
        kept_calm = turn.roll("Keep calm", Dice(2), target) <= target.total
        turn.tell(Checked("N1", "Keep calm", target, kept_calm))
        return Outcome(mind, () if kept_calm else (React(),))


class React(Chance, frozen=True):
    def resolve(self, turn):
        turn.reach("rattled")
        if turn.choose(REACTION) == "endure":
            return (AddStress(turn.roll("Stress", D3)),)
        suffer_row(turn, "N2", turn.roll_on("flinch"), source="scare")
        return (AddStress(1),)


class AddStress(Step, frozen=True):
    rule = "N2"

    points: int

    def run(self, turn, mind):
        return Outcome(replace(mind, stress=max(0, min(mind.stress + self.points, BREAKING_POINT))))


class Breathe(Span, frozen=True, kw_only=True):
    """Sit somewhere quiet."""

    rule = "N3"

    def run(self, turn, mind):
        return self.each_period(turn, mind, HOUR, AddStress(-1))


class Nerve(RuleSet[Sheet, Mind, Options]):
    name = "nerve"
    title = "Nerve and stress"
    game = "Any game"
    source = "Written for the Wit's End tests"
    round_length = 6
    rulebooks = (__name__,)

    sheet_type = Sheet
    mind_type = Mind
    options_type = Options
    events = (Scare, Breathe, Wait)
    counters: ClassVar = {"stress": About("A penalty to Nerve", 0, BREAKING_POINT)}
    milestones: ClassVar = {"rattled": "losing their calm", "fled": "running for good"}
    choices = (REACTION,)
    tables: ClassVar = {"flinch": FLINCHES}
    demo = Demo({"Ada": {"nerve": 9}, "Bram": {"nerve": 6, "stress": 2}}, {"The cellar": Scare(modifier=-1)})

    def fresh_mind(self, sheet):
        return Mind()

    def override(self, sheet, mind, counters):
        return replace(mind, **counters)

    def band(self, sheet, mind):
        if self.out_of_play(sheet, mind):
            return Band("Gone", 4, "You run, and do not come back.")
        return Band("Jumpy", 2, "Start at every sound.") if mind.stress else Band("Calm", 0, "Play as you please.")

    def gauges(self, sheet, mind):
        return (Gauge("stress", 0, BREAKING_POINT),)

    def milestones_at(self, sheet, mind):
        return ("fled",) if self.out_of_play(sheet, mind) else ()

    def conditions(self, sheet, options, mind):
        return (Condition("stressed", f"-{mind.stress} to Nerve"),) if mind.stress else ()

    def out_of_play(self, sheet, mind):
        return "gone" if mind.stress == BREAKING_POINT else None


RULES = Nerve()
