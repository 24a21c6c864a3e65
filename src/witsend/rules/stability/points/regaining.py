"""Getting points back, by whatever means (S1, S12)."""

from msgspec import structs

from witsend.core.facts import Modifier
from witsend.rules.stability.mind import Mind, Outcome, lsp_to_shed, sp_within_reach
from witsend.rules.stability.points.losing import VERY_GROUNDED, CounterChange
from witsend.rules.stability.sheet import Sheet, Turn

DAY_OF_REST, THERAPY = "rest", "therapy"
LASTING_PROGRESS = (DAY_OF_REST, THERAPY)
"""The progress that every means of recovery keeps (T4)."""


def grounded_bonus(sheet: Sheet) -> Modifier:
    """To a roll to shed LSP (S31)."""
    return Modifier(5 if sheet.grounded else 0, "Grounded")


def lsp_per_success(sheet: Sheet) -> int:
    return 2 if sheet.grounded == VERY_GROUNDED else 1


def held_by_zone(turn: Turn, mind: Mind, in_combat_zone: bool) -> int:
    """The missing SP that cannot return here (S39)."""
    return mind.battle_sp if in_combat_zone and turn.options.combat_stress == "zone" else 0


def recovered(turn: Turn, mind: Mind, sp: int = 0, lsp: int = 0, in_combat_zone: bool = False) -> Mind:
    """Shed LSP first, which raises the cap, and then regain SP up to it."""
    if lsp:
        mind = structs.replace(mind, lsp=mind.lsp - min(lsp, lsp_to_shed(turn.sheet, mind)))
    if not sp:
        return mind
    missing = sp_within_reach(turn.sheet, mind) - mind.sp
    room = missing - held_by_zone(turn, mind, in_combat_zone)
    if sp > room:
        turn.note("S1", "SP can rise no further for now.")
        sp = room
    if not sp:
        return mind
    if mind.without_grip:
        turn.note("S12", "They get a grip on themselves again.")
    return structs.replace(mind, sp=mind.sp + sp, grip_lost=False, battle_sp=min(mind.battle_sp, missing - sp))


class Recovery(CounterChange, frozen=True):
    sp: int = 0
    lsp: int = 0
    in_combat_zone: bool = False

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(recovered(turn, mind, self.sp, self.lsp, self.in_combat_zone))
