"""Tasks, Effort and other costs paid from the Pool (C1, C2, C9)."""

from typing import Annotated

from msgspec.structs import replace

from witsend.core.dice import D20, parse_dice
from witsend.core.events import Event
from witsend.core.facts import Checked, Modifier, Target
from witsend.core.fields import About
from witsend.core.steps import Chance, Step, Steps
from witsend.rules.cypher.character import DISTURBED, CypherTurn, Mind, Outcome, Sheet

PER_STEP = 3
IMPOSSIBLE = 7

_TRAINING = {-1: "inability", 0: "", 1: "trained", 2: "specialized"}
_SPECIAL_ROLLS = {1: "you may intrude, and it earns no XP", 19: "a minor effect", 20: "a major effect"}


class Attempt(Event, frozen=True, kw_only=True):
    """An event that can call for a task."""

    effort: Annotated[int, About("Levels of Effort on the task, paid from the Pool", 0, 10, common=True)] = 0
    assets: Annotated[int, About("Assets, each of which eases the task a step", 0, 2)] = 0
    modifier: Annotated[int, About("Further steps by which the task is eased (+) or hindered (-)", -10, 10)] = 0

    def task(
        self, purpose: str, level: int, *easing: Modifier, on_success: Steps = (), on_failure: Steps = ()
    ) -> "Task":
        circumstances = Modifier(self.modifier, "eased" if self.modifier > 0 else "hindered")
        easing = (*easing, Modifier(self.assets, "assets"), circumstances)
        return Task(purpose, level, easing, self.effort, on_success, on_failure)


def defense_of(sheet: Sheet, mind: Mind) -> tuple[Modifier, ...]:
    """The steps by which an Intellect defense task is eased. The two inabilities stack (C5)."""
    disturbed = Modifier(-1 if mind.track >= DISTURBED else 0, "Disturbed")
    return Modifier(sheet.defense, _TRAINING[sheet.defense]), disturbed


def effort_cost(sheet: Sheet, levels: int) -> int:
    return max(0, 3 + 2 * (levels - 1) - sheet.edge) if levels else 0


def affordable_effort(turn: CypherTurn, pool: int, wanted: int) -> int:
    """The levels asked for. Play refuses more than can be had, and a forecast takes what there is."""
    sheet = turn.sheet
    levels = max(level for level in range(min(wanted, sheet.effort) + 1) if effort_cost(sheet, level) <= pool)
    if wanted > sheet.effort:
        turn.refuse(f"Effort {wanted} is more than an Effort score of {sheet.effort} allows. Use at most {levels}.")
    elif wanted > levels:
        cost = effort_cost(sheet, wanted)
        turn.refuse(f"Effort {wanted} costs {cost}, and the Pool can pay only {pool}. Use at most {levels}.")
    return levels


class Task(Step, frozen=True):
    """Effort is paid first, whether or not a roll follows."""

    rule = "C2"

    purpose: str
    level: int
    easing: tuple[Modifier, ...]
    effort: int
    on_success: Steps
    on_failure: Steps

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        effort = affordable_effort(turn, mind.pool, self.effort)
        cost = effort_cost(turn.sheet, effort)
        if effort:
            turn.note("C2", f"Effort {effort} costs {cost}{_after_edge(turn.sheet)}.")
        easing = (*self.easing, Modifier(effort, "Effort"))
        target = Target(f"level {self.level} =", self.level * PER_STEP).plus(
            *(Modifier(-PER_STEP * eased.amount, eased.reason) for eased in easing)
        )
        roll = TaskRoll(self.purpose, target, cost, self.on_success, self.on_failure)
        return Outcome(replace(mind, pool=mind.pool - cost), (roll,))


class TaskRoll(Chance, frozen=True):
    purpose: str
    target: Target
    paid: int
    on_success: Steps
    on_failure: Steps

    def resolve(self, turn: CypherTurn) -> Steps:
        difficulty = self.target.total // PER_STEP
        if not 0 < difficulty < IMPOSSIBLE:
            easy = difficulty <= 0
            turn.tell(Checked("C1", self.purpose, self.target, easy, remark=f"difficulty {max(0, difficulty)}"))
            return self.on_success if easy else self.on_failure
        roll = turn.roll(self.purpose, D20, self.target)
        succeeded = roll >= self.target.total
        turn.tell(Checked("C1", self.purpose, self.target, succeeded))
        if roll in _SPECIAL_ROLLS:
            turn.remind_gm("C2", f"A natural {roll}: {_SPECIAL_ROLLS[roll]}.")
        refund = (Refund(self.paid),) if roll == 20 and self.paid else ()
        return refund + (self.on_success if succeeded else self.on_failure)


class Refund(Step, frozen=True):
    rule = "C2"

    points: int

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        turn.note("C2", "The 20 gives back what the Effort cost.")
        return Outcome(replace(mind, pool=min(mind.pool + self.points, turn.sheet.intellect)))


class Spend(Event, frozen=True, kw_only=True):
    """Pay for an ability from the Intellect Pool. It never moves the track."""

    rule = "C9"
    common = True

    points: Annotated[str | int, About("The ability's cost, before Edge", 0, 200, kind="dice", common=True)]

    def run(self, turn: CypherTurn, mind: Mind) -> Outcome:
        dice = parse_dice(self.points)
        # Only what no roll could make affordable is refused, and that before anyone picks up a die.
        if (least := dice.least - turn.sheet.edge) > mind.pool:
            turn.refuse(f"The ability costs {least}, and the Pool holds only {mind.pool}. Recover some points first.")
        cost = max(0, turn.roll("Cost", dice) - turn.sheet.edge)
        turn.note("C9", f"The ability costs {cost}{_after_edge(turn.sheet)}.")
        return Outcome(replace(mind, pool=max(0, mind.pool - cost)))


def _after_edge(sheet: Sheet) -> str:
    return f" after Edge {sheet.edge}" if sheet.edge else ""
