"""Everything about a campaign but its characters and horrors: options, game nights, story and roll tables."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from witsend.core.errors import InvalidInput
from witsend.core.fields import Declared, fields_of
from witsend.core.names import find_name, folded
from witsend.core.values import build
from witsend.table.commands.edits import edited, without_defaults
from witsend.table.commands.party import differences, rewrite_sheet
from witsend.table.state.current import Night, State, TableOptions
from witsend.table.state.results import Command, DiceSource, Done, Result


class Create(Command, frozen=True, kw_only=True, tag="new"):
    rules: str
    options: dict[str, Any] = {}

    @property
    def title(self) -> str:
        return f"New campaign under the {self.rules} rules"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        return Done(remarks=_configure(state, self.options))


class Configure(Command, frozen=True, kw_only=True, tag="options"):
    options: dict[str, Any]

    @property
    def title(self) -> str:
        return "Change options"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        remarks = _configure(state, self.options)
        # An option can change what a sheet field defaults to.
        edits = {name: rewrite_sheet(state, one, one.profile.given_values()) for name, one in state.characters.items()}
        results = tuple(Result(name, "gm", remarks=lines) for name, lines in edits.items() if lines)
        return Done(results, remarks or ("Nothing is different.",))


class StartNight(Command, frozen=True, kw_only=True, tag="night"):
    called: str = ""

    @property
    def title(self) -> str:
        return f"Game night: {self.called}" if self.called else "Game night"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        counters = {name: state.rules.counters_of(character.mind) for name, character in state.characters.items()}
        state.night = Night(state.night.number + 1 if state.night else 1, self.called, counters)
        return Done(remarks=(f"Night {state.night.number} begins.",))


class Narrate(Command, frozen=True, kw_only=True, tag="story"):
    """A few lines for the recap, which players may read."""

    text: str

    @property
    def title(self) -> str:
        return "Story"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        if not self.text:
            raise InvalidInput("Write a line or two of the story first.")
        return Done(remarks=(self.text,))


class ForgetTable(Command, frozen=True, kw_only=True, tag="forget-table"):
    name: str

    @property
    def title(self) -> str:
        return f"Stop using the campaign's own {self.name} table"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        name = find_name("table of the campaign's own called", self.name, state.tables)
        del state.tables[name]
        now = "The built-in one is used again" if name in state.roll_tables else "There is no such table now"
        return Done(remarks=(f"Your {name} table is forgotten. {now}. Undo brings it back.",))


def topics_of(state: State) -> list[str]:
    """Every topic that the campaign's roll tables touch."""
    return sorted({topic for table in state.roll_tables.values() for row in table.rows for topic in row.topics})


def _configure(state: State, edits: Mapping[str, object]) -> tuple[str, ...]:
    old = (state.options, state.table_options)
    fields = fields_of(state.rules.options_type) | fields_of(TableOptions)
    now = structs.asdict(state.options) | structs.asdict(state.table_options)
    values = now | edited(fields, now, edits, f"among the {state.rules.name} options")

    def rebuilt(options: Declared) -> Any:
        return build(type(options), without_defaults({name: values[name] for name in fields_of(type(options))}))

    state.options, state.table_options = map(rebuilt, old)
    # A topic is kept even if no table has it yet, but a slip of the pen must not pass for protection.
    known = topics_of(state)
    untouched = (
        f"No roll table here touches '{topic}'. Their topics are: {', '.join(known) or 'none'}."
        for topic in state.table_options.ruled_out
        if folded(topic) not in map(folded, known) and topic not in old[1].ruled_out
    )
    return (*differences(old[0], state.options), *differences(old[1], state.table_options), *untouched)
