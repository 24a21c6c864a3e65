"""Options that several commands share."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

Decorated = TypeVar("Decorated", bound=Callable[..., Any])

dice_option = click.option(
    "--dice",
    multiple=True,
    metavar="ROLLS",
    callback=lambda ctx, parameter, given: ",".join(given),
    help="Real dice: Ada=14,Bram=9, or 14,9 for one each. 4+5+3 gives the faces. Any rolls left are made for you.",
)
seed_option = click.option("--seed", type=int, help="Makes the rolls repeatable.")
yes_option = click.option("-y", "--yes", is_flag=True, help="Go ahead without asking.")
replace_option = click.option("--replace", is_flag=True, help="Replace a horror of the same name without asking.")


def one_of(name: str, flags: Mapping[str, tuple[object, str]]) -> Callable[[Decorated], Decorated]:
    """Flags that exclude each other, each with its value and its help. Click would let the last one win in silence."""

    def note(ctx: click.Context, parameter: click.Parameter, given: bool) -> None:
        earlier = ctx.meta.get(f"witsend.{name}")
        if given and earlier:
            raise click.UsageError(f"{earlier} and {parameter.opts[0]} disagree. Leave one out.")
        if given:
            ctx.meta[f"witsend.{name}"] = parameter.opts[0]
            ctx.params[name] = flags[parameter.opts[0]][0]
        ctx.params.setdefault(name, None)

    def decorate(function: Decorated) -> Decorated:
        for flag, (_, help) in reversed(list(flags.items())):
            function = click.option(flag, is_flag=True, expose_value=False, callback=note, help=help)(function)
        return function

    return decorate


_NARROW_AUDIENCES = {
    "--secret": ("gm", "Only the GM learns of it."),
    "--private": ("player", "Only the GM and that player do."),
}
secrecy_options = one_of("audience", _NARROW_AUDIENCES)
audience_options = one_of("audience", _NARROW_AUDIENCES | {"--public": ("table", "Everyone does.")})
