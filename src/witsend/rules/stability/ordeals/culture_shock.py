"""Life in a strange culture (S23)."""

from typing import Annotated, Literal

from witsend.core.facts import Modifier
from witsend.core.fields import About
from witsend.core.game_time import WEEK
from witsend.core.ordeals import Ordeal, begin_and_end
from witsend.core.steps import Steps
from witsend.rules.stability.mind import Mind
from witsend.rules.stability.points.losing import Loss, blow
from witsend.rules.stability.points.regaining import Recovery, grounded_bonus, lsp_per_success
from witsend.rules.stability.points.resisting import Resist, ResistedSpan, ResistRoll, resists
from witsend.rules.stability.sheet import Sheet, Turn

_DISTANCES = {"similar": 0, "jarring": -2, "vast": -4, "alien": -6}


class CultureShock(ResistedSpan, Ordeal, frozen=True, kw_only=True):
    """Living in a strange culture or another age: 1 LSP a week."""

    rule = "S23"

    assimilating: Annotated[bool, About("Trying to fit in: roll to avoid it, and to shed LSP", common=True)] = False
    distance: Annotated[
        Literal["similar", "jarring", "vast", "alien"],
        About("How strange the culture is: similar 0, jarring -2, vast -4, alien -6", common=True),
    ] = "similar"
    tl: Annotated[
        int | None, About("The tech level there: -2 for each above their own, -1 below", 0, 20, label="TL")
    ] = None
    learned: Annotated[bool, About("They have learned the culture or its language")] = False
    bought_tl: Annotated[bool, About("They have bought that tech level", label="Bought TL")] = False
    zealot: Annotated[bool, About("A disadvantage ties them to their home culture: 1 SP in place of the LSP")] = False

    def period(self, turn: Turn, mind: Mind) -> int:
        return WEEK

    def rolls(self) -> Steps:
        toll = Resist((CultureToll(self),))
        return (toll, Resist((AssimilationRoll(self),))) if self.assimilating else (toll,)

    def spares(self, turn: Turn, mind: Mind) -> bool:
        at_home = not self.strangeness(turn.sheet)
        if at_home:
            turn.note("S23", "Neither the culture nor the technology is strange to them.")
        return at_home

    def strangeness(self, sheet: Sheet) -> list[Modifier]:
        """The cultural part and the tech gap, where each is left."""
        parts = []
        if not (self.learned or sheet.trait("Cultural Adaptability", "Xeno-Adaptability")):
            parts.append(Modifier(_DISTANCES[self.distance], f"{self.distance} cultural distance"))
        if self.tl is not None and self.tl != sheet.tl and not self.bought_tl:
            gap = self.tl - sheet.tl
            parts.append(Modifier(-2 * gap if gap > 0 else gap, "tech gap"))
        return parts

    def modifiers(self, sheet: Sheet) -> list[Modifier]:
        """To both rolls."""
        return [*self.strangeness(sheet), Modifier(2 if sheet.trait("Language Talent") else 0, "Language Talent")]


class CultureToll(ResistRoll, frozen=True):
    event: CultureShock

    def resolve(self, turn: Turn) -> Steps:
        if self.event.assimilating:
            broadminded = Modifier(1 if turn.sheet.trait("Broadminded") else 0, "Broadminded")
            target = self.target(turn, self.event).plus(*self.event.modifiers(turn.sheet), broadminded)
            if resists(turn, "S23", "culture shock roll", target):
                return ()
        return blow(turn, 1) if self.event.zealot else (Loss("S23", lsp=1),)


class AssimilationRoll(ResistRoll, frozen=True):
    event: CultureShock

    def resolve(self, turn: Turn) -> Steps:
        target = self.target(turn, self.event).plus(*self.event.modifiers(turn.sheet), grounded_bonus(turn.sheet))
        settled = resists(turn, "S23", "assimilation roll", target)
        return (Recovery("S23", lsp=lsp_per_success(turn.sheet)),) if settled else ()


BeginCultureShock, EndCultureShock = begin_and_end(CultureShock)
