"""Horrors saved in a YAML file that campaigns share, or in a scenario.

rules: stability
horrors:
  Ghoul pack: {do: fear, modifier: -2}
  The mirror: {do: lose, sp: 2, secret: true, choose: {breakdown: lsp}}
"""

import io
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Literal

from msgspec import structs, to_builtins
from ruamel.yaml import comments
from ruamel.yaml.error import YAMLError

from witsend.core.errors import InvalidInput, quoted
from witsend.core.events import Event
from witsend.core.fields import About, Field, fields_of, given_values
from witsend.core.names import folded, public_name, tidy_name
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import build, read_value, read_values
from witsend.formats.contents import HorrorSettings
from witsend.formats.files import Faults, file_bytes, naming, replace_file, text_of, with_plain_spaces
from witsend.formats.yaml_files import key_for, load_yaml, place_of, yaml_writer

_SETTINGS = ("secret", "private", "choose")
_FLAG = Field("secret", "flag", About("Who learns of it"), False, required=False)
_NEEDS_DO = "Name the event with 'do', as in {do: wait, duration: 1h}."


def read_event(written: Mapping[str, object], rules: AnyRuleSet) -> Event:
    """An event from `{do: fear, modifier: -2}`. A fault is given the line of its key, where that is known."""
    do = key_for("do", written)
    with naming(place_of(written, do or "do")):
        if not do or written[do] is None:
            raise InvalidInput(_NEEDS_DO)
        event = rules.event_type(written[do])
    values = {key: value for key, value in written.items() if key != do and folded(key) not in _SETTINGS}
    for key, value in values.items():
        with naming(place_of(written, key)):
            read_values(fields_of(event), {key: value}, f"in {public_name(event)}")
    with naming(place_of(written, do)):
        return build(event, values)


def read_horrors(written: object, rules: AnyRuleSet) -> dict[str, Event]:
    """The events in a `horrors:` section, by name."""
    if not isinstance(written, Mapping):
        raise InvalidInput(
            "Under horrors, give each a name and an event, as in 'Long night: {do: wait, duration: 8h}'."
        )
    horrors: dict[str, Event] = {}
    taken = set()
    faults = Faults()
    for typed, event in written.items():
        with faults.at(quoted(typed)):
            with naming(place_of(written, typed)):
                name = tidy_name("horror", str(typed))
                if folded(name) in taken:
                    raise InvalidInput("Another horror has this name. Change one.")
                if not isinstance(event, Mapping):
                    raise InvalidInput(_NEEDS_DO)
            taken.add(folded(name))
            horrors[name] = read_event(event, rules)
    faults.raise_any()
    return horrors


def read_settings(
    horrors: Mapping[str, Mapping[str, object]], rules: AnyRuleSet, tables: Collection[RollTable] = ()
) -> dict[str, HorrorSettings]:
    """Of a section that `read_horrors` has accepted."""
    settings = {}
    for name, written in horrors.items():
        with naming(place_of(horrors, name)):
            given = {folded(key): value for key, value in written.items()}
            secret, private = (
                read_value(structs.replace(_FLAG, name=key), given.get(key, False)) for key in ("secret", "private")
            )
            if not isinstance(choose := given.get("choose", {}), Mapping):
                raise InvalidInput("Under choose, give each choice its answer, as in {breakdown: lsp}.")
            audience: Literal["table", "player", "gm"] = "gm" if secret else "player" if private else "table"
            settings[tidy_name("horror", str(name))] = HorrorSettings(audience, rules.read_choices(choose, tables))
    return settings


def check_rules(document: Mapping[str, object], rules: AnyRuleSet) -> None:
    """Refuse a file that says it is for another rule set."""
    key = key_for("rules", document)
    if key and folded(str(document[key] or rules.name)) != folded(rules.name):
        raise InvalidInput(
            f"{place_of(document, key)}: It is for the rules {quoted(document[key])}, not for {rules.name}."
        )


def save_horror(
    path: str | Path, name: str, event: Event, rules: AnyRuleSet, settings: HorrorSettings | None = None
) -> None:
    """Add a horror to a file, or replace the one of that name. A missing file is made, and comments are kept."""
    name = tidy_name("horror", name)
    content = file_bytes(path) if Path(path).exists() else b""
    section = "horrors"
    with naming(str(path)):
        text = with_plain_spaces(text_of(content))
        before = load_yaml(text)
        if before is None:
            text = f"{text.rstrip()}\nrules: {rules.name}\nhorrors:\n".lstrip()
        elif not _can_take_horrors(before, text):
            raise InvalidInput("It is not a YAML file of horrors, so it was left as it is. Choose another.")
        else:
            check_rules(before, rules)
            section = key_for("horrors", before) or section
            read_horrors(before.get(section) or {}, rules)
    try:
        content = _with_horror(text, section, name, _written(event, settings or HorrorSettings()))
        read_horrors(load_yaml(content)[section], rules)
    except (YAMLError, ValueError, InvalidInput):  # the library that keeps comments reads YAML more strictly than we do
        raise InvalidInput(
            f"{path} could not be imported with a horror added to it, so it was left as it is. "
            "Add the horror by hand, or choose another file."
        ) from None
    replace_file(Path(path), content)


def _can_take_horrors(document: object, text: str) -> bool:
    """JSON cannot, as it would not be JSON afterwards."""
    keys = set(map(folded, document)) if isinstance(document, Mapping) else set()
    return bool(keys & {"horrors", "rules"}) and not keys & {"rows", "rule set"} and not text.lstrip().startswith("{")


def _written(event: Event, settings: HorrorSettings) -> dict[str, object]:
    how = {
        "secret": settings.audience == "gm",
        "private": settings.audience == "player",
        "choose": dict(settings.choices),
    }
    given = {key: value for key, value in how.items() if value}
    return {"do": public_name(type(event)), **to_builtins(given_values(event)), **given}


def _with_horror(text: str, section: str, name: str, horror: Mapping[str, object]) -> bytes:
    yaml = yaml_writer()
    document = yaml.load(text)
    horrors = document[section] = document.get(section) or {}
    saved = comments.CommentedMap(horror)
    saved.fa.set_flow_style()
    horrors[next((old for old in horrors if folded(str(old)) == folded(name)), name)] = saved
    written = io.StringIO()
    yaml.dump(document, written)
    return written.getvalue().encode()
