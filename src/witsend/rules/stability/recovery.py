"""Getting points back, by whatever means (S1, S12)."""

from msgspec import structs

from witsend.rules.stability.harm import Attributed
from witsend.rules.stability.mind import Mind, Outcome, lsp_to_shed, sp_within_reach
from witsend.rules.stability.sheet import Turn

DAY_OF_REST, THERAPY = "rest", "therapy"
LASTING_PROGRESS = (DAY_OF_REST, THERAPY)
"""The progress that every means of recovery keeps (T4)."""


def recovered(turn: Turn, mind: Mind, sp: int = 0, lsp: int = 0) -> Mind:
    """Shed LSP first, which raises the cap, and then regain SP up to it."""
    if lsp:
        mind = structs.replace(mind, lsp=mind.lsp - min(lsp, lsp_to_shed(turn.sheet, mind)))
    if not sp:
        return mind
    missing = sp_within_reach(turn.sheet, mind) - mind.sp
    if sp > missing:
        turn.note("S1", f"SP cannot rise above {mind.sp + missing} for now.")
        sp = missing
    if not sp:
        return mind
    if mind.grip_lost:
        turn.note("S12", "They get a grip on themselves again.")
    return structs.replace(mind, sp=mind.sp + sp, grip_lost=False, battle_sp=min(mind.battle_sp, missing - sp))


class Recovery(Attributed, frozen=True):
    sp: int = 0
    lsp: int = 0

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(recovered(turn, mind, self.sp, self.lsp))
