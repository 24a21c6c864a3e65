"""The calls of `Campaign` that put characters through events."""

from typing import Any

from msgspec import structs

from witsend.core.errors import Refused
from witsend.core.events import Event, resting_event
from witsend.core.game_time import format_duration
from witsend.core.names import public_name
from witsend.core.ordeals import ordeal_event
from witsend.core.values import read_text
from witsend.table.answers import Reply, take_reply
from witsend.table.campaign.base import NONE, CampaignBase, Values
from witsend.table.commands.adventures import fresh_cue
from witsend.table.commands.setup import Narrate, StartNight
from witsend.table.log.entries import NewEntry
from witsend.table.play.dice_sources import PeopleAtTheTable, Rolling
from witsend.table.play.requests import Exceptions, read_audience, request_event
from witsend.table.play.typed_dice import TypedDice, read_dice
from witsend.table.session import Snapshot
from witsend.table.state.adventures import Cue
from witsend.table.state.current import EVERYONE, Audience
from witsend.table.views.reports import Report


class PlayMethods(CampaignBase):
    def do(
        self,
        event: Event | str,
        /,
        *who: str,
        fields: Values = NONE,
        exceptions: Exceptions = NONE,
        dice: TypedDice = (),
        choose: Values = NONE,
        seed: int | None = None,
        ask: bool = False,
        audience: Audience | None = None,
        title: str = "",
        note: str = "",
        cue: Cue | None = None,
    ) -> Report:
        """Put characters, or with no names the whole party, through an event or a saved horror.

        Rolls past the end of `dice` are made for you, or with `ask` left pending. A choice that is not in `choose` is
        always left pending. The `audience` is everyone, unless the horror was saved with another. Players may read the
        `title`, but not the `note`. With a `cue`, it counts as that step of an adventure.
        """

        def work(snapshot: Snapshot) -> NewEntry:
            state = snapshot.state
            step = cue and fresh_cue(state, cue)
            do = request_event(state, event, who or [EVERYONE], fields, exceptions, choose)
            do = structs.replace(
                do,
                ask=ask,
                audience=do.audience if audience is None else read_audience(audience),
                called=read_text(title),
                note=read_text(note),
                cue=step,
            )
            in_play = [name for name in do.who if not state.out_of_play(state.member(name))]
            return snapshot.run(do, PeopleAtTheTable(read_dice(state, dice, [in_play, do.who]), seed))

        return self._session.write(work)

    def answer(
        self,
        *who: str,
        dice: TypedDice = (),
        choose: Values = NONE,
        roll: Rolling | None = None,
        seed: int | None = None,
        ticket: str | None = None,
    ) -> Report:
        """Supply pending dice or choices, or `roll` "one" or "all" of the rolls. Players can answer their own."""
        reply, viewer = Reply(who, dice, choose, roll, seed, ticket), self._session.viewer
        return self._session.write(lambda snapshot: take_reply(snapshot, viewer, reply), for_players=True)

    def begin(self, ordeal: str, /, *who: str, **as_for_do: Any) -> Report:
        """Start a standing ordeal. From now on, all the time that passes for these characters counts towards it."""
        return self.do(public_name(ordeal_event(self.state().rules.events, "begin", ordeal)), *who, **as_for_do)

    def end(self, ordeal: str, /, *who: str, **as_for_do: Any) -> Report:
        """Stop a standing ordeal."""
        return self.do(public_name(ordeal_event(self.state().rules.events, "end", ordeal)), *who, **as_for_do)

    def catch_up(self, who: str, /, *, fields: Values = NONE, **as_for_do: Any) -> Report:
        """Rest someone who is behind the clock, such as a player back from a missed night, up to it (T6)."""
        state = self.state()
        character = state.character(who)
        if not (behind := state.behind(character)):
            raise Refused(f"{character.name} is not behind the clock, so there is no time to make up.")
        rest = public_name(resting_event(state.rules.events))
        return self.do(rest, character.name, fields={**fields, "duration": format_duration(behind)}, **as_for_do)

    def start_night(self, title: str = "") -> Report:
        """From here on, the status shows how far each counter has moved."""
        return self._run(lambda _: StartNight(called=read_text(title)))

    def narrate(self, text: str) -> Report:
        """Add a few lines of story to the recap."""
        return self._run(lambda _: Narrate(text=read_text(text)))
