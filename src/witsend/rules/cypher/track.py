"""Mental damage, and the track that it pushes a character along (C3-C7)."""

import math
from typing import Annotated

from msgspec.structs import replace

from witsend.core.dice import Dice, parse_dice
from witsend.core.events import Event
from witsend.core.fields import About
from witsend.core.house_numbers import note_house_rule
from witsend.core.rows.conditions import condition_modifiers
from witsend.core.steps import Chance, Step, Steps
from witsend.core.values import parse_fraction
from witsend.rules.cypher.character import DISTURBED, PROVOKED, TRACK, UNHINGED, CypherTurn, Mind, Outcome
from witsend.rules.cypher.tasks import Attempt, defense_of

_IMPULSE_LEVELS = {DISTURBED: 4, UNHINGED: 5}


class Attack(Attempt, frozen=True, kw_only=True):
    """A mental or social attack on the Intellect Pool."""

    rule = "C3"
    common = True

    damage: Annotated[str | int, About("The damage, before armor", 0, 200, kind="dice", common=True)]
    level: Annotated[
        int | None, About("The attack's level, if an Intellect defense task can avoid it", 0, 20, common=True)
    ] = None

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        damage = parse_dice(self.damage)
        hit = (DamageRoll(damage) if damage.count else Hit(damage.add),)
        if self.level is None:
            if self.effort:
                turn.note("C3", "An attack with no level allows no defense, so no Effort is spent.")
            return Outcome(mind, hit)
        avoided = (Verdict("C3", "The attack is avoided."),)
        easing = (*defense_of(turn.sheet, mind), *condition_modifiers(mind))
        return Outcome(mind, (self.task("Intellect defense", self.level, *easing, on_success=avoided, on_failure=hit),))


class DamageRoll(Chance, frozen=True):
    dice: Dice

    def resolve(self, turn: CypherTurn) -> Steps:
        return (Hit(max(0, turn.roll("Damage", self.dice))),)


class Hit(Step, frozen=True):
    rule = "C3"

    damage: int

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        provoked = mind.track >= PROVOKED
        armor = turn.sheet.armor - 1 if provoked else turn.sheet.armor
        dealt = max(0, self.damage - armor)
        if armor or provoked:
            why = " (1 less for being Provoked)" if provoked else ""
            turn.note("C5" if provoked else "C3", f"{self.damage} damage against armor {armor}{why} deals {dealt}.")
        else:
            turn.note("C3", f"The attack deals {dealt}.")
        if not dealt:
            return Outcome(mind)
        pool = max(0, mind.pool - dealt)
        return Outcome(replace(mind, pool=pool), _slips(turn, mind.pool, pool))


def _slips(turn: CypherTurn, before: int, after: int) -> Steps:
    """A step along the track for each line that a hit crosses."""
    if before == 0:
        return (Slip("The hit lands on an empty Pool"),)
    share = turn.options.track_at
    line = math.ceil(parse_fraction(share) * turn.sheet.intellect)
    note_house_rule(turn, "C4", "track_at")
    below = after < line and (before >= line or turn.options.any_hit_below_half)
    crossed = {
        f"The hit leaves the Pool below {'half' if share == '1/2' else share}": below,
        "The hit empties the Pool": after == 0,
    }
    return tuple(Slip(why) for why, happened in crossed.items() if happened)


class Slip(Step, frozen=True):
    rule = "C4"

    why: str

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        return _one_step_up(turn, mind, "C4", self.why)


class Intrusion(Event, frozen=True, kw_only=True):
    """A GM intrusion that moves the track up one step, with no damage."""

    rule = "C7"
    common = True

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        turn.remind_gm("C7", "Award 2 XP: the player keeps one and gives one away. They may pay 1 XP to refuse.")
        return _one_step_up(turn, mind, "C7", "The GM intrudes")


def _one_step_up(turn: CypherTurn, mind: Mind, rule: str, why: str) -> Outcome:
    if mind.track == UNHINGED:
        turn.note(rule, f"{why}, but the track ends at Unhinged.")
        return Outcome(mind)
    track = mind.track + 1
    turn.note(rule, f"{why}: now {TRACK[track]}.")
    if track == PROVOKED and not turn.sheet.emotion:
        turn.remind_gm("C6", "You can name the feeling that takes hold, as the Emotion on their sheet.")
    return Outcome(replace(mind, track=track))


class ResistImpulse(Attempt, frozen=True, kw_only=True):
    """Act against the emotion that has taken hold. It takes an Intellect task once Disturbed."""

    rule = "C6"
    common = True

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        emotion = turn.sheet.emotion or "the emotion"
        if mind.track not in _IMPULSE_LEVELS:
            turn.note("C6", f"Short of Disturbed, acting against {emotion} takes no task and costs nothing.")
            return Outcome(mind)
        task = self.task(
            "Resist the impulse",
            _IMPULSE_LEVELS[mind.track],
            *condition_modifiers(mind),
            on_success=(Verdict("C6", f"Masters {emotion}, and acts as the player chooses."),),
            on_failure=(Verdict("C6", f"Gives way to {emotion} this time."),),
        )
        return Outcome(mind, (task,))


class Verdict(Chance, frozen=True):
    """What a task comes to, where that changes no counter."""

    under: str
    text: str

    def resolve(self, turn: CypherTurn) -> Steps:
        turn.note(self.under, self.text)
        return ()
