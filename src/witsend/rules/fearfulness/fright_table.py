"""The fright table (G9, p. B360), which a GM can replace for either kind of fright (F6)."""

from msgspec.structs import replace

from witsend.core.dice import THREE_D6
from witsend.core.names import find_name
from witsend.core.roll_tables import RollTable, Row
from witsend.core.rows import suffer_row
from witsend.core.steps import Chance, Steps
from witsend.rules.fearfulness import fright_effects as effects
from witsend.rules.fearfulness.character import FearTurn
from witsend.rules.fearfulness.fright_effects import Effect, bodily_change, delusion, faint, phobia, stun

_SNAP_OUT = "When the stun runs out, roll Will each second, with the check's modifiers, to act again."
_COME_ROUND = "When the faint runs out, roll HT each minute to come round."
_HT_OR_HURT = "Roll HT now, or take 1 HP of injury in the fall."
_STAY_OUT = "When the time is up, roll HT or stay unconscious for another 1d hours."

# The lowest total, the name, what is left for the table to apply, the topics, and what the product records.
_ROWS: tuple[tuple[int, str, str, tuple[str, ...], tuple[Effect, ...]], ...] = (
    (4, "Startled", "It passes by itself.", (), (stun("1 s"),)),
    (6, "Jolted", "When the stun runs out, roll plain Will each second to act again.", (), (stun("1 s"),)),
    (8, "Rattled", _SNAP_OUT, (), (stun("1 s"),)),
    (10, "Frozen", _SNAP_OUT, (), (stun("1d s"),)),
    (11, "Rooted to the spot", _SNAP_OUT, (), (stun("2d s"),)),
    (12, "Sickened", "When the time is up, roll HT each second to recover.", ("vomiting",), (effects.RETCHING,)),
    (13, "A new quirk", "It grows out of what happened here.", (), (effects.QUIRK,)),
    (14, "Frozen and spent", f"Lose 1d FP. {_SNAP_OUT}", (), (stun("1d s"),)),
    (16, "Frozen, with a new quirk", _SNAP_OUT, (), (stun("1d s"), effects.QUIRK)),
    (17, "Faint", _COME_ROUND, (), (faint("1d min"),)),
    (18, "Faint and fall", f"{_HT_OR_HURT} {_COME_ROUND}", (), (faint("1d min"),)),
    (19, "Deep faint", f"Take 1 HP of injury. {_COME_ROUND}", (), (faint("2d min"),)),
    (20, "Dead faint", "Lose 1d FP.", (), (faint("4d min"),)),
    (21, "Panic", "When the time is up, roll Will each minute to calm down.", ("panic",), (effects.PANIC,)),
    (22, "A delusion", "A false belief takes root.", ("delusions",), (delusion(10),)),
    (23, "A phobia", "The fear stays.", ("phobias",), (phobia(10),)),
    (24, "A change in the body", "The fright leaves a physical mark.", ("bodily change",), (bodily_change(15),)),
    (25, "An old weakness deepens", "Or, if none fits, a new one appears.", ("phobias",), (effects.WORSE_CONTROL,)),
    (26, "Faint, with a delusion", f"{_HT_OR_HURT} {_COME_ROUND}", ("delusions",), (faint("1d min"), delusion(10))),
    (27, "Faint, with a phobia", f"{_HT_OR_HURT} {_COME_ROUND}", ("phobias",), (faint("1d min"), phobia(10))),
    (28, "Light coma", "Roll HT every 30 minutes to wake, then -2 for 6 hours.", ("coma",), (effects.LIGHT_COMA,)),
    (29, "Coma", _STAY_OUT, ("coma",), (faint("1d h"),)),
    (
        30,
        "Catatonia",
        "When the time is up, roll HT or stay so for another 1d days. Untended, lose 1 HP on the first day, 2 on the "
        "second and so on. Afterwards, -2 for as long as it lasted.",
        ("catatonia",),
        (effects.CATATONIA,),
    ),
    (
        31,
        "Seizure",
        "Lose 1d FP. Roll HT or take 1d of injury; a critical failure also costs 1 HT for good.",
        ("seizures",),
        (effects.SEIZURE,),
    ),
    (32, "Struck down", "Fall, and take 2d of injury.", ("injury",), ()),
    (33, "Total panic", "The GM rolls 3d for how bad it is. Roll Will to end it.", ("panic",), (effects.TOTAL_PANIC,)),
    (34, "A severe delusion", "A false belief takes over.", ("delusions",), (delusion(15),)),
    (35, "A severe phobia", "The fear stays, and runs deep.", ("phobias",), (phobia(15),)),
    (36, "A serious change in the body", "The fright does lasting harm.", ("bodily change",), (bodily_change(20),)),
    (37, "A grave change in the body", "The fright ruins their health.", ("bodily change",), (bodily_change(30),)),
    (38, "Coma, with a delusion", _STAY_OUT, ("coma", "delusions"), (faint("1d h"), delusion(15))),
    (39, "Coma, with a phobia", _STAY_OUT, ("coma", "phobias"), (faint("1d h"), phobia(15))),
    (40, "Shattered", _STAY_OUT, ("coma", "phobias"), (faint("1d h"), phobia(15), effects.LOST_IQ)),
)
_EFFECTS = {name: inflicted for _, name, _, _, inflicted in _ROWS}
_HIGHS = [low - 1 for low, *_ in _ROWS[1:]] + [_ROWS[-1][0]]

NORMAL = RollTable(
    "normal",
    THREE_D6,
    tuple(
        Row(low, high, name, text, topics, acts_as=name)
        for (low, name, text, topics, _), high in zip(_ROWS, _HIGHS, strict=True)
    ),
)
COSMIC = replace(NORMAL, name="cosmic")


class TableRoll(Chance, frozen=True):
    table: str
    margin: int

    def resolve(self, turn: FearTurn) -> Steps:
        turn.note("F6", f"Roll on the fright table, at +{self.margin} for the margin.")
        return (FrightResult(turn.roll_on(self.table, self.margin)),)


class FrightResult(Chance, frozen=True):
    row: Row

    def resolve(self, turn: FearTurn) -> Steps:
        suffer_row(turn, "G9", self.row, effects.SOURCE)
        if self.row.acts_as:
            for effect in _EFFECTS[find_name("row", self.row.acts_as, _EFFECTS, "in the built-in fright table")]:
                effect.inflict(turn)
        return ()
