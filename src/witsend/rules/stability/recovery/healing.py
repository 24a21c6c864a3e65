"""Psychiatric Healing (S35)."""

from typing import Annotated

from msgspec import structs

from witsend.core.dice import D6, parse_dice
from witsend.core.errors import InvalidInput, quoted
from witsend.core.events import Event
from witsend.core.facts import Condition, Modifier, PassedOn, Relieved, Target
from witsend.core.fields import About
from witsend.core.game_time import DAY, HOUR, format_duration
from witsend.core.steps import Chance, Step, Steps
from witsend.rules.gurps.rolls import success_roll
from witsend.rules.gurps.scene import FreeModifier
from witsend.rules.gurps.sheet import MAX_SCORE
from witsend.rules.gurps.traits import goes_by
from witsend.rules.stability.mind import Mind, Outcome, divided_up, sp_within_reach
from witsend.rules.stability.points.losing import SCAR, Loss, points_in_words
from witsend.rules.stability.points.regaining import LASTING_PROGRESS, recovered
from witsend.rules.stability.sheet import Turn

_FP_PER_LSP = 5


class Heal(Event, frozen=True, kw_only=True):
    """Psychiatric Healing: a healer spends FP to restore stability, remove a scar or suppress disadvantages."""

    rule = "S35"
    group = "recovery"
    keeps_progress = LASTING_PROGRESS

    iq: Annotated[
        int,
        About(
            "The healer's name, or their IQ with any Talent",
            0,
            MAX_SCORE,
            common=True,
            label="Healer's IQ",
            skills=("IQ",),
        ),
    ] = 10
    sp: Annotated[
        str | int,
        About("SP to restore; all that are missing if nothing else is asked", 0, kind="dice", common=True, label="SP"),
    ] = 0
    lsp: Annotated[str | int, About("LSP to remove, at 5 FP each", 0, kind="dice", common=True, label="LSP")] = 0
    unconscious: Annotated[bool, About("The patient is unconscious: -2")] = False
    empathic: Annotated[
        str, About("The name of an Empathic healer, who takes on the points that are healed", names_character=True)
    ] = ""
    cure: Annotated[bool, About("Use Cure Affliction to remove the oldest scar")] = False
    suppress: Annotated[int, About("Points of mental disadvantages to suppress, in place of healing", 0, 1000)] = 0
    traits: Annotated[
        tuple[str, ...],
        About("Which disadvantages to suppress, so that they stop counting in rolls", picks_from="traits"),
    ] = ()
    extended: Annotated[int, About("With Extended Duration, how many times as long suppression lasts", 1, 1000)] = 1
    for_good: Annotated[bool, About("The suppression is permanent")] = False
    psychiatric_only: Annotated[bool, About("The healer has Psychiatric Only, and so can only suppress")] = False
    modifier: FreeModifier = 0

    def validate(self) -> None:
        if self.suppress and (self.sp or self.lsp or self.cure):
            raise InvalidInput("One use of Healing either suppresses disadvantages or heals, not both.")
        if self.psychiatric_only and not self.suppress:
            raise InvalidInput("With Psychiatric Only a healer can only suppress. Say how many points to suppress.")
        if self.traits and not self.suppress:
            raise InvalidInput("Say how many points those disadvantages are worth: that is how many to suppress.")

    def may_pass_on(self) -> bool:
        return bool(self.empathic)

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if missing := [typed for typed in self.traits if not _on_sheet(turn, typed)]:
            held = ", ".join(turn.sheet.disadvantages_by_name()[:20]) or "none"
            turn.refuse(f"{quoted(missing[0])} is not among the sheet's traits ({held}).")
        return Outcome(mind, (HealingRoll(self, len(mind.healings)),))


def _on_sheet(turn: Turn, typed: str) -> list[str]:
    return [name for name in turn.sheet.disadvantages_by_name() if goes_by(name, typed)]


class HealingRoll(Chance, frozen=True):
    event: Heal
    earlier: int

    def resolve(self, turn: Turn) -> Steps:
        heal = self.event
        target = Target("the healer's IQ", heal.iq).plus(
            Modifier(-2 if heal.unconscious else 0, "unconscious patient"),
            Modifier(-3 * self.earlier, "already healed today"),
            Modifier(-(heal.suppress // 5), f"for {heal.suppress} points of disadvantages"),
            Modifier(heal.modifier, "modifier"),
        )
        roll = success_roll(turn, "S35", "healing roll", target)
        if not roll.succeeded:
            return (FailedHealing(roll.critical),)
        if heal.suppress:
            seconds = None if heal.for_good else max(1, roll.margin) * heal.extended * HOUR
            return (Suppression(heal, seconds), Healed(heal))
        if heal.cure:
            turn.tell(Relieved(SCAR, count=1))
        return (Healed(heal),)


class Suppression(Step, frozen=True):
    """Disadvantages that are named stop counting. Unnamed ones can only be shown."""

    event: Heal
    seconds: int | None

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        heal = self.event
        names = [name for typed in heal.traits for name in _on_sheet(turn, typed)]
        if not names:
            effect = f"{heal.suppress} points of mental disadvantages have no effect"
            turn.afflict("S35", Condition("disadvantages suppressed", effect, self.seconds, "healing", heal.for_good))
            return Outcome(mind)
        lasts = "for good" if self.seconds is None else f"for {format_duration(self.seconds)}"
        turn.note("S35", f"Suppressed {lasts}: {', '.join(names)}.")
        left = dict(mind.suppressed)
        for name in names:
            earlier = left.get(name, 0)
            left[name] = None if earlier is None or self.seconds is None else max(earlier, self.seconds)
        return Outcome(structs.replace(mind, suppressed=tuple(sorted(left.items()))))


class FailedHealing(Chance, frozen=True):
    critical: bool

    def resolve(self, turn: Turn) -> Steps:
        fatigue = turn.roll("healer's FP", D6)
        turn.note("S35", f"The failure costs the healer {fatigue} FP.")
        return (Loss("S35", sp=turn.roll("patient's SP", D6)),) if self.critical else ()


class Healed(Step, frozen=True):
    rule = "S35"

    event: Heal

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        heal = self.event
        if heal.sp or heal.lsp or heal.cure or heal.suppress:
            sp = max(0, turn.roll("SP healed", parse_dice(heal.sp)))
        else:
            sp = sp_within_reach(turn.sheet, mind) - mind.sp
        after = recovered(turn, mind, sp, max(0, turn.roll("LSP healed", parse_dice(heal.lsp))))
        sp, lsp = after.sp - mind.sp, mind.lsp - after.lsp
        if sp or lsp:
            turn.note("S35", lambda: _cost_in_words(turn.sheet.base_sp, mind.sp, sp, lsp))
            if heal.empathic:
                turn.tell(PassedOn(heal.empathic, "spend", {"sp": sp, "lsp": lsp}))
        return Outcome(structs.replace(after, healings=(*after.healings, DAY)))


def _cost_in_words(base_sp: int, sp_before: int, sp: int, lsp: int) -> str:
    depths = (divided_up(max(0, -point), base_sp) for point in range(sp_before, sp_before + sp))
    return f"Healing {points_in_words(sp, lsp)} costs the healer {sp + sum(depths) + _FP_PER_LSP * lsp} FP."
