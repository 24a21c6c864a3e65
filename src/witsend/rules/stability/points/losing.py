"""Losing stability: blows, marks, the grip, and the breakdown and collapse rolls that follow (S2-S6, S12-S14)."""

from collections import Counter

from msgspec import structs

from witsend.core.dice import D6, THREE_D6
from witsend.core.facts import Condition, Modifier
from witsend.core.names import folded
from witsend.core.steps import Chance, Elapse, Step, Steps
from witsend.rules.gurps.rolls import Verdict, judge, success_roll
from witsend.rules.stability.mind import Mind, Outcome, divided_up, lost_at, note_shock_rule
from witsend.rules.stability.points.breakdown import OUT_OF_ACTION, break_down, chosen_form, may_change_the_mind
from witsend.rules.stability.points.resisting import resistance, will
from witsend.rules.stability.sheet import Turn

SCAR = "scar"
VERY_GROUNDED = 2


class CounterChange(Step, frozen=True):
    """A step that several rules use. `under` is the id of the one that the log should name."""

    under: str

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.under


def blow(
    turn: Turn,
    amount: int,
    why: str = "",
    *,
    severity: int = 1,
    maddening: bool = False,
    as_lsp: bool = False,
    protection: tuple[Modifier, ...] | None = None,
    hazard: str = "",
    in_battle: bool = False,
) -> tuple["Blow", ...]:
    """The step that deals what gets past `protection`, by default Mental Resilience, or no step (S4)."""
    protection = (resilience(turn),) if protection is None else protection
    points = max(0, amount - sum(layer.amount for layer in protection)) * severity
    if as_lsp:
        sp, lsp = points if maddening else 0, points
    else:
        sp, lsp = 2 * points if maddening else points, 0

    def working() -> str:
        parts = [f"A blow of {amount}{f' ({why})' if why else ''}"]
        parts += [f"less {layer.amount} for {layer.reason}" for layer in protection if layer.amount]
        if points:
            changes = {f"times {severity} for severity": severity > 1, "maddening": maddening, "taken as LSP": as_lsp}
            parts += [change for change, applies in changes.items() if applies]
        comes_to = " SP" if len(parts) == 1 and not why else f": {points_in_words(sp, lsp) or 'no loss'}"
        return f"{', '.join(parts)}{comes_to}."

    turn.note("S4", working)
    return (Blow(sp, lsp, folded(hazard), in_battle),) if points else ()


def resilience(turn: Turn) -> Modifier:
    return Modifier(turn.sheet.resilience, "Mental Resilience")


def points_in_words(sp: int, lsp: int) -> str:
    return " and ".join(f"{points} {counter}" for points, counter in ((sp, "SP"), (lsp, "LSP")) if points)


class Blow(Step, frozen=True):
    """Harm that got past all protection. It holds no more than it must, so that a forecast meets few distinct ones."""

    rule = "S4"

    sp: int
    lsp: int = 0
    hazard: str = ""
    in_battle: bool = False

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        sp = self.sp
        if sp and turn.sheet.grounded == VERY_GROUNDED:
            sp, half = divmod(sp + 1 if mind.half_point else sp, 2)
            carried = ", with half a point carried to the next blow" if half else ""
            turn.note("S5", f"Very Grounded halves that to {sp} SP{carried}.")
            mind = structs.replace(mind, half_point=bool(half))
        if sp and self.hazard:
            turn.note("S25", f"These SP come back only once the hazard ({self.hazard}) is mended.")
        if self.in_battle and turn.options.combat_stress != "off":
            mind = structs.replace(mind, battle_sp=mind.battle_sp + sp)
        outcome = suffer(turn, mind, sp, self.lsp)
        if self.in_battle and sp and outcome.mind.sp < 0:
            turn.remind_gm("S19", "This battle left them below 0 SP. Consider a lasting trauma, such as PTSD.")
        return Outcome(outcome.mind, (HoldBack(self.hazard, sp), *outcome.then)) if sp and self.hazard else outcome


class HoldBack(Step, frozen=True):
    """It is a step of its own, so that the odds need not work out each blow again for each hazard."""

    rule = "S25"

    hazard: str
    sp: int

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        hazards = Counter(dict(mind.hazards)) + Counter({self.hazard: self.sp})
        return Outcome(structs.replace(mind, hazards=tuple(sorted(hazards.items()))))


class Loss(CounterChange, frozen=True):
    """Points that nothing protects against and nothing halves."""

    sp: int = 0
    lsp: int = 0

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return suffer(turn, mind, self.sp, self.lsp)


