"""YAML, and so JSON, as plain mappings and lists that know their lines.

They are put together here from the parser's events, so that no tag is ever acted on, and so that nesting and aliases
are refused as they are met rather than after they have used up the stack or the memory.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from witsend.core.errors import InvalidInput, quoted
from witsend.core.names import folded
from witsend.core.values.documents import line_of
from witsend.formats.files import check_size, file_bytes, naming, text_of, with_plain_spaces, without_fence

MAX_YAML_BYTES = 1_000_000
MAX_NESTING = 50
MAX_VALUES = 50_000
"""An alias counts as all that it stands for."""

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_WHOLE_NUMBER = re.compile(r"[+-]?(0|[1-9]\d{0,17})", re.ASCII)
_FRACTION = re.compile(r"[+-]?(\d{0,18}\.\d{1,30}|\d(?=e))(e-\d{1,2})?", re.ASCII | re.IGNORECASE)
_USUAL_SLIPS = {
    "\t": "Use spaces in place of tabs.",
    r": +>=? ?-?\d": "Put quotes around a test that starts with a sign, as in '> 5'.",
}


class LinedMapping(dict[str, Any]):
    """Keys are always text, as typed."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str, int] = {}


class LinedList(list[Any]):
    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[int, int] = {}


def place_of(loaded: object, key: Any = None) -> str:
    """'line 7', or the key if there is no line, for `naming`."""
    line = line_of(loaded, key)
    return f"line {line}" if line else f"entry {quoted(key)}"


def key_for(name: str, mapping: Mapping[str, object]) -> str | None:
    """The key as it was typed, in whatever letter case."""
    return next((key for key in mapping if folded(str(key)) == name), None)


def load_yaml_file(path: str | Path) -> Any:
    content = file_bytes(path)
    with naming(str(path)):
        return load_yaml(content)


def load_yaml(content: bytes | str) -> Any:
    """Only true, false, null and plain decimal numbers stop being text: `no`, `1:30` and `007` stay as typed."""
    check_size(content if isinstance(content, bytes) else content.encode(), MAX_YAML_BYTES, "A YAML file")
    text = without_fence(with_plain_spaces(text_of(content) if isinstance(content, bytes) else content))
    try:
        return _Builder(YAML(typ="base", pure=True).parse(text)).document()
    except MarkedYAMLError as error:
        opened = f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
        line = error.problem_mark.line
        typed = "".join(text.splitlines()[line : line + 1])
        advice = "".join(f" {fix}" for slip, fix in _USUAL_SLIPS.items() if re.search(slip, typed))
        raise InvalidInput(f"line {line + 1}: This is not YAML: {error.problem}{opened}.{advice}") from None
    except (YAMLError, ValueError, AssertionError) as error:  # the last two come of odd escapes and %YAML versions
        raise InvalidInput(f"This is not YAML: {str(error).splitlines()[0]}.") from None


def yaml_writer(width: int = 120) -> YAML:
    """It lays a file out as people do, and keeps the comments and quotes of one that it has loaded."""
    yaml = YAML()
    yaml.preserve_quotes = True
    yaml.width = width
    yaml.indent(sequence=4, offset=2)
    return yaml


class _Builder:
    def __init__(self, parsed: Iterator[Any]) -> None:
        self.parsed = parsed
        self.values = 0
        self.deepest = 0
        self.anchored: dict[str, tuple[Any, int, int]] = {}
        """Each anchor's value, with the number of values in it and how deep they go."""

    def document(self) -> Any:
        document = None
        for event in self.parsed:
            if isinstance(event, events.DocumentStartEvent):
                value = self._value(next(self.parsed), depth=0)
                if document is not None and value is not None:
                    raise _fault(event, "A second document starts here. Take out the '---', or use two files.")
                document = value if document is None else document
        return document

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchored:
                raise _fault(event, f"No anchor {quoted(event.anchor)} ends before this alias.")
            value, size, height = self.anchored[event.anchor]
            self._count(event, size, depth + height)
            return value
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            raise _fault(event, f"The tag {quoted(event.tag)} is not read. Leave it out, or put the text in quotes.")
        before, deepest_before, self.deepest = self.values, self.deepest, 0
        self._count(event, 1, depth)
        if isinstance(event, events.ScalarEvent):
            value = _scalar(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = self._list(_line(event), depth + 1)
        else:
            value = self._mapping(_line(event), depth + 1)
        if event.anchor:
            self.anchored[event.anchor] = (value, self.values - before, self.deepest - depth)
        self.deepest = max(self.deepest, deepest_before)
        return value

    def _list(self, line: int, depth: int) -> LinedList:
        items = LinedList(line)
        while not isinstance(event := next(self.parsed), events.SequenceEndEvent):
            items.lines[len(items)] = _line(event)
            items.append(self._value(event, depth))
        return items

    def _mapping(self, line: int, depth: int) -> LinedMapping:
        mapping = LinedMapping(line)
        while not isinstance(event := next(self.parsed), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent):
                raise _fault(event, "A key must be plain text.")
            if event.value in mapping:
                raise _fault(
                    event, f"{quoted(event.value)} is given twice (also on line {mapping.lines[event.value]})."
                )
            mapping.lines[event.value] = _line(event)
            mapping[event.value] = self._value(next(self.parsed), depth)
        merged = mapping.pop("<<", [])
        for source in merged if isinstance(merged, list) else [merged]:
            if not isinstance(source, LinedMapping):
                raise InvalidInput(f"line {mapping.lines['<<']}: '<<' takes a mapping, or a list of them.")
            mapping.update(source | mapping)
            mapping.lines = source.lines | mapping.lines
        return mapping

    def _count(self, event: Any, values: int, depth: int) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if depth > MAX_NESTING:
            raise _fault(event, f"This is nested too deeply. The limit is {MAX_NESTING} levels.")
        if self.values > MAX_VALUES:
            raise _fault(event, f"There are too many values. The limit is {MAX_VALUES:,}, with aliases written out.")


def _scalar(event: Any) -> object:
    text: str = event.value
    if event.style or event.tag:
        # JSON writes an emoji as two escapes, which the parser leaves unjoined.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if _WHOLE_NUMBER.fullmatch(text):
        return int(text)
    return float(text) if _FRACTION.fullmatch(text) else _WORDS.get(text.lower(), text)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _fault(event: Any, message: str) -> InvalidInput:
    return InvalidInput(f"line {_line(event)}: {message}")
