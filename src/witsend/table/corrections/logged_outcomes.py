"""What really happened to a character stays as logged when a correction changes only who knew of it, or its title.

Running the rules again would give the same, unless a rule has been fixed since, and a fix must not rewrite the past.
"""

from msgspec import structs

from witsend.table.log.entries import Action, AnyCommand
from witsend.table.log.subjects import passes_on
from witsend.table.play.do import Do
from witsend.table.state.current import State
from witsend.table.state.results import Outcome


def logged_outcomes(old: Action, command: AnyCommand, state: State, before: State, after: State) -> dict[str, Outcome]:
    """For each character whom `command` finds as `old` did. `before` and `after` are the logged states around `old`.

    Everyone's true time must be as logged.
    """
    if any(map(passes_on, old.results)) or _circumstances(state) != _circumstances(before):
        return {}
    return {
        name: Outcome(after.characters[name].standing, result.account, result.answers)
        for result in old.results
        if result.account and result.origin and (name := result.character) in state.characters
        if _as_played(command, name) == _as_played(old.command, name)
        if _truth(state, name) == _truth(before, name)
    }


def _circumstances(state: State) -> object:
    return state.rules, state.options, state.table_options.ruled_out, state.tables


def _truth(state: State, name: str) -> object:
    character = state.characters[name]
    return character.sheet, character.standing, character.underway and character.underway.choices


def _as_played(command: AnyCommand, name: str) -> AnyCommand:
    """Without the parts that make no difference to this character's rolls."""
    if not isinstance(command, Do):
        return command
    return structs.replace(command, audience="table", called="", exceptions=command.exceptions.get(name, {}))
