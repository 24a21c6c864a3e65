"""The calls of `Campaign` that put things right."""

from collections.abc import Mapping, Sequence

from witsend.core.values import read_text
from witsend.table.campaign.base import NONE, CampaignBase, Values
from witsend.table.commands.overrides import Set, read_modifier
from witsend.table.corrections import undo
from witsend.table.corrections.amend import Amendable, amend, amendable
from witsend.table.corrections.amendment import Amendment
from witsend.table.play.requests import as_stored, read_audience, several
from witsend.table.session import Work
from witsend.table.state.current import Audience, State
from witsend.table.views.reports import Report


class CorrectionMethods(CampaignBase):
    def set(
        self,
        who: str | Sequence[str],
        values: Values = NONE,
        /,
        *,
        why: str = "",
        end: Sequence[str] = (),
        start: Mapping[str, str] = NONE,
        start_modifier: int | str = 0,
        call: Mapping[str, str] = NONE,
        absent: bool | None = None,
        npc: bool | None = None,
        reveal: bool = False,
        audience: Audience = "table",
        **more: object,
    ) -> Report:
        """Override counters, tallies or sheet fields, `end` or `start` conditions, or `call` a scar by a name.

        `start_modifier` applies to rolls to resist while the conditions in `start` last.
        """

        def command(state: State) -> Set:
            return Set(
                who=tuple(character.name for character in state.party(several(who))),
                fields=as_stored({**values, **more}),
                end=several(end),
                start=dict(start),
                modifier=read_modifier(start_modifier),
                call=dict(call),
                absent=absent,
                npc=npc,
                reveal=reveal,
                audience=read_audience(audience),
                note=read_text(why),
            )

        return self._run(command, is_edit=True)

    def undo(self, *, preview: bool = False) -> Report:
        """Take back the last action, with all that followed from it. Answers go one at a time, before their event."""
        return self._correct(lambda snapshot: undo.undo(snapshot.transaction), preview)

    def redo(self, *, preview: bool = False) -> Report:
        return self._correct(lambda snapshot: undo.redo(snapshot.transaction), preview)

    def can_undo_redo(self) -> tuple[bool, bool]:
        """Whether there is anything to undo, and whether there is anything to redo."""
        self._session.insist_on_gm()
        with self._session.transaction() as transaction:
            heads = transaction.heads_after(transaction.last_id())
        return heads.last_action > 1, heads.last_undo > 0

    def amend(self, entry: int, amendment: Amendment, *, preview: bool = False) -> Report:
        """Correct an older entry, and replay the later ones with their own dice. A preview changes nothing."""
        return self._correct(lambda snapshot: amend(snapshot, entry, amendment), preview)

    def amendable(self, entry: int) -> Amendable:
        """What was asked and rolled in an entry, for a form that corrects it."""
        self._session.insist_on_gm()
        with self._session.reading() as snapshot:
            return amendable(snapshot, entry)

    def _correct(self, work: Work, preview: bool) -> Report:
        return self._session.preview(work) if preview else self._session.write(work, unless_stale=True)
