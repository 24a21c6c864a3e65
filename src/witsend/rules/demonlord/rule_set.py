"""Unhinge the Mind as the rest of the program sees it."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from msgspec.structs import replace

from witsend.core.errors import Refused
from witsend.core.facts import Condition
from witsend.core.fields import About
from witsend.core.names import find_name
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import Band, Demo, Gauge, RuleSet
from witsend.rules.demonlord.character.mind import Mind
from witsend.rules.demonlord.character.sheet import Options, Sheet
from witsend.rules.demonlord.character.tables import LONG_TERM_TABLE, ROUND, SHORT_TERM_TABLE
from witsend.rules.demonlord.insanity.gaining import Challenge, Gain
from witsend.rules.demonlord.insanity.horrors import Creatures, Horror
from witsend.rules.demonlord.insanity.long_term import AddMadness, Personality
from witsend.rules.demonlord.insanity.short_term import Wait
from witsend.rules.demonlord.recovery.coping import Quirk, Suppress
from witsend.rules.demonlord.recovery.magic import MAGIC_WORKS, Cure, RestoreMind
from witsend.rules.demonlord.recovery.resting import RECOVER, SHAKE_OFF, Downtime, Rest
from witsend.rules.demonlord.status import band_of, conditions_of


class DemonLord(RuleSet[Sheet, Mind, Options]):
    name = "demonlord"
    title = "Unhinge the Mind"
    game = "Shadow of the Demon Lord"
    source = "Robert J. Schwalb, Unhinge the Mind (2016)"
    round_length = ROUND
    rulebooks = ("witsend.rules.demonlord",)

    sheet_type = Sheet
    mind_type = Mind
    options_type = Options
    events = (
        Horror,
        Creatures,
        Gain,
        Rest,
        Wait,
        Downtime,
        Quirk,
        Cure,
        RestoreMind,
        Suppress,
        Challenge,
        AddMadness,
        Personality,
    )
    counters: ClassVar[Mapping[str, About]] = {
        "insanity": About("Insanity, from 0 up to Will, where madness strikes", 0, 20, common=True)
    }
    milestones: ClassVar[Mapping[str, str]] = {
        "mad": "going mad",
        "long_term": "a long-term madness",
        "dead": "dying of shock",
    }
    choices = (SHAKE_OFF, RECOVER, MAGIC_WORKS)
    tables: ClassVar[Mapping[str, RollTable | None]] = {
        table.name: table for table in (SHORT_TERM_TABLE, LONG_TERM_TABLE)
    }
    demo = Demo(
        party={
            "Ada": {"will": 12, "professions": "scholar of the occult, scribe"},
            "Bram": {"will": 9, "professions": "gravedigger", "insanity": 4},
            "Cora": {"will": 10, "professions": "mercenary", "fury_unleashed": True},
            "Dov": {"will": 13, "professions": "minister, healer", "insanity": 1},
            "Edda": {"will": 8, "professions": "pickpocket", "insanity": 6},
        },
        horrors={
            "The body in the well": Horror(intensity="minor"),
            "Ghoul pack": Creatures(difficulty=25, count=5, threat="the ghouls"),
            "Buried alive": Horror(intensity="major"),
            "The whispering book": Gain(amount="1d3"),
            "The sky tears open": Horror(intensity="extreme"),
        },
    )

    def fresh_mind(self, sheet: Sheet) -> Mind:
        return Mind()

    def override(self, sheet: Sheet, mind: Mind, counters: Mapping[str, int]) -> Mind:
        insanity = counters.get("insanity", min(mind.insanity, sheet.will))
        if not 0 <= insanity <= sheet.will:
            raise Refused(f"Insanity runs from 0 to Will. Give 0 to {sheet.will}, or raise Will too.")
        return replace(mind, insanity=insanity)

    def band(self, sheet: Sheet, mind: Mind) -> Band:
        return band_of(sheet, mind)

    def gauges(self, sheet: Sheet, mind: Mind) -> tuple[Gauge, ...]:
        return (Gauge("insanity", empty=0, full=sheet.will),)

    def milestones_at(self, sheet: Sheet, mind: Mind) -> Iterable[str]:
        return ("dead",) if mind.dead else ()

    def conditions(self, sheet: Sheet, options: Options, mind: Mind) -> Iterable[Condition]:
        return [condition for condition, _ in conditions_of(sheet, options, mind)]

    def out_of_play(self, sheet: Sheet, mind: Mind) -> str | None:
        return "dead" if mind.dead else None

    def end_condition(self, sheet: Sheet, mind: Mind, name: str) -> Mind:
        # Options change only the wording of a condition.
        without = {condition.name: rid for condition, rid in conditions_of(sheet, Options(), mind)}
        return without[find_name("condition", name, without)]
