"""What the parts of `Campaign` share."""

from collections.abc import Callable, Mapping
from os import PathLike
from types import MappingProxyType
from typing import Any

from witsend.table.log.entries import AnyCommand
from witsend.table.session import Session
from witsend.table.state.current import State
from witsend.table.views.reports import Report

Where = str | PathLike[str]
Values = Mapping[str, object]
NONE: Mapping[str, Any] = MappingProxyType({})


class CampaignBase:
    def __init__(self, session: Session) -> None:
        self._session = session

    def state(self) -> State:
        """A copy of everything, for building on. `status` is for showing."""
        self._session.insist_on_gm()
        with self._session.reading() as snapshot:
            return snapshot.state

    def _run(self, command: Callable[[State], AnyCommand], *, is_edit: bool = False) -> Report:
        """The command is made from the state inside the transaction. An edit from a stale page is refused."""
        unless_stale = is_edit and self._session.guards_edits
        return self._session.write(lambda snapshot: snapshot.run(command(snapshot.state)), unless_stale=unless_stale)
