"""Command options made from declared fields."""

from collections.abc import Mapping
from typing import Any

import click

from witsend.core.errors import InvalidInput, UnknownName
from witsend.core.fields import Field
from witsend.core.values import describe_field

_PREFIX = "field_"


class DeclaredCommand(click.Command):
    """A command whose options are an event's or a purchase's fields, and then those of `own`.

    `own` is called with the command's `name` and the `fields` that were given, beside its own options.
    """

    def __init__(
        self, own: click.Command, name: str, help: str, fields: Mapping[str, Field], preset: Mapping[str, Any]
    ):
        self._fields = fields
        ordered = sorted(fields.values(), key=lambda field: not (field.required or field.about.common))
        self._field_options = [_option(field, preset.get(field.name, field.default)) for field in ordered]
        super().__init__(name, callback=own.callback, params=[*self._field_options, *own.params], help=help)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            left = super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            options = [
                option.opts[-1] for option in self.params if isinstance(option, click.Option) and not option.hidden
            ]
            raise UnknownName("option", error.option_name, options, f"for {self.name}") from None
        typed = {
            name.removeprefix(_PREFIX): ctx.params.pop(name) for name in list(ctx.params) if name.startswith(_PREFIX)
        }
        ctx.params["name"] = self.name
        ctx.params["fields"] = {
            name: self._one_value(name, value) for name, value in typed.items() if value not in (None, ())
        }
        return left

    def _one_value(self, name: str, typed: bool | tuple[str, ...]) -> bool | str:
        """Two modifiers might be meant to add up, so the last one must not win unremarked."""
        if isinstance(typed, bool):
            return typed
        if len(typed) > 1 and self._fields[name].kind != "list":
            raise InvalidInput(f"{name} is given twice. Give one value.")
        return ", ".join(typed)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        others = [
            one for one in self.get_params(ctx) if isinstance(one, click.Option) and one not in self._field_options
        ]
        for heading, parameters in (("Fields", self._field_options), ("Options", others)):
            if records := [record for parameter in parameters if (record := parameter.get_help_record(ctx))]:
                with formatter.section(heading):
                    formatter.write_dl(records)


def _option(field: Field, preset: object) -> click.Option:
    """Values stay text here: the library reads and checks them, alike for every front end."""
    flag = f"--{field.name.replace('_', '-')}"
    name, help = _PREFIX + field.name, describe_field(field)
    if field.kind == "flag":
        return click.Option(
            [f"{flag}/--no-{flag[2:]}" if preset else flag, name], is_flag=True, default=None, help=help
        )
    return click.Option(
        [flag, name],
        metavar={"number": "N", "choice": "WHICH", "list": "ITEMS"}.get(field.kind, field.kind.upper()),
        multiple=True,
        help=help,
        shell_complete=lambda ctx, _, typed: [str(one) for one in field.choices if str(one).startswith(typed)],
    )
