"""The calls of `Campaign` that keep its party, options, horrors and roll tables."""

from pathlib import Path

from witsend.core.errors import InvalidInput
from witsend.core.events import Event
from witsend.core.names import find_name, tidy_name
from witsend.formats.files import file_bytes
from witsend.table.campaign.base import NONE, CampaignBase, Values, Where
from witsend.table.commands.horrors import ForgetHorror, SaveHorror, horror_name, refuse_to_replace
from witsend.table.commands.importing import Import, import_of, read_files
from witsend.table.commands.party import Add, Remove, Rename
from witsend.table.commands.rule_file import UpdateRules
from witsend.table.commands.setup import Configure, ForgetTable
from witsend.table.play.requests import Exceptions, as_stored, read_horror
from witsend.table.state.current import Audience, State
from witsend.table.views.reports import Report


class SetupMethods(CampaignBase):
    def add(self, name: str, values: Values = NONE, /, *, npc: bool = False, **more: object) -> Report:
        """A new character, from sheet fields and counters to start from."""
        return self._run(
            lambda _: Add(name=tidy_name("character", name), fields=as_stored({**values, **more}), npc=npc)
        )

    def rename(self, who: str, name: str) -> Report:
        """They keep their history, their link and their claim on Discord."""
        return self._run(lambda state: Rename(old=state.character(who).name, new=tidy_name("character", name)))

    def remove(self, who: str) -> Report:
        return self._run(lambda state: Remove(name=state.character(who).name))

    def import_files(
        self,
        *files: Where | tuple[str, bytes],
        name: str | None = None,
        table: str | None = None,
        replace: bool = False,
    ) -> Report:
        """Take in characters, horrors, roll tables or a rule file from paths, or from (file name, content) pairs.

        `name` renames the only character or horror in them. `table` says which table a file's roll table replaces.
        A horror that differs from the saved one of its name raises NameTaken, unless it is to `replace` that.
        """
        state = self.state()
        named = (file if isinstance(file, tuple) else (Path(file).name, file_bytes(Path(file))) for file in files)
        found = read_files(state, named, table)
        if found and (text := found[0][1].rule_file):
            if name:
                raise InvalidInput("A name can be given to one character or horror, and this is a rule file.")
            return self.update_rules(text)

        def command(state: State) -> Import:
            imported = import_of(state.rules, found, name)
            refuse_to_replace(state, {} if replace else imported.horrors)
            return imported

        return self._run(command)

    def configure(self, /, **options: object) -> Report:
        return self._run(lambda _: Configure(options=as_stored(options)), is_edit=True)

    def update_rules(self, text: str) -> Report:
        """Take in a changed version of the campaign's rule file. It applies from now on, and leaves the past alone."""
        return self._run(lambda _: UpdateRules(text=text), is_edit=True)

    def save_horror(
        self,
        name: str,
        event: Event | str,
        fields: Values = NONE,
        *,
        exceptions: Exceptions = NONE,
        choose: Values = NONE,
        audience: Audience | None = None,
        replace: bool = False,
        instead_of: str = "",
    ) -> Report:
        """Keep an event, or a changed copy of a saved horror, under a name. `instead_of` names one that then goes.

        Raises NameTaken if another horror has the name, unless this is to `replace` it.
        """

        def command(state: State) -> SaveHorror:
            horror = read_horror(state, event, fields, exceptions, choose, audience)
            old = instead_of and find_name("saved horror", instead_of, state.horrors, prefix=not state.exact_names)
            saving = SaveHorror(name=horror_name(state.rules, name), horror=horror, instead_of=old)
            refuse_to_replace(state, {} if replace else {saving.name: horror}, but=old)
            return saving

        return self._run(command)

    def rename_horror(self, old: str, new: str) -> Report:
        return self.save_horror(new, self.state().horror(old)[0], instead_of=old)

    def share_horror(
        self,
        path: Where,
        name: str,
        event: Event | str,
        fields: Values = NONE,
        *,
        choose: Values = NONE,
        audience: Audience | None = None,
    ) -> None:
        """Save a horror in a YAML file, which any campaign with these rules can import. It holds no exceptions."""
        from witsend.formats.contents import HorrorSettings
        from witsend.formats.horrors import save_horror  # brings in the YAML library

        state = self.state()
        rules, horror = state.rules, read_horror(state, event, fields, NONE, choose, audience)
        settings = HorrorSettings(horror.audience, horror.choices)
        save_horror(Path(path), horror_name(rules, name), rules.event(horror.event, horror.fields), rules, settings)

    def forget_horror(self, name: str) -> Report:
        return self._run(lambda state: ForgetHorror(name=find_name("saved horror", name, state.horrors)))

    def forget_table(self, name: str) -> Report:
        """Remove a roll table of the campaign's own. If it replaced a built-in one, that is used again."""
        return self._run(lambda _: ForgetTable(name=name))
