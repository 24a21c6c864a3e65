"""The rules of nerves.yaml as an author in Python would write them, to time that file against."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from witsend.core import steps
from witsend.core.dice import D3, D6, Dice, parse_dice
from witsend.core.events import Event, Span, Wait
from witsend.core.fields import About, Declared
from witsend.core.game_time import HOUR, MINUTE
from witsend.core.rule_set import Band, Gauge, RuleSet
from witsend.core.steps import Chance, Outcome, Step


class Sheet(Declared, frozen=True, kw_only=True):
    grit: Annotated[int, About("Roll this or less on 2d6 to keep calm", 2, 12)] = 8


class Options(Declared, frozen=True, kw_only=True):
    pass


class Mind(steps.Mind, frozen=True, kw_only=True):
    stress: int = 0
    resolve: int = 0
    shaking_for: int = 0

    def aged(self, seconds):
        return replace(self, shaking_for=max(0, self.shaking_for - seconds)) if self.shaking_for else self


class Scare(Event, frozen=True, kw_only=True):
    modifier: Annotated[int, About("To Grit")] = 0
    cost: Annotated[str | int, About("The stress for a failure", kind="dice")] = "1d3"

    def run(self, turn, mind):
        target = turn.sheet.grit + self.modifier - (1 if mind.shaking_for else 0)
        return Outcome(mind, (RollStress(parse_dice(self.cost), 1),) if turn.roll("nerve", Dice(2)) > target else ())


class Push(Event, frozen=True, kw_only=True):
    def run(self, turn, mind):
        return Outcome(mind, (AddStress(1), RollPool()))


class Rest(Span, frozen=True, kw_only=True):
    def run(self, turn, mind):
        return self.each_period(turn, mind, 4 * HOUR, AddStress(-1))


class RollStress(Chance, frozen=True):
    dice: Dice
    sign: int

    def resolve(self, turn):
        return (AddStress(self.sign * turn.roll("stress", self.dice)),)


class AddStress(Step, frozen=True):
    points: int

    def run(self, turn, mind):
        stress = max(0, min(mind.stress + self.points, 10))
        return Outcome(replace(mind, stress=stress), (Crack(),) if stress == 10 else ())


class Crack(Step, frozen=True):
    def run(self, turn, mind):
        return Outcome(replace(mind, resolve=mind.resolve - 1, stress=5 if mind.resolve > 1 else 10))


class RollPool(Step, frozen=True):
    def run(self, turn, mind):
        return Outcome(mind, (Panic(),) if turn.roll("ones", Dice(int(mind.stress), hits=(1, 1))) else ())


class Panic(Step, frozen=True):
    def run(self, turn, mind):
        total = turn.roll("panic", D6) + mind.stress
        if total <= 6:
            return Outcome(mind)
        if total <= 9:
            return Outcome(replace(mind, shaking_for=5 * MINUTE), (AddStress(1),))
        turn.reach("panicked")
        return Outcome(mind, (RollStress(D3, -1),))


class Nerves(RuleSet):
    name = title = game = "nerves"
    round_length = 6
    sheet_type, mind_type, options_type = Sheet, Mind, Options
    events = (Scare, Push, Rest, Wait)
    counters: ClassVar = {"stress": About("Stress", 0, 10), "resolve": About("Resolve", 0, 6)}
    milestones: ClassVar = {"frayed": "fraying", "panicked": "panicking", "gone": "being gone"}

    def fresh_mind(self, sheet):
        return Mind(resolve=sheet.grit // 2)

    def override(self, sheet, mind, counters):
        return replace(mind, **counters)

    def band(self, sheet, mind):
        return Band("Calm", 0, "")

    def gauges(self, sheet, mind):
        return Gauge("stress", 0, 10), Gauge("resolve", 0, sheet.grit // 2)

    def milestones_at(self, sheet, mind):
        return ("frayed",) * bool(mind.stress >= 7) + ("gone",) * bool(mind.resolve == 0)

    def conditions(self, sheet, options, mind):
        return ()

    def out_of_play(self, sheet, mind):
        return "gone" if mind.resolve == 0 else None


RULES = Nerves()
