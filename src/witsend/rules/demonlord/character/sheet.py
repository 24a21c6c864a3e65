"""The character sheet and the campaign's options."""

from typing import Annotated, Literal

from witsend.core import turn
from witsend.core.errors import InvalidInput
from witsend.core.fields import About, Declared


class Sheet(Declared, frozen=True, kw_only=True):
    """A Shadow of the Demon Lord character."""

    will: Annotated[int, About("The Will score, which is also the most Insanity they can hold", 1, 20, common=True)] = (
        10
    )
    professions: Annotated[tuple[str, ...], About("Their professions, which Memory Loss takes away")] = ()
    fury_unleashed: Annotated[bool, About("The talent that turns short-term madness into a berserk fury")] = False

    @property
    def will_modifier(self) -> int:
        return self.will - 10


class Options(Declared, frozen=True, kw_only=True):
    """Optional rules, and the points on which printings of the core book differ."""

    sight_banes: Annotated[bool, About("The frightened take 3 banes, not 1, while the source is in sight")] = False
    already_frightened: Annotated[
        Literal["none", "stun", "roll"],
        About("Gaining Insanity while frightened: nothing more, stunned instead, or a roll not to be stunned as well"),
    ] = "none"
    core_horrifying: Annotated[
        bool, About("Horrifying creatures work as in the core book, whatever the Difficulty")
    ] = False
    magic_needs_will: Annotated[bool, About("Magic removes Insanity only on a Will challenge success")] = False
    fate_roll: Annotated[bool, About("Going mad starts with a d6: long-term, short-term or no madness")] = True
    long_term_on: Annotated[int, About("A fate roll of this or less is long-term madness; 0 for never (D11)", 0, 6)] = 1
    no_madness_on: Annotated[int, About("A fate roll of this or more is no madness; 7 for never (D11)", 1, 7)] = 6

    def validate(self) -> None:
        if self.long_term_on >= self.no_madness_on:
            raise InvalidInput(f"A fate roll of {self.no_madness_on} cannot be both long-term madness and no madness.")


Turn = turn.Turn[Sheet, Options]
