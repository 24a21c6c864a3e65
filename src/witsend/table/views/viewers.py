"""Who is looking, and how much of a character and of an event they may see."""

from typing import Literal

from msgspec import Struct

from witsend.table.state.current import Audience, State
from witsend.table.state.secrets import may_know

Detail = Literal["numbers", "bands", "nothing"]


class Viewer(Struct, frozen=True):
    role: Literal["gm", "player", "screen"]
    characters: tuple[str, ...] = ()

    @classmethod
    def player(cls, *characters: str) -> "Viewer":
        return cls("player", characters)

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def audience_for(self, character: str) -> Audience:
        return "gm" if self.is_gm else "player" if character in self.characters else "table"

    def detail(self, state: State) -> Detail:
        return "numbers" if self.is_gm else state.table_options.players_see

    def sees(self, state: State, character: str, meant_for: Audience = "table") -> bool:
        """Whether this viewer learns of a character, and of an event of theirs. NPCs are the GM's own business."""
        if self.is_gm:
            return True
        in_party = character in state.characters and not state.characters[character].profile.npc
        return in_party and may_know(self.audience_for(character), meant_for)


GM = Viewer("gm")
SCREEN = Viewer("screen")
"""The shared display, or a public channel: what everyone may see."""
