"""The mental damage track as the rest of the program sees it."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from msgspec.structs import replace

from witsend.core.errors import Refused
from witsend.core.events import Wait
from witsend.core.facts import Condition
from witsend.core.fields import About
from witsend.core.rule_set import Band, Demo, Gauge, RuleSet
from witsend.rules.cypher.character import DISTURBED, PROVOKED, STEADY, TRACK, UNHINGED, Mind, Options, Sheet
from witsend.rules.cypher.recovery import LENGTHS, Downtime, Recovery
from witsend.rules.cypher.tasks import Spend
from witsend.rules.cypher.track import Attack, Intrusion, ResistImpulse

_RECOVERIES_USED = "Recovery rolls used"
_EFFECTS = {
    PROVOKED: "Armor counts for 1 less when an attack is mental or social.",
    DISTURBED: "An inability in Intellect defense, and acting against the emotion takes a task.",
    UNHINGED: "The GM decides what they do, after hearing from the player.",
}
_PROMPTS = (
    "You are in command of yourself. Play as you please.",
    "Something has got under your skin. Let {emotion} show in what you say, though the choices are still yours.",
    "You see everything through {emotion}. Follow where it leads, unless you make the effort to resist.",
    "You are ruled by {emotion}. The GM says what you do; tell them how it would come out in you.",
)


class Cypher(RuleSet[Sheet, Mind, Options]):
    name = "cypher"
    title = "The mental damage track"
    game = "Cypher System"
    source = '"Nuts & Bolts #137: Mental Damage Track" (blog post, 2017)'
    round_length = 10
    rulebooks = ("witsend.rules.cypher",)

    sheet_type = Sheet
    mind_type = Mind
    options_type = Options
    events = (Attack, ResistImpulse, Intrusion, Recovery, Spend, Wait, Downtime)
    counters: ClassVar = {
        "pool": About("The points now in the Intellect Pool", 0, 200),
        "track": About("Steps from Steady (0) through Provoked and Disturbed to Unhinged (3)", STEADY, UNHINGED),
    }
    milestones: ClassVar = {
        "provoked": "being Provoked",
        "disturbed": "being Disturbed",
        "unhinged": "being Unhinged, and steered by the GM",
    }
    demo = Demo(
        party={
            "Ada": {"intellect": 16, "edge": 2, "effort": 2, "tier": 2, "defense": 1},
            "Bram": {"intellect": 9, "armor": 1, "emotion": "anger"},
            "Cleo": {"intellect": 13, "edge": 1, "emotion": "grief"},
            "Dev": {"intellect": 11, "defense": -1, "tier": 2, "effort": 2},
        },
        horrors={
            "Whispers in the static": Attack(damage=2, level=3),
            "The mirror's accusation": Attack(damage=4, level=4),
            "A dead friend's voice": Intrusion(),
            "The mind beneath the ice": Attack(damage=7, level=6),
        },
    )

    def fresh_mind(self, sheet: Sheet) -> Mind:
        return Mind(pool=sheet.intellect)

    def override(self, sheet: Sheet, mind: Mind, counters: Mapping[str, int]) -> Mind:
        pool = counters.get("pool", max(0, min(mind.pool, sheet.intellect)))
        if pool > sheet.intellect:
            raise Refused(f"The Pool holds at most {sheet.intellect}. Give less, or raise Intellect.")
        return replace(mind, pool=pool, track=counters.get("track", mind.track))

    def band(self, sheet: Sheet, mind: Mind) -> Band:
        prompt = _PROMPTS[mind.track].format(emotion=sheet.emotion or "the feeling")
        return Band(TRACK[mind.track], mind.track, prompt)

    def gauges(self, sheet: Sheet, mind: Mind) -> tuple[Gauge, ...]:
        return Gauge("pool", 0, sheet.intellect), Gauge("track", STEADY, UNHINGED)

    def milestones_at(self, sheet: Sheet, mind: Mind) -> tuple[str, ...]:
        return tuple(self.milestones)[: mind.track]

    def conditions(self, sheet: Sheet, options: Options, mind: Mind) -> Iterator[Condition]:
        for track in range(PROVOKED, mind.track + 1):
            yield Condition(TRACK[track], _EFFECTS[track], called=sheet.emotion if track == PROVOKED else "")
        if mind.recoveries:
            yield Condition(_RECOVERIES_USED, f"The next one takes {LENGTHS[mind.recoveries]}.")

    def end_condition(self, sheet: Sheet, mind: Mind, name: str) -> Mind:
        """Ending a step of the track ends those above it too."""
        if name == _RECOVERIES_USED:
            return replace(mind, recoveries=0)
        return replace(mind, track=TRACK.index(name) - 1)
