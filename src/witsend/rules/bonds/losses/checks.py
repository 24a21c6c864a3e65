"""The events that cost SAN or set off a disorder (B3, B4, B14)."""

from typing import Annotated

from witsend.core.dice import Dice, parse_dice
from witsend.core.events import Event
from witsend.core.facts import Condition, Modifier
from witsend.core.fields import About
from witsend.core.rows.conditions import condition_modifiers
from witsend.core.steps import Chance, Steps
from witsend.core.values.loss import parse_loss
from witsend.rules.bonds.character.mind import Mind, Outcome, Source, is_adapted
from witsend.rules.bonds.character.sheet import Turn
from witsend.rules.bonds.losses.projecting import threaten
from witsend.rules.bonds.losses.repressing import Overcome
from witsend.rules.bonds.losses.rolls import SUCCESSES, FreeModifier, san_roll

_USUAL_LOSSES = ("0/1", "0/1d4", "0/1d6", "1/1d6", "1/1d8", "1/1d10", "1d4/1d10", "1d6/1d20")

SourceField = Annotated[
    Source, About("What it comes from. They can adapt to violence and to helplessness", common=True)
]


class Check(Event, frozen=True, kw_only=True):
    """A SAN roll, which decides how much is lost."""

    rule = "B3"
    common = True

    loss: Annotated[
        str,
        About(
            "On a success and on a failure, such as 0/1d6 or 1d4/1d10",
            kind="loss",
            common=True,
            suggestions=_USUAL_LOSSES,
        ),
    ]
    source: SourceField = "unnatural"
    victims: Annotated[int, About("How many were harmed: a failure costs 1 more for each after the first", 1)] = 1
    modifier: FreeModifier = 0

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        success, failure = parse_loss(self.loss)
        if is_adapted(turn.sheet, mind, self.source):
            turn.note("B10", f"Adapted to {self.source}, so the SAN roll succeeds without dice.")
            return Outcome(mind, (RollLoss(success, self.source),))
        result = san_roll(turn, mind, "B3", "SAN roll", Modifier(self.modifier, "modifier"), *condition_modifiers(mind))
        if result == "critical":
            turn.note("B3", f"A critical costs the least that {success} can give.")
            return Outcome(mind, (threaten(turn, success.least, self.source),))
        if result == "fumble":
            turn.note("B3", f"A fumble costs the most that {failure} can give.")
            return Outcome(mind, (threaten(turn, failure.most, self.source),))
        loss = RollLoss(success, self.source) if result == "success" else RollLoss(failure, self.source, self.victims)
        return Outcome(mind, (loss,))


class Lose(Event, frozen=True, kw_only=True):
    """Lose SAN with no roll against it."""

    rule = "B4"
    common = True

    amount: Annotated[
        str | int,
        About(
            "How much: a number, or dice such as 1d4",
            0,
            kind="dice",
            common=True,
            suggestions=("1", "1d4", "1d6", "1d10"),
        ),
    ]
    source: SourceField = "unnatural"

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (RollLoss(parse_dice(self.amount), self.source),))


class RollLoss(Chance, frozen=True):
    dice: Dice
    source: Source
    victims: int = 1

    def resolve(self, turn: Turn) -> Steps:
        rolled = turn.roll("SAN loss", self.dice)
        amount = min(rolled + self.victims - 1, self.dice.most)
        if amount > rolled:
            turn.note("B3", f"With {self.victims} victims it costs {amount - rolled} more.")
        return (threaten(turn, amount, self.source),)


class Episode(Event, frozen=True, kw_only=True):
    """Something sets a disorder off. A SAN roll resists it."""

    rule = "B14"

    disorder: Annotated[str, About("Which disorder", common=True, picks_from="disorders")] = ""
    modifier: FreeModifier = 0

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        modifiers = Modifier(self.modifier, "modifier"), *condition_modifiers(mind)
        if san_roll(turn, mind, "B14", "SAN roll", *modifiers) in SUCCESSES:
            turn.note("B14", "They keep it at bay.")
            return Outcome(mind)
        name = f"episode of {self.disorder}" if self.disorder else "episode"
        episode = Condition(name, "the disorder rules what they do, until the GM ends it", source="episode")
        return Outcome(mind, (Overcome("B14", episode),))
