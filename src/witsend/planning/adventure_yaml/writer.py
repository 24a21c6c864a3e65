"""Writing an adventure as the reader takes it."""

import io
from collections.abc import Mapping
from typing import Any

from ruamel.yaml import comments

from witsend.adventure.chances import show_chance
from witsend.adventure.model import ANYONE, Adventure, AdventureStep, PartyTest, Pick, Reaction
from witsend.formats.yaml_files import yaml_writer
from witsend.planning.adventure_yaml.keys import EVENT_KEYS


def written_adventure(
    adventure: Adventure, horrors: Mapping[str, AdventureStep], rules: str = "", options: object = None
) -> dict[str, Any]:
    """What its scenario file holds, with those of the `horrors` that it uses. It has no party."""
    used = dict.fromkeys(step.use for step in adventure.every_step() if step.use in horrors)
    return _given(
        title=adventure.title,
        rules=rules,
        options=options,
        whole_names=True,  # or 'Dan' would come to mean Dana once Dan has left the campaign
        choices=adventure.choices,
        gap=adventure.gap,
        stop_at=adventure.stop_at,
        end_when=adventure.end_when and written_test(adventure.end_when),
        reactions=list(map(written_reaction, adventure.reactions)),
        horrors={name: {"do": horrors[name].do, **horrors[name].fields} for name in used},
        steps=list(map(written_step, adventure.steps)),
    )


def written_step(step: AdventureStep) -> dict[str, Any]:
    written = _given(do=step.do, use=step.use, begin=step.begin, end=step.end, label=step.label) | step.fields
    written |= _given(who=_written_who(step.who), when=step.when, **{"if": step.test and written_test(step.test)})
    if step.chance is not None:
        written["chance"] = show_chance(step.chance)
    if step.chance_each != 1:
        written["chance_each"] = show_chance(step.chance_each)
    if step.repeat != 1:
        written["repeat"] = step.repeat
    if step.is_group:
        written["steps"] = list(map(written_step, step.steps))
    within = {"one_of": list(map(written_step, step.one_of)), "else": list(map(written_step, step.otherwise))}
    return written | _given(**{"for": step.exceptions}, **within)


def written_test(test: PartyTest) -> dict[str, Any]:
    return {"reached": test.reached} | ({} if test.by == ANYONE else {"by": test.by})


def written_reaction(reaction: Reaction) -> dict[str, Any]:
    return {"reached": reaction.reached, "others": written_step(reaction.others)}


def as_yaml(document: Mapping[str, Any]) -> bytes:
    text = io.BytesIO()
    yaml_writer().dump(_laid_out(dict(document)), text)
    return text.getvalue()


def _written_who(who: tuple[str, ...] | Pick) -> object:
    return {who.how: who.counter or who.count} if isinstance(who, Pick) else list(who)


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}


def _laid_out(value: Any, key: str = "") -> Any:
    """One line for each event, test and `who`, as people write them."""
    laid_out: Any
    if isinstance(value, list | tuple):
        laid_out = comments.CommentedSeq(map(_laid_out, value))
    elif isinstance(value, dict):
        laid_out = comments.CommentedMap({key: _laid_out(item, key) for key, item in value.items()})
    else:
        return value
    is_one_event = isinstance(value, dict) and value.keys() & EVENT_KEYS and "else" not in value
    if is_one_event or key in ("who", "if", "end_when", "when"):
        laid_out.fa.set_flow_style()
    return laid_out
