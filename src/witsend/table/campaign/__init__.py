"""The Python API. Every front end calls this, and each method is the command of the same name."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from witsend.core.rule_set import AnyRuleSet
from witsend.rule_files import find_rules
from witsend.store import CampaignFile
from witsend.table import archive
from witsend.table.campaign.base import NONE, Values, Where
from witsend.table.campaign.corrections import CorrectionMethods
from witsend.table.campaign.play import PlayMethods
from witsend.table.campaign.queries import QueryMethods
from witsend.table.campaign.setup import SetupMethods
from witsend.table.commands.setup import Create
from witsend.table.log.integrity import faults
from witsend.table.migration.file import MigratingFile
from witsend.table.play.requests import as_stored
from witsend.table.session import Session, Snapshot, log
from witsend.table.state.current import State, TableOptions
from witsend.table.views.viewers import Viewer

if TYPE_CHECKING:
    from witsend.table.adventures import Adventures


class Campaign(SetupMethods, PlayMethods, QueryMethods, CorrectionMethods):
    """A campaign file. Each call is one transaction, which happens whole or, with a WitsEndError, not at all.

    Nothing is held open between calls, so other programs can use the file at the same time.
    """

    @classmethod
    def open(cls, path: Where) -> Self:
        return cls(Session(MigratingFile(Path(path))))

    @classmethod
    def create(cls, path: Where, rules: Where | AnyRuleSet, options: Values = NONE) -> Self:
        """`rules` is the name of a rule set, or the path of a rule file, which the campaign then holds."""
        chosen = find_rules(rules)
        with CampaignFile.creating(Path(path), campaign_id=os.urandom(16).hex()) as transaction:
            snapshot = Snapshot(transaction, {}, State(chosen, chosen.options_type(), TableOptions()))
            log(transaction, snapshot.run(Create(rules=chosen.name, options=as_stored(options))), author="gm")
        return cls.open(path)

    @classmethod
    def restore(cls, source: Where | bytes, path: Where) -> Self:
        """A new campaign file from a backup, from a file that holds what `dump` gave, or from those bytes."""
        archive.restore(source if isinstance(source, bytes) else Path(source), Path(path))
        return cls.open(path)

    def used_by(
        self,
        viewer: Viewer | None = None,
        *,
        author: str | None = None,
        request_id: str | None = None,
        last_seen: int | None = None,
        exact_names: bool | None = None,
        campaign_id: str | None = None,
    ) -> Self:
        """The same campaign, for someone else.

        They see and may do only what the `viewer` may. A write with a `request_id` applies once, however often it is
        sent. Undo, redo, amend, set and configure refuse if `last_seen` is no longer the status's `revision`.
        `exact_names` is for names that were stored or posted rather than typed: 'Ada' then never means Adam. With a
        `campaign_id`, every call refuses if the file holds another campaign.
        """
        old = self._session
        session = replace(
            old,
            viewer=viewer or old.viewer,
            author=author or old.author,
            request_id=request_id,
            last_seen=last_seen,
            guards_edits=last_seen is not None,
            exact_names=old.exact_names if exact_names is None else exact_names,
            campaign_id=campaign_id or old.campaign_id,
        )
        return type(self)(session)

    @property
    def adventures(self) -> "Adventures":
        """The adventures that the campaign keeps: editing them, and playing them step by step."""
        from witsend.table.adventures import Adventures  # most commands need not wait for it

        return Adventures(self._session, self.do)

    @property
    def path(self) -> Path:
        return self._session.file.path

    @property
    def id(self) -> str:
        """The same in every copy, backup and export of this campaign, and in no other."""
        with CampaignFile.reading(self._session.file) as transaction:  # as it is, since any format has one
            return transaction.campaign_id()

    def dump(self) -> bytes:
        """The whole campaign as JSON, secrets included."""
        self._session.insist_on_gm()
        with self._session.transaction() as transaction:
            return archive.dump(transaction)

    def backup(self, path: Where) -> None:
        """A copy of the file, safe to take while others write."""
        self._session.insist_on_gm()
        self._session.file.copy_to(Path(path))

    def check(self) -> list[str]:
        """What is wrong with the file, if anything. It includes that the log leads to the stored state."""
        self._session.insist_on_gm()
        with self._session.transaction() as transaction:
            return faults(transaction)