def suffer(turn: Turn, mind: Mind, sp_lost: int, lsp_gained: int) -> Outcome:
    """Take the points and settle the marks. A breakdown follows, and then each collapse (S14)."""
    base, floor = turn.sheet.base_sp, lost_at(turn.sheet)
    cost = sp_lost + lsp_gained
    if lsp_gained:
        turn.note("S2", "Each LSP gained costs 1 SP as well.")
    marks = _marks_reached(base, mind.sp, cost) if mind.sp - cost > floor else 0
    sp = mind.sp - cost - marks
    if sp <= floor:
        turn.note("S6", f"At {floor} SP there is no way back, unless the GM makes one.")
        return Outcome(Mind(sp=floor, lsp=base - floor))
    if marks:
        turn.note("S3", f"SP fell to {f'{marks} marks' if marks > 1 else 'a mark'}: {marks} LSP, and {marks} more SP.")
    loses_grip = sp <= 0 and (mind.sp > 0 or (2 * cost > base and not mind.grip_lost))
    if loses_grip:
        turn.note("S12", f"They lose their grip: {'no SP are left' if mind.sp > 0 else 'that was too much at once'}.")
    collapses = max(0, (_past_the_last(base, -mind.sp) + cost + marks) // base)
    after = structs.replace(mind, sp=sp, lsp=mind.lsp + lsp_gained + marks)
    note_shock_rule(turn, after)
    if not loses_grip:
        return Outcome(after, _COLLAPSE * collapses)
    # The grip decides only who makes a breakdown roll, and remembering it would double a forecast's states.
    if turn.in_detail(lambda: True, lambda: may_change_the_mind(turn)):
        after = structs.replace(after, grip_lost=True)
    return Outcome(after, (BreakdownRoll(), *_COLLAPSE * collapses))


def _marks_reached(base: int, before: int, cost: int) -> int:
    """S3. There is a mark at every half of `base` below full, and the SP that one costs can reach the next."""
    half_points, marks = _past_the_last(base, 2 * (base - before)), 0
    while (half_points + 2 * (cost + marks)) // base > marks:
        marks += 1
    return marks


def _past_the_last(interval: int, distance: int) -> int:
    """How far this is beyond the last multiple of the interval, or else beyond 0."""
    return distance % interval if distance > 0 else distance


def _breakdown_or_collapse_roll(turn: Turn, rule: str, purpose: str, modifier: int = 0) -> Verdict:
    target = will(turn.sheet).plus(resistance(turn.sheet), Modifier(modifier, "modifier"))
    if turn.sheet.immune:
        turn.note("S9", f"Immune to mental stress: the {purpose} succeeds by itself, as well as any roll could.")
        return judge(THREE_D6.least, target.total)
    return success_roll(turn, rule, purpose, target)


class Pushing(Chance, frozen=True):
    """Stressful action without a grip: a breakdown roll at the end of each second (S13)."""

    seconds: int
    modifier: int

    def resolve(self, turn: Turn) -> Steps:
        return (Elapse(1), BreakdownRoll(self.modifier, self.seconds - 1))


def _push_on(seconds: int, modifier: int) -> Steps:
    return (Pushing(seconds, modifier),) if seconds else ()


class BreakdownRoll(Chance, frozen=True):
    modifier: int = 0
    pushes_for: int = 0
    """The seconds of stressful action that are still to come."""

    def resolve(self, turn: Turn) -> Steps:
        roll = _breakdown_or_collapse_roll(turn, "S13", "breakdown roll", self.modifier)
        if roll.succeeded:
            return _push_on(self.pushes_for, self.modifier)
        return (Breakdown(roll.margin, self.modifier, self.pushes_for),)


class Breakdown(Chance, frozen=True):
    """A step of its own, so that the GM sees the failed roll before being asked."""

    margin: int
    modifier: int = 0
    pushes_for: int = 0

    def resolve(self, turn: Turn) -> Steps:
        form = chosen_form(turn)
        lsp = break_down(turn, form, self.margin)
        if self.pushes_for and form in OUT_OF_ACTION:
            turn.note("S13", "They can take no actions, so they push no further.")
            return (Elapse(self.pushes_for),)
        then = _push_on(self.pushes_for, self.modifier)
        return (Loss("S13", lsp=lsp), *then) if lsp else then


class CollapseRoll(Chance, frozen=True):
    def resolve(self, turn: Turn) -> Steps:
        roll = _breakdown_or_collapse_roll(turn, "S14", "collapse roll")
        if roll.succeeded:
            return (Collapse(spared=max(roll.margin // 3, 1 if roll.critical else 0)),)
        points = divided_up(roll.margin * (2 if roll.critical else 1), 3)
        effect = f"lost traits, or new or worse disadvantages, worth {points} point{'s' if points > 1 else ''}"
        turn.afflict("S14", Condition(SCAR, effect, source=SCAR, lasting=True))
        turn.tally("scar_points", points)
        turn.reach("scarred")
        return (Collapse(),)


class Collapse(Chance, frozen=True):
    spared: int = 0

    def resolve(self, turn: Turn) -> Steps:
        lsp = max(1, turn.roll("collapse LSP", D6) - self.spared)
        if self.spared:
            turn.note("S14", f"The success takes off up to {self.spared}, leaving {lsp} LSP.")
        return (Loss("S14", lsp=lsp),)


_COLLAPSE: Steps = (CollapseRoll(),)
